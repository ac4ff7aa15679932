"""A character as they stand. No event holds any of this, so it may change shape at will.

Nothing here is a clock reading, except the time of a death. Timers count from the injury, so
a dismissed character's simply stop, and an amended tick does not change everyone for ever after.
"""

from ledger.model.terms import Aiming, Effect, Fact, InjuryTerms, NeededRoll, PendingSave, Status


class Pool(Fact, frozen=True):
    current: int
    max: int
    rested: int = 0


class Injury(InjuryTerms, frozen=True):
    """What is left of its terms, and how far its timers have run."""

    age: int = 0
    faded: int = 0


class OwedRoll(Fact, frozen=True):
    action: int
    roll: NeededRoll
    save: PendingSave | None = None

    @property
    def shot(self) -> str:
        return f"{self.action}.{self.roll.shot}"


class Character(Fact, frozen=True):
    """A pool of one part is keyed as `pool_key` gives it."""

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
    def effects(self) -> list[Effect]:
        return [effect for injury in self.injuries for effect in injury.effects]

    def injury(self, which: str) -> Injury | None:
        return next((injury for injury in self.injuries if injury.id == which), None)


def pool_key(name: str, part: str | None = None) -> str:
    """`hp` for the whole character, and `hp.left-arm` for one part."""
    return f"{name}.{part}" if part else name
