"""A hit: any number of shots, on any number of targets."""

from ledger.deciding.draft import Draft, decider
from ledger.deciding.shot import Course, land
from ledger.errors import Refused, blaming
from ledger.model.commands import BY_DIE, NOWHERE, Hit, Shot
from ledger.model.outcomes import AimSpent
from ledger.model.terms import Aiming
from ledger.notation.text import as_word
from ledger.rules.places import row_named, table_for


@decider.register
def decide_hit(hit: Hit, draft: Draft) -> None:
    aim = spend_aim(draft, hit.by) if hit.by else None
    for shot in checked_shots(draft, hit, aim):
        land(draft, hit.for_shot(shot), shot, course_of(hit, shot, aim))


def spend_aim(draft: Draft, who: str) -> Aiming | None:
    aim = draft[who].aim
    if aim:
        draft.emit(AimSpent(who))
    return aim


def course_of(hit: Hit, shot: Shot, aim: Aiming | None) -> Course:
    side = hit.for_shot(shot).side
    if shot.number not in hit.locations and aim and aim.location:
        return Course(aim.location, side or aim.side)
    return Course(hit.locations.get(shot.number, BY_DIE), side)


def checked_shots(draft: Draft, hit: Hit, aim: Aiming | None) -> list[Shot]:
    """A wrong part or side is refused even where the shot would never get as far as needing it."""
    rules = draft.rules
    for each in (hit, *(hit.for_shot(shot) for shot in hit.shots() if shot.number in hit.changes)):
        _check_inputs(draft, each)
    by_target: dict[str, list[Shot]] = {}
    for shot in hit.shots():
        by_target.setdefault(shot.target, []).append(shot)

    def check(who: str) -> None:
        character = draft.living(who)
        for pool in rules.pools:
            if pool.required and pool.name not in character.pools:
                raise Refused(
                    f"{character.name} has no {pool.name} under these rules yet.",
                    f"edit {as_word(character.name)} {pool.name}=N",
                )
        for shot in by_target[who]:
            course = course_of(hit, shot, aim)
            if not rules.location_tables:
                continue
            with blaming("side"):
                table = table_for(rules, character.body, course.side)
            if course.location not in (BY_DIE, NOWHERE):
                with blaming("location"):
                    row_named(table, course.side, course.location)

    return [shot for who in draft.those_who(by_target, check) for shot in by_target[who]]


def _check_inputs(draft: Draft, hit: Hit) -> None:
    rules = draft.rules
    criticals = rules.attack or any(pool.skipped_by_criticals for pool in rules.pools)
    criticals = criticals or any("critical" in table.when for table in rules.tables)
    draft.needs(rules.location_tables, hit, "side")
    draft.needs(criticals, hit, "critical")
    draft.needs(rules.shock_and_bleed, hit, "shock")
    draft.needs(rules.shock_and_bleed, hit, "bleed")
    draft.needs(rules.armour, hit, "armour")
    draft.needs(rules.save, hit, "save_bonus")
