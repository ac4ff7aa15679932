"""The lines that tell an attack, a shot and a save."""

from collections.abc import Iterator

from ledger.deciding.draft import Draft
from ledger.deciding.format1.thresholds import threshold_of
from ledger.model import outcomes as o
from ledger.model.commands import Attack, Hit
from ledger.model.records import Play
from ledger.model.state import UNSEEN, Character
from ledger.model.terms import index_of
from ledger.model.world import World
from ledger.narration.words import (
    adjustment,
    damage_text,
    number_name,
    points_of,
    roll_text,
    striker,
    sum_text,
)
from ledger.notation.damage import purposed_parts
from ledger.notation.text import capital, spoken
from ledger.notation.voice import either, label, on_a_screen
from ledger.rules.places import row_named, row_rolled, table_for
from ledger.rules.schema import Row, Ruleset


def row_of(rules: Ruleset, character: Character, shot: o.ShotLanded) -> Row | None:
    if shot.location is None:
        return None
    table = table_for(rules, character.body, shot.side)
    if shot.face is None:
        return row_named(table, shot.side, shot.location)
    return row_rolled(table, shot.side, shot.face)


def attack(stage: Draft, play: Play, resolved: o.AttackResolved) -> str:
    assert isinstance(play.command, Attack)
    opening = f"{striker(stage.world, play.command)} attacks {stage.world.name_of(resolved.who)}"
    if resolved.roll is None:
        return opening
    result = str(resolved.result)
    if resolved.result in ("threat", "critical"):
        result += f" (threat from {resolved.threat_from})"
    elif play.command.critical and resolved.result == "hit":
        result += f" (no threat below {resolved.threat_from}, so no critical)"
    if (resolved.result == "miss") == ((resolved.total or 0) >= resolved.defense):
        result += f", on a natural {resolved.roll}"
    total = sum_text(resolved.roll, resolved.modifiers, resolved.total)
    result += source(stage.world, play, "attack")
    return f"{opening}: {total} against {resolved.defense}: {result}"


def damage_dice(world: World, play: Play) -> dict[int, list[str]]:
    """By shot. A roll that several share is told with the first."""
    if not isinstance(hit := play.command, Hit):
        return {}
    firsts = {hit.damage_of(each): each.number for each in reversed([*hit.shots()]) if hit.damage}
    used = play.used
    return {
        number: [
            capital(f"{type} damage {roll_text(play.rolls[own])}{source(world, play, own)}".strip())
            for own, _, type in purposed_parts(*damage)
            if own in used
        ]
        for damage, number in firsts.items()
    }


def landing(
    stage: Draft, play: Play, shot: o.ShotLanded, before: Character, dice: dict[int, list[str]]
) -> Iterator[str]:
    hit, number = play.command, index_of(shot.shot)
    assert isinstance(hit, Hit)
    row = row_of(stage.rules, before, shot)
    yield _damage(stage, hit, shot, before, row)
    yield from dice.get(number, ())
    if row is None:
        if shot.shock:
            yield f"Shock {shot.shock}"
        return
    side = f", from the {shot.side}" if shot.side else ""
    again = any(row.part in effect.useless for effect in before.effects)
    where = f"{spoken(row.part)}{side}{', which was useless already' if again else ''}"
    if shot.face is not None:
        yield f"Location {shot.face}: {where}{source(stage.world, play, f'location.{number}')}"
    else:
        yield f"Location: {where}{'' if number in hit.locations else ' (called)'}"
    if row.note:
        yield row.note
    yield from _trauma(stage.rules, hit.for_shot(number), shot, before, row)


def damage_steps(shot: o.ShotLanded, row: Row | None) -> Iterator[tuple[str, int]]:
    """From the damage as given to the damage dealt: each step in words, and what it added."""
    left = shot.damage or 0
    if shot.halved:
        half = sum(amount // 2 for _, amount in shot.parts or [("", left)])
        yield "halved", half - left
        left = half
    if shot.armour:
        yield f"less {shot.armour} armour", -min(shot.armour, left)
        left -= min(shot.armour, left)
    if row and row.multiplier != 1:
        yield f"x{row.multiplier}", shot.harm - sum(n for _, n in shot.adjusted) - left
    yield from ((adjustment(each), each[1]) for each in shot.adjusted)


def _damage(stage: Draft, hit: Hit, shot: o.ShotLanded, before: Character, row: Row | None) -> str:
    if shot.damage is None:
        return f"{before.name} is hit"
    own = hit.for_shot(index_of(shot.shot))
    terms = {"critical": shot.critical, "nonlethal": own.nonlethal, "unresisted": own.bypass}
    said = ", ".join(term for term, holds in terms.items() if holds)
    amount = damage_text(shot) + (f" ({said})" if said else "")
    if steps := [words for words, _ in damage_steps(shot, row)]:
        amount += f"{either('', ',')} {', '.join(steps)} = {shot.harm}"
    if hit.by and (hit.by == UNSEEN.id or not isinstance(hit, Attack)):
        amount += f" from {stage.world.name_of(hit.by)}"
    if before.status == "dead":
        return f"{before.name} takes {amount}, and was dead already"
    if not shot.losses:
        return f"{before.name} takes {amount}"
    last = list(shot.losses)[-1]
    pool = stage[shot.who].pools[last]
    plain = len(shot.losses) == 1 and (shot.losses[last] == shot.harm or not pool.current)
    if on_a_screen() and plain:
        return f"{before.name} takes {amount} ({pool.current}/{pool.max} {number_name(last)} left)"
    lost = ", ".join(points_of(points, name) for name, points in shot.losses.items())
    return f"{before.name} takes {amount}: {lost} ({pool.current}/{pool.max} left)"


def _trauma(
    rules: Ruleset, hit: Hit, shot: o.ShotLanded, before: Character, row: Row
) -> Iterator[str]:
    dealt = shot.harm
    threshold = threshold_of(rules, before, row)
    if shot.destroyed:
        yield f"{dealt} against a threshold of {float(threshold or 0):g}: destroyed"
    else:
        for scope, divisor in row.damage_penalties.items():
            share = f"{dealt}/{divisor}, rounded down, is {dealt // divisor}"
            yield f"Penalty to {label(scope)}: {share}"
    factors = [
        f"{what} {base} x{factor} = {base * factor}" if base else f"{what} x{factor}"
        for what, base, factor in (
            ("shock", hit.shock, shot.shock_factor),
            ("bleeding", hit.bleed, shot.bleed_factor),
        )
        if base or factor != 1
    ]
    if factors:
        yield ", ".join(factors).capitalize()


def save(world: World, play: Play, resolved: o.SaveResolved) -> str:
    if resolved.roll is None:
        terms = "".join(f" {amount:+}" for _, amount in resolved.modifiers)
        return f"{resolved.name}{terms} against DC {resolved.dc}: not yet rolled"
    result = "passed" if resolved.passed else "crippled"
    if resolved.passed != ((resolved.total or 0) >= resolved.dc):
        result += f", on a natural {resolved.roll}"
    result += source(world, play, f"save.{index_of(resolved.shot)}") or source(world, play, "save")
    if resolved.critical_failure:
        result += ". A critical failure: record anything worse "
        result += either("with `ruling`", "as an injury of your own")
    total = sum_text(resolved.roll, resolved.modifiers, resolved.total)
    return f"{resolved.name} {total} against DC {resolved.dc}: {result}"


def source(world: World, play: Play, purpose: str) -> str:
    rolled = play.rolls.get(purpose)
    if not (rolled and rolled.faces):
        return ""
    return " (player's roll)" if world.salt_at(rolled.drew or 0) else " (ledger's roll)"


def source_of(world: World, play: Play, change: o.Change) -> str:
    """Who rolled its dice, unless the table did."""
    purposes = getattr(change, "purposes", None) or [getattr(change, "purpose", None)]
    return source(world, play, purposes[0] or "")
