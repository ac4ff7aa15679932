"""A character as they stand. No event holds any of this, so it may change shape at will.

Timers count from the injury, so a dismissed character's simply stop, and an amended tick does not
change everyone for ever after. The few clock readings are those that `timeless` leaves out.
"""

from msgspec.structs import replace

from ledger.model.terms import (
    AidTerms,
    Aiming,
    Effect,
    Fact,
    InjuryTerms,
    NeededRoll,
    PendingSave,
    Status,
)


class Pool(Fact, frozen=True):
    current: int
    max: int
    rested: int = 0


class Injury(InjuryTerms, frozen=True):
    """What is left of its terms, and how far its timers have run."""

    age: int = 0
    faded: int = 0
    since: int = 0
    aid: AidTerms | None = None

    @property
    def in_force(self) -> tuple[Effect, ...]:
        """Its effects as an aid leaves them. What will stay is eased before what will pass."""
        if self.aid is None:
            return self.effects
        offsets, pace, eased = dict(self.aid.offsets), self.aid.movement, list[Effect]()
        for effect in (*self.permanent, *self.temporary):
            penalties = {}
            for scope, points in effect.penalties.items():
                ease = min(offsets.get(scope, 0), -points)
                offsets[scope], penalties[scope] = offsets.get(scope, 0) - ease, points + ease
            movement = effect.movement if pace is None else 1.0 if eased else pace
            eased.append(replace(effect, penalties=penalties, movement=movement))
        return tuple(eased)


class OwedRoll(Fact, frozen=True):
    action: int
    roll: NeededRoll
    save: PendingSave | None = None

    @property
    def id(self) -> str:
        return f"{self.action}:{self.roll.purpose or f'{self.roll.kind}.{self.roll.shot}'}"

    @property
    def shot(self) -> str:
        return f"{self.action}.{self.roll.shot}"


class Character(Fact, frozen=True):
    """A pool of one part is keyed as `pool_key` gives it.

    `standing` is the status that their pools and their game give them, whatever their injuries.
    """

    id: str
    name: str
    npc: bool = False
    body: str | None = None
    stats: dict[str, int] = {}
    armour: dict[str, int] = {}  # by part; "" is all over
    pools: dict[str, Pool] = {}
    standing: Status = "ok"
    dying_for: int = 0
    died_at: int | None = None
    injuries: tuple[Injury, ...] = ()
    owed: tuple[OwedRoll, ...] = ()
    aim: Aiming | None = None
    left_at: int | None = None
    lists: dict[str, tuple[str, ...]] = {}
    counters: dict[str, int] = {}
    timers: dict[str, int] = {}  # the seconds left of each one's period
    shock: int = 0  # of the latest shot that did harm

    @property
    def status(self) -> Status:
        status = self.standing
        for injury in self.injuries if status != "dead" else ():
            if injury.fatal_in is not None:
                return "dying"
            if status == "ok" and any(effect.unconscious for effect in injury.effects):
                status = "unconscious"
        return status

    @property
    def timeless(self) -> "Character":
        injuries = tuple(replace(injury, since=0) for injury in self.injuries)
        return replace(self, injuries=injuries, died_at=None, left_at=None)

    @property
    def bleeding(self) -> int:
        return sum(injury.bleeding for injury in self.injuries)

    @property
    def failing(self) -> bool:
        return self.status == "dying" or self.bleeding > 0

    @property
    def effects(self) -> list[Effect]:
        return [effect for injury in self.injuries for effect in injury.in_force]

    def injury(self, which: str) -> Injury | None:
        return next((injury for injury in self.injuries if injury.id == which), None)


def pool_key(name: str, part: str | None = None) -> str:
    """`hp` for the whole character, and `hp.left-arm` for one part."""
    return f"{name}.{part}" if part else name
