"""The campaign as the page needs it: a frame for each session, and each character's changes.

Hundreds of sessions must fit a chat attachment, so records are lists rather than maps, whatever
repeats is stored once in `shared`, and a character has an entry only for frames that change them.
report.js reads the same lists, in the same order.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from ledger.model import outcomes as o
from ledger.model.state import Character, Pool
from ledger.model.world import World
from ledger.narration.injury_lines import InjuryChange
from ledger.narration.words import number_name, signed
from ledger.notation.spans import DAY
from ledger.notation.text import spoken
from ledger.rules.schema import Ruleset
from ledger.sharing.audience import Audience
from ledger.story.story import Scene, Story
from ledger.views.anatomy import is_human, marks_on
from ledger.views.facts import phrases_of
from ledger.views.fates import death_text, ending_of, fate_of
from ledger.views.history import Biographer, Death, PastInjury, turns
from ledger.views.sheet import InjuryView, Sheet, in_order_added, sheet_of


@dataclass
class Track:
    states: list[list[Any]] = field(default_factory=list)
    lowest: int | None = None


class ReportData:
    def __init__(self, story: Story, audience: Audience) -> None:
        self.story = story
        self.audience = audience
        self.frames: list[list[Any]] = []
        self._shared: dict[Hashable, int] = {None: 0}
        self._cast = {who: c for who, c in story.world.everyone().items() if audience.knows(who)}
        self._tracks = {who: Track() for who in self._cast}
        self._touched: set[str] = set()
        self._biographer = Biographer()
        self._began: dict[str, int] = {}
        self._turning_points: dict[str, dict[int, int]] = {}
        self._last_death: dict[str, str] = {}
        self._revived: dict[str, int] = {}
        self._run()

    def data(self) -> dict[str, object]:
        cast = in_order_added(self.story, self._cast.values())
        characters = [self._character(character) for character in cast]
        return {"frames": self.frames, "characters": characters, "shared": list(self._shared)}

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
        for outcome in scene.outcomes:
            if isinstance(outcome, o.Added | o.Dismissed | o.Recalled) and not scene.entry.undone:
                self._touched.add(outcome.who)
        for turn in turns(scene):
            change = turn.change
            if track := self._tracks.get(change.who):
                self._touched.add(change.who)
                self._biographer.see(scene, turn)
                level = _level(scene.world, turn.after)
                if level < _level(scene.world, turn.before):
                    track.lowest = level if track.lowest is None else min(track.lowest, level)
                if isinstance(change, o.Injured):
                    self._began[change.injury.id] = len(self.frames)
                elif isinstance(change, o.Died):
                    self._began[f"{change.who} {scene.entry.action}"] = len(self.frames)
                    self._last_death[change.who] = f"{change.who} {scene.entry.action}"
                elif turn.before.status == "dead" and turn.after.status != "dead":
                    self._revived[self._last_death[change.who]] = len(self.frames)
                elif isinstance(change, InjuryChange):
                    self._turning_points.setdefault(change.injury, {})[len(self.frames)] = (
                        turn.clock
                    )

    def _end_frame(self, world: World, label: str, title: str | None) -> None:
        for who in sorted((self._touched | world.board.keys()) & self._tracks.keys()):
            character, track = world.find(who), self._tracks[who]
            if character:
                level = _level(world, character)
                lowest = level if track.lowest is None else min(track.lowest, level)
                state = [
                    *self._state(self.audience.shown(who, sheet_of(world, character))),
                    level,
                    lowest,
                ]
                if not track.states or track.states[-1][1:] != state:
                    track.states.append([len(self.frames), *state])
            track.lowest = None
        self._touched.clear()
        self.frames.append(
            [label, self._share(title), world.clock, self.story.world.dates.now(world.clock)]
        )

    def _state(self, sheet: Sheet) -> list[object]:
        share, marks = self._share, marks_on(sheet)
        return [
            share((sheet.status, sheet.dismissed, is_human(sheet))),
            [
                share((number_name(name), pool.current, pool.max))
                for name, pool in sheet.pools.items()
            ],
            share(tuple(signed(sheet.penalties))),
            share(tuple(signed(sheet.permanent_penalties))),
            share(tuple(phrases_of(sheet))),
            [self._on_the_sheet(injury) for injury in sheet.injuries],
            [self._outlook(sheet, injury) for injury in sheet.injuries if _is_passing(injury)],
            [share(mark) for mark in marks.regions.items()],
            [share((spoken(part), mark)) for part, mark in marks.elsewhere.items()],
        ]

    def _character(self, character: Character) -> list[object]:
        life = self.audience.shown(character.id, self._biographer.lives[character.id])
        rules = self.story.world.rules
        record = [self._injury(injury) for injury in life.injuries]
        deaths = [self._death(character.id, death) for death in life.deaths]
        pools = _charted(rules, character)
        name = next(iter(pools), "").partition(".")[0]
        measure = self._share((name, sum(pool.max for pool in pools.values())) if pools else None)
        states = self._tracks[character.id].states
        return [character.name, int(character.npc), measure, states, record, deaths]

    def _injury(self, injury: PastInjury) -> list[object]:
        """Its fate is a list of the frames at which it changes, each with its phrases by then."""
        share, dates, began = self._share, self.story.world.dates, self._began[injury.id]
        fates = [
            [frame, share("; ".join(fate_of(injury, dates, clock)))]
            for frame, clock in self._turning_points.get(injury.id, {}).items()
        ]
        lasting = injury.permanent or "" if injury.for_good else None
        what = self._words(injury.title, injury.temporary, lasting, injury.story)
        when = "before the ledger" if injury.backstory and injury.began_at >= 0 else None
        day = share(when or dates.day(injury.began_at))
        return [
            began,
            injury.began_at // DAY,
            day,
            what,
            fates,
            share(injury.note),
            int(injury.backstory),
        ]

    def _death(self, who: str, death: Death) -> list[object]:
        dates, name = self.story.world.dates, f"{who} {death.action}"
        told = (self._share(death_text(death, dates, revived)) for revived in (False, True))
        when = self._share(dates.moment(death.clock))
        revived = self._revived.get(name)
        return [
            self._began[name],
            death.clock // DAY,
            when,
            *told,
            revived,
            self._share(death.story),
        ]

    def _on_the_sheet(self, injury: InjuryView) -> int:
        passing = injury.temporary or "" if _is_passing(injury) else None
        lasting = injury.permanent or "" if injury.for_good else None
        aid = f"With {injury.aid}" if injury.aid else None
        return self._words(injury.title, passing, lasting, injury.description, injury.story, aid)

    def _outlook(self, sheet: Sheet, injury: InjuryView) -> list[object]:
        """Words, and the moments that the page counts down to."""
        dates = self.story.world.dates
        if injury.fatal_at is not None:
            return [
                self._share("fatal"),
                injury.fatal_at,
                self._share(dates.moment(injury.fatal_at)),
            ]
        if sheet.status == "dead":
            return [0]
        if injury.heals_at is None:
            unrolled = injury.unrolled and f"heals in {injury.unrolled}, not yet rolled"
            return [self._share(unrolled or f"until {ending_of(injury) or 'it is seen to'}")]
        if sheet.dismissed or injury.heals_at == sheet.clock:
            return [self._share("heals with rest" if sheet.dismissed else "needs first aid")]
        heals = "if treated, heals" if sheet.bleeding or sheet.status == "dying" else "heals"
        return [self._share(heals), injury.heals_at, self._share(dates.moment(injury.heals_at))]

    def _words(self, *words: str | None) -> int:
        return self._share(tuple(map(self._share, words)))

    def _share(self, value: Hashable) -> int:
        return self._shared.setdefault(value, len(self._shared))


def _is_passing(injury: InjuryView) -> bool:
    return injury.healing or injury.fatal_at is not None


def _charted(rules: Ruleset, character: Character) -> dict[str, Pool]:
    """The life pool; or where there is none, those of all the parts together."""
    pools = character.pools.items()
    return {key: pool for key, pool in pools if (key == rules.life if rules.life else "." in key)}


def _level(world: World, character: Character) -> int:
    """What the chart plots. With no pools it is the injuries carried, as a negative."""
    if pools := _charted(world.rules, character):
        return sum(pool.current for pool in pools.values())
    return -sum(injury.healing for injury in character.injuries)
