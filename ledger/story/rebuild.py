"""The story from the log alone. It folds recorded outcomes, and decides and rolls nothing."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, compress, count
from operator import ne, not_
from typing import Any

from ledger.model.outcomes import Outcome
from ledger.model.records import Corrected, Rewound
from ledger.store import codec
from ledger.store.log import Progress, check_chain
from ledger.store.tables import Tables
from ledger.story.story import Entry, Story, Tip, next_chapter


class Played:
    """Some actions as they were first played. Among their events, each one's inputs are empty."""

    def __init__(self, seqs: list[int], actions: list[int], events: list[Any]) -> None:
        opens = [True, *map(ne, actions[1:], actions)]
        if opens != list(map(not_, events)):
            raise codec.damaged(f"an action from event {seqs[0]} on does not begin with its inputs")
        self.actions = list(compress(actions, opens))
        lasts = compress(seqs, [*opens[1:], True])
        self.entries = list(map(Entry, self.actions, compress(seqs, opens), lasts))
        self._starts = [*compress(count(), opens), len(events)]
        self._events = events

    def between(self, first: int, end: int) -> tuple[list[Entry], Iterator[Outcome]]:
        events = self._events[self._starts[first] : self._starts[end]]
        return self.entries[first:end], filter(None, events)


def rebuild(tables: Tables, upto: int | None = None, progress: Progress | None = None) -> Story:
    """With `upto`, as the story stood when the log was that long. A broken chain is refused."""
    log = tables.log if upto is None else tables.log.cut(upto)
    check_chain(log, progress)
    return replay(tables, log.size, progress)


def replay(tables: Tables, upto: int, progress: Progress | None = None) -> Story:
    """For a log whose chain has just been checked.

    Bookkeeping is read first, so that each action is folded once, at its final revision.
    """
    story, last = Story.begin(tables.log, tables.log.row(1)), tables.log.row(upto)
    if last.action > last.seq:
        raise codec.damaged(f"event {last.seq} has an impossible action")
    fates, engine = _read_bookkeeping(tables, story, upto)
    inserted = story.book.inserted
    unusual, latest = {*fates, *inserted.values()}, None
    for played in _as_played(tables, upto):
        story.turn_to(played.entries[0].action)
        done = 0
        for index in compress(count(), map(unusual.__contains__, played.actions)):
            story.add(*played.between(done, index))
            done, entry = index + 1, played.entries[index]
            for action in () if entry.action in inserted else story.order.leading_to(entry.action):
                final = fates.get(action, entry)
                story.add([final], _outcomes(tables, final))
        story.add(*played.between(done, len(played.entries)))
        latest = played.entries[-1]
        if progress:
            progress("Rebuilding", latest.last, upto)
    story.turn_to(last.action)
    if latest:
        engine = max(engine, getattr(codec.decode(tables.log.row(latest.first)), "engine", 1))
    story.tip = Tip(last.seq, last.action, last.hash, engine)
    return story


def _read_bookkeeping(tables: Tables, story: Story, upto: int) -> tuple[dict[int, Entry], int]:
    """Where each action that was corrected or undone has ended up, and the last engine named."""
    fates, engine = {}, 1
    for row in tables.bookkeeping():
        if row.seq > upto:
            break
        event = codec.decode(row)
        story.book.note(row, event)
        if isinstance(event, (Corrected, Rewound)):
            engine = getattr(event, "engine", engine)
            for switch in event.switches:
                was = Entry(switch.action, *(switch.was or (0, 0)))
                fates[switch.action] = was.switched(switch.now)
    return fates, engine


def _as_played(tables: Tables, upto: int) -> Iterator[Played]:
    """Each action's first revision, in runs that end where a chapter or a batch does.

    It works on whole columns, since a loop over the events would take as long as their fold.
    """
    seqs: list[int] = []
    actions: list[int] = []
    events: list[Any] = []
    for batch in chain(tables.played(upto), [None]):
        if batch:
            seqs, actions = seqs + batch.seqs, actions + batch.actions
            events += codec.decode_outcomes(batch)
        if actions != sorted(actions) or (actions and not 0 < actions[-1] <= seqs[-1]):
            raise codec.damaged(f"an event after {seqs[0]} has an impossible action")
        # The last action may go on in the next batch.
        start, whole = 0, bisect_left(actions, actions[-1]) if batch and actions else len(actions)
        while start < whole:
            end = bisect_left(actions, next_chapter(actions[start]), start, whole)
            yield Played(seqs[start:end], actions[start:end], events[start:end])
            start = end
        seqs, actions, events = seqs[whole:], actions[whole:], events[whole:]


def _outcomes(tables: Tables, entry: Entry) -> list[Outcome]:
    """A corrected action's lie far from its neighbours', so no more is read than those."""
    if entry.undone or entry.first == entry.last:
        return []
    rows = tables.log.fetch(entry.first + 1, entry.last)
    if len(rows) != entry.last - entry.first:
        raise codec.damaged(f"it has no event {entry.last}")
    return codec.decode_all(rows)
