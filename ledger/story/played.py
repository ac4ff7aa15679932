"""Each action's first revision, read for a fold.

This works on whole columns, since a loop over the events would take as long as their fold.
"""

from collections.abc import Iterator
from itertools import compress, count, repeat
from operator import add, call, lt

from ledger.model.outcomes import Outcome
from ledger.store import codec
from ledger.store.folding import Foldable
from ledger.store.rows import Columns
from ledger.story.story import Entry

WINDOW = 2_048  # events
_ENDS_A_REVISION = {"", *codec.PLAYS}.__contains__


class Played:
    """The actions in some events from `first` on. Unless those are the log's last, their last
    action may not be whole, so it is left out. The first event that is left out is `end`.

    `worded` says which of its entries may hold words of the GM's own.
    """

    def __init__(self, first: int, events: Columns, to_the_end: bool) -> None:
        self._readers, self._bodies = codec.fold_readers(events), events.bodies
        bounds = list(compress(count(), map(_ENDS_A_REVISION, events.types)))
        if to_the_end:
            bounds.append(len(events.types))
        opens = list(map(events.types.__getitem__, bounds[:-1]))
        starts, ends = list(compress(bounds, opens)), list(compress(bounds[1:], opens))
        if not bounds or sum(ends) - sum(starts) + opens.count("") != bounds[-1]:
            raise codec.damaged(f"an action from event {first} on does not begin with its inputs")
        self.first, self.end = first, first + bounds[-1]
        ids = list(map(int, map(self._bodies.__getitem__, starts)))
        self.actions = list(map(abs, ids))
        spans = map(add, starts, repeat(first)), map(add, ends, repeat(first - 1))
        self.entries = list(map(Entry, self.actions, *spans))
        self.worded = list(compress(count(), map(lt, ids, repeat(0))))
        self._starts = [*starts, bounds[-1]]

    def between(self, first: int, end: int) -> tuple[list[Entry], Iterator[int], list[Outcome]]:
        """Some of its entries; and the places and outcomes of theirs that change anything."""
        events = slice(self._starts[first], self._starts[end])
        readers = self._readers[events]
        outcomes = map(call, filter(None, readers), compress(self._bodies[events], readers))
        seqs = compress(count(self.first + events.start), readers)
        return self.entries[first:end], seqs, list(outcomes)


def as_played(tables: Foldable, upto: int) -> Iterator[Played]:
    first, size, latest = 1, WINDOW, 0
    while first <= upto:
        last = min(first + size - 1, upto)
        played = Played(first, tables.played(first, last), last == upto)
        actions = [latest, *played.actions]
        if not all(map(lt, actions, [*played.actions, played.end])):
            raise codec.damaged(f"an event after {first} has an impossible action")
        yield played
        first, size, latest = played.end, WINDOW if played.end > first else 2 * size, actions[-1]
