"""The whole campaign at one point of its story."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, assert_never

from msgspec.structs import replace

from ledger.model import outcomes as o
from ledger.model.evolve import RULES, evolve, joined, overtaken, returned
from ledger.model.state import Character
from ledger.model.terms import Fact, InjuryTerms, action_of
from ledger.notation.calendar import Dates
from ledger.notation.spans import DAY
from ledger.notation.text import key
from ledger.rules.options import with_settings
from ledger.rules.schema import Ruleset

# An edit may rename, which the world must know of.
_OF_ONE_CHARACTER = {kind: rule for kind, rule in RULES.items() if kind is not o.Edited}
_FEW = 32


class Archive(Protocol):
    """Characters dismissed long ago, each as they last left the board."""

    def find(self, who: str) -> Character | None: ...
    def once_named(self, name: str) -> Iterable[Character]: ...
    def numbers(self, stem: str) -> Iterable[int]: ...
    def everyone(self) -> Iterable[Character]: ...


class Secrets(Protocol):
    """As they stand today, wherever in the story they are asked about."""

    def hides(self, secret: str) -> bool:
        """Of what is marked as part of that secret: whether that has not been revealed."""

    def kept_by(self, action: int) -> list[str]:
        """That action's secrets, less any that have been revealed."""

    def cover(self, injury: str) -> bool:
        """Whether it came of an action that is a secret today, even if it was none then."""


class Snapshot(Fact, frozen=True):
    rules: Ruleset
    clock: int = 0
    board: dict[str, Character] = {}
    dates: Dates = Dates()


class World:
    """Holds the board and the lately dismissed, so that its size does not grow with the years.

    `stands` tells whether an action, or an injury that it gave, is in the story, and `salt_at` the
    salt, if any, with which an event drew a die. `dates` are those of the calendar set by then,
    unless the story lends it today's.
    """

    __slots__ = (
        "_awake",
        "_left_as",
        "_names",
        "archive",
        "bench",
        "board",
        "clock",
        "dates",
        "own_dates",
        "rules",
        "salt_at",
        "secrets",
        "stands",
    )

    def __init__(
        self,
        start: Snapshot,
        archive: Archive,
        stands: Callable[[str], bool],
        secrets: Secrets,
        bench: Mapping[str, Character] = {},
        salt_at: Callable[[int], str | None] = lambda seq: None,
    ) -> None:
        self.rules = start.rules
        self.clock = start.clock
        self.board = dict(start.board)
        self.bench = dict(bench)
        self._left_as = {key(character.name): who for who, character in bench.items()}
        self._awake = set(self.board)  # all who are not idle, and perhaps others
        self._names: dict[str, str] | None = None  # who last took each, made when first needed
        self.archive = archive
        self.stands = stands
        self.secrets = secrets
        self.salt_at = salt_at
        self.dates = self.own_dates = start.dates

    def snapshot(self) -> Snapshot:
        return Snapshot(self.rules, self.clock, dict(self.board), self.own_dates)

    def copy(self) -> "World":
        copy = World(
            self.snapshot(), self.archive, self.stands, self.secrets, self.bench, self.salt_at
        )
        copy.dates = self.dates
        copy._awake = self._awake.copy()
        return copy

    def shelve(self, archive: Archive) -> None:
        """The lately dismissed are now in that archive."""
        self.archive, self.bench, self._left_as = archive, {}, {}

    def restless(self) -> list[str]:
        """Those on the board whom time may change."""
        board = self.board
        self._awake -= {who for who in self._awake if who not in board or board[who].idle}
        return sorted(self._awake)

    def find(self, who: str) -> Character | None:
        return self.board.get(who) or self.bench.get(who) or self.archive.find(who)

    def name_of(self, who: str) -> str:
        character = self.find(who)
        return character.name if character else f"(the character of #{action_of(who)})"

    def named(self, name: str) -> Character | None:
        """Whoever has exactly this name, on the board or off it."""
        wanted = key(name)
        if self._names is None:
            self._names = {key(each.name): who for who, each in reversed(self.board.items())}
        for place, names in ((self.board, self._names), (self.bench, self._left_as)):
            character = place.get(names.get(wanted, ""))
            if character and key(character.name) == wanted:
                return character
        for former in self.archive.once_named(wanted):
            if (latest := self.find(former.id)) and key(latest.name) == wanted:
                return latest
        return None

    def hides(self, what: Character | InjuryTerms) -> bool:
        """Whether it is kept from the players."""
        return bool(what.secret) and self.secrets.hides(
            what.id if what.secret is True else str(what.secret)
        )

    def everyone(self) -> dict[str, Character]:
        return {c.id: c for c in self.archive.everyone()} | self.bench | self.board

    def fold(self, outcomes: Iterable[o.Outcome]) -> None:
        """A rebuild spends most of its time in this loop."""
        board, wake, rule_for = self.board, self._awake.add, _OF_ONE_CHARACTER.get
        outcome: Any
        for outcome in outcomes:
            rule = rule_for(type(outcome))
            if rule is None:
                self._fold_wider(outcome)
            elif (who := outcome.who) in board:
                board[who] = rule(board[who], outcome, self.clock)
                wake(who)

    def _fold_wider(self, outcome: o.WorldChange | o.Edited) -> None:
        match outcome:
            case o.TimePassed():
                self._pass(outcome.seconds)
            case o.Added():
                self._seat(outcome.who, joined(outcome.character, self.clock))
            case o.Dismissed():
                if character := self.board.pop(outcome.who, None):
                    self.bench[outcome.who] = replace(character, left_at=self.clock)
                    self._left_as[key(character.name)] = outcome.who
                    self._awake.discard(outcome.who)
            case o.Recalled():
                if character := self.bench.pop(outcome.who, None) or self.find(outcome.who):
                    self._seat(outcome.who, returned(character, self.clock))
            case o.Edited():
                if character := self.board.get(outcome.who):
                    self._seat(outcome.who, evolve(character, outcome))
            case o.OptionsSet():
                self.rules = with_settings(self.rules, outcome.options)
            case o.RulesAdopted():
                self.rules = outcome.rules
            case o.CalendarSet():
                dates = Dates(outcome.calendar, outcome.today - self.clock // DAY)
                if self.dates is self.own_dates:
                    self.dates = dates
                self.own_dates = dates
            case _:
                assert_never(outcome)

    def _seat(self, who: str, character: Character) -> None:
        self.board[who] = character
        self._awake.add(who)
        if self._names is not None:
            self._names[key(character.name)] = who

    def _pass(self, seconds: int) -> None:
        self.clock += seconds
        board = self.board
        for who in self._awake if len(self._awake) <= _FEW else self.restless():
            character = board[who]
            waiting = character.ahead or (character.owed and not character.idle)
            if character.burden.timed or character.standing == "dying" or waiting:
                board[who] = overtaken(character, seconds)
