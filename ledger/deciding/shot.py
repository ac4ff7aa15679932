"""One shot, from its damage to its injury."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from ledger.deciding.draft import Draft
from ledger.deciding.giving import Occasion
from ledger.deciding.injuries import destruction, inflict, injury_from
from ledger.deciding.save import make_save, save_roll
from ledger.deciding.tables import roll_on
from ledger.deciding.vitals import bearable, set_status, settle_loss, stat
from ledger.model.commands import BY_DIE, NOWHERE, UNKNOWN, Hit, Shot
from ledger.model.outcomes import ShotLanded
from ledger.model.state import Character
from ledger.model.terms import NeededRoll, PendingSave
from ledger.notation.dice import parse_dice
from ledger.notation.ratios import parse_ratio
from ledger.notation.text import whole
from ledger.rules.places import row_named, row_rolled, table_for
from ledger.rules.schema import Row, Ruleset, Share


class Course(NamedTuple):
    """Where a shot is headed: a part, NOWHERE or BY_DIE; and from which side."""

    location: str
    side: str | None


def land(draft: Draft, hit: Hit, shot: Shot, course: Course) -> None:
    """`hit` is as it stands for this shot."""
    who, rules = shot.target, draft.rules
    character = draft[who]
    damage, need = _damage(draft, hit, shot)
    landed = ShotLanded(who, f"{draft.action}.{shot.number}", damage, critical=hit.critical)
    if not damage or character.status == "dead":
        draft.emit(landed)
        if need and damage is None:
            draft.owe(replace(need, about=who, shot=shot.number))
        return
    landed = replace(landed, halved=who in hit.half)
    if course.location == NOWHERE or not rules.location_tables:
        armour = hit.armour or 0 if course.location == NOWHERE else _armour(hit, character)
        landed = _costed(rules, character, landed, armour)
        _land_nowhere(draft, hit, landed)
        _set_off_tables(draft, character, landed, shot)
        return
    landed, row = _costed(rules, character, landed, _armour(hit, character)), None
    if _tells(rules, landed):
        row, face = _locate(draft, hit, shot, course)
        if row is None:
            _drain(draft, landed)
            draft.owe(draft.needed[f"location.{shot.number}"])
            return
        landed = _costed(rules, character, landed, _armour(hit, character, row.part), row)
        landed = replace(landed, location=row.part, face=face, side=course.side)
    if row is None or not _tells(rules, landed):
        _drain(draft, landed)
        _set_off_tables(draft, character, landed, shot)
        return
    landed = replace(
        landed,
        destroyed=_destroys(rules, character, row, landed.harm),
        shock=(hit.shock or 0) * row.shock_factor,
        bleeding=(hit.bleed or 0) * row.bleed_factor,
        shock_factor=row.shock_factor,
        bleed_factor=row.bleed_factor,
    )
    _drain(draft, landed)
    if draft[who].status != "dead":
        _injure(draft, hit, landed, row, shot)
    _set_off_tables(draft, character, landed, shot, row)


def _set_off_tables(
    draft: Draft, before: Character, landed: ShotLanded, shot: Shot, row: Row | None = None
) -> None:
    """Each is rolled once a shot at most, and only for one who lives."""
    rules, who = draft.rules, landed.who
    if not (rules.injury_tables and landed.harm):
        return
    life = before.pools.get(rules.life)
    down = life and life.current > 0 >= draft[who].pools[rules.life].current
    happened = {name for name, did in (("critical", landed.critical), ("down", down)) if did}
    for table in rules.injury_tables:
        called = happened.intersection(table.when) or (row and row.roll_on == table.name)
        if called and draft[who].status != "dead":
            roll_on(draft, Occasion(who, shot.number, part=landed.location), table)


def threshold_of(rules: Ruleset, character: Character, row: Row) -> Fraction | int | None:
    """A share of a stat that the character lacks is no threshold at all."""
    if not rules.number(rules.thresholds.enabled):
        return None
    if isinstance(row.threshold, Share):
        full = stat(rules, character, row.threshold.stat)
        return full * parse_ratio(row.threshold.fraction) if full > 0 else None
    return row.threshold


def _damage(draft: Draft, hit: Hit, shot: Shot) -> tuple[int | None, NeededRoll | None]:
    typed, purpose = hit.damage_of(shot)
    if typed.isdigit():
        return whole(typed, "Damage"), None
    dice = None if typed == UNKNOWN else parse_dice(typed).text
    need = NeededRoll(purpose, "damage", dice, "damage", roller=hit.by)
    total = draft.roll(need)
    return None if total is None else max(total, 0), need


def _armour(hit: Hit, character: Character, part: str | None = None) -> int:
    if hit.armour is not None:
        return hit.armour
    return character.armour.get("", 0) + (character.armour.get(part, 0) if part else 0)


def _land_nowhere(draft: Draft, hit: Hit, landed: ShotLanded) -> None:
    """With no row to multiply them, shock and bleeding are as they were given."""
    bleeding = (hit.bleed or 0) if landed.harm else 0
    _drain(draft, replace(landed, shock=hit.shock or 0, bleeding=bleeding))
    if bleeding and draft[landed.who].status != "dead":
        draft.claim(landed.shot)
        injury = injury_from(draft, landed.who, Row(NOWHERE), landed.shot, landed.harm, bleeding)
        inflict(draft, landed.who, replace(injury, kind="hurt", location=None))


def _tells(rules: Ruleset, landed: ShotLanded) -> bool:
    """Whether the shot does enough for its location to matter."""
    return rules.life in landed.losses if rules.locate == "wounding" else landed.harm > 0


def _costed(
    rules: Ruleset, character: Character, landed: ShotLanded, armour: int, row: Row | None = None
) -> ShotLanded:
    """Halving comes first, then armour; what is left is multiplied and rounded down."""
    armour = armour if rules.armour else 0
    dealt = max((landed.damage or 0) // (2 if landed.halved else 1) - armour, 0)
    if row and row.multiplier != 1:
        dealt = int(dealt * parse_ratio(row.multiplier))
    left, losses = dealt, {}
    for pool in rules.pools:
        if pool.name in character.pools and not (landed.critical and pool.skipped_by_criticals):
            lost = bearable(rules, character, pool.name, left)
            if lost:
                losses[pool.name] = lost
                left -= lost
    return replace(
        landed, losses=losses, armour=armour, dealt=None if dealt == landed.damage else dealt
    )


def _drain(draft: Draft, landed: ShotLanded) -> None:
    draft.emit(landed)
    if draft.rules.life in landed.losses:
        settle_loss(draft, landed.who)


def _locate(draft: Draft, hit: Hit, shot: Shot, course: Course) -> tuple[Row | None, int | None]:
    table = table_for(draft.rules, draft[shot.target].body, course.side)
    if course.location != BY_DIE:
        return row_named(table, course.side, course.location), None
    purpose, dice = f"location.{shot.number}", parse_dice(table.die).text
    face = draft.roll(
        NeededRoll(purpose, "location", dice, "location", shot.target, hit.by, shot.number)
    )
    return None if face is None else row_rolled(table, course.side, face), face


def _destroys(rules: Ruleset, character: Character, row: Row, dealt: int) -> bool:
    threshold = threshold_of(rules, character, row)
    if threshold is None:
        return False
    return dealt >= threshold if rules.thresholds.when == "reached" else dealt > threshold


def _injure(draft: Draft, hit: Hit, landed: ShotLanded, row: Row, shot: Shot) -> None:
    who, rules, save = landed.who, draft.rules, draft.rules.save
    if landed.destroyed and row.vital:
        set_status(draft, who, "dead")
        return
    if landed.destroyed:
        draft.claim(landed.shot)
        inflict(draft, who, destruction(rules, row, landed.shot, landed.bleeding), row.at_once)
        return
    injury = injury_from(draft, who, row, landed.shot, landed.harm, landed.bleeding)
    if injury.effects or injury.bleeding:
        draft.claim(injury.id)
    if save is None:
        inflict(draft, who, injury, row.at_once)
        return
    modifiers = (
        (save.stat, stat(rules, draft[who], save.stat)),
        (row.part, row.save),
        ("bonus", hit.save_bonus),
    )
    pending = PendingSave(
        save.name,
        save.die,
        dc=save.dc + landed.losses.get(rules.life, landed.harm),
        modifiers=tuple(modifier for modifier in modifiers if modifier[1]),
        naturals=bool(rules.number(save.naturals)),
        injury=injury,
        at_once=row.at_once,
    )
    need = save_roll(who, pending, f"save.{shot.number}", shot.number)
    if not make_save(draft, pending, need):
        draft.owe(need, pending)
