"""Time passes for everyone on the board."""

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.passing_time import pass_time
from ledger.deciding.interpreter.rolled_spans import seconds_of
from ledger.model.commands import Tick
from ledger.model.outcomes import TimePassed
from ledger.model.terms import NeededRoll


@decider.register
def decide_tick(tick: Tick, draft: Draft) -> None:
    span = seconds_of(draft, tick.span, NeededRoll("span", "span", what="length of the tick"))
    if span is None:
        return
    paces = {
        who: 0 if tick.no_rest or who in tick.active else 2 if who in tick.care else 1
        for who in draft.world.restless()
    }
    pass_time(draft, paces, 0, span)
    draft.outcomes.append(TimePassed(span))
