"""What one shot is likely to do."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import prod

from msgspec import Struct

from ledger.deciding.draft import Draft
from ledger.deciding.verbs.hit import course_of
from ledger.errors import Refused
from ledger.model.commands import UNKNOWN, Hit
from ledger.model.outcomes import Injured, ShotLanded
from ledger.model.records import Rolled
from ledger.model.terms import Status
from ledger.model.world import World
from ledger.notation.damage import parts_in
from ledger.notation.dice import parse_dice
from ledger.odds.every_roll import check_ways, every_roll
from ledger.rules.places import table_for
from ledger.rules.schema import Table

Sums = defaultdict[str, Fraction]


class PartOdds(Struct):
    """Each is the chance of landing here and doing that, so the parts add up to the whole."""

    location: str | None
    chance: float
    crippled: float
    permanent: float
    dead: float


class HitOdds(Struct):
    """`crippled` is any injury, and `down` any status but ok. `damage` is the average dealt."""

    target: str
    crippled: float
    permanent: float
    dead: float
    down: float
    damage: float
    locations: list[PartOdds]


def hit_odds(world: World, hit: Hit, rolls: dict[str, Rolled]) -> HitOdds:
    parts = chances_by_part(world, hit, rolls)
    total = summed(parts)
    locations = [
        PartOdds(part, *(float(sums[key]) for key in ("chance", "crippled", "permanent", "dead")))
        for part, sums in parts.items()
    ]
    figures = {
        key: float(total[key]) for key in ("crippled", "permanent", "dead", "down", "damage")
    }
    return HitOdds(world.name_of(hit.targets[0]), locations=locations, **figures)


def summed(parts: dict[str | None, Sums]) -> Sums:
    total: Sums = defaultdict(Fraction)
    for sums in parts.values():
        for key, value in sums.items():
            total[key] += value
    return total


def chances_by_part(world: World, hit: Hit, rolls: dict[str, Rolled]) -> dict[str | None, Sums]:
    if len(hit.targets) * len(hit.damage) != 1 or hit.damage == (UNKNOWN,):
        raise Refused("Odds are for one shot on one target.", "give one number, or dice.")
    scene = Draft(world)
    course = course_of(hit, next(hit.shots()), scene[hit.by].aim if hit.by else None)
    located = world.rules.location_tables
    table = table_for(world.rules, scene[hit.targets[0]].body, course.side) if located else None
    _check_size(world, hit, table)

    counts: Counter[tuple[Fraction, str | None, bool, bool, Status, int]] = Counter()
    for chance, draft in every_roll(world, hit, rolls):
        shot = next(each for each in draft.outcomes if isinstance(each, ShotLanded))
        given = (each.injury for each in draft.outcomes if isinstance(each, Injured))
        injuries = [injury for injury in given if not injury.is_a_state]
        lasting, status = any(injury.permanent for injury in injuries), draft[shot.who].status
        counts[chance, shot.location, bool(injuries), lasting, status, shot.harm] += 1
    parts: dict[str | None, Sums] = defaultdict(lambda: defaultdict(Fraction))
    for (chance, part, injured, lasting, status, harm), times in counts.items():
        facts = {"chance": 1, "crippled": injured, "permanent": lasting, "damage": harm}
        for key, value in (facts | {"dead": status == "dead", "down": status != "ok"}).items():
            parts[part][key] += chance * times * value
    return parts


def _check_size(world: World, hit: Hit, table: Table | None) -> None:
    """What can be told at once; any further dice are counted as they are met."""
    dice = [amount for text in hit.damage for amount, _ in parts_in(text) if not amount.isdigit()]
    dice += [world.rules.save.die] if world.rules.save else []
    check_ways(
        prod(len(parse_dice(text).totals) for text in dice) * (len(table.rows) if table else 1)
    )
