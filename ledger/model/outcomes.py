"""What came of an action. Each is a change, never a running total, and `at` counts from the
action's start, by its character's own clock: so correcting one action leaves alone every later one
that it does not affect."""

from typing import Literal

from ledger.model.past import OldRecord, Progress
from ledger.model.terms import (
    AidTerms,
    Aiming,
    Effect,
    Fact,
    FirstPool,
    InjuryTerms,
    Modifiers,
    NeededRoll,
    PendingSave,
    Status,
)
from ledger.notation.calendar import Calendar
from ledger.rules.schema import Ruleset, Value


class Personal(Fact, frozen=True):
    who: str


class Newcomer(Fact, frozen=True):
    """The fields from `standing` on are for one who comes from another campaign."""

    id: str
    name: str
    npc: bool = False
    body: str | None = None
    stats: dict[str, int] = {}
    armour: dict[str, int] = {}
    pools: dict[str, FirstPool] = {}
    lists: dict[str, tuple[str, ...]] = {}
    elsewhere: bool = False
    secret: bool = False
    standing: Status = "ok"
    dying_for: int = 0
    dead_for: int | None = None
    counters: dict[str, int] = {}
    shock: int = 0


class Added(Personal, frozen=True):
    character: Newcomer


class Edited(Personal, frozen=True):
    name: str | None = None
    npc: bool | None = None
    body: str | None = None
    stats: dict[str, int] = {}
    armour: dict[str, int] = {}
    lists: dict[str, tuple[str, ...]] = {}
    elsewhere: bool | None = None


class PoolResized(Personal, frozen=True):
    pool: str
    current: int
    max: int
    cut: int = 0


class Dismissed(Personal, frozen=True):
    pass


class Recalled(Personal, frozen=True):
    pass


class PassedOver(Personal, frozen=True):
    """An action on several characters has lapsed for this one."""


class Secretly(Personal, frozen=True):
    """Their outcomes from here on come of that `secret`; or with none, are in the open again. It
    may name the `rule` that a secret has set off."""

    secret: str | None = None
    rule: str = ""


class Revealed(Personal, frozen=True):
    """That `secret` of theirs; or with none, they themselves."""

    secret: str | None = None


class Aimed(Personal, frozen=True):
    aim: Aiming


class AimSpent(Personal, frozen=True):
    pass


class AttackResolved(Personal, frozen=True):
    modifiers: Modifiers
    defense: int
    threat_from: int
    roll: int | None = None
    total: int | None = None
    result: Literal["miss", "hit", "threat", "critical"] | None = None


class ShotLanded(Personal, frozen=True):
    """`damage` is as rolled; `dealt` is given where it came to something else.

    `adjusted` names each rule that changed the damage, with what it added. Where it is of
    several types, `parts` has the damage of each.
    """

    shot: str
    damage: int | None = None
    losses: dict[str, int] = {}
    location: str | None = None
    face: int | None = None
    side: str | None = None
    critical: bool = False
    armour: int = 0
    dealt: int | None = None
    destroyed: bool = False
    shock: int = 0
    bleeding: int = 0
    shock_factor: int = 1
    bleed_factor: int = 1
    halved: bool = False
    damage_type: str | None = None
    adjusted: Modifiers = ()
    parts: Modifiers = ()

    @property
    def harm(self) -> int:
        return (self.damage or 0) if self.dealt is None else self.dealt


class RollOwed(Personal, frozen=True):
    action: int
    roll: NeededRoll
    save: PendingSave | None = None


class RollMade(Personal, frozen=True):
    """Tells a roll that no other outcome tells."""

    purpose: str
    what: str
    dice: str
    total: int
    at: int = 0


class SaveResolved(Personal, frozen=True):
    shot: str
    name: str
    dc: int
    modifiers: Modifiers
    roll: int | None = None
    total: int | None = None
    passed: bool | None = None
    critical_failure: bool = False


class Injured(Personal, frozen=True):
    injury: InjuryTerms
    at: int = 0


class Resumed(Personal, frozen=True):
    """An injury from another campaign goes on from where it had got to."""

    injury: str
    progress: Progress


class Remembered(Personal, frozen=True):
    """A line of their record from another campaign. Its times count from now, and it is known here
    as that `injury`."""

    injury: str
    record: OldRecord


class Staged(Personal, frozen=True):
    """An affliction comes to that stage, or repeats it. Its `effect` and its deadline replace those
    of the stage before, and what it has `left` stays for good."""

    injury: str
    stage: int
    effect: Effect = Effect()
    left: Effect | None = None
    fatal_in: int | None = None
    at: int = 0


class Damaged(Personal, frozen=True):
    """Damage that a `rule` dealt. Its fields are those of a shot."""

    rule: str
    damage: int
    losses: dict[str, int] = {}
    damage_type: str | None = None
    adjusted: Modifiers = ()
    at: int = 0
    parts: Modifiers = ()


class Tallied(Personal, frozen=True):
    """A change in a number that an injury keeps."""

    injury: str
    tally: str
    amount: int


class Retimed(Personal, frozen=True):
    """A change in how long an injury lasts."""

    injury: str
    seconds: int


class LeftToTheTable(Personal, frozen=True):
    """Damage for which they have no pool here, or a change to a pool that is kept elsewhere.

    `of` is the damage's type, or the pool. The `amount` is a formula if it hangs on such a pool.
    """

    how: Literal["takes", "gains", "loses", "becomes", "fills"]
    amount: int | str = 0
    of: str | None = None
    at: int = 0


class TableRolled(Personal, frozen=True):
    """`purpose` is that of the roll, unless the row was looked up."""

    table: str
    result: str
    roll: int
    modifier: int = 0
    purpose: str | None = None
    at: int = 0


class Checked(Personal, frozen=True):
    check: str
    roll: int
    grade: str
    modifier: int = 0
    target: int | None = None
    purposes: tuple[str, ...] = ()
    at: int = 0


class Counted(Personal, frozen=True):
    counter: str
    amount: int
    at: int = 0


class Spent(Personal, frozen=True):
    """A pool's loss to a rule."""

    pool: str
    amount: int
    at: int = 0


class TimerMoved(Personal, frozen=True):
    """A change in the seconds left. With none left, it is not running."""

    timer: str
    seconds: int


class Warned(Personal, frozen=True):
    text: str


class Aided(Personal, frozen=True):
    """With no `aid`, it is taken away."""

    injury: str
    aid: AidTerms | None = None


class DeadlineMet(Personal, frozen=True):
    injury: str
    at: int = 0


class TimeMadeUp(Personal, frozen=True):
    """Time spent away. What follows happened in it, so its `at` is negative."""

    seconds: int


class TimeApart(Personal, frozen=True):
    """Time that passes for them alone, and puts their clock ahead. It is their last outcome."""

    seconds: int


class Staggered(Personal, frozen=True):
    """Told once and never tracked: falling down, dropping what is held."""

    shot: str
    at_once: tuple[str, ...]


class Bled(Personal, frozen=True):
    pool: str
    amount: int
    at: int
    cause: Literal["bleeding", "dying"] = "bleeding"


class Healed(Personal, frozen=True):
    pool: str
    amount: int
    at: int = 0


class RestBanked(Personal, frozen=True):
    pool: str
    seconds: int


class Convalesced(Personal, frozen=True):
    """A change in the rest that an injury still needs."""

    injury: str
    seconds: int


class BleedingStopped(Personal, frozen=True):
    injury: str
    at: int = 0


class PenaltyFaded(Personal, frozen=True):
    injury: str
    points: int
    at: int


class InjuryEnded(Personal, frozen=True):
    """`expired` ends only what had a time limit; `cured` takes the permanent effects too."""

    injury: str
    how: Literal["expired", "healed", "cured"]
    at: int = 0
    by: str | None = None


class StatusChanged(Personal, frozen=True):
    status: Status
    at: int = 0


class Died(Personal, frozen=True):
    at: int = 0
    cause: str | None = None


class TimePassed(Fact, frozen=True):
    """Always the last outcome of its tick."""

    seconds: int


class OptionsSet(Fact, frozen=True):
    options: dict[str, Value]


class RulesAdopted(Fact, frozen=True):
    rules: Ruleset


class CalendarSet(Fact, frozen=True):
    """`today` is the calendar's number for the day on which this happened."""

    calendar: Calendar
    today: int


OnlyTold = (
    AttackResolved
    | Staggered
    | PassedOver
    | RollMade
    | TableRolled
    | Checked
    | Warned
    | LeftToTheTable | Secretly | Remembered
)  # fmt: skip
Change = (
    OnlyTold | Edited | PoolResized | Aimed | AimSpent | ShotLanded | RollOwed | SaveResolved
    | Injured | Bled | Healed | RestBanked | Convalesced | BleedingStopped | PenaltyFaded
    | InjuryEnded | StatusChanged | Died | Aided | DeadlineMet | TimeMadeUp | Counted | Spent
    | TimerMoved | TimeApart | Staged | Damaged | Revealed | Tallied | Retimed | Resumed
)  # fmt: skip
WorldChange = Added | Dismissed | Recalled | TimePassed | OptionsSet | RulesAdopted | CalendarSet
Outcome = Change | WorldChange
