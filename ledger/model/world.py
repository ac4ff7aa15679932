"""The whole campaign at one point of its story."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol, cast

from msgspec.structs import replace

from ledger.model import outcomes as o
from ledger.model.evolve import aged, evolve, joined
from ledger.model.state import Character
from ledger.model.terms import Fact, action_of
from ledger.notation.calendar import Dates
from ledger.notation.spans import DAY
from ledger.notation.text import key
from ledger.rules.options import with_settings
from ledger.rules.schema import Ruleset

_BEYOND_ONE_CHARACTER = frozenset(
    (o.Added, o.Dismissed, o.Recalled, o.TimePassed, o.OptionsSet, o.RulesAdopted, o.CalendarSet)
)


class Archive(Protocol):
    """Characters dismissed long ago, each as they last left the board."""

    def find(self, who: str) -> Character | None: ...
    def once_named(self, name: str) -> Iterable[Character]: ...
    def numbers(self, stem: str) -> Iterable[int]: ...
    def everyone(self) -> Iterable[Character]: ...


class Snapshot(Fact, frozen=True):
    rules: Ruleset
    clock: int = 0
    board: dict[str, Character] = {}
    dates: Dates = Dates()


class World:
    """Holds the board and the lately dismissed, so that its size does not grow with the years.

    `stands` tells whether an action, or an injury that it gave, is in the story. `dates` are those
    of the calendar set by then, unless the story lends it today's.
    """

    __slots__ = (
        "_left_as",
        "archive",
        "bench",
        "board",
        "clock",
        "dates",
        "own_dates",
        "rules",
        "stands",
    )

    def __init__(
        self,
        start: Snapshot,
        archive: Archive,
        stands: Callable[[str], bool],
        bench: Mapping[str, Character] = {},
    ) -> None:
        self.rules = start.rules
        self.clock = start.clock
        self.board = dict(start.board)
        self.bench = dict(bench)
        self._left_as = {key(character.name): who for who, character in bench.items()}
        self.archive = archive
        self.stands = stands
        self.dates = self.own_dates = start.dates

    def snapshot(self) -> Snapshot:
        return Snapshot(self.rules, self.clock, dict(self.board), self.own_dates)

    def copy(self) -> "World":
        copy = World(self.snapshot(), self.archive, self.stands, self.bench)
        copy.dates = self.dates
        return copy

    def find(self, who: str) -> Character | None:
        return self.board.get(who) or self.bench.get(who) or self.archive.find(who)

    def name_of(self, who: str) -> str:
        character = self.find(who)
        return character.name if character else f"(the character of #{action_of(who)})"

    def named(self, name: str) -> Character | None:
        """Whoever has exactly this name, on the board or off it."""
        wanted = key(name)
        lately = self.bench.get(self._left_as.get(wanted, ""))
        for character in (*self.board.values(), *filter(None, [lately])):
            if key(character.name) == wanted:
                return character
        for former in self.archive.once_named(wanted):
            if (latest := self.find(former.id)) and key(latest.name) == wanted:
                return latest
        return None

    def everyone(self) -> dict[str, Character]:
        return {c.id: c for c in self.archive.everyone()} | self.bench | self.board

    def fold(self, outcomes: Iterable[o.Outcome]) -> None:
        board = self.board
        for outcome in outcomes:
            if type(outcome) not in _BEYOND_ONE_CHARACTER:
                change = cast("o.Change", outcome)
                if character := board.get(change.who):
                    board[change.who] = evolve(character, change, self.clock)
                continue
            match outcome:
                case o.TimePassed():
                    self.clock += outcome.seconds
                    for who, character in board.items():
                        if character.injuries or character.standing == "dying":
                            board[who] = aged(character, outcome.seconds)
                case o.Added():
                    board[outcome.who] = joined(outcome.character)
                case o.Dismissed():
                    if character := board.pop(outcome.who, None):
                        self.bench[outcome.who] = replace(character, left_at=self.clock)
                        self._left_as[key(character.name)] = outcome.who
                case o.Recalled():
                    if character := self.bench.pop(outcome.who, None) or self.find(outcome.who):
                        board[outcome.who] = replace(character, left_at=None)
                case o.OptionsSet():
                    self.rules = with_settings(self.rules, outcome.options)
                case o.RulesAdopted():
                    self.rules = outcome.rules
                case o.CalendarSet():
                    dates = Dates(outcome.calendar, outcome.today - self.clock // DAY)
                    if self.dates is self.own_dates:
                        self.dates = dates
                    self.own_dates = dates
