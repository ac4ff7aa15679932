"""The campaign as the page needs it: a frame for each session, and each character's changes.

A card is made from the sheet at its frame's end, so nothing of the present leaks into the past.
Hundreds of sessions must fit a chat attachment, so a character has a card only for frames that
change it, and whatever repeats is stored once.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import astuple

from ledger.model import outcomes as o
from ledger.model.state import Character
from ledger.model.world import World
from ledger.rules.schema import Ruleset
from ledger.sharing.audience import Audience
from ledger.sharing.cards import Card, Entry, card_of, record_entry
from ledger.sharing.notes import note_on, notes_beside
from ledger.store.tables import Tables
from ledger.story.bookkeeping import Session
from ledger.story.parts import Parts
from ledger.story.story import Scene, Story
from ledger.views.history import Biographer, PastHit, turns
from ledger.views.sheet import in_order_added, sheet_of
from ledger.views.timeline import Lane, Span, Stretch, Timeline, timeline_of

_SHAPES: tuple[type[Struct], ...] = (Card, Entry, Timeline, Lane, Span, Stretch)


@dataclass
class Track:
    """Each list's items begin with their frame. While they are a foe, they have no card."""

    states: list[tuple[int, Card | None]] = field(default_factory=list)
    record: list[tuple[int, str, int, Entry]] = field(default_factory=list)
    injured: set[str] = field(default_factory=set)


class ReportData:
    """A frame is its label, its title, its date and its place on the timeline."""

    def __init__(self, tables: Tables, story: Story, audience: Audience) -> None:
        self.tables = tables
        self.story = story
        self.audience = audience
        self.frames: list[tuple[str, str, str, float]] = []
        self._notes: list[tuple[int, Entry]] = []
        self._parts = Parts(story)
        self.tracks: dict[str, Track] = {}
        self._touched: set[str] = set()
        self._timed: set[str] = set()
        self._rules: Ruleset | None = None
        self._biographer = Biographer()
        self._shared: dict[Hashable, int] = {}
        self._run()

    def data(self) -> dict[str, object]:
        """In `shared`, a list holds the places of its items, after the number of its shape."""
        world, share = self.story.world, self._share
        cast = in_order_added(self.story, filter(None, map(world.find, self.tracks)))
        tracks = {each.id: track for each in cast if (track := self.tracks[each.id]).states}
        return {
            "frames": self.frames,
            "characters": [
                {
                    "id": who,
                    "states": [[frame, share(card)] for frame, card in track.states],
                    "record": [
                        [frame, key, clock, share(entry)]
                        for frame, key, clock, entry in track.record
                    ],
                }
                for who, track in tracks.items()
            ],
            "timeline": share(timeline_of(self.tables, self.story, self.audience.gm)),
            "notes": [[place, share(note)] for place, note in self._placed_notes()],
            "shapes": [None, *(shape.__struct_fields__ for shape in _SHAPES)],
            "shared": list(self._shared),
        }

    def _placed_notes(self) -> list[tuple[float, Entry]]:
        beside = notes_beside(self.tables, self.story) if self.audience.gm else ()
        notes = sorted([*self._notes, *beside], key=lambda pair: self.story.place(pair[0]))
        return [(self._parts.position(action), note) for action, note in notes]

    def _run(self) -> None:
        story, sessions, since = self.story, list(reversed(self.story.book.sessions)), True
        for scene in story.scenes():
            root = story.place(scene.entry.action)[0]
            while sessions and root > (sessions[-1].last or root):
                done = sessions.pop()
                self._end_frame(scene.world, done)
                since = False
            self._see(scene)
            since = since or not scene.entry.undone
        for session in reversed(sessions):
            self._end_frame(story.world, session)
        if since and not sessions:
            self._end_frame(story.world, None)

    def _see(self, scene: Scene) -> None:
        for outcome in scene.outcomes if not scene.entry.undone else ():
            if isinstance(outcome, o.Added | o.Dismissed | o.Recalled):
                self._touched.add(outcome.who)
        for turn in turns(scene):
            self._touched.add(turn.change.who)
            self._biographer.see(scene, turn)
        if self.audience.gm and (note := note_on(scene)):
            self._notes.append((scene.entry.action, note))

    def _end_frame(self, world: World, session: Session | None) -> None:
        # A card changes only with its character, with the rules, or as its times draw nearer.
        stale = self._touched | (self._timed if world.rules is self._rules else world.board.keys())
        self._rules, self._timed = world.rules, set()
        for character in filter(None, map(world.find, sorted(stale))):
            if character.id in world.board and not _stands_still(character):
                self._timed.add(character.id)
            if self.audience.knows(character):
                self._add_state(world, character, self.tracks.setdefault(character.id, Track()))
            elif (track := self.tracks.get(character.id)) and track.states and track.states[-1][1]:
                track.states.append((len(self.frames), None))
        self._touched.clear()
        label, title = (f"Session {session.number}", session.title) if session else ("Now", "")
        place = self._parts.position((session and session.last) or self.story.tip.action)
        self.frames.append((label, title or "", self.story.world.dates.now(world.clock), place))

    def _add_state(self, world: World, character: Character, track: Track) -> None:
        frame, dates, shown = len(self.frames), self.story.world.dates, self.audience.shown
        deaths = self._biographer.lives[character.id].deaths
        card = card_of(shown(sheet_of(world, character)), dates, deaths[-1] if deaths else None)
        if not track.states or track.states[-1][1] != card:
            track.states.append((frame, card))
        entries = {}
        for record in self._biographer.changed.pop(character.id, ()):
            key, clock, entry = record_entry(shown(record), dates)
            if not (isinstance(record, PastHit) and key in track.injured):
                entries[key] = frame, key, clock, entry
            if not isinstance(record, PastHit):
                track.injured.add(key)
        track.record += entries.values()

    def _share(self, value: object) -> int:
        key: Hashable = value
        if isinstance(value, Struct):
            key = (_SHAPES.index(type(value)) + 1, *map(self._share, astuple(value)))
        elif isinstance(value, tuple | list):
            key = (0, *map(self._share, value))
        elif isinstance(value, bool):
            key = int(value)
        return self._shared.setdefault(key, len(self._shared))


def _stands_still(character: Character) -> bool:
    healing = any(injury.healing for injury in character.injuries)
    return character.idle and (character.standing == "dead" or not healing)
