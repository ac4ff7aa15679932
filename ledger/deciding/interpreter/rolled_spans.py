"""How long something lasts, where that may be rolled."""

from ledger.deciding.draft import Draft
from ledger.model.terms import NeededRoll
from ledger.notation.durations import parse_duration


def seconds_of(draft: Draft, span: int | str, need: NeededRoll, at: int = 0) -> int | None:
    """None while its dice are owed. `need` says what they would be for."""
    duration = span if isinstance(span, int) else parse_duration(span, draft.rules.round_seconds)
    if isinstance(duration, int):
        return duration
    total = draft.roll_or_owe(need.on(duration.dice.text, f"{need.what} ({duration.unit}s)"), at)
    if total is not None and total < 0:
        draft.caution_of_a_span(need.about, need.what, str(span), too_long=False)
    return None if total is None else duration.seconds(total, draft.rules.round_seconds)
