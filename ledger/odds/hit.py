"""What one shot is likely to do."""

from collections import Counter, defaultdict
from fractions import Fraction

from msgspec import Struct

from ledger import limits
from ledger.deciding.draft import Draft
from ledger.deciding.hit import course_of
from ledger.errors import Refused
from ledger.model.commands import UNKNOWN, Hit
from ledger.model.outcomes import Injured, ShotLanded
from ledger.model.records import Rolled
from ledger.model.terms import Status
from ledger.model.world import World
from ledger.notation.dice import Dice, parse_dice
from ledger.odds.rolls import every_roll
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
    table = table_for(world.rules, scene[hit.targets[0]].body, course.side)
    _check_size(world, hit, table)

    def faces(purpose: str, dice: Dice) -> dict[int, int]:
        return _by_row(table, dice) if purpose.startswith("location") else dice.ways()

    counts: Counter[tuple[Fraction, str | None, bool, bool, Status, int]] = Counter()
    for chance, draft in every_roll(world, hit, rolls, faces):
        shot = next(each for each in draft.outcomes if isinstance(each, ShotLanded))
        injury = next((each.injury for each in draft.outcomes if isinstance(each, Injured)), None)
        lasting, status = bool(injury and injury.permanent), draft[shot.who].status
        counts[chance, shot.location, bool(injury), lasting, status, shot.harm] += 1
    parts: dict[str | None, Sums] = defaultdict(lambda: defaultdict(Fraction))
    for (chance, part, injured, lasting, status, harm), times in counts.items():
        facts = {"chance": 1, "crippled": injured, "permanent": lasting, "damage": harm}
        for key, value in (facts | {"dead": status == "dead", "down": status != "ok"}).items():
            parts[part][key] += chance * times * value
    return parts


def _by_row(table: Table, dice: Dice) -> dict[int, int]:
    """One face can stand for its whole row."""
    ways = dice.ways()
    rolls = (row.roll for row in table.rows if row.roll)
    return {low: sum(ways[face] for face in range(low, high + 1)) for low, high in rolls}


def _check_size(world: World, hit: Hit, table: Table) -> None:
    dice = [text for text in hit.damage if not text.isdigit()]
    dice += [world.rules.save.die] if world.rules.save else []
    outcomes = len(table.rows)
    for text in dice:
        outcomes *= len(parse_dice(text).totals)
    if outcomes > limits.OUTCOMES:
        raise Refused(
            f"That can fall {outcomes:,} ways, past the limit of {limits.OUTCOMES:,}.",
            "try fewer dice, or a fixed damage.",
        )
