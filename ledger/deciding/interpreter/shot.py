"""One shot, from its damage to its injury."""

from contextlib import suppress
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ledger.deciding.draft import Draft
from ledger.deciding.format1.saves import call_for_save
from ledger.deciding.format1.thresholds import destroys, destruction
from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.damage import (
    adjusted,
    armour_at,
    armour_left,
    costed,
    drain,
    of_types,
    straight_from,
)
from ledger.deciding.interpreter.location_injuries import inflict, injury_from
from ledger.deciding.interpreter.reactions import react
from ledger.deciding.interpreter.steps import apply, roll_on, rules_for, take_steps
from ledger.deciding.interpreter.vitals import set_status
from ledger.model.commands import BY_DIE, NOWHERE, UNKNOWN, Hit, Shot
from ledger.model.outcomes import ShotLanded
from ledger.model.terms import NeededRoll
from ledger.notation.arithmetic import Meaning
from ledger.notation.damage import purposed_parts
from ledger.notation.dice import parse_dice
from ledger.notation.text import whole
from ledger.rules.places import row_named, row_rolled, table_for
from ledger.rules.schema import Row, Ruleset
from ledger.rules.uses import damage_type


class Course(Struct, frozen=True, gc=False):
    """Where a shot is headed: a part, NOWHERE or BY_DIE; and from which side."""

    location: str
    side: str | None


def land(draft: Draft, hit: Hit, shot: Shot, course: Course) -> None:
    """`hit` is as it stands for this shot."""
    who, character = shot.target, draft[shot.target]
    landed, need = _with_its_damage(draft, hit, shot)
    if not landed.damage or character.standing == "dead":
        draft.emit(landed)
        if need:
            draft.owe(replace(need, about=who, shot=shot.number))
        return
    if who in hit.half:
        landed = replace(landed, halved=True)
    context = RuleContext(draft, who, shot.number)
    if hit.pool:
        own, landed = (
            _at(context, hit, None),
            straight_from(hit.pool, draft.rules, character, landed),
        )
        drain(context, landed)
        own.names.update(damage=landed.harm, excess=landed.harm - sum(landed.losses.values()))
        apply(own, rules_for(own, "pool", hit.pool))
    elif course.location == NOWHERE or not draft.rules.location_tables:
        _land_nowhere(context, hit, landed, course)
    else:
        _land_somewhere(context, hit, landed, shot, course)
    react(context)


def _at(context: RuleContext, hit: Hit, part: str | None) -> RuleContext:
    """With the names that a rule on a shot may use."""
    names: dict[str, Meaning] = {
        "critical": hit.critical,
        "type": hit.type or "",
        "against": hit.against or 0,
        "save_bonus": hit.save_bonus,
    }
    if hit.nonlethal or hit.bypass:
        names.update(nonlethal=hit.nonlethal, bypass=hit.bypass)
    rule, was = part or "the shot", context.character
    return replace(context, part=part, rule=rule, was=was, names=names, depth=1)


def _land_nowhere(context: RuleContext, hit: Hit, landed: ShotLanded, course: Course) -> None:
    """With no row to multiply them, shock and bleeding are as they were given."""
    draft, character, first = context.draft, context.character, len(context.draft.outcomes)
    armour = hit.armour or 0 if course.location == NOWHERE else armour_at(hit, character)
    own = _at(context, hit, None if course.location in (NOWHERE, BY_DIE) else course.location)
    landed = adjusted(own, costed(draft.rules, character, landed, armour_left(own, landed, armour)))
    bleeding = (hit.bleed or 0) if landed.harm else 0
    drain(own, replace(landed, shock=hit.shock or 0, bleeding=bleeding), first)
    if bleeding and own.character.status != "dead":
        draft.claim(landed.shot)
        injury = injury_from(own, Row(NOWHERE), landed.shot, landed.harm, bleeding)
        inflict(draft, landed.who, replace(injury, kind="hurt", location=None))
    follow(own, landed, None)


def _land_somewhere(
    context: RuleContext, hit: Hit, landed: ShotLanded, shot: Shot, course: Course
) -> None:
    draft, rules, character = context.draft, context.draft.rules, context.character
    landed, row = costed(rules, character, landed, armour_at(hit, character)), None
    if _tells(rules, landed) or rules_for(context, "armour"):
        row, face = _locate(draft, hit, shot, course)
        if row is None:
            drain(context, landed)
            draft.owe(draft.needed[f"location.{shot.number}"])
            return
        landed = replace(landed, location=row.part, face=face, side=course.side)
    own, first = _at(context, hit, landed.location), len(draft.outcomes)
    if row:
        armour = armour_left(own, landed, armour_at(hit, character, row))
        landed = costed(rules, character, landed, armour, row)
    landed = adjusted(own, landed, row)
    if row is None or not _tells(rules, landed):
        drain(own, landed, first)
        follow(own, landed, None)
        return
    landed = replace(
        landed,
        destroyed=destroys(rules, character, row, landed.harm),
        shock=(hit.shock or 0) * row.shock_factor,
        bleeding=(hit.bleed or 0) * row.bleed_factor,
        shock_factor=row.shock_factor,
        bleed_factor=row.bleed_factor,
    )
    drain(own, landed, first)
    if own.character.status != "dead":
        _injure(own, hit, landed, row)
    follow(own, landed, row)


def follow(own: RuleContext, landed: ShotLanded, row: Row | None) -> None:
    """The rules on a shot, then its row's steps, then each injury table once at most."""
    rules = own.draft.rules
    if not (rules.rules or rules.injury_tables or (row and row.steps)):
        return
    life = own.was.pools.get(rules.life) if own.was else None
    down = bool(life and life.current > 0 >= own.character.pools[rules.life].current)
    happened = {name for name, did in (("critical", landed.critical), ("down", down)) if did}
    own.names["down"] = down
    if not (landed.harm and apply(own, rules_for(own, "shot"))):
        return
    with suppress(Owed):
        if row and own.character.status != "dead":
            take_steps(own, row.steps)
    for table in rules.injury_tables:
        called = happened.intersection(table.when) or (row and row.roll_on == table.name)
        with suppress(Owed):
            if (
                called
                and own.character.status != "dead"
                and own.under(table.name).holds(table.test)
            ):
                roll_on(own, table.name)


@lru_cache(maxsize=256)
def _fixed(damage: str) -> int:
    return whole(damage, "Damage")


def _with_its_damage(draft: Draft, hit: Hit, shot: Shot) -> tuple[ShotLanded, NeededRoll | None]:
    """And the first of its dice that is owed, if one is."""
    typed, purpose = hit.damage_of(shot)
    landed = ShotLanded(
        shot.target, f"{draft.action}.{shot.number}", _fixed(typed) if typed.isdigit() else None,
        critical=hit.critical, damage_type=hit.type,
    )  # fmt: skip
    if landed.damage is not None:
        return landed, None
    parts = []
    for own_purpose, amount, type in purposed_parts(typed, purpose):
        dice = None if amount == UNKNOWN or amount.isdigit() else parse_dice(amount).text
        need = NeededRoll(own_purpose, "damage", dice, f"{type} damage".strip(), roller=hit.by)
        total = _fixed(amount) if amount.isdigit() else draft.roll(need)
        if total is None:
            return landed, need
        parts.append((damage_type(draft.rules, type) if type else hit.type or "", max(total, 0)))
    return of_types(landed, parts), None


def _tells(rules: Ruleset, landed: ShotLanded) -> bool:
    """Whether the shot does enough for its location to matter."""
    return rules.life in landed.losses if rules.locate == "wounding" else landed.harm > 0


def _locate(draft: Draft, hit: Hit, shot: Shot, course: Course) -> tuple[Row | None, int | None]:
    table = table_for(draft.rules, draft[shot.target].body, course.side)
    if course.location != BY_DIE:
        return row_named(table, course.side, course.location), None
    purpose, dice = f"location.{shot.number}", parse_dice(table.die).text
    face = draft.roll(
        NeededRoll(purpose, "location", dice, "location", shot.target, hit.by, shot.number)
    )
    if face is None:
        draft.grading[purpose] = lambda face: row_rolled(table, course.side, face).roll
        return None, None
    return row_rolled(table, course.side, face), face


def _injure(own: RuleContext, hit: Hit, landed: ShotLanded, row: Row) -> None:
    draft, who = own.draft, landed.who
    save = draft.rules.save
    if landed.destroyed and row.vital:
        set_status(draft, who, "dead")
        return
    if landed.destroyed:
        draft.claim(landed.shot)
        inflict(draft, who, destruction(own, row, landed.shot, landed.bleeding), row.at_once)
        return
    injury = injury_from(own, row, landed.shot, landed.harm, landed.bleeding)
    if injury.effects or injury.bleeding:
        draft.claim(injury.id)
    if save is None:
        inflict(draft, who, injury, row.at_once)
        return
    call_for_save(draft, save, hit, landed, row, injury)
