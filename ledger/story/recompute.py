"""Deciding again all that follows a correction."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ledger.deciding.decide import decide
from ledger.errors import Refused
from ledger.model import commands as c
from ledger.model.format1 import as_recorded
from ledger.model.outcomes import Outcome
from ledger.model.records import Play, Revision, Span
from ledger.model.state import Character
from ledger.model.terms import ENGINE, action_of
from ledger.model.world import World
from ledger.story.story import Story

# What a correction does to one of its own actions: given the new world and the action's present
# revision (None for one that is being inserted), its new revision.
Edit = Callable[[World, Revision | None], Revision]

_LOOK_OFF_THE_BOARD = (c.Edit, c.Recall)


class Difference(NamedTuple):
    action: int
    span: Span | None
    was: Revision | None
    now: Revision


class Recomputation:
    """Walks the old story and the new side by side, until they converge.

    While a difference is being handled, `old` and `new` stand just before its action. At the
    end they are the two presents, or the point from which only their clocks differ.
    """

    def __init__(self, story: Story, edits: Mapping[int, Edit], before: int | None = None) -> None:
        self.story = story
        self.edits = dict(edits)
        self.before = before
        self.looked_at = 0
        self.start = before or min(edits, key=story.place)
        self._old = story.world_at(self.start)
        self._new = self._old.copy()
        # Outcomes that are the same in both stories, and wait until either world is looked at.
        self._unfolded: list[Outcome] = []
        self._revised: dict[int, Revision] = {}
        self._new.stands = partial(story.stands, revised=self._revised)
        self._tied: set[int] = set()
        # Those who differ between the two stories, on the board and among the lately dismissed.
        self._apart: set[str] = set()
        self._apart_off_the_board: set[str] = set()
        self._read_the_clock = self._later(story.book.ties.get(0, ()), self.start)

    @property
    def old(self) -> World:
        return self._worlds()[0]

    @property
    def new(self) -> World:
        return self._worlds()[1]

    def _worlds(self) -> tuple[World, World]:
        if outcomes := self._unfolded:
            self._unfolded = []
            self._old.fold(outcomes)
            self._new.fold(outcomes)
        return self._old, self._new

    def __iter__(self) -> Iterator[Difference]:
        if self.before:
            action, edit = self.edits.popitem()
            now = edit(self.new, None)
            yield Difference(action, None, None, now)
            self._fold([], now.outcomes)
        for entry in self.story.entries_from(self.start):
            if not self._apart and self._converged():
                return
            self.looked_at += 1
            tied = entry.action in self._tied or entry.action in self._read_the_clock
            self._tied.discard(entry.action)
            self._read_the_clock.discard(entry.action)
            if entry.undone:
                continue
            was = now = self.story.revision(entry)
            if entry.action in self.edits:
                now = self.edits.pop(entry.action)(self.new, was)
            elif was.play.state != "void" and (tied or self._may_differ(was.play.command)):
                now = self._again(entry.action, was)
            else:
                self._unfolded += was.outcomes
                continue
            if now is not was and now != was:
                self._revise(entry.action, now)
                yield Difference(entry.action, entry.span, was, now)
            self._fold(was.outcomes, now.outcomes)

    def _fold(self, was: list[Outcome], now: list[Outcome]) -> None:
        old, new = self._worlds()
        changed = {getattr(outcome, "who", "") for outcome in (was if was is now else was + now)}
        if "" in changed:  # time may have passed
            changed.update(self._apart if was is now else old.restless() + new.restless())
        old.fold(was)
        new.fold(now)
        for apart, ours, theirs in (
            (self._apart, old.board, new.board),
            (self._apart_off_the_board, old.bench, new.bench),
        ):
            for who in changed:
                (apart.discard if _same(ours.get(who), theirs.get(who)) else apart.add)(who)

    def _may_differ(self, command: c.Command) -> bool:
        """Whether it reads anything that the correction has changed. Nothing that waits to be
        folded touches those who are apart, so the worlds need not be up to date for this."""
        old, new = self._old, self._new
        if isinstance(command, _LOOK_OFF_THE_BOARD) or not self._same_rules():
            return True
        if isinstance(command, c.Add):
            everyone = self._apart | self._apart_off_the_board
            return any(_name(old, who) != _name(new, who) for who in everyone)
        if not self._apart:
            return False
        if isinstance(command, c.Tick) and not command.only:
            boards = old.board, new.board
            return any(not b[who].idle for b in boards for who in self._apart if who in b)
        return (cast := command.cast) is None or not self._apart.isdisjoint(cast)

    def _same_rules(self) -> bool:
        return self._old.rules is self._new.rules or self._old.rules == self._new.rules

    def _converged(self) -> bool:
        if self.edits or self._tied or not self._same_rules():
            return False
        if self._read_the_clock:
            old, new = self._worlds()
            return (old.clock, old.board, old.bench) == (new.clock, new.board, new.bench)
        return not self._apart_off_the_board

    def _revise(self, action: int, now: Revision) -> None:
        """A save that is made later is a cause itself, and gives an injury of its shot's action."""
        command, ties = now.play.command, self.story.book.ties
        causes = (action, action_of(command.shot)) if isinstance(command, c.Save) else (action,)
        if tied := [each for cause in causes for each in ties.get(cause, ())]:
            self._revised[action] = now
            self._tied |= self._later(tied, action) - {action}

    def _later(self, actions: Iterable[int], start: int) -> set[int]:
        place = self.story.place
        return {action for action in actions if place(action) >= place(start)}

    def _again(self, action: int, was: Revision) -> Revision:
        """Only what the correction itself makes different is changed.

        Today's code may decide an old action otherwise than its own release did. So it is asked
        about both stories, and where it gives the same answer to both, the record stands.
        """
        now = attempt(self.new, action, was.play)
        if alike(now, was):
            return was
        unaffected = attempt(self.old, action, was.play)
        if alike(now, unaffected):
            return was
        if alike(unaffected, was) or {x.play.state for x in (was, now, unaffected)} != {"active"}:
            return now
        recorded, baseline, fresh = (_by_character(x.outcomes) for x in (was, unaffected, now))
        everyone = sorted({*recorded, *fresh}, key=lambda who: (not who, who))
        kept = [recorded[who] if fresh[who] == baseline[who] else fresh[who] for who in everyone]
        return Revision(now.play, [outcome for outcomes in kept for outcome in outcomes])


def _name(world: World, who: str) -> str | None:
    character = world.find(who)
    return character.name if character else None


def _same(one: Character | None, other: Character | None) -> bool:
    """But for readings of the clock."""
    if one is None or other is None:
        return one is other
    alike = one.pools == other.pools and len(one.injuries) == len(other.injuries)
    return alike and (one == other or one.timeless == other.timeless)


def attempt(world: World, action: int, play: Play) -> Revision:
    """From its recorded inputs and dice alone. One that would be refused lapses."""
    try:
        draft = decide(world, action, play)
    except Refused as refusal:
        return set_aside(play, "lapsed", refusal.message)
    return draft.revision(play)


def set_aside(play: Play, state: Literal["void", "lapsed"], lapse: str | None = None) -> Revision:
    """It keeps its inputs and its dice, and has no outcome."""
    return Revision(replace(play, state=state, lapse=lapse, needed=(), engine=ENGINE), [])


def alike(decided: Revision, recorded: Revision) -> bool:
    same_state = decided.play.state == recorded.play.state
    return same_state and as_recorded(decided.outcomes, recorded.play) == recorded.outcomes


def _by_character(outcomes: list[Outcome]) -> dict[str, list[Outcome]]:
    grouped = defaultdict(list)
    for outcome in outcomes:
        grouped[getattr(outcome, "who", "")].append(outcome)
    return grouped
