"""The ruleset format. It is copied into the log, so a default here can never change."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ledger import limits
from ledger.notation.spans import ROUND
from ledger.notation.text import slug
from ledger.rules.ranges import range_text

FORMAT = 2
FOR_GOOD = "for good"
INSTANT = "instant"
HIT_PART = "{part}"

Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Penalty = Annotated[int, Meta(ge=-limits.NUMBER, le=0)]
Pace = Annotated[float, Meta(ge=0, le=1)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Prose = Annotated[str, Meta(max_length=limits.NOTE)]
Value = bool | int | str
Ratio = int | float | str
# Where a number or a switch may also be a string, the string names an option.


class Section(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Option(Section, frozen=True):
    default: bool | Number
    about: Prose = ""


class Rest(Section, frozen=True):
    amount: Amount | str
    every: str
    per: Name | None = None


class PoolRule(Section, frozen=True):
    name: Name
    required: bool = True
    skipped_by_criticals: bool = False
    rest: Rest | None = None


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
    penalties: dict[Name, Penalty] = {}
    permanent: dict[Name, Penalty] = {}
    damage_penalties: dict[Name, Positive] = {}
    abilities: dict[Name, Number] = {}
    conditions: tuple[Name, ...] = ()
    movement: Pace = 1.0
    bleed: Amount = 0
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

    @property
    def locates(self) -> bool:
        return all(row.part and not row.injury for row in self.rows)


class Ruleset(Section, frozen=True, dict=True):
    format: int
    name: Name
    tables: tuple[Table, ...] = ()
    about: Prose = ""
    credit: Prose = ""
    locate: Literal["always", "wounding"] = "always"
    movement: Literal["multiply", "worst"] = "multiply"
    called_shots: bool = False
    armour: bool = False
    shock_and_bleed: bool = False
    options: dict[Name, Option] = {}
    settings: dict[Name, Value] = {}
    stats: dict[Name, Number] = {}
    pools: tuple[PoolRule, ...] = ()
    attack: AttackRule | None = None
    save: SaveRule | None = None
    dying: Dying | None = None
    fatigue: Fatigue | None = None
    healing: Healing = Healing()
    thresholds: Thresholds = Thresholds()

    @property
    def life(self) -> str:
        """The last pool: the one that bleeds, and that decides a character's status."""
        return self.pools[-1].name if self.pools else ""

    @property
    def round_seconds(self) -> int:
        return ROUND

    @cached_property
    def location_tables(self) -> tuple[Table, ...]:
        return tuple(table for table in self.tables if table.locates)

    @cached_property
    def injury_tables(self) -> tuple[Table, ...]:
        return tuple(table for table in self.tables if not table.locates)

    @property
    def bodies(self) -> list[str]:
        return list(dict.fromkeys(table.body for table in self.location_tables)) or ["humanoid"]

    @property
    def cures(self) -> list[str]:
        """The treatments that some row says will cure it."""
        rows = (row for table in self.tables for row in table.rows)
        return list(dict.fromkeys(slug(name) for row in rows for name in row.cured_by))

    @property
    def table_rolls(self) -> bool:
        return self.settings.get("dice") == "table"

    def number(self, value: int | str) -> int:
        """A mechanism's number or switch, looked up if it names an option."""
        if isinstance(value, str):
            return int(self.settings.get(value, self.options[value].default))
        return value
