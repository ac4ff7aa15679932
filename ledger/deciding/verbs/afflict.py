"""A disease, a poison or a curse from the ruleset: an injury with stages."""

from contextlib import suppress

from msgspec.structs import replace

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.named_injuries import begin, with_tallies
from ledger.deciding.interpreter.stages import DOSES, enter_stage
from ledger.deciding.interpreter.timers import stop
from ledger.errors import Refused, blaming
from ledger.model.commands import Afflict
from ledger.model.outcomes import Tallied
from ledger.model.state import Injury
from ledger.model.terms import Effect, InjuryTerms
from ledger.notation.text import capital, counted, key, slug
from ledger.rules.afflictions import affliction_called, course_of
from ledger.rules.schema import Affliction


@decider.register
def decide_afflict(afflict: Afflict, draft: Draft) -> None:
    character = draft.living(afflict.target)
    with blaming("affliction"):
        course = course_of(draft.rules, affliction_called(draft.rules, afflict.affliction))
    _check(afflict, course)
    context = RuleContext(draft, character.id, story=afflict.story)
    for injury in character.injuries:
        if injury.course and key(injury.course.name) == key(course.name):
            with suppress(Owed), context.part_of(injury):
                _give_again(context.about(injury), afflict, injury, injury.course)
            return
    if course.save and afflict.dc is not None:
        course = replace(course, save=replace(course.save, target=afflict.dc))
    first = afflict.stage or (afflict.critical and course.critical_stage) or 1
    terms = InjuryTerms(
        f"{draft.action}.1", "affliction", effects=(Effect(),), name=course.name,
        description=course.note or None, cured_by=tuple(map(slug, course.cured_by)),
        lingering=True, course=course, first_stage=first, until=course.until,
    )  # fmt: skip
    draft.claim(terms.id)
    with suppress(Owed):
        own = context.under(course.name)
        tallies = {name: max(own.whole(each), 0) for name, each in course.tallies.items()}
        terms = with_tallies(draft, terms, tallies)
    begin(context, terms, None, None)
    if afflict.stage or not course.onset:
        with suppress(Owed):
            enter_stage(context.afresh(), context.character.injuries[-1], first)


def _give_again(own: RuleContext, afflict: Afflict, injury: Injury, course: Affliction) -> None:
    """During the onset, it moves the stage that will follow. Raises Owed."""
    own.names["critical"] = afflict.critical
    if (more := own.whole(course.again)) <= 0:
        message = f"{own.character.name} has {course.name} already."
        raise Refused(message, None, "not-allowed", "affliction")
    for name in filter(afflict.has, ("stage", "dc", "story")):
        raise Refused(f"Another dose takes no {afflict.label(name)}.", input=name)
    if not injury.stage:
        own.draft.emit(Tallied(own.who, injury.id, DOSES, more))
        return
    if injury.stage_timer in own.character.timers:
        stop(own, injury.stage_timer)
    enter_stage(own, injury, min(injury.stage + more, len(course.stages)))


def _check(afflict: Afflict, course: Affliction) -> None:
    if afflict.stage and afflict.critical:
        raise afflict.conflict("stage", "critical", "each say where it begins")
    if (afflict.stage or 0) > len(course.stages):
        stages = counted(len(course.stages), "stage")
        raise Refused(f"{capital(course.name)} has {stages}.", input="stage")
    for name, use in (("dc", course.save), ("critical", course.critical_stage or course.again)):
        if afflict.has(name) and not use:
            message = f"{capital(course.name)} has no use for {afflict.label(name)}."
            raise Refused(message, "leave it out.", "not-in-these-rules", name)
