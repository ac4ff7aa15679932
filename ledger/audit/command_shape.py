"""The shape that a command's events must have before they can be played again."""

from contextlib import suppress
from datetime import datetime
from itertools import groupby
from typing import NamedTuple, cast, get_args

from msgspec import Struct

from ledger.errors import LedgerError
from ledger.model import outcomes as o
from ledger.model import records as r
from ledger.model.format1 import revision_of
from ledger.notation.text import quoted
from ledger.store import codec
from ledger.store.rows import Row

_OUTCOMES = frozenset(get_args(o.Outcome))
_LEADING = (r.SessionStarted, r.SeedAbandoned, r.DiceDrawn, r.DiceSalted, r.Tied, r.Concealed)


class Broken(Exception):
    """The log has no shape from here on, so nothing after it can be checked."""

    def __init__(self, seq: int, message: str) -> None:
        self.seq, self.message = seq, message


class Written(NamedTuple):
    span: r.Span
    revision: r.Revision


class Entered(Struct):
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


def read_commands(commands: list[list[Row]]) -> list[list[r.Event | None]]:
    """The events of each, or no events for any if one of them needs a closer look."""
    with suppress(LedgerError, *codec.NONSENSE):
        times = groupby(row.at for rows in commands for row in rows)
        if all(_is_time(time) for time, _ in times):
            return list(map(codec.decode_all, commands))
    return [[] for _ in commands]


def _is_time(text: str) -> bool:
    try:
        return text.endswith("Z") and 1 < datetime.fromisoformat(text).year < 9999
    except ValueError:
        return False


def entered(rows: list[Row], events: list[r.Event]) -> Entered:
    """A command is its session's and dice's events, then its revisions, then one closing event."""
    written: dict[int, Written] = {}
    start, count = 0, len(rows)
    while start < count:
        row, event, end = rows[start], events[start], start + 1
        if row.subject is None:
            leads = isinstance(event, _LEADING) and not written
            closes = end == count and isinstance(event, r.BookkeepingEvent)
            if not (leads or closes) or (isinstance(event, r.CampaignStarted) and row.seq > 1):
                raise Broken(row.seq, f"{row.type} is out of place")
        elif (
            row.subject in written or type(event) is not r.Play or row.type != codec.name_of(event)
        ):
            raise Broken(row.seq, f"{row.type} cannot open a revision here")
        else:
            while end < count and rows[end].subject == row.subject:
                if type(events[end]) not in _OUTCOMES:
                    raise Broken(rows[end].seq, f"{rows[end].type} is out of place")
                end += 1
            revision = revision_of(event, cast("list[o.Outcome]", events[start + 1 : end]))
            written[row.subject] = Written((row.seq, rows[end - 1].seq), revision)
        start = end
    return Entered(rows, events, written)
