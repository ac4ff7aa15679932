"""The shape that a command's events must have before they can be played again."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, cast, get_args

from ledger.errors import LedgerError
from ledger.model import outcomes as o
from ledger.model import records as r
from ledger.model.format1 import revision_of
from ledger.notation.text import quoted
from ledger.store import codec
from ledger.store.rows import Row

_OUTCOMES = frozenset(get_args(o.Outcome))
_LEADING = (r.SessionStarted, r.SeedAbandoned, r.DiceDrawn, r.DiceSalted, r.Tied)


class Broken(Exception):
    """The log has no shape from here on, so nothing after it can be checked."""

    def __init__(self, seq: int, message: str) -> None:
        self.seq, self.message = seq, message


class Written(NamedTuple):
    span: r.Span
    revision: r.Revision


class Entered(NamedTuple):
    """All that one command wrote, and the revisions in it by their action."""

    rows: list[Row]
    events: list[r.Event]
    written: dict[int, Written]


def read_event(row: Row) -> r.Event:
    try:
        event: r.Event = codec.decode(row)
    except codec.NewerRelease:
        raise
    except LedgerError as error:
        raise Broken(row.seq, f"{error.message} {error.hint}") from error
    if not _is_time(row.at):
        raise Broken(row.seq, f"{quoted(row.at)} is not a time")
    return event


@lru_cache(maxsize=1)
def _is_time(text: str) -> bool:
    try:
        return text.endswith("Z") and 1 < datetime.fromisoformat(text).year < 9999
    except ValueError:
        return False


def revisions_in(rows: Sequence[Row], events: Sequence[r.Event]) -> Iterator[tuple[int, Written]]:
    """A command is its session's and dice's events, then its revisions, then one closing event."""
    seen: set[int] = set()
    for subject, group in groupby(zip(rows, events, strict=True), lambda pair: pair[0].subject):
        (row, play), *rest = run = list(group)
        if subject is None:
            for mark, event in run:
                leads = isinstance(event, _LEADING) and not seen
                closes = mark is rows[-1] and isinstance(event, r.BookkeepingEvent)
                if not (leads or closes) or (isinstance(event, r.CampaignStarted) and mark.seq > 1):
                    raise Broken(mark.seq, f"{mark.type} is out of place")
            continue
        if subject in seen or not isinstance(play, r.Play) or row.type != codec.name_of(play):
            raise Broken(row.seq, f"{row.type} cannot open a revision here")
        for mark, event in rest:
            if type(event) not in _OUTCOMES:
                raise Broken(mark.seq, f"{mark.type} is out of place")
        seen.add(subject)
        outcomes = cast("list[o.Outcome]", [event for _, event in rest])
        yield subject, Written((row.seq, run[-1][0].seq), revision_of(play, outcomes))
