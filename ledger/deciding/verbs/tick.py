"""Time passes: for everyone on the board, or for some alone."""

from collections.abc import Iterable

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.passing_time import pass_time
from ledger.deciding.interpreter.rolled_spans import seconds_of
from ledger.model.commands import Tick, Turn
from ledger.model.outcomes import TimeApart, TimePassed
from ledger.model.terms import NeededRoll


@decider.register(Turn)
@decider.register
def decide_tick(tick: Tick, draft: Draft) -> None:
    apart = draft.those_who(tick.cast or (), draft.__getitem__)
    span = seconds_of(draft, tick.span, NeededRoll("span", "span", what="length of the tick"))
    if span is None:
        return
    paces = {
        who: 0 if tick.no_rest or who in tick.active else 2 if who in tick.care else 1
        for who in sorted(apart) or draft.world.restless()
    }
    end = lead_of(draft, apart) + span
    pass_time(draft, paces, 0, end)
    move_clocks(draft, end, apart)


def lead_of(draft: Draft, cast: Iterable[str]) -> int:
    """How far ahead the latest of them is."""
    return max((draft[who].ahead for who in cast), default=0)


def move_clocks(draft: Draft, end: int, apart: list[str]) -> None:
    """Their own, to that many seconds past the campaign's; or with nobody `apart`, that one."""
    for who in apart:
        draft.emit(TimeApart(who, end - draft[who].ahead))
    if not apart:
        draft.outcomes.append(TimePassed(end))
