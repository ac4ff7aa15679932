"""The values that events are made of. They are part of the stored format, like the events.

The live state is built from these, and is free to change; nothing here may refer to it.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.rules.schema import Affliction, Formula, Step, Timer

# Raise it whenever a release would decide an old action otherwise. Name the last release of the old
# number below, and list what it did otherwise in audit/old_engines.py, or `verify` fails its logs.
ENGINE = 3
LAST_RELEASE_OF = {1: "1.0.0", 2: "2.0.0"}

UNNAMED = "something unknown"  # what the players are told of a modifier that is a secret

Status = Literal["ok", "unconscious", "dying", "stable", "dead"]
Modifiers = tuple[tuple[str, int], ...]
Ending = Literal["recover", "never", "span", "fade", "full"]
InjuryKind = Literal[
    "crippled", "hurt", "destroyed", "ruling", "injury", "state", "condition", "affliction"
]


class Fact(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Stored without its defaults, so a default, once released, can never change."""


class Effect(Fact, frozen=True):
    """`recover` ends any effect but one that `ends` never. Its injury holds the timers."""

    ends: Ending = "recover"
    penalties: dict[str, int] = {}
    abilities: dict[str, int] = {}
    conditions: tuple[str, ...] = ()
    movement: float = 1.0
    useless: tuple[str, ...] = ()
    unconscious: bool = False

    @property
    def empty(self) -> bool:
        return self == Effect(self.ends)


class InjuryTerms(Fact, frozen=True):
    """An injury as it began, so that later rules leave it alone.

    Effects that end after a span do so at the age `lasts`, and the bleeding too if it `clots`.
    With a `convalescence`, all that can heal does so when the life pool is full again or, if it
    began at full, when `rest_left` has run out. At the age `fatal_in` it kills.
    If it is `lingering`, they are not dying meanwhile, and first aid does not stop that.

    While the dice for a timer are owed, that timer is 0, and `unrolled` holds the span's dice.
    `backstory` is from before the ledger: `ago`, if the GM said when. All that can heal also does
    so once `until` holds. A passing state, such as being stunned, is of the kind "state",
    or "condition" if the GM gave it by that verb. An affliction has a `course`, and goes on to its
    `first_stage` when its onset is over. One that is part of a `secret` names that. Of its
    `tallies`, those that are `shown` are told with it.
    """

    id: str
    kind: InjuryKind
    location: str | None = None
    effects: tuple[Effect, ...] = ()
    fade_every: int = 0
    bleeding: int = 0
    lasts: int = 0
    clots: bool = False
    convalescence: int = 0
    rest_left: int = 0
    name: str | None = None
    description: str | None = None
    story: str | None = None
    lost: bool = False
    fatal_in: int | None = None
    unrolled: str | None = None
    cured_by: tuple[str, ...] = ()
    backstory: bool = False
    ago: int = 0
    until: str | None = None
    recoverable: Formula = True
    on_end: tuple[Step, ...] = ()
    timer: Timer | None = None
    lingering: bool = False
    course: Affliction | None = None
    first_stage: int = 1
    secret: str | None = None
    tallies: dict[str, int] = {}
    shown: tuple[str, ...] = ()

    @property
    def temporary(self) -> tuple[Effect, ...]:
        return tuple([effect for effect in self.effects if effect.ends != "never"])

    @property
    def permanent(self) -> tuple[Effect, ...]:
        return tuple([effect for effect in self.effects if effect.ends == "never"])

    @property
    def fading(self) -> dict[str, int]:
        for effect in self.effects:
            if effect.ends == "fade":
                return effect.penalties
        return {}

    @property
    def timed(self) -> bool:
        return bool(self.bleeding or self.lasts or self.fade_every or self.fatal_in)

    @property
    def healing(self) -> bool:
        return self.urgent or bool(self.temporary)

    @property
    def urgent(self) -> bool:
        return bool(self.bleeding) or self.fatal_in is not None

    @property
    def mortal(self) -> bool:
        """They are dying of it, until first aid."""
        return self.fatal_in is not None and not self.lingering

    @property
    def is_a_state(self) -> bool:
        """No record of a lifetime keeps it."""
        return self.kind in ("state", "condition")

    @property
    def severed(self) -> bool:
        return self.lost or self.kind == "destroyed"


class FirstPool(Fact, frozen=True):
    current: int
    max: int
    rested: int = 0
    cut: int = 0


class AidTerms(Fact, frozen=True):
    text: str
    offsets: dict[str, int] = {}
    movement: float | None = None


class PendingSave(Fact, frozen=True):
    """A save as it was called for, and what failing it brings."""

    name: str
    die: str
    dc: int
    modifiers: Modifiers
    naturals: bool
    injury: InjuryTerms
    at_once: tuple[str, ...] = ()


class Aiming(Fact, frozen=True):
    to_hit: int
    threat: int = 0
    location: str | None = None
    side: str | None = None


class NeededRoll(Fact, frozen=True):
    """A roll that the rules called for. It is owed for as long as its action holds no total.

    `purpose` finds the total among the action's rolls, and no correction changes it. The roll is
    `about` a character, and made by a `roller`, or else by the GM. `dice` is None where the GM has
    not said which they are. While it is owed, the timer that it `holds` does not run. One
    that is part of a `secret` names that.
    """

    purpose: str
    kind: str
    dice: str | None = None
    what: str = ""
    about: str | None = None
    roller: str | None = None
    shot: int = 0
    holds: str | None = None
    secret: str | None = None

    def on(self, dice: str, what: str | None = None) -> "NeededRoll":
        return replace(self, dice=dice, what=what or self.what)


def action_of(reference: str) -> int:
    """Characters, shots and injuries are all known as ACTION.INDEX."""
    return int(reference.partition(".")[0])


def index_of(reference: str) -> int:
    return int(reference.split(".")[1])


def secret_of(injury: str) -> str:
    """A secret is all that one action did to one character, and is known as ACTION.INDEX."""
    return f"{action_of(injury)}.{index_of(injury)}"
