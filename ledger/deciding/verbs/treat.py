"""`treat`: plain first aid, or a treatment that the ruleset names."""

from contextlib import nullcontext, suppress
from typing import Literal

from msgspec.structs import replace

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.details import read_details
from ledger.deciding.interpreter.first_aid import see_to
from ledger.deciding.interpreter.steps import apply, give_first_aid, rules_for, take_steps
from ledger.deciding.verbs.care import injury_of
from ledger.errors import Refused, blaming
from ledger.model.commands import Treat
from ledger.model.outcomes import InjuryEnded
from ledger.model.state import Character, Injury
from ledger.notation.text import listed, nearest, quoted, slug, spoken
from ledger.rules.places import row_named, table_for
from ledger.rules.schema import FIRST_AID, Treatment
from ledger.rules.walking import treatment_names


@decider.register
def decide_treat(treat: Treat, draft: Draft) -> None:
    if treat.treatment:
        _give_treatment(draft, treat, treat.treatment)
        return
    character = draft.living(treat.target)
    context, dying = RuleContext(draft, character.id).afresh(), character.status == "dying"
    draft.needs(draft.rules.dying or dying, treat, "only_stabilize")
    if treat.location or treat.details:
        what = "“Location”" if treat.location else next(iter(treat.details))
        raise Refused(
            f"{what} is for a named treatment.", "give “With” too.", "missing", "treatment"
        )
    if treat.injury and treat.only_stabilize:
        raise treat.conflict("injury", "only_stabilize", "each name the one thing to do")
    if treat.injury:
        injury = injury_of(character, treat.injury)
        if injury.course:
            raise Refused(f"First aid does nothing for {injury.name}.", "give it its cure.")
        if not (injury.bleeding or injury.mortal or FIRST_AID in injury.cured_by):
            raise Refused(f"{character.name}'s injury {treat.injury} is not bleeding.")
        see_to(draft, character.id, injury)
        apply(context, rules_for(context, "treat"))
    elif treat.only_stabilize and not dying:
        raise Refused(f"{character.name} is not dying.")
    else:
        give_first_aid(context, bleeding=not treat.only_stabilize)
    if not draft.outcomes:
        raise (
            Refused(
                f"{character.name} is neither bleeding nor dying, so there is nothing to treat.",
                "healing restores a pool, and recovering ends an injury.",
            )
            .offering("heal", target=character.name, pools=...)
            .offering("recover", target=character.name, injury=...)
        )


def _give_treatment(draft: Draft, treat: Treat, name: str) -> None:
    """It cures whatever names it as a cure, and takes its own steps if it has any."""
    rule = next((each for each in draft.rules.treatments if slug(each.name) == name), None)
    character = draft[treat.target] if rule and rule.for_the_dead else draft.living(treat.target)
    if treat.only_stabilize:
        raise treat.conflict("treatment", "only_stabilize", "each name the one thing to do")
    carried = (cure for injury in character.injuries for cure in injury.cured_by)
    known = [n for n in dict.fromkeys([*treatment_names(draft.rules), *carried]) if n != FIRST_AID]
    if name not in known:
        raise Refused(
            f"{draft.rules.name} has no treatment {quoted(name)}.",
            nearest(name, known) or f"it has {listed(known) or 'none'}.",
            "unknown-name",
            "treatment",
        )
    injuries = [injury_of(character, treat.injury)] if treat.injury else character.injuries
    curable = [i for i in injuries if name in i.cured_by and treat.location in (None, i.location)]
    rule = rule or Treatment(name)
    own, steps = RuleContext(draft, character.id).afresh().under(rule.name), rule.steps
    read_details(own, rule.inputs, treat.details)
    if rule.only_cures is not None:
        curable, steps = (curable, ()) if own.holds(rule.only_cures) else ([], steps)
    tended = _tended(own, treat, rule)
    narrowed = (treat.injury and not tended) or (treat.location and not rule.needs_part)
    if not curable and (narrowed or not steps):
        where = f" to the {spoken(treat.location)}" if treat.location else ""
        which = f"injury {treat.injury}" if treat.injury else f"injuries{where}"
        raise Refused(f"{spoken(name).capitalize()} does nothing for {character.name}'s {which}.")
    context = replace(_context(draft, character, rule, treat.location), injury=tended)
    context.names.update(own.names)
    with suppress(Owed), context.part_of(tended) if tended else nullcontext():
        take_steps(context, steps)
    for injury in curable:
        if draft[character.id].injury(injury.id):
            # What an affliction has left stays through its cure.
            how: Literal["healed", "cured"] = "healed" if injury.course else "cured"
            draft.emit(InjuryEnded(character.id, injury.id, how, by=name))


def _tended(own: RuleContext, treat: Treat, rule: Treatment) -> Injury | None:
    """For a treatment that is given for one injury: that one, if it is of the kind."""
    if rule.for_injury is None:
        return None
    if not treat.injury:
        message = f"{spoken(rule.name).capitalize()} is for one injury."
        raise Refused(message, "give “Injury”.", "missing", "injury")
    injury = injury_of(own.character, treat.injury)
    return injury if injury.healing and own.about(injury).holds(rule.for_injury) else None


def _context(draft: Draft, character: Character, rule: Treatment, part: str | None) -> RuleContext:
    if rule.needs_part and not part:
        raise Refused(
            f"{spoken(rule.name).capitalize()} is for one part.",
            "give “Location”.",
            "missing",
            "location",
        )
    if rule.needs_part and part and draft.rules.location_tables:
        with blaming("location"):
            part = row_named(table_for(draft.rules, character.body, None), None, part).part
    now = draft.world.clock + character.ahead
    dead_for = 0 if character.died_at is None else now - character.died_at
    return RuleContext(draft, character.id).afresh(part, dead_for=dead_for).under(rule.name)
