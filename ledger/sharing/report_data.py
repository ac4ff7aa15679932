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
from ledger.model.state import Character, Pool
from ledger.model.world import World
from ledger.rules.schema import Ruleset
from ledger.sharing.audience import Audience
from ledger.sharing.cards import Card, Entry, card_of, record_entry
from ledger.story.story import Scene, Story
from ledger.views.history import Biographer, PastHit, turns
from ledger.views.sheet import in_order_added, sheet_of

_SHAPES: tuple[type[Struct], ...] = (Card, Entry)


@dataclass
class Track:
    """Each list's items begin with their frame. A state is a card or None, and what is charted."""

    states: list[tuple[int, Card | None, tuple[str, int, int]]] = field(default_factory=list)
    dips: list[tuple[int, int]] = field(default_factory=list)
    record: list[tuple[int, str, int, Entry]] = field(default_factory=list)
    injured: set[str] = field(default_factory=set)
    lowest: int | None = None


class ReportData:
    def __init__(self, story: Story, audience: Audience) -> None:
        self.story = story
        self.audience = audience
        self.frames: list[tuple[str, str, str]] = []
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
        tracks = [track for each in cast if (track := self.tracks[each.id]).states]
        return {
            "frames": self.frames,
            "characters": [
                {
                    "states": [
                        [frame, share(card), share(level)] for frame, card, level in track.states
                    ],
                    "dips": track.dips,
                    "record": [
                        [frame, key, clock, share(entry)]
                        for frame, key, clock, entry in track.record
                    ],
                }
                for track in tracks
            ],
            "shapes": [None, *(shape.__struct_fields__ for shape in _SHAPES)],
            "shared": list(self._shared),
        }

    def _run(self) -> None:
        story, sessions, since = self.story, list(reversed(self.story.book.sessions)), True
        for scene in story.scenes():
            root = story.place(scene.entry.action)[0]
            while sessions and root > (sessions[-1].last or root):
                done = sessions.pop()
                self._end_frame(scene.world, f"Session {done.number}", done.title)
                since = False
            self._see(scene)
            since = since or not scene.entry.undone
        for session in reversed(sessions):
            self._end_frame(story.world, f"Session {session.number}", session.title)
        if since and not sessions:
            self._end_frame(story.world, "Now", None)

    def _see(self, scene: Scene) -> None:
        for outcome in scene.outcomes if not scene.entry.undone else ():
            if isinstance(outcome, o.Added | o.Dismissed | o.Recalled):
                self._touched.add(outcome.who)
        for turn in turns(scene):
            who, rules = turn.change.who, scene.world.rules
            self._touched.add(who)
            self._biographer.see(scene, turn)
            if self.audience.knows(turn.after):
                level = _charted(rules, turn.after)[1]
                if level < _charted(rules, turn.before)[1]:
                    track = self.tracks.setdefault(who, Track())
                    track.lowest = level if track.lowest is None else min(track.lowest, level)

    def _end_frame(self, world: World, label: str, title: str | None) -> None:
        # A card changes only with its character, with the rules, or as its times draw nearer.
        stale = self._touched | (self._timed if world.rules is self._rules else world.board.keys())
        self._rules, self._timed = world.rules, set()
        for character in filter(None, map(world.find, sorted(stale))):
            if character.id in world.board and not _stands_still(character):
                self._timed.add(character.id)
            if self.audience.knows(character):
                self._add_state(world, character, self.tracks.setdefault(character.id, Track()))
            elif (track := self.tracks.get(character.id)) and track.states and track.states[-1][1]:
                track.states.append((len(self.frames), None, ("", 0, 0)))
        self._touched.clear()
        self.frames.append((label, title or "", self.story.world.dates.now(world.clock)))

    def _add_state(self, world: World, character: Character, track: Track) -> None:
        frame, dates, shown = len(self.frames), self.story.world.dates, self.audience.shown
        deaths = self._biographer.lives[character.id].deaths
        card = card_of(shown(sheet_of(world, character)), dates, deaths[-1] if deaths else None)
        level = _charted(world.rules, character)
        if not track.states or track.states[-1][1:] != (card, level):
            track.states.append((frame, card, level))
        if track.lowest is not None and track.lowest < level[1]:
            track.dips.append((frame, track.lowest))
        track.lowest, entries = None, {}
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
        elif isinstance(value, tuple):
            key = (0, *map(self._share, value))
        elif isinstance(value, bool):
            key = int(value)
        return self._shared.setdefault(key, len(self._shared))


def _stands_still(character: Character) -> bool:
    healing = any(injury.healing for injury in character.injuries)
    return character.standing == "dead" or (character.idle and not healing)


def _charted(rules: Ruleset, character: Character) -> tuple[str, int, int]:
    """A name, a level and its maximum: of the life pool, or of all the parts' pools together.

    With no pools it is the injuries carried, as a negative.
    """
    pools: dict[str, Pool] = {
        key: pool
        for key, pool in character.pools.items()
        if (key == rules.life if rules.life else "." in key)
    }
    if not pools:
        return "injuries", -sum(injury.healing for injury in character.injuries), 0
    name, values = next(iter(pools)).partition(".")[0], pools.values()
    return name, sum(pool.current for pool in values), sum(pool.max for pool in values)
