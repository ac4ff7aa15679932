"""A disease, a poison or a curse from the ruleset: an injury with stages."""

from contextlib import suppress

from msgspec.structs import replace

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.named_injuries import begin
from ledger.deciding.interpreter.stages import enter_stage
from ledger.errors import Refused, blaming
from ledger.model.commands import Afflict
from ledger.model.terms import Effect, InjuryTerms
from ledger.notation.text import capital, counted, key, slug
from ledger.rules.afflictions import affliction_called
from ledger.rules.schema import Affliction


@decider.register
def decide_afflict(afflict: Afflict, draft: Draft) -> None:
    character = draft.living(afflict.target)
    with blaming("affliction"):
        course = affliction_called(draft.rules, afflict.affliction)
    _check(afflict, course)
    if any(
        each.course and key(each.course.name) == key(course.name) for each in character.injuries
    ):
        raise Refused(
            f"{character.name} has {course.name} already.", None, "not-allowed", "affliction"
        )
    if course.save and afflict.dc is not None:
        course = replace(course, save=replace(course.save, target=afflict.dc))
    first = afflict.stage or (afflict.critical and course.critical_stage) or 1
    terms = InjuryTerms(
        f"{draft.action}.1", "affliction", effects=(Effect(),), name=course.name,
        description=course.note or None, cured_by=tuple(map(slug, course.cured_by)),
        lingering=True, course=course, first_stage=first,
    )  # fmt: skip
    draft.claim(terms.id)
    context = RuleContext(draft, character.id, story=afflict.story)
    begin(context, terms, None, None)
    if afflict.stage or not course.onset:
        with suppress(Owed):
            enter_stage(context.afresh(), context.character.injuries[-1], first)


def _check(afflict: Afflict, course: Affliction) -> None:
    if afflict.stage and afflict.critical:
        raise afflict.conflict("stage", "critical", "each say where it begins")
    if (afflict.stage or 0) > len(course.stages):
        stages = counted(len(course.stages), "stage")
        raise Refused(f"{capital(course.name)} has {stages}.", input="stage")
    for name, use in (("dc", course.save), ("critical", course.critical_stage)):
        if afflict.has(name) and not use:
            message = f"{capital(course.name)} has no use for {afflict.label(name)}."
            raise Refused(message, "leave it out.", "not-in-these-rules", name)
