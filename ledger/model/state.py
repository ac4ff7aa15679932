"""A character as they stand.

Nothing here is a clock reading, except the time of a death. Timers count from the injury, so
a dismissed character's simply stop, and an amended tick does not change everyone for ever after.
"""

from typing import Literal

from msgspec import Struct

Status = Literal["ok", "unconscious", "dying", "stable", "dead"]
Modifiers = tuple[tuple[str, int], ...]


class Fact(Struct, frozen=True, omit_defaults=True, gc=False):
    """Stored without its defaults, so a default, once released, can never change."""


class Pool(Fact, frozen=True):
    current: int
    max: int
    rested: int = 0


class Effects(Fact, frozen=True):
    penalties: dict[str, int] = {}
    abilities: dict[str, int] = {}
    conditions: tuple[str, ...] = ()
    movement: float = 1.0
    useless: tuple[str, ...] = ()


class Injury(Fact, frozen=True):
    """It carries the terms under which it began, so that later rules leave it alone.

    `temporary`, `permanent` and `fading` add up. The temporary part ends at the age `lasts`,
    taking the bleeding with it if `clots`. With a `convalescence` it instead ends when the last
    pool is full again or, having begun at full, when `rest_left` has run out.
    """

    id: str
    kind: Literal["crippled", "hurt", "destroyed", "ruling"]
    location: str | None = None
    temporary: Effects | None = None
    permanent: Effects | None = None
    fading: dict[str, int] = {}
    fade_every: int = 0
    faded: int = 0
    bleeding: int = 0
    age: int = 0
    lasts: int = 0
    clots: bool = False
    convalescence: int = 0
    rest_left: int = 0

    @property
    def effects(self) -> list[Effects]:
        fading = Effects(self.fading) if self.fading else None
        return [part for part in (self.temporary, self.permanent, fading) if part]

    @property
    def timed(self) -> bool:
        return bool(self.bleeding or self.lasts or self.fading)

    @property
    def healing(self) -> bool:
        return bool(self.temporary or self.bleeding or self.fading)


class PendingSave(Fact, frozen=True):
    """A save as it was called for, and what failing it brings."""

    name: str
    die: str
    dc: int
    modifiers: Modifiers
    naturals: bool
    injury: Injury
    at_once: tuple[str, ...] = ()


class OwedRoll(Fact, frozen=True):
    shot: str
    roll: Literal["attack", "damage", "location", "save"]
    stakes: PendingSave | None = None


class Aiming(Fact, frozen=True):
    to_hit: int
    threat: int = 0
    location: str | None = None
    side: str | None = None


class Character(Fact, frozen=True):
    id: str
    name: str
    npc: bool = False
    body: str | None = None
    stats: dict[str, int] = {}
    armour: dict[str, int] = {}  # by part; "" is all over
    pools: dict[str, Pool] = {}
    status: Status = "ok"
    dying_for: int = 0
    died_at: int | None = None
    injuries: tuple[Injury, ...] = ()
    owed: tuple[OwedRoll, ...] = ()
    aim: Aiming | None = None

    @property
    def bleeding(self) -> int:
        return sum(injury.bleeding for injury in self.injuries)

    @property
    def failing(self) -> bool:
        return self.status == "dying" or self.bleeding > 0

    @property
    def effects(self) -> list[Effects]:
        return [part for injury in self.injuries for part in injury.effects]


def action_of(reference: str) -> int:
    """Characters, shots and injuries are all known as ACTION.INDEX."""
    return int(reference.partition(".")[0])


def index_of(reference: str) -> int:
    return int(reference.partition(".")[2])
