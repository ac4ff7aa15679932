"""The events that are not outcomes: an action's inputs, and the log's bookkeeping."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import field

from ledger.model.commands import Command
from ledger.model.outcomes import Outcome
from ledger.model.terms import Fact, NeededRoll
from ledger.notation.dice import same_dice
from ledger.rules.schema import Ruleset

Span = tuple[int, int]  # the first and last sequence number of a revision
Correcting = Literal["amend", "void", "restore", "insert", "settle"]


class Record(Fact, frozen=True, kw_only=True):
    """A command's first event has a `nonce`, so that no receipt gives away what it holds."""

    nonce: str = ""


class Rolled(Fact, frozen=True):
    """The table gives a total. The ledger also gives each face, and the event that `drew` them,
    which tells a second roll from the first even where they show the same."""

    dice: str
    total: int
    faces: tuple[int, ...] = ()
    drew: int | None = None

    @property
    def source(self) -> str:
        return "ledger" if self.faces else "table"


def fitting(rolls: Mapping[str, Rolled], need: NeededRoll) -> Rolled | None:
    """A total counts only for the dice that it was rolled on."""
    rolled = rolls.get(need.purpose)
    if rolled is None or rolled.dice == need.dice:
        return rolled
    return rolled if need.dice and same_dice(rolled.dice, need.dice) else None


class Play(Record, frozen=True):
    """Opens each revision of an action.

    `rolls` holds every total on record, by its purpose. `needed` is the engine's own word on which
    rolls it called for, in order; any others were not used. `injuries` holds the id of each
    injury that came of a table or a rule, by its source, so that it keeps it through corrections.
    `bonuses` are added to the checks of those purposes.
    """

    command: Command
    rolls: dict[str, Rolled] = field(default={}, name="throws")
    session: int | None = None
    note: str | None = None
    state: Literal["active", "void", "lapsed"] = "active"
    lapse: str | None = None
    needed: tuple[NeededRoll, ...] = ()
    engine: int = 1
    entered_by: str | None = None
    injuries: dict[str, str] = {}
    bonuses: dict[str, int] = {}

    def rolled_for(self, need: NeededRoll) -> Rolled | None:
        return fitting(self.rolls, need)

    @property
    def unflagged(self) -> list[NeededRoll]:
        """The rolls that --rolls gives, in its order."""
        flagged = self.command.declared.flagged
        return [need for need in self.needed if need.dice and need.kind not in flagged]

    @property
    def used(self) -> dict[str, NeededRoll]:
        return {need.purpose: need for need in self.needed if self.rolled_for(need)}


class Revision(NamedTuple):
    play: Play
    outcomes: list[Outcome]


class CampaignStarted(Record, frozen=True):
    campaign: str
    title: str
    rules: Ruleset
    note: str | None = None


class SessionStarted(Record, frozen=True):
    session: int
    commitment: str
    title: str | None = None
    note: str | None = None


class WordGiven(Record, frozen=True):
    session: int
    word: str
    note: str | None = None


class SeedAbandoned(Record, frozen=True):
    """The session goes on under the new `commitment`."""

    session: int
    commitment: str


class DiceDrawn(Record, frozen=True):
    """`counter` is that of the first die; each die takes the next."""

    session: int
    counter: int
    subject: int
    purpose: str
    rolled: Rolled = field(name="throw")


class DiceSalted(Record, frozen=True):
    """Drawn from the seed and the `salt` of whoever plays the `roller`, with no counter or word."""

    session: int
    salt: str
    roller: str
    subject: int
    purpose: str
    rolled: Rolled = field(name="throw")

    def repeats(self, earlier: "DiceSalted") -> bool:
        """Whether it is the same request. After an undo, a `roll` or `save` is a new action."""
        same = (self.roller, self.purpose, self.rolled.faces, self.rolled.dice)
        placed = self.subject == earlier.subject or self.purpose in ("roll", "save")
        return placed and same == (
            earlier.roller,
            earlier.purpose,
            earlier.rolled.faces,
            earlier.rolled.dice,
        )


class RollOffered(Record, frozen=True):
    """A player's die for an owed roll. It would change later actions, so it waits for `settle`."""

    session: int | None
    roller: str
    subject: int
    purpose: str
    rolled: Rolled = field(name="throw")


class Tied(Record, frozen=True):
    """An action that a correction must decide again, though it leaves everyone as they were,
    whenever it revises the action `to`; or with none, whenever it moves the clock."""

    subject: int
    to: int = 0


class Concealed(Record, frozen=True):
    """An action is, or has once been, a secret. No other need be looked at to find them."""

    subject: int


class SessionEnded(Record, frozen=True):
    session: int
    seed: str
    note: str | None = None


class Switch(Fact, frozen=True):
    """None stands for an action that is not in the story: not yet played, or undone."""

    action: int
    was: Span | None
    now: Span | None

    def reversed(self) -> "Switch":
        return Switch(self.action, self.now, self.was)


class Corrected(Record, frozen=True):
    """`before` places the action that this same command played. To put it at the `end_of` a
    session, that is the mark which ended the session."""

    verb: Correcting
    targets: tuple[int, ...]
    switches: tuple[Switch, ...]
    before: int | None = None
    session: int | None = None
    note: str | None = None
    engine: int = 1
    entered_by: str | None = None
    end_of: int | None = None


class Rewound(Record, frozen=True):
    """An undo or a redo. One that is `whole` is reversed by a single redo."""

    verb: Literal["undo", "redo"]
    switches: tuple[Switch, ...]
    undone: tuple[int, ...] = ()
    redone: tuple[int, ...] = ()
    steps: int = 1
    whole: bool = False
    session: int | None = None
    note: str | None = None
    entered_by: str | None = None


class Disputed(Record, frozen=True):
    """A player's is `by` their character, whose name begins the note."""

    subject: int
    note: str
    session: int | None = None
    by: str | None = None


class Resolved(Record, frozen=True):
    """The `note` is the GM's own, and may be empty. The players can read the `answer`."""

    subject: int
    note: str
    session: int | None = None
    answer: str | None = None


BookkeepingEvent = (
    CampaignStarted | SessionStarted | WordGiven | SeedAbandoned | DiceDrawn | SessionEnded
    | DiceSalted | RollOffered | Tied | Concealed | Corrected | Rewound | Disputed | Resolved
)  # fmt: skip
Event = Play | Outcome | BookkeepingEvent
