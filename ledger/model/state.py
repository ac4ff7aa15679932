"""A character as they stand. No event holds any of this, so it may change shape at will.

Timers count from the injury, so a dismissed character's simply stop, and an amended tick does not
change everyone for ever after. The few clock readings are those that `timeless` leaves out.
"""

from collections.abc import Collection

from msgspec.structs import astuple, replace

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
    """A cap has `cut` so much off its maximum, for now."""

    current: int
    max: int
    rested: int = 0
    cut: int = 0

    @property
    def full(self) -> int:
        return self.max + self.cut


class Injury(InjuryTerms, frozen=True):
    """What is left of its terms, and how far its timers have run."""

    age: int = 0
    faded: int = 0
    since: int = 0
    aid: AidTerms | None = None
    stage: int = 0
    reached: tuple[int, ...] = ()  # the stages that have left what they leave
    left_at: int | None = None  # the clock when the first of them did

    @property
    def stage_timer(self) -> str:
        """The key of its stage's timer."""
        return f"stage/{self.id}"

    @property
    def course_timer(self) -> str:
        """And of the one for the most that it can last."""
        return f"course/{self.id}"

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


class Burden(Fact, frozen=True, array_like=True):
    """Totals over a character's injuries, so that a thousand scars are no slower than one."""

    bleeding: int = 0
    fatal: int = 0
    knocked_out: int = 0
    timed: int = 0
    resting: int = 0
    with_steps: int = 0
    staged: int = 0
    secrets: int = 0

    def plus(self, injury: Injury, times: int = 1) -> "Burden":
        bleeding, fatal, knocked_out, timed, resting, with_steps, staged, secrets = astuple(self)
        for effect in injury.effects:
            if effect.unconscious:
                knocked_out += times
                break
        return Burden(
            bleeding + times * injury.bleeding,
            fatal + times if injury.mortal else fatal,
            knocked_out,
            timed + times if injury.timed else timed,
            resting + times if injury.rest_left else resting,
            with_steps + times if injury.until or injury.on_end or injury.timer else with_steps,
            staged + times if injury.course else staged,
            secrets + times if injury.secret else secrets,
        )


class OwedRoll(Fact, frozen=True):
    """One that says how soon something comes is owed `while_` they have some status, and counts the
    seconds that they have `waited` in it."""

    action: int
    roll: NeededRoll
    save: PendingSave | None = None
    while_: Status | None = None
    waited: int = 0

    @property
    def id(self) -> str:
        return f"{self.action}:{self.roll.purpose or f'{self.roll.kind}.{self.roll.shot}'}"

    @property
    def dice(self) -> str | None:
        """Engine 1 recorded a save's dice only with the save."""
        return self.roll.dice or (self.save.die if self.save else None)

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
    burden: Burden = Burden()
    ahead: int = 0  # the seconds by which their own clock is past the campaign's
    elsewhere: bool = False  # their pools are kept in another tool, so they have none here
    secret: bool = False  # they were added in secret, and have not been revealed by name

    @property
    def status(self) -> Status:
        if self.burden.fatal and self.standing != "dead":
            return "dying"
        return "unconscious" if self.burden.knocked_out and self.standing == "ok" else self.standing

    @property
    def timeless(self) -> "Character":
        injuries = tuple(replace(injury, since=0, left_at=None) for injury in self.injuries)
        return replace(self, injuries=injuries, died_at=None, left_at=None)

    @property
    def bleeding(self) -> int:
        return self.burden.bleeding

    @property
    def failing(self) -> bool:
        return self.burden.bleeding > 0 or self.status == "dying"

    @property
    def doomed(self) -> bool:
        """Whether a deadline or an affliction is running, be they dying of it or not."""
        running = self.burden.timed or self.burden.staged
        return running > 0 and any(injury.fatal_in or injury.course for injury in self.injuries)

    @property
    def reprieved(self) -> "Character":
        """As they would be if each lingering deadline were lifted in time."""
        injuries = tuple(replace(i, fatal_in=None) if i.lingering else i for i in self.injuries)
        return replace(self, injuries=injuries)

    @property
    def idle(self) -> bool:
        """Whether time can do nothing to them, under any rules."""
        if self.standing == "dead":
            return not self.ahead
        if self.timers or self.burden.timed or self.burden.resting or self.failing or self.ahead:
            return False
        for pool in self.pools.values():  # noqa: SIM110 (it is asked at every tick)
            if pool.current < pool.max:
                return False
        return True

    @property
    def effects(self) -> list[Effect]:
        return [effect for injury in self.injuries for effect in injury.in_force]

    @property
    def conditions(self) -> dict[str, Injury]:
        """Those that the verb of that name gave."""
        return {each.name or "": each for each in self.injuries if each.kind == "condition"}

    def without(self, gone: Collection[Injury]) -> "Character":
        """As if they had never had those injuries."""
        burden, ids = self.burden, {each.id for each in gone}
        for injury in gone:
            burden = burden.plus(injury, -1)
        injuries = tuple(each for each in self.injuries if each.id not in ids)
        timers = {key: n for key, n in self.timers.items() if key.rpartition("/")[2] not in ids}
        return replace(self, injuries=injuries, burden=burden, timers=timers)

    def injury(self, which: str) -> Injury | None:
        return next((injury for injury in reversed(self.injuries) if injury.id == which), None)


UNSEEN = Character("0.0", "someone unseen", npc=True)  # to the players, whoever is hidden


def pool_key(name: str, part: str | None = None) -> str:
    """`hp` for the whole character, and `hp.left-arm` for one part."""
    return f"{name}.{part}" if part else name
