"""The ruleset format. It is copied into the log, so a default here can never change."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ledger import limits
from ledger.notation.spans import ROUND, parse_span
from ledger.rules.ranges import range_text
from ledger.rules.step_kinds import KINDS, StepKind

# What a character may remember, in any game with an attack die.
ATTACK_BONUS, ATTACK_DAMAGE = "attack_bonus", "attack_damage"
PLAYERS_ENTER = "players_enter"
KEPT_ELSEWHERE, ELSEWHERE = "kept_elsewhere", "elsewhere"
FORMAT = 3
FOR_GOOD = "for good"
INSTANT = "instant"
HIT_PART = "{part}"
FIRST_AID = "treat"  # in `cured_by`, a plain `treat`

Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Penalty = Annotated[int, Meta(ge=-limits.NUMBER, le=0)]
Pace = Annotated[float, Meta(ge=0, le=1)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Prose = Annotated[str, Meta(max_length=limits.NOTE)]
Value = bool | int | str
Standing = Literal["ok", "unconscious", "dying", "stable"]
ShownAs = Literal["bar", "extra", "pips", "chip", "sheet"]
Ratio = int | float | str
Formula = bool | Number | str
# Where a number or a switch may also be a string, it names an option or, in format 2, is a formula.


class Section(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Option(Section, frozen=True):
    default: bool | Number
    about: Prose = ""
    # Format 3
    choices: tuple[Number, ...] = ()


class Rest(Section, frozen=True):
    amount: Amount | str
    every: str
    per: Name | None = None


class PoolRule(Section, frozen=True):
    name: Name
    required: bool = True
    skipped_by_criticals: bool = False
    rest: Rest | None = None
    # Format 2
    max: Formula | None = None
    per_part: bool = False
    below_zero: bool = False
    takes_damage: bool = True
    direct: bool = False
    # Format 3
    elsewhere: bool = False
    cap: Formula | None = None

    @property
    def typed_in(self) -> bool:
        """Whether `add` must be given it."""
        return self.required and self.max is None


class Counter(Section, frozen=True):
    name: Name
    max: Amount = limits.NUMBER
    per_part: bool = False
    shown: bool = True


class Tally(Section, frozen=True):
    """A number that any injury can keep."""

    name: Name
    shown: bool = False


class Score(Section, frozen=True):
    """A number that is typed `above` this is a score, which `becomes` the stat. From `doubtful` up
    to there, it could be either."""

    above: Number
    becomes: str
    doubtful: Number | None = None


class Detail(Section, frozen=True):
    """An input to a treatment, or to a rule that is called. With no default it must be given."""

    default: Formula | None = None
    choices: tuple[Number | Name, ...] = ()
    min: Number = -limits.NUMBER
    max: Number = limits.NUMBER
    die: bool = False
    label: Annotated[str, Meta(max_length=limits.NAME)] = ""

    @property
    def is_a_word(self) -> bool:
        return any(isinstance(each, str) for each in self.choices)


class Stat(Section, frozen=True):
    """With no default it must be given, unless it is a list: of damage `types`, which may each have
    `amounts`, or of the words that it is `among`. A list that `spares` them holds conditions that
    no affliction gives them."""

    default: Number | str | None = None
    min: Number = -limits.NUMBER
    max: Number = limits.NUMBER
    types: bool = False
    # Format 3
    among: tuple[Name, ...] = ()
    amounts: Literal["numbers", "dice"] | None = None
    spares: bool = False
    die: bool = False
    score: Score | None = None

    @property
    def is_list(self) -> bool:
        return self.types or bool(self.among)

    @property
    def typed_in(self) -> bool:
        return self.default is None and not self.is_list


class AttackRule(Section, frozen=True):
    defense: Name
    die: str = "d20"
    threat_cost: Amount = 2
    scopes: tuple[Name, ...] = ()


class SaveRule(Section, frozen=True):
    name: Name
    stat: Name
    dc: Number
    die: str = "d20"
    naturals: bool | str = True


class Dying(Section, frozen=True):
    dead_at: Penalty | str
    loss_per_round: Amount | str = 0


class Fatigue(Section, frozen=True):
    condition: Name
    abilities: dict[Name, Number] = {}
    enabled: bool | str = True


class Healing(Section, frozen=True):
    when_full: bool = False
    rest_if_full: str = "1d"
    fade_every: str = "1h"


class Limb(Section, frozen=True):
    parts: tuple[Name, ...]
    movement: Pace = 1.0


class Thresholds(Section, frozen=True):
    enabled: bool | str = True
    when: Literal["exceeded", "reached"] = "exceeded"
    limbs: tuple[Limb, ...] = ()


class Share(Section, frozen=True):
    stat: Name
    fraction: Ratio = 1


class Leaves(Section, frozen=True):
    """What is left for good when the rest has healed. With nothing in it, a scar by name."""

    abilities: dict[Name, Number] = {}
    conditions: tuple[Name, ...] = ()
    movement: Pace = 1.0
    # Format 3
    test: Formula = field(default=True, name="if")
    losses: dict[Name, Formula] = {}


class Step(Section, frozen=True, dict=True):
    """It does one of the things in `step_kinds.py`, and may then `stop` the rest of its rule."""

    test: Formula = field(default=True, name="if")
    let: dict[Name, Formula] = {}
    change: dict[Name, Formula] = {}
    set: dict[Name, Formula] = {}
    give: "Row | None" = None
    end: Name | bool | None = None
    check: Name | None = None
    on: "dict[Name, tuple[Step, ...]]" = {}
    roll_on: Name | None = None
    total: Formula | None = None
    modifier: Formula = 0
    status: Standing | None = None
    die: Name | None = None
    treat: bool = False
    regrow: bool = False
    restart: tuple[Name, ...] = ()
    refuse: Prose = ""
    warn: Prose = ""
    then: "tuple[Step, ...]" = ()
    otherwise: "tuple[Step, ...]" = field(default=(), name="else")
    stop: bool = False
    # Format 3
    damage: Formula | None = None
    type: Name | None = None
    each: Formula | None = None
    repeats: Formula | None = field(default=None, name="while")
    drop: Name | None = None
    lasts: str | None = None

    @cached_property
    def does(self) -> dict[str, StepKind]:
        """By its key. `rules check` allows one at most."""
        return {key: kind for key, read in KINDS.items() if (kind := read(self)) is not None}


class Timer(Section, frozen=True):
    """It runs for as long as its test holds, and takes its steps at the end of each period. If it
    is `awaited`, their other timers wait whenever its die is owed."""

    name: Name
    every: str
    steps: tuple[Step, ...]
    test: Formula = field(default=True, name="while")
    resting: bool = False
    per_part: bool = False
    shown: bool = True
    # Format 3
    awaited: bool = False


class Row(Section, frozen=True):
    """Of a table of locations; or, with an `injury` or no `part`, of an injury table."""

    part: Annotated[str, Meta(max_length=limits.NAME)] = ""
    roll: tuple[Number, Number] | None = None
    label: Prose = ""
    note: Prose = ""
    to_hit: Number = 0
    save: Number = 0
    multiplier: Ratio = 1
    threshold: Amount | Share | None = None
    vital: bool = False
    shock_factor: Amount = 1
    bleed_factor: Amount = 1
    penalties: dict[Name, Penalty | str] = {}
    permanent: dict[Name, Penalty] = {}
    damage_penalties: dict[Name, Positive] = {}
    abilities: dict[Name, Number] = {}
    conditions: tuple[Name, ...] = ()
    movement: Pace = 1.0
    bleed: Amount | str = 0
    at_once: tuple[Name, ...] = ()
    lasts: str | None = None
    hours_per_damage: Amount | str | None = None
    # Format 2
    injury: Annotated[str, Meta(max_length=limits.INJURY_NAME)] = ""
    leaves: Leaves | None = None
    lost: bool = False
    fatal_in: str | None = None
    cured_by: tuple[Name, ...] = ()
    roll_on: Name | None = None
    armour: Amount = 0
    values: dict[Name, Number] = {}
    parts: Annotated[tuple[Name, ...], Meta(max_length=limits.SIDES)] = ()
    state: bool = False
    useless: bool = False
    unconscious: bool = False
    until: str | None = None
    recoverable: Formula = True
    steps: tuple[Step, ...] = ()
    on_end: tuple[Step, ...] = ()
    timer: Timer | None = None
    # Format 3
    losses: dict[Name, Formula] = {}
    tallies: dict[Name, Formula] = {}

    @property
    def unrolled(self) -> "Row":
        return replace(self, roll=None)

    @property
    def rolled_on(self) -> str:
        return f", {range_text(*self.roll)}" if self.roll else ""


class Table(Section, frozen=True):
    name: Name
    die: str
    rows: tuple[Row, ...]
    body: Name = "humanoid"
    sides: tuple[Name, ...] = field(default=(), name="from")
    # Format 2
    when: tuple[Literal["critical", "down"], ...] = ()
    test: Formula = field(default=True, name="if")
    modifier: Formula = 0
    # Format 3
    first: tuple[Step, ...] = ()
    tallies: dict[Name, Formula] = {}
    until: str | None = None

    @property
    def locates(self) -> bool:
        return all(row.part and not row.injury for row in self.rows)


class Stage(Section, frozen=True):
    """Of an affliction. Its keys are an injury's, and its effects replace the stage's before it."""

    lasts: str | None = None
    note: Prose = ""
    penalties: dict[Name, Penalty | str] = {}
    permanent: dict[Name, Penalty] = {}
    abilities: dict[Name, Number] = {}
    conditions: tuple[Name, ...] = ()
    movement: Pace = 1.0
    unconscious: bool = False
    fatal_in: str | None = None
    leaves: Leaves | None = None
    damage: Formula | None = None
    type: Name | None = None
    steps: tuple[Step, ...] = ()


class Grade(Section, frozen=True):
    name: Name
    test: Formula = field(default=True, name="if")


class StageSave(Section, frozen=True):
    """A grade `moves` it by so many stages, or takes the steps that are `on` it."""

    target: Formula
    roll: str = "d20"
    modifier: Formula = 0
    let: dict[Name, Formula] = {}
    grades: tuple[Grade, ...] = ()
    moves: dict[Name, Number] = {}
    on: dict[Name, tuple[Step, ...]] = {}
    after: Name | None = None


class Affliction(Section, frozen=True):
    """A disease, a poison or a curse. A critical begins it at its `critical_stage`. It lasts for at
    `most` so long after its onset. Given `again`, it goes up so many stages."""

    name: Name
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=limits.STAGES)]
    kind: Name = "affliction"
    note: Prose = ""
    onset: str | None = None
    save: StageSave | None = None
    cured_by: tuple[Name, ...] = ()
    critical_stage: Positive | None = None
    most: str | None = None
    again: Formula = 0
    tallies: dict[Name, Formula] = {}
    until: str | None = None


class UsualAffliction(Section, frozen=True):
    """What holds for each of a game's afflictions that does not say otherwise."""

    modifier: Formula = 0
    let: dict[Name, Formula] = {}
    grades: tuple[Grade, ...] = ()
    moves: dict[Name, Number] = {}
    critical_stage: Positive | None = None
    again: Formula = 0


class ConditionRule(Section, frozen=True):
    """What a condition does, however it is given. One that is `unconscious` shows only as that.
    `lasts` and `until` are for when it is given by itself."""

    name: Name
    conditions: tuple[Name, ...] = ()
    penalties: dict[Name, Penalty] = {}
    movement: Pace = 1.0
    unconscious: bool = False
    lasts: str | None = None
    until: str | None = None


class Check(Section, frozen=True):
    """The first grade whose test holds is the result."""

    name: Name
    roll: str
    grades: Annotated[tuple[Grade, ...], Meta(min_length=1)]
    modifier: Formula = 0
    target: Formula | None = None
    let: dict[Name, Formula] = {}


class Rule(Section, frozen=True):
    name: Name
    when: Literal[
        "damage", "shot", "change", "heal", "treat", "revived",
        "armour", "sum", "pool", "condition", "death", "called",
    ]  # fmt: skip
    steps: tuple[Step, ...]
    of: tuple[Name, ...] = ()
    test: Formula = field(default=True, name="if")
    # Format 3
    about: Prose = ""
    inputs: dict[Name, Detail] = {}


class StandingEffect(Section, frozen=True):
    name: Name
    test: Formula = field(default=True, name="while")
    penalties: dict[Name, Formula] = {}
    conditions: tuple[Name, ...] = ()
    movement: Pace = 1.0


class Treatment(Section, frozen=True):
    """Where it `only_cures`, it takes no steps; and where it does not, it cures nothing. One that
    is `for_injury` is given for one injury, of which that is true."""

    name: Name
    about: Prose = ""
    steps: tuple[Step, ...] = ()
    needs_part: bool = False
    for_the_dead: bool = False
    # Format 3
    inputs: dict[Name, Detail] = {}
    only_cures: Formula | None = None
    for_injury: Formula | None = None


class NamedRest(Section, frozen=True):
    """A `stop` in the steps that come `first` means that nothing is gained at its end."""

    name: Name
    lasts: str
    about: Prose = ""
    first: tuple[Step, ...] = ()
    steps: tuple[Step, ...] = ()


class Look(Section, frozen=True):
    """How a pool, a counter or a stat is shown. `choices` are a stat's values, with their words.
    One that is `rare` is folded away in a form. `pips` says how many there are just now. In
    someone else's file, it may `also` go by other names."""

    label: Annotated[str, Meta(max_length=limits.NAME)] = ""
    help: Prose = ""
    short: Annotated[str, Meta(max_length=limits.NAME)] = ""
    shown_as: ShownAs | None = field(default=None, name="as")
    tone: Literal["good", "bad"] | None = None
    choices: dict[Name, Name] = {}
    rare: bool = False
    pips: Formula | None = None
    also: tuple[Name, ...] = ()


class CheckLook(Section, frozen=True):
    """For the player who is to roll it. `passes` are the grades that they hope for."""

    passes: tuple[Name, ...] = ()
    help: Prose = ""


class Screen(Section, frozen=True):
    """It decides nothing. `types` get buttons of their own, the start `asks` about those options,
    and a treatment's button counts what it `spends`. A player may give their own character the
    treatments that are `for_players`. The `conditions` are offered, the most usual first. The
    numbers and lists that are `quick` have buttons of their own."""

    title: Annotated[str, Meta(max_length=limits.NAME)] = ""
    types: tuple[Name, ...] = ()
    asks: tuple[Name, ...] = ()
    spends: dict[Name, Name] = {}
    numbers: dict[Name, Look] = {}
    for_players: tuple[Name, ...] = ()
    checks: dict[Name, CheckLook] = {}
    conditions: tuple[Name, ...] = ()
    quick: tuple[Name, ...] = ()
    damage_help: Prose = ""
    template: bool = False


class Ruleset(Section, frozen=True, dict=True):
    format: int
    name: Name
    tables: tuple[Table, ...] = ()
    about: Prose = ""
    credit: Prose = ""
    locate: Literal["always", "wounding", "named"] = "always"
    movement: Literal["multiply", "worst"] = "multiply"
    called_shots: bool = False
    armour: bool | str = False
    shock_and_bleed: bool = False
    options: dict[Name, Option] = {}
    settings: dict[Name, Value] = {}
    stats: dict[Name, Number | Stat] = {}
    pools: tuple[PoolRule, ...] = ()
    attack: AttackRule | None = None
    save: SaveRule | None = None
    dying: Dying | None = None
    fatigue: Fatigue | None = None
    healing: Healing = Healing()
    thresholds: Thresholds = Thresholds()
    # Format 2
    round: str | None = None
    life_pool: Name | None = field(default=None, name="life")
    status: Literal["pools", "rules"] = "pools"
    most_armour: Amount = limits.NUMBER
    damage_types: tuple[Name, ...] = ()
    values: dict[Name, Formula] = {}
    counters: tuple[Counter, ...] = ()
    effects: tuple[StandingEffect, ...] = ()
    checks: tuple[Check, ...] = ()
    rules: tuple[Rule, ...] = ()
    timers: tuple[Timer, ...] = ()
    treatments: tuple[Treatment, ...] = ()
    rests: tuple[NamedRest, ...] = ()
    # Format 3
    screen: Screen = Screen()
    afflictions: tuple[Affliction, ...] = ()
    usual_affliction: UsualAffliction = UsualAffliction()
    conditions: tuple[ConditionRule, ...] = ()
    tallies: tuple[Tally, ...] = ()
    bestiary: Name | None = None

    @cached_property
    def life(self) -> str:
        """The pool that bleeds and decides status: unless it is named, the last to take damage."""
        whole = [pool.name for pool in self.pools if pool.takes_damage and not pool.per_part]
        return self.life_pool or (whole[-1] if whole else "")

    @cached_property
    def round_seconds(self) -> int:
        return parse_span(self.round) if self.round else ROUND

    @cached_property
    def below_zero(self) -> set[str]:
        named = {pool.name for pool in self.pools if pool.below_zero}
        return named | {self.life} if self.dying else named

    @cached_property
    def resting_pools(self) -> list[tuple[str, Rest, int]]:
        """Each pool that rest heals, with its rule and that rule's period in seconds."""
        return [
            (pool.name, pool.rest, parse_span(pool.rest.every, self.round_seconds))
            for pool in self.pools
            if pool.rest
        ]

    @cached_property
    def has_armour(self) -> bool:
        return bool(self.number(self.armour))

    @cached_property
    def reacts(self) -> bool:
        """Whether anything may follow from a mere change in a character."""
        derived = any(pool.max is not None for pool in self.pools)
        return bool(self.rules or self.timers or self.effects or derived or self.has_caps)

    @cached_property
    def has_caps(self) -> bool:
        return any(pool.cap is not None for pool in self.pools)

    @cached_property
    def awaited(self) -> dict[str, Timer]:
        return {timer.name: timer for timer in self.timers if timer.awaited}

    @cached_property
    def watched_stats(self) -> list[str]:
        return [name for name in self.stats if any(name in rule.of for rule in self.rules)]

    @cached_property
    def tally_names(self) -> list[str]:
        return [each.name for each in self.tallies]

    @cached_property
    def called(self) -> list[Rule]:
        """Those that the GM calls by name."""
        return [rule for rule in self.rules if rule.when == "called"]

    @cached_property
    def numbers(self) -> dict[str, PoolRule | Counter]:
        both: list[PoolRule | Counter] = [*self.pools, *self.counters]
        return {each.name: each for each in both}

    @cached_property
    def stat_rules(self) -> dict[str, Stat]:
        return {n: each if isinstance(each, Stat) else Stat(each) for n, each in self.stats.items()}

    @cached_property
    def required(self) -> list[str]:
        """The pools and stats that every character must be given."""
        stats = (name for name, stat in self.stat_rules.items() if stat.typed_in)
        return [*(pool.name for pool in self.pools if pool.typed_in), *stats]

    @cached_property
    def location_tables(self) -> tuple[Table, ...]:
        return tuple(table for table in self.tables if table.locates)

    @cached_property
    def injury_tables(self) -> tuple[Table, ...]:
        return tuple(table for table in self.tables if not table.locates)

    @cached_property
    def tables_by_body(self) -> dict[str, list[Table]]:
        found: dict[str, list[Table]] = {}
        for table in self.location_tables:
            found.setdefault(table.body, []).append(table)
        return found or {"humanoid": []}

    @property
    def bodies(self) -> list[str]:
        return list(self.tables_by_body)

    @property
    def dice(self) -> str:
        return str(self.settings.get("dice", "ledger"))

    @property
    def table_rolls(self) -> bool:
        return self.dice == "table"

    @property
    def players_enter(self) -> bool:
        """A ruleset that has an option of that name means something of its own by it."""
        return PLAYERS_ENTER not in self.options and self.settings.get(PLAYERS_ENTER) is True

    @cached_property
    def may_be_elsewhere(self) -> bool:
        """Whether a character's pools may be kept in another tool."""
        return any(pool.elsewhere for pool in self.pools)

    @property
    def kept_elsewhere(self) -> bool:
        """Whether a newcomer's are, unless they are given."""
        return self.may_be_elsewhere and self.settings.get(KEPT_ELSEWHERE) is True

    def number(self, value: int | str) -> int:
        """A mechanism's number or switch, looked up if it names an option."""
        if isinstance(value, str):
            return int(self.settings.get(value, self.options[value].default))
        return value
