"""What the GM asked for, with names bound to ids. Dice are kept beside a command, in its Play."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, get_args

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from ledger.errors import Refused, labelled
from ledger.model.past import Past
from ledger.model.terms import Fact, action_of
from ledger.notation.calendar import Calendar
from ledger.notation.spans import LONGEST
from ledger.notation.voice import either
from ledger.rules.schema import Amount, Number, Pace, Penalty, Ruleset, Value
from ledger.verbs.declaring import Input, Verb
from ledger.verbs.playing import VERBS

NOWHERE = "none"
BY_DIE = "roll"
UNKNOWN = "later"

Seconds = Annotated[int, Meta(ge=0, le=LONGEST)]
Duration = Seconds | str  # a string is rolled: "1d6 days"


class BaseCommand(Fact, frozen=True, tag_field="kind", tag=str.lower):
    """What is stored of a verb. `version` is that of its `_played` event."""

    version: ClassVar[int] = 4

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def verb(self) -> str:
        return self.kind.partition("_")[0]

    @property
    def declared(self) -> Verb:
        assert self.kind in VERBS, f"declare {self.kind} in verbs/playing.py"
        return VERBS[self.kind]

    @property
    def tied_to(self) -> int | None:
        """An action that it depends on, or 0 if it depends on the clock; see `records.Tied`."""
        return None

    @property
    def conceals(self) -> bool:
        """Whether it is a secret, unless it has been revealed."""
        return getattr(self, "secret", False)

    def secrets(self, action: int) -> list[str]:
        """Those that it makes, if it `conceals`: one for each character."""
        several = getattr(self, "recruits", None) or getattr(self, "targets", None) or [None]
        return [f"{action}.{n}" for n in range(1, len(several) + 1)] if self.conceals else []

    def carried_secrets(self, action: int) -> list[str]:
        """Those that come with it from another campaign, though it is no secret itself."""
        return []

    @property
    def cast(self) -> list[str] | None:
        """Everyone whose state its decider reads, or None if that may be anyone on the board."""
        target = getattr(self, "target", None)
        return [target] if isinstance(target, str) else target and list(target)

    def input(self, name: str) -> Input | None:
        return self.declared.input(name)

    def label(self, name: str) -> str:
        """One of its inputs, as a refusal names it."""
        found = self.input(name)
        return labelled(found.label if found else name)

    def has(self, field: str) -> bool:
        """Whether it was given. A number that may be absent is given even if it is 0."""
        return bool(getattr(self, field) != getattr(_BLANK_OF[type(self)], field))

    def unused_by(self, rules: Ruleset, name: str) -> Refused:
        message = f"{rules.name} has no use for {self.label(name)}."
        return Refused(message, "leave it out.", "not-in-these-rules", name)

    def conflict(self, first: str, second: str, why: str = "contradict each other") -> Refused:
        return Refused(
            f"{self.label(first)} and {self.label(second)} {why}.",
            either("give one. In an amendment, “Unset” takes the other away.", "give one."),
            "conflict",
            second,
        )


class Scar(Fact, frozen=True):
    name: str
    location: str | None = None


class Recruit(Fact, frozen=True):
    """`dice` can be rolled for their life pool. One with a `past` is alone in their `add`."""

    name: str
    stats: dict[str, str] = {}
    npc: bool = False
    scars: tuple[Scar, ...] = ()
    dice: str | None = None
    past: Past | None = None


class Add(BaseCommand, frozen=True):
    version: ClassVar[int] = 5

    recruits: tuple[Recruit, ...] = ()
    stem: str | None = None  # the name that a numbered group shares
    secret: bool = False
    like: str | None = None  # whose numbers they were given
    roll_hp: bool = False

    @property
    def past(self) -> Past | None:
        return self.recruits[0].past if self.recruits else None

    def carried_secrets(self, action: int) -> list[str]:
        return [f"{action}.{n}" for n, _ in enumerate(self.past.secrets, 2)] if self.past else []


class Edit(BaseCommand, frozen=True):
    target: str = ""
    stats: dict[str, str] = {}
    name: str | None = None
    npc: bool | None = None


class Dismiss(BaseCommand, frozen=True):
    targets: tuple[str, ...] = ()
    npcs: bool = False


class Recall(BaseCommand, frozen=True):
    version: ClassVar[int] = 5

    target: str | tuple[str, ...] = ""
    rested: bool = False

    @property
    def tied_to(self) -> int:
        """How long they were away says how much they have rested, and if they are still ahead."""
        return 0


class Aim(BaseCommand, frozen=True):
    target: str = ""
    threat: Amount | None = None
    location: str | None = None
    side: str | None = None
    body: str | None = None


class Miss(BaseCommand, frozen=True):
    target: str = ""


class Shot(Struct, frozen=True, gc=False):
    number: int
    target: str
    volley: int  # which of the damages, from 1


class ShotChange(Fact, frozen=True):
    """How one shot differs from the rest of its hit, after `amend ACTION.SHOT`."""

    target: str | UnsetType = UNSET
    damage: str | UnsetType = UNSET
    critical: bool | UnsetType = UNSET
    side: str | UnsetType | None = UNSET
    shock: Amount | UnsetType | None = UNSET
    bleed: Amount | UnsetType | None = UNSET
    half: tuple[str, ...] | UnsetType = UNSET
    armour: Amount | UnsetType | None = UNSET
    save_bonus: Number | UnsetType = UNSET
    type: str | UnsetType | None = UNSET
    pool: str | UnsetType | None = UNSET
    against: Amount | UnsetType | None = UNSET
    nonlethal: bool | UnsetType = UNSET
    bypass: bool | UnsetType = UNSET

    @property
    def given(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if value is not UNSET}


class Hit(BaseCommand, frozen=True):
    targets: tuple[str, ...] = ()
    damage: tuple[str, ...] = ()
    by: str | None = None
    critical: bool = False
    locations: dict[int, str] = {}  # by shot: a part, NOWHERE or BY_DIE; others follow the aim
    side: str | None = None
    shock: Amount | None = None
    bleed: Amount | None = None
    numbers: tuple[int, ...] = ()  # only where an amendment has left the shots out of turn
    half: tuple[str, ...] = ()
    armour: Amount | None = None
    save_bonus: Number = 0
    changes: dict[int, ShotChange] = {}
    type: str | None = None
    pool: str | None = None
    against: Amount | None = None
    nonlethal: bool = False
    bypass: bool = False

    @property
    def cast(self) -> list[str]:
        moved = [change.target for change in self.changes.values() if change.target]
        return [*self.targets, *moved, *filter(None, [self.by])]

    def shots(self) -> Iterator[Shot]:
        """An attack with no damage yet still has one shot for its dice to belong to."""
        each = len(self.damage) or 1
        for index in range(len(self.targets) * each):
            number = self.numbers[index] if self.numbers else index + 1
            moved = self.changes[number].target if number in self.changes else UNSET
            yield Shot(number, moved or self.targets[index // each], index % each + 1)

    def for_shot(self, number: int) -> "Hit":
        """The hit, with what was amended for this shot alone."""
        if number not in self.changes:
            return self
        given = self.changes[number].given
        return replace(self, **{k: v for k, v in given.items() if k not in ("target", "damage")})

    def damage_of(self, shot: Shot) -> tuple[str, str]:
        """As it was given, and the purpose of its roll. Targets share one, unless amended apart."""
        if shot.number in self.changes and (own := self.changes[shot.number].damage):
            return own, f"damage.{shot.volley}.{shot.number}"
        return self.damage[shot.volley - 1], f"damage.{shot.volley}"


class Attack(Hit, frozen=True):
    bonus: Number = 0
    defense: Number | None = None
    threat_from: Number | None = None


class Save(BaseCommand, frozen=True):
    shot: str = ""
    bonus: Number = 0


class Roll(BaseCommand, frozen=True):
    version: ClassVar[int] = 5

    dice: str = ""
    by: str | None = None
    can_be_owed: bool = False  # in version 2, one that was put off was on nobody's sheet
    secret: bool = False

    @property
    def cast(self) -> list[str]:
        return [self.by] if self.by else []


class Tick(BaseCommand, frozen=True):
    version: ClassVar[int] = 5

    span: Duration = 0
    no_rest: bool = False
    active: tuple[str, ...] = ()
    care: tuple[str, ...] = ()
    only: str | tuple[str, ...] = ()

    @property
    def cast(self) -> list[str] | None:
        return [self.only] if isinstance(self.only, str) else list(self.only) or None


class Turn(Tick, frozen=True):
    version: ClassVar[int] = 3


class Rest(BaseCommand, frozen=True):
    version: ClassVar[int] = 5

    rest: str = ""
    targets: tuple[str, ...] = ()
    apart: bool = False


class Condition(BaseCommand, frozen=True):
    version: ClassVar[int] = 3

    targets: tuple[str, ...] = ()
    word: str = ""
    lasts: Duration = 0
    end: bool = False
    secret: bool = False

    @property
    def conceals(self) -> bool:
        """In ending one, `secret` only says which."""
        return self.secret and not self.end

    @property
    def cast(self) -> list[str]:
        return list(self.targets)


class Treat(BaseCommand, frozen=True):
    target: str = ""
    injury: str | None = None
    only_stabilize: bool = False
    treatment: str | None = None
    location: str | None = None
    details: dict[str, str] = {}

    @property
    def tied_to(self) -> int | None:
        """A treatment may ask how long they have been dead."""
        return 0 if self.treatment else None


class Call(BaseCommand, frozen=True):
    version: ClassVar[int] = 1

    target: str = ""
    rule: str = ""
    details: dict[str, str] = {}


class Heal(BaseCommand, frozen=True):
    version: ClassVar[int] = 5

    target: str | tuple[str, ...] = ""  # one alone is stored by itself, as version 2 had it
    pools: dict[str, Amount | str] = {}


class Recover(BaseCommand, frozen=True):
    target: str = ""
    injury: str = ""
    including_permanent: bool = False


class Ruling(BaseCommand, frozen=True):
    version: ClassVar[int] = 5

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
    lasts: Duration = 0
    dead: bool = False
    alive: bool = False
    name: str | None = None
    story: str | None = None
    ago: Duration = 0
    lost: bool = False
    fatal_in: Duration = 0
    because: str | None = None
    cured_by: str | None = None
    secret: bool = False

    @property
    def tied_to(self) -> int | None:
        return action_of(self.because) if self.because else None


class Injure(BaseCommand, frozen=True):
    target: str = ""
    table: str | None = None
    row: str | None = None
    modifier: Number = 0
    location: str | None = None
    story: str | None = None
    ago: Duration = 0
    secret: bool = False


class Afflict(BaseCommand, frozen=True):
    version: ClassVar[int] = 3

    target: str = ""
    affliction: str = ""
    dc: Number | None = None
    stage: Amount | None = None
    critical: bool = False
    story: str | None = None
    secret: bool = False


class Reveal(BaseCommand, frozen=True):
    """Hidden characters, from now on; or else a secret `of` an action, or all of an action's."""

    version: ClassVar[int] = 2

    targets: tuple[str, ...] = ()
    of: str | None = None

    @property
    def tied_to(self) -> int | None:
        return action_of(self.of) if self.of else None

    @property
    def cast(self) -> list[str] | None:
        return None if self.of else list(self.targets)


class Aid(BaseCommand, frozen=True):
    target: str = ""
    injury: str = ""
    text: str | None = None
    offsets: dict[str, Amount] = {}
    movement: Pace | None = None
    remove: bool = False


class SetCalendar(BaseCommand, frozen=True, tag="calendar_set"):
    version: ClassVar[int] = 5

    calendar: Calendar | None = None
    today: str = ""


class SetRules(BaseCommand, frozen=True, tag="rules_set"):
    options: dict[str, Value] = {}


class AdoptRules(BaseCommand, frozen=True, tag="rules_adopt"):
    version: ClassVar[int] = 8

    rules: Ruleset | None = None


Command = (
    Add | Edit | Dismiss | Recall | Aim | Attack | Miss | Hit | Save | Roll | Tick
    | Treat | Heal | Recover | Ruling | SetRules | AdoptRules | Injure | Aid | SetCalendar | Rest
    | Turn | Condition | Afflict | Reveal | Call
)  # fmt: skip
_BLANK_OF: dict[type, Command] = {shape: shape() for shape in get_args(Command)}
BLANKS = {blank.declared.method: blank for blank in _BLANK_OF.values()}  # by its method's name
WRITTEN = ("name", "story", "text")  # the fields that hold the GM's own words for the players
CHARACTERS = ("character", "characters", "one or more", "present")  # the readers that name some


def cast_of(command: Command) -> list[str]:
    """The characters that the inputs name."""
    cast: list[str] = []
    for declared in command.declared.inputs:
        if declared.reads in CHARACTERS and (who := getattr(command, declared.field)):
            cast += [who] if isinstance(who, str) else who
    if isinstance(command, Hit):
        cast += (shot.target for shot in command.shots())
    elif isinstance(command, Reveal):
        cast += command.targets
    return list(dict.fromkeys(cast))


def written_in(command: Command) -> list[str]:
    return [text for name in WRITTEN if (text := getattr(command, name, None))]
