"""A hit: any number of shots, on any number of targets."""

from itertools import compress
from operator import attrgetter, ne

from msgspec.structs import astuple

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.scope import lacking
from ledger.deciding.interpreter.shot import Course, land
from ledger.deciding.verbs.stat_values import kept_elsewhere
from ledger.errors import Refused, blaming
from ledger.model.commands import BY_DIE, NOWHERE, Hit, Shot
from ledger.model.outcomes import AimSpent
from ledger.model.terms import Aiming
from ledger.notation.text import listed, quoted
from ledger.rules.places import row_named, table_for
from ledger.rules.uses import damage_type, direct_pools, has_use_for

_OPTIONAL_NAMES = (
    "side", "critical", "shock", "bleed", "armour", "save_bonus", "type", "pool", "against",
    "nonlethal", "bypass",
)  # fmt: skip
_OPTIONAL = attrgetter(*_OPTIONAL_NAMES)
_NOT_GIVEN = _OPTIONAL(Hit())


@decider.register
def decide_hit(hit: Hit, draft: Draft) -> None:
    aim = spend_aim(draft, hit.by) if hit.by else None
    for shot in checked_shots(draft, hit, aim):
        land(draft, hit.for_shot(shot.number), shot, course_of(hit, shot, aim))


def spend_aim(draft: Draft, who: str) -> Aiming | None:
    aim = draft[who].aim
    if aim:
        draft.emit(AimSpent(who))
    return aim


def course_of(hit: Hit, shot: Shot, aim: Aiming | None) -> Course:
    side = hit.for_shot(shot.number).side
    if shot.number not in hit.locations and aim and aim.location:
        return Course(aim.location, side or aim.side)
    return Course(hit.locations.get(shot.number, BY_DIE), side)


def checked_shots(draft: Draft, hit: Hit, aim: Aiming | None) -> list[Shot]:
    """A wrong part or side is refused even where the shot would never get as far as needing it."""
    _check_inputs(draft, hit)
    by_target: dict[str, list[Shot]] = {}
    for shot in hit.shots():
        by_target.setdefault(shot.target, []).append(shot)
        if shot.number in hit.changes:
            _check_inputs(draft, hit.for_shot(shot.number))
    able = draft.those_who(by_target, lambda who: _check_shots(draft, hit, aim, by_target[who]))
    return [shot for who in able for shot in by_target[who]]


def _check_shots(draft: Draft, hit: Hit, aim: Aiming | None, shots: list[Shot]) -> None:
    """Those on one target."""
    rules, character = draft.rules, draft.living(shots[0].target)
    if character.elsewhere and rules.may_be_elsewhere:
        raise kept_elsewhere(rules, character)
    for name in lacking(rules, character):
        raise Refused(
            f"{character.name} has no {name} under these rules yet.",
            "edit them to give it.",
        ).offering("edit", target=character.name, stats={name: ...})
    for shot in shots:
        location, side = astuple(course_of(hit, shot, aim))
        if (
            location == NOWHERE
            and not rules.life
            and rules.pools
            and not hit.for_shot(shot.number).pool
        ):
            raise Refused("Each part has its own pool, so a shot needs one.", input="location")
        named = location not in (BY_DIE, NOWHERE)
        if rules.location_tables and (named or side):
            with blaming("side"):
                table = table_for(rules, character.body, side)
            if named:
                with blaming("location"):
                    row_named(table, side, location)


def _check_inputs(draft: Draft, hit: Hit) -> None:
    rules = draft.rules
    for name in compress(_OPTIONAL_NAMES, map(ne, _OPTIONAL(hit), _NOT_GIVEN)):
        if not has_use_for(rules, "hit", name):
            raise hit.unused_by(rules, name)
    if hit.type:
        with blaming("type"):
            damage_type(rules, hit.type)
    if hit.pool and hit.pool not in direct_pools(rules):
        choices = listed(direct_pools(rules), "or")
        raise Refused(
            f"“Pool” takes {choices}, not {quoted(hit.pool)}.", None, "unknown-name", "pool"
        )
