"""The story: the actions in the order that they happened, each at its active revision.

It is kept in chapters of consecutive action ids, each with the state at its start, so any point
of a long campaign is one short fold away. An action played with --before joins the chapter of
the action that it precedes.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from msgspec import Struct
from msgspec.structs import replace

from ledger.model import records as r
from ledger.model.outcomes import Outcome
from ledger.model.terms import action_of
from ledger.model.world import Snapshot, World
from ledger.store import codec
from ledger.store.log import Log, Progress
from ledger.store.rows import Row
from ledger.story.bookkeeping import Bookkeeping, SessionState
from ledger.story.causes import holds
from ledger.story.dismissed import Dismissed, DismissedIndex
from ledger.story.pages import PageCache

CHAPTER = 256
_QUICK_CHAPTERS = 20


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """An undone action keeps its place and its last revision, but is not folded."""

    action: int
    first: int
    last: int
    undone: bool = False

    @property
    def span(self) -> r.Span | None:
        return None if self.undone else (self.first, self.last)

    def switched(self, now: r.Span | None) -> "Entry":
        return Entry(self.action, *now) if now else Entry(self.action, self.first, self.last, True)


class Chapter(Struct):
    start: Snapshot
    entries: list[Entry]


class Tip(Struct, frozen=True):
    """The log's last event, and the latest engine to have written to it."""

    seq: int
    action: int
    hash: str
    engine: int = 1


class Head(Struct):
    """All that a plain action reads and writes."""

    campaign: str
    title: str
    tip: Tip
    latest: SessionState
    chapter: Chapter
    now: Snapshot
    bench: Dismissed
    sums: dict[str, int]


class Scene(NamedTuple):
    """`world` is as it stood before the action, and moves on when the next scene is asked for."""

    entry: Entry
    play: r.Play
    outcomes: list[Outcome]
    world: World


class Story:
    def __init__(self, log: Log, pages: PageCache, head: Head) -> None:
        self.log = log
        self.progress: Progress | None = None
        self.pages = pages
        self.campaign = head.campaign
        self.title = head.title
        self.tip = head.tip
        self.book = Bookkeeping(pages, head.latest)
        self.number = head.tip.action // CHAPTER
        self.open = head.chapter
        self.world = self._world(head.now, self.number, head.bench)

    @classmethod
    def begin(cls, log: Log, row: Row) -> "Story":
        event = codec.decode(row)
        if not isinstance(event, r.CampaignStarted):
            raise codec.damaged("it does not begin with the start of a campaign")
        start, tip = Snapshot(event.rules), Tip(row.seq, row.action, row.hash)
        head = Head(
            event.campaign, event.title, tip, SessionState(), Chapter(start, []), start, {}, {}
        )
        return cls(log, PageCache(), head)

    def head(self) -> Head:
        now, bench, latest = self.world.snapshot(), self.world.bench, self.book.latest
        sums = self.pages.sums
        return Head(self.campaign, self.title, self.tip, latest, self.open, now, bench, sums)

    def place(self, action: int) -> tuple[int, ...]:
        """Sorts actions into story order. It starts with an id that was played in its turn."""
        path = [sys.maxsize, action]
        while 0 < (before := self.book.inserted.get(path[-1], 0)) < path[-1]:
            path.append(before)
        return tuple(reversed(path))

    def chapter_of(self, action: int) -> int:
        return max(min(self.place(action)[0] // CHAPTER, self.number), 0)

    def chapter(self, number: int) -> Chapter:
        return self.open if number == self.number else self.pages.read(f"chapter/{number}", Chapter)

    def entry(self, action: int) -> Entry | None:
        entries = self.chapter(self.chapter_of(action)).entries
        return next((entry for entry in reversed(entries) if entry.action == action), None)

    def revision(self, span: Entry | r.Span) -> r.Revision:
        first, last = (span.first, span.last) if isinstance(span, Entry) else span
        return codec.revision_in(self.log.between(first, last))

    def stands(self, reference: str, revised: Mapping[int, r.Revision] = {}) -> bool:
        """Whether an action, or an injury of it, is in the story once these are `revised`."""
        entry = self.entry(action_of(reference))
        if entry is None or entry.undone:
            return False
        standing = (each for each in self.entries_from(entry.action) if not each.undone)
        return holds((revised.get(e.action) or self.revision(e) for e in standing), reference)

    def _world(self, start: Snapshot, chapter: int, bench: Dismissed | None = None) -> World:
        return World(start, DismissedIndex(self.pages, chapter), self.stands, bench or {})

    def entries_from(self, action: int) -> Iterator[Entry]:
        """From this action's place on. Any id has a place, a session mark's too."""
        start, first = self.place(action), self.chapter_of(action)
        yield from (e for e in self.chapter(first).entries if self.place(e.action) >= start)
        for number in range(first + 1, self.number + 1):
            yield from self.chapter(number).entries
            if self.progress and number - first > _QUICK_CHAPTERS:
                self.progress("Reading the story", number * CHAPTER, self.tip.action)

    def world_at(self, action: int, after: bool = False) -> World:
        """A world of the caller's own, just before or just after an action's place."""
        place, number = self.place(action), self.chapter_of(action)
        chapter = self.chapter(number)
        world = self._world(chapter.start, number)
        world.dates = replace(self.world.dates)
        for entry in chapter.entries:
            if self.place(entry.action) > place or (entry.action == action and not after):
                break
            self.fold(world, entry)
        return world

    def scenes(self, first: int = 0, last: int | None = None) -> Iterator[Scene]:
        world, end = self.world_at(first), None if last is None else self.place(last)
        for entry in self.entries_from(first):
            if end and self.place(entry.action) > end:
                return
            play, outcomes = self.revision(entry)
            yield Scene(entry, play, outcomes, world)
            if not entry.undone:
                world.fold(outcomes)

    def session_scenes(self, number: int | None) -> Iterator[Scene]:
        """None is the latest. An action put before the one that opened it belongs to it too."""
        marks = self.book.session(number)
        lead = next(self._entries_of(marks.first), None)
        for scene in self.scenes(lead.action if lead else marks.first, marks.last):
            if scene.play.session == marks.number:
                yield scene

    def _entries_of(self, root: int) -> Iterator[Entry]:
        """An action, after all that were put before it."""
        return (e for e in self.chapter(root // CHAPTER).entries if self.place(e.action)[0] == root)

    def fold(self, world: World, entry: Entry) -> None:
        if not entry.undone:
            world.fold(codec.decode_all(self.log.between(entry.first + 1, entry.last)))

    def absorb(self, rows: Sequence[Row], events: Sequence[r.Event]) -> None:
        """Takes in the events of one command, which the log already holds."""
        last, closing = rows[-1], events[-1]
        self.turn_to(last.action)
        engines = (event.engine for event in events if isinstance(event, r.Play | r.Corrected))
        self.tip = Tip(last.seq, last.action, last.hash, max([self.tip.engine, *engines]))
        for row, event in zip(rows, events, strict=True):
            if row.subject is None:
                self.book.note(row, event)
        if isinstance(closing, r.Corrected | r.Rewound):
            self._switch(closing.switches)
        elif last.subject is not None:
            start = next(index for index, row in enumerate(rows) if row.subject is not None)
            self.open.entries.append(Entry(last.action, rows[start].seq, last.seq))
            self.world.fold(cast("Sequence[Outcome]", events[start + 1 :]))

    def turn_to(self, action: int) -> None:
        while self.number < action // CHAPTER:
            self._close(self.number, self.open, self.world)
            self.number += 1
            self.open = Chapter(self.world.snapshot(), [])
            self.world = self._world(self.open.start, self.number)

    def _close(self, number: int, chapter: Chapter, world: World) -> bool:
        self.pages.put(f"chapter/{number}", chapter)
        return DismissedIndex(self.pages, number).shelve(world.bench)

    def _switch(self, switches: Sequence[r.Switch]) -> None:
        edited: dict[int, dict[int, Entry]] = {}
        for switch in switches:
            number = self.chapter_of(switch.action)
            if number not in edited:
                edited[number] = {entry.action: entry for entry in self.chapter(number).entries}
            entry = edited[number].get(switch.action) or Entry(switch.action, 0, 0)
            edited[number][switch.action] = entry.switched(switch.now)
        if edited:
            self._refold({n: list(entries.values()) for n, entries in edited.items()})

    def _refold(self, edited: dict[int, list[Entry]]) -> None:
        """Stops at the first untouched chapter that starts as it always did."""
        start, reshelved, last_edited = self.chapter(min(edited)).start, False, max(edited)
        for number in range(min(edited), self.number + 1):
            old = self.chapter(number)
            if number > last_edited and not reshelved and start == old.start:
                return
            entries = sorted(edited.get(number, old.entries), key=lambda e: self.place(e.action))
            chapter, world = (
                Chapter(start, entries),
                self._world(start, number),
            )
            for entry in entries:
                self.fold(world, entry)
            if number == self.number:
                self.open, self.world = chapter, world
            else:
                reshelved |= self._close(number, chapter, world)
                start = world.snapshot()
