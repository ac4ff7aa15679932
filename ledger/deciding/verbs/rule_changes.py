"""Changing the rules, or the calendar, from here on."""

from contextlib import suppress

from msgspec.structs import replace

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.numbers import fit_caps
from ledger.deciding.interpreter.reactions import react, react_afresh
from ledger.deciding.interpreter.vitals import come_under_rules
from ledger.errors import Refused
from ledger.model.commands import AdoptRules, SetCalendar, SetRules
from ledger.model.outcomes import CalendarSet, OptionsSet, RulesAdopted
from ledger.rules.options import read_option, read_options, with_settings


@decider.register
def decide_set_rules(command: SetRules, draft: Draft) -> None:
    if not command.options:
        raise Refused("No option was given.", "the rules list them.").offering("rules")
    options = read_options(draft.rules, command.options)
    draft.outcomes.append(OptionsSet(options))
    draft.rules = with_settings(draft.rules, options)
    for who in sorted(draft.world.board):
        react(RuleContext(draft, who, shared=True), new_options=True)


@decider.register
def decide_adopt_rules(command: AdoptRules, draft: Draft) -> None:
    """What the table has set stays set, wherever the new rules have the same option."""
    if command.rules is None:
        raise Refused("No ruleset was given.")
    kept = {}
    for name, value in draft.rules.settings.items():
        with suppress(Refused):
            kept[name] = read_option(command.rules, name, value)
    adopted = replace(command.rules, settings=kept | command.rules.settings)
    draft.outcomes.append(RulesAdopted(adopted))
    draft.rules = adopted
    for who in sorted(draft.world.board):
        come_under_rules(draft, who)
        fit_caps(draft, who)
        react_afresh(draft, who)


@decider.register
def decide_set_calendar(command: SetCalendar, draft: Draft) -> None:
    if not (command.calendar and command.today):
        raise Refused("A calendar needs today's date.", "give “Today”.", "missing", "today")
    today = command.calendar.number_of(command.calendar.read(command.today))
    draft.outcomes.append(CalendarSet(command.calendar, today))
