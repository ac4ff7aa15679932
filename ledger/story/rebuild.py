"""The story from the log alone. It folds recorded outcomes, and decides and rolls nothing."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import compress, count

from ledger.model.outcomes import Outcome
from ledger.model.records import Corrected, Rewound
from ledger.store import codec
from ledger.store.folding import Foldable
from ledger.store.log import Progress, check_chain
from ledger.store.rows import Row
from ledger.store.tables import Tables
from ledger.story.digest import Digesting
from ledger.story.played import Played, as_played
from ledger.story.story import Entry, Story, Tip, next_chapter


def rebuild(tables: Tables, upto: int | None = None, progress: Progress | None = None) -> Story:
    """With `upto`, as the story stood when the log was that long. A broken chain is refused."""
    log = tables.log if upto is None else tables.log.cut(upto)
    check_chain(log, progress)
    return replay(tables, log.size, progress)


def replay(tables: Foldable, upto: int, progress: Progress | None = None) -> Story:
    """For a log whose chain has just been checked.

    Bookkeeping is read first, so that each action is folded once, at its final revision.
    """
    story, last = Story.begin(tables.log, tables.log.row(1)), tables.log.row(upto)
    if last.action > last.seq:
        raise codec.damaged(f"event {last.seq} has an impossible action")
    fates, engine = _read_bookkeeping(tables, story, upto)
    replaying, latest = _Replaying(tables, story, fates), None
    for played in as_played(tables, upto):
        try:
            replaying.add(played)
        except codec.UNREADABLE:
            for rows in tables.log.blocks(played.entries[0].first):
                codec.decode_all(rows)  # to name the one at fault
            raise
        latest = played.entries[-1] if played.entries else latest
        if progress:
            progress("Rebuilding", played.end - 1, upto)
    story.turn_to(last.action, replaying.digesting)
    if latest:
        engine = max(engine, getattr(codec.decode(tables.log.row(latest.first)), "engine", 1))
    story.tip = Tip(last.seq, last.action, last.hash, engine)
    return story


def _read_bookkeeping(tables: Foldable, story: Story, upto: int) -> tuple[dict[int, Entry], int]:
    """Where each action that was corrected or undone has ended up, and the last engine named."""
    fates, engine = {}, 1
    for row in tables.lasting_bookkeeping(upto):
        event = codec.decode(row)
        story.book.note(row, event)
        if isinstance(event, (Corrected, Rewound)):
            engine = getattr(event, "engine", engine)
            for switch in event.switches:
                was = Entry(switch.action, *(switch.was or (0, 0)))
                fates[switch.action] = was.switched(switch.now)
    return fates, engine


class _Replaying:
    """Adds the actions to the story and to its index, a window of the log at a time."""

    def __init__(self, tables: Foldable, story: Story, fates: dict[int, Entry]) -> None:
        self.tables, self.story, self.fates = tables, story, fates
        self.digesting = Digesting()
        self._plays: dict[int, Row] = {}
        self._unusual = {*fates, *story.book.inserted.values()}
        ends = (each.last for each in story.book.sessions)
        self._ends = deque(last for last in ends if last and last in self._unusual)

    def add(self, played: Played) -> None:
        """The actions, chapter by chapter, with whatever stands in the places of some."""
        instead = sorted(self._instead(played))
        standing = [each for *_, finals in instead for each in finals if not each.undone]
        outcomes = _outcomes(self.tables, standing)
        read = {each.first for each in (*standing, *(played.entries[n] for n in played.worded))}
        self._plays = {row.seq: row for row in self.tables.scattered(sorted(read))}
        done, size = 0, self.story.log.size
        for place, root, finals in instead:
            self._add_as_played(played, done, place)
            self.story.turn_to(root, self.digesting)
            seqs = [seq for final in finals for seq in _places(final, size) if seq in outcomes]
            self._add(finals, seqs, [outcomes[seq] for seq in seqs])
            self._see_plays(each for each in finals if not each.undone)
            done = place + (played.actions[place] == root)
        self._add_as_played(played, done, len(played.actions))

    def _instead(self, played: Played) -> Iterator[tuple[int, int, list[Entry]]]:
        """What stands in the story where an action was played, or where a session ended."""
        story, actions = self.story, played.actions
        for place in compress(count(), map(self._unusual.__contains__, actions)):
            root, entry = actions[place], played.entries[place]
            led = () if root in story.book.inserted else story.order.leading_to(root)
            yield place, root, [self.fates.get(action, entry) for action in led]
        while self._ends and actions and self._ends[0] < actions[-1]:
            *led, end = story.order.leading_to(self._ends.popleft())
            yield bisect_left(actions, end), end, [self.fates[action] for action in led]

    def _add_as_played(self, played: Played, done: int, end: int) -> None:
        while done < end:
            self.story.turn_to(action := played.actions[done], self.digesting)
            stop = bisect_left(played.actions, next_chapter(action), done, end)
            self._add(*played.between(done, stop))
            worded = played.worded[slice(*(bisect_left(played.worded, n) for n in (done, stop)))]
            self._see_plays(played.entries[place] for place in worded)
            done = stop

    def _see_plays(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.digesting.see_play(codec.decode(self._plays[entry.first]))

    def _add(self, entries: list[Entry], seqs: Iterable[int], outcomes: list[Outcome]) -> None:
        self.story.add(entries, outcomes)
        self.digesting.see(seqs, outcomes)


def _outcomes(tables: Foldable, entries: Iterable[Entry]) -> dict[int, Outcome]:
    """Those that change anything, by their place in the log."""
    seqs = sorted({seq for entry in entries for seq in _places(entry, tables.log.size)})
    events = tables.picked(seqs)
    found = zip(seqs, codec.fold_readers(events), events.bodies, strict=True)
    return {seq: read(body) for seq, read, body in found if read}


def _places(entry: Entry, size: int) -> range:
    if not 0 <= entry.first <= entry.last <= size:
        raise codec.damaged(f"it has no events {entry.first} to {entry.last}")
    return range(0) if entry.undone else range(entry.first + 1, entry.last + 1)
