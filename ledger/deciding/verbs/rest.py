"""A rest that the ruleset names."""

from contextlib import suppress

from msgspec.structs import replace

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.passing_time import pass_time
from ledger.deciding.interpreter.reactions import react
from ledger.deciding.interpreter.scope import fits
from ledger.deciding.interpreter.steps import take_steps
from ledger.model.commands import Rest
from ledger.model.outcomes import TimePassed
from ledger.model.terms import action_of, index_of
from ledger.notation.spans import parse_span
from ledger.rules.uses import rest_named


@decider.register
def decide_rest(rest: Rest, draft: Draft) -> None:
    rule, board = rest_named(draft.rules, rest.rest), draft.world.board
    span = parse_span(rule.lasts, draft.rules.round_seconds)
    named = draft.those_who(rest.targets, draft.living) or board
    gaining = []
    for who in sorted(named, key=lambda who: (action_of(who), index_of(who))):
        own = RuleContext(draft, who, shared=True).afresh().under(f"{rule.name} rest")
        with suppress(Owed):
            able = draft[who].status != "dead" and fits(draft.rules, draft[who])
            if able and take_steps(own, rule.first):
                gaining.append(replace(own, at=span))
    pass_time(draft, dict.fromkeys(sorted(board), 1), 0, span)
    for own in (each for each in gaining if each.character.status != "dead"):
        with suppress(Owed):
            take_steps(own, rule.steps)
        react(own.afresh())
    draft.outcomes.append(TimePassed(span))
