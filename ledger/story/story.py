"""The story: the actions in the order that they happened, each at its active revision.

It is kept in chapters of consecutive action ids, each with the state at its start, so any point
of a long campaign is one short fold away. An action played with --before joins the chapter of
the action that it precedes.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple, TypeVar, cast

from msgspec import Raw, Struct, msgpack
from msgspec.structs import astuple, replace

from ledger.model import records as r
from ledger.model.outcomes import Outcome
from ledger.model.terms import action_of
from ledger.model.world import Snapshot, World
from ledger.rules.schema import Ruleset
from ledger.store import codec
from ledger.store.log import Log, Progress
from ledger.store.rows import Row
from ledger.story.bookkeeping import Bookkeeping, SessionState
from ledger.story.causes import holds
from ledger.story.digest import Digest, Digesting, digest_of
from ledger.story.digest_pages import keep_digest, kept_digests
from ledger.story.dismissed import Dismissed, DismissedIndex
from ledger.story.order import Order
from ledger.story.pages import PageCache
from ledger.story.secrets import Secrets

CHAPTER = 256
_QUICK_CHAPTERS = 20
_REVISIONS_KEPT = 4 * CHAPTER
_BETWEEN_WAYPOINTS = 16


def chapter_at(action: int) -> int:
    """Of an id, were it played in its turn."""
    return action // CHAPTER


def next_chapter(action: int) -> int:
    """The first id of the chapter after this action's."""
    return (action // CHAPTER + 1) * CHAPTER


Switching = TypeVar("Switching", bound=r.Corrected | r.Rewound)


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
        self.order = Order(self.book)
        self.place = self.order.place  # sorts actions into story order
        self.secrets = Secrets(self)
        self.number = head.tip.action // CHAPTER
        self._open = head.chapter
        self._present = self._world(head.now, self.number, head.bench)
        # Switches wait here, by chapter, until the state is needed: a run of undos is one fold.
        self._switched: dict[int, dict[int, Entry]] = {}
        self._revisions: dict[r.Span, r.Revision] = {}
        # The state after so many entries of the open chapter, to fold on from.
        self._waypoints: list[tuple[int, World]] = []
        # The rules of the last chapter to close. They are most of its page, and seldom change.
        self._encoded: tuple[Ruleset, Raw] | None = None
        # For each correction that has been read, the revisions that it replaced by settling.
        self.settlements: dict[int, dict[int, r.Span | None]] = {}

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

    @property
    def world(self) -> World:
        """The present."""
        self.catch_up()
        return self._present

    @property
    def whole(self) -> "Story":
        """With nothing left out. This and the next two differ in the story that players get."""
        return self

    def as_seen(self, action: int, revision: r.Revision) -> r.Revision | None:
        """None if the action is not for its reader."""
        return revision

    def as_told(self, event: Switching) -> Switching | None:
        return event

    def catch_up(self) -> None:
        """Brings the present and the pages up to date with every switch."""
        if self._switched:
            self._refold()

    def head(self) -> Head:
        now, bench, latest = self.world.snapshot(), self.world.bench, self.book.latest
        sums = self.pages.sums
        return Head(self.campaign, self.title, self.tip, latest, self._open, now, bench, sums)

    def chapter_of(self, action: int) -> int:
        return max(min(self.place(action)[0] // CHAPTER, self.number), 0)

    def chapter(self, number: int) -> Chapter:
        self.catch_up()
        return self._stored(number)

    def _stored(self, number: int) -> Chapter:
        if number == self.number:
            return self._open
        return self.pages.read(f"chapter/{number}", Chapter)

    def entry(self, action: int) -> Entry | None:
        if action > self.tip.action:
            return None
        entries = self.chapter(self.chapter_of(action)).entries
        return next((entry for entry in reversed(entries) if entry.action == action), None)

    def revision(self, span: Entry | r.Span) -> r.Revision:
        span = (span.first, span.last) if isinstance(span, Entry) else span
        if (revision := self._revisions.get(span)) is None:
            revision = codec.revision_in(self.log.between(*span))
            self.keep(span, revision)
        return revision

    def keep(self, span: r.Span, revision: r.Revision) -> None:
        """As it was read from the log. A correction goes over the same ones several times."""
        if len(self._revisions) >= 2 * _REVISIONS_KEPT:
            self._revisions = dict(list(self._revisions.items())[_REVISIONS_KEPT:])
        self._revisions[span] = revision

    def stands(self, reference: str, revised: Mapping[int, r.Revision] = {}) -> bool:
        """Whether an action, or an injury of it, is in the story once these are `revised`."""
        entry = self.entry(action_of(reference))
        if entry is None or entry.undone:
            return False
        standing = (each for each in self.entries_from(entry.action) if not each.undone)
        return holds((revised.get(e.action) or self.revision(e) for e in standing), reference)

    def _world(self, start: Snapshot, chapter: int, bench: Dismissed | None = None) -> World:
        archive = DismissedIndex(self.pages, chapter)
        return World(start, archive, self.stands, self.secrets, bench or {}, self.salt_at)

    def salt_at(self, seq: int) -> str | None:
        row = self.log.row(seq) if 0 < seq <= self.log.size else None
        return codec.decode(row).salt if row and row.type == codec.NAMES[r.DiceSalted] else None

    def entries_from(self, action: int) -> Iterator[Entry]:
        """From this action's place on. Any id has a place, a session mark's too."""
        start, first = self.place(action), self.chapter_of(action)
        entries = self.chapter(first).entries
        yield from entries[bisect_left(entries, start, key=lambda e: self.place(e.action)) :]
        for number in range(first + 1, self.number + 1):
            yield from self.chapter(number).entries
            if self.progress and number - first > _QUICK_CHAPTERS:
                self.progress("Reading the story", number * CHAPTER, self.tip.action)

    def world_at(self, action: int, after: bool = False) -> World:
        """A world of the caller's own, just before or just after an action's place."""
        place, number = self.place(action), self.chapter_of(action)
        entries, cut = self.chapter(number).entries, bisect_right if after else bisect_left
        count = cut(entries, place, key=lambda entry: self.place(entry.action))
        done, world = self._nearest(number, count)
        world.dates = replace(self.world.dates)
        world.fold(self._outcomes(entries[done:count]))
        return world

    def _nearest(self, number: int, count: int) -> tuple[int, World]:
        """The latest known state that is within so many entries of a chapter, and how far in."""
        for done, world in reversed(self._waypoints) if number == self.number else ():
            if done <= count:
                return done, world.copy()
        return 0, self._world(self._stored(number).start, number)

    def scenes(self, first: int = 0, last: int | None = None) -> Iterator[Scene]:
        entries = self.entries_from(first)
        if last is not None:
            end = self.place(last)
            entries = takewhile(lambda entry: self.place(entry.action) <= end, entries)
        return self._played_on(self.world_at(first), entries)

    def scenes_in(self, chapters: Iterable[int]) -> Iterator[Scene]:
        for number in chapters:
            chapter = self.chapter(number)
            world = self._world(chapter.start, number)
            world.dates = replace(self.world.dates)
            yield from self._played_on(world, chapter.entries)

    def _played_on(self, world: World, entries: Iterable[Entry]) -> Iterator[Scene]:
        for entry in entries:
            play, outcomes = self.revision(entry)
            yield Scene(entry, play, outcomes, world)
            if not entry.undone:
                world.fold(outcomes)

    def session_scenes(self, number: int | None) -> Iterator[Scene]:
        """None is the latest. An action put before the one that opened it belongs to it too."""
        marks = self.book.session(number)
        for scene in self.scenes(self.order.leading_to(marks.first)[0], marks.last):
            if scene.play.session == marks.number:
                yield scene

    def digests(self) -> list[Digest]:
        """The index: one for each chapter."""
        self.catch_up()
        return [*kept_digests(self.pages, self.number), self._digest_of(self._open.entries)]

    def _digest_of(self, entries: Iterable[Entry]) -> Digest:
        return digest_of((each.first, self.revision(each)) for each in entries if not each.undone)

    def _outcomes(self, entries: Iterable[Entry]) -> list[Outcome]:
        outcomes: list[Outcome] = []
        for entry in entries:
            if entry.undone:
                continue
            if kept := self._revisions.get((entry.first, entry.last)):
                outcomes += kept.outcomes
            else:
                outcomes += codec.decode_all(self.log.between(entry.first + 1, entry.last))
        return outcomes

    def absorb(self, rows: Sequence[Row], events: Sequence[r.Event]) -> None:
        """Takes in the events of one command, which the log already holds."""
        last, closing, engine, start = rows[-1], events[-1], self.tip.engine, None
        self.turn_to(last.action)
        for index, event in enumerate(events):
            if rows[index].subject is None:
                self.book.note(rows[index], event)
            elif start is None:
                start = index
            if (type(event) is r.Play or type(event) is r.Corrected) and event.engine > engine:
                engine = event.engine
        self.tip = Tip(last.seq, last.action, last.hash, engine)
        if last.subject is not None and start is not None:
            entry = Entry(last.action, rows[start].seq, last.seq)
            self.add([entry], cast("Sequence[Outcome]", events[start + 1 :]))
            if not (done := len(self._open.entries)) % _BETWEEN_WAYPOINTS:
                self._waypoints.append((done, self._present.copy()))
        elif isinstance(closing, r.Corrected | r.Rewound):
            self._switch(closing.switches)

    def add(self, entries: Iterable[Entry], outcomes: Iterable[Outcome]) -> None:
        """To the end of the open chapter."""
        self.world.fold(outcomes)
        self._open.entries += entries

    def turn_to(self, action: int, digesting: Digesting | None = None) -> None:
        """A rebuild has been `digesting` the open chapter, which spares reading it again."""
        while self.number < action // CHAPTER:
            world = self.world
            digest = digesting.done() if digesting else self._digest_of(self._open.entries)
            keep_digest(self.pages, self.number, digest)
            self._close(self.number, self._open, world)
            self.number += 1
            self._open, self._waypoints = Chapter(world.snapshot(), []), []
            world.shelve(DismissedIndex(self.pages, self.number))

    def _close(self, number: int, chapter: Chapter, world: World) -> bool:
        rules = chapter.start.rules
        if not self._encoded or self._encoded[0] is not rules:
            self._encoded = rules, Raw(msgpack.encode(rules))
        start = replace(chapter.start, rules=self._encoded[1])
        self.pages.put(f"chapter/{number}", Chapter(start, chapter.entries))
        return DismissedIndex(self.pages, number).shelve(world.bench)

    def _switch(self, switches: Sequence[r.Switch]) -> None:
        for switch in switches:
            number = self.chapter_of(switch.action)
            if number not in self._switched:
                self._switched[number] = {e.action: e for e in self._stored(number).entries}
            entries = self._switched[number]
            entry = entries.get(switch.action) or Entry(switch.action, 0, 0)
            entries[switch.action] = entry.switched(switch.now)

    def _refold(self) -> None:
        switched = {n: self._in_order(n, entries) for n, entries in self._switched.items()}
        self._switched = {}
        while switched:
            self._refold_from(min(switched), switched)

    def _refold_from(self, first: int, switched: dict[int, list[Entry]]) -> None:
        """Stops at the first chapter that starts as it always did. It takes out of `switched` the
        chapters that it has done."""
        start, entries = astuple(self._stored(first))
        unchanged, reshelved = sum(takewhile(bool, map(eq, entries, switched[first]))), False
        done, world = self._nearest(first, unchanged)
        for number in range(first, self.number):
            if number in switched:
                keep_digest(self.pages, number, self._digest_of(switched[number]))
            entries = switched.pop(number, self._stored(number).entries)
            world.fold(self._outcomes(entries[done:]))
            reshelved |= self._close(number, Chapter(start, entries), world)
            world.shelve(DismissedIndex(self.pages, number + 1))
            start, done = world.snapshot(), 0
            if not reshelved and start == self._stored(number + 1).start:
                return
        entries = switched.pop(self.number, self._open.entries)
        world.fold(self._outcomes(entries[done:]))
        self._open, self._present = Chapter(start, entries), world
        self._waypoints = [each for each in self._waypoints if each[0] <= done]

    def as_it_stood(self, action: int) -> "Story":
        """Just after that command: with all that came later taken back, in memory alone. Its
        sessions and disputes are still today's."""
        number, last = action // CHAPTER, self.log.row(self.log.end_of(action))
        start, entries = astuple(self.chapter(number))
        tip = Tip(last.seq, last.action, last.hash, self.tip.engine)
        head = Head(
            self.campaign, self.title, tip, self.book.latest, Chapter(start, entries), start, {}, {}
        )
        then = Story(self.log, self.pages.copy(), head)
        then._revisions, then.secrets = self._revisions, self.secrets
        then._switched[number] = {each.action: each for each in entries}
        for seq in reversed(self.book.switchings_after(action)):
            switches = codec.decode(self.log.row(seq)).switches
            within = (s for s in switches if self.chapter_of(s.action) <= number)
            then._switch([switch.reversed() for switch in within])
        for chapter in then._switched.values():
            for later in [each for each in chapter if each > action]:
                del chapter[later]
        return then

    def _in_order(self, number: int, entries: dict[int, Entry]) -> list[Entry]:
        """Only an insertion is out of its place."""
        if len(entries) == len(self._stored(number).entries):
            return list(entries.values())
        return sorted(entries.values(), key=lambda entry: self.place(entry.action))
