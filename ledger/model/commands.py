"""What the GM asked for, with names bound to ids. Dice are kept beside a command, in its Play."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta

from ledger.model.state import Fact
from ledger.notation.spans import LONGEST
from ledger.rules.schema import Amount, Number, Pace, Penalty, Ruleset, Value

NOWHERE = "none"
BY_DIE = "roll"
UNKNOWN = "later"

Seconds = Annotated[int, Meta(ge=0, le=LONGEST)]


class BaseCommand(Fact, frozen=True, tag_field="kind", tag=str.lower):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def verb(self) -> str:
        return self.kind.partition("_")[0]


class Recruit(Fact, frozen=True):
    name: str
    stats: dict[str, str] = {}
    npc: bool = False


class Add(BaseCommand, frozen=True):
    """`stem` is the name that a numbered group shares."""

    recruits: tuple[Recruit, ...] = ()
    stem: str | None = None


class Edit(BaseCommand, frozen=True):
    target: str = ""
    stats: dict[str, str] = {}
    name: str | None = None
    npc: bool | None = None


class Dismiss(BaseCommand, frozen=True):
    targets: tuple[str, ...] = ()
    npcs: bool = False


class Recall(BaseCommand, frozen=True):
    target: str = ""


class Aim(BaseCommand, frozen=True):
    target: str = ""
    threat: Amount | None = None
    location: str | None = None
    side: str | None = None
    body: str | None = None


class Miss(BaseCommand, frozen=True):
    target: str = ""


class Shot(NamedTuple):
    number: int
    target: str
    volley: int  # which of the damages, from 1


class Hit(BaseCommand, frozen=True):
    """`locations` holds, by shot, a part, NOWHERE or BY_DIE; the rest follow the aim, or a die.

    `numbers` is set only where an amendment has left the shots numbered out of turn.
    """

    targets: tuple[str, ...] = ()
    damage: tuple[str, ...] = ()
    by: str | None = None
    critical: bool = False
    locations: dict[int, str] = {}
    side: str | None = None
    shock: Amount | None = None
    bleed: Amount | None = None
    numbers: tuple[int, ...] = ()

    def shots(self) -> Iterator[Shot]:
        """An attack with no damage yet still has one shot for its dice to belong to."""
        each = len(self.damage) or 1
        for index in range(len(self.targets) * each):
            number = self.numbers[index] if self.numbers else index + 1
            yield Shot(number, self.targets[index // each], index % each + 1)


class Attack(Hit, frozen=True):
    bonus: Number = 0
    defense: Number | None = None
    threat_from: Number | None = None


class Save(BaseCommand, frozen=True):
    shot: str = ""


class Tick(BaseCommand, frozen=True):
    span: Seconds = 0
    no_rest: bool = False
    active: tuple[str, ...] = ()
    care: tuple[str, ...] = ()


class Treat(BaseCommand, frozen=True):
    target: str = ""
    injury: str | None = None
    only_stabilize: bool = False


class Heal(BaseCommand, frozen=True):
    target: str = ""
    pools: dict[str, Amount] = {}


class Recover(BaseCommand, frozen=True):
    target: str = ""
    injury: str = ""
    including_permanent: bool = False


class Ruling(BaseCommand, frozen=True):
    target: str = ""
    location: str | None = None
    crippled: bool = False
    healed: bool = False
    penalties: dict[str, Penalty] = {}
    abilities: dict[str, Number] = {}
    conditions: tuple[str, ...] = ()
    movement: Pace = 1.0
    bleed: Amount = 0
    permanent: bool = False
    lasts: Seconds = 0
    dead: bool = False
    alive: bool = False


class Roll(BaseCommand, frozen=True):
    dice: str = ""
    by: str | None = None


class SetRules(BaseCommand, frozen=True, tag="rules_set"):
    options: dict[str, Value] = {}


class AdoptRules(BaseCommand, frozen=True, tag="rules_adopt"):
    rules: Ruleset | None = None


Command = (
    Add | Edit | Dismiss | Recall | Aim | Miss | Hit | Attack | Save | Tick
    | Treat | Heal | Recover | Ruling | Roll | SetRules | AdoptRules
)  # fmt: skip
