"""How a verb and its inputs are declared.

The flags, the readers, `amend` and the way that a command is spelled back all follow from this.
"""

from typing import Literal, NamedTuple

from ledger import limits
from ledger.errors import label_of

# One value; a flag with none; a repeatable flag; a repeatable KEY=N; or bare KEY=N arguments.
Shape = Literal["one", "switch", "many", "pairs", "keyed"]


class Input(NamedTuple):
    """`name` is the Python method's argument. `reads` names a reader in `inputs/readers.py`, or
    is "own" where the verb reads several inputs together. `words` makes it an argument on the
    command line, of "1", "?", "*" or "+" words. `offers` names what completion suggests.
    One that is `listed` takes several values with commas between, as one for each shot."""

    name: str
    reads: str
    metavar: str
    help: str
    shape: Shape = "one"
    words: Literal["1", "?", "*", "+"] | None = None
    offers: str | None = None
    typed_as: str | None = None
    opposite: str | None = None
    stored_as: str | None = None
    amended_as: str | None = None
    low: int = -limits.NUMBER
    high: int = limits.NUMBER
    listed: bool = False

    @property
    def field(self) -> str:
        """The command's field; or for a die, the purpose of its roll."""
        return self.stored_as or self.name

    @property
    def alias(self) -> str:
        """Its name in `amend`, where the inputs of all verbs meet."""
        return "stats" if self.shape == "keyed" else self.amended_as or self.name

    @property
    def flag(self) -> str:
        if self.shape == "keyed":
            return "KEY=N"
        return self.typed_as or f"--{self.alias.replace('_', '-')}"

    @property
    def label(self) -> str:
        return label_of(self.typed_as or self.name)

    @property
    def several(self) -> bool:
        """Whether its value may be a list."""
        of_several = self.reads in ("characters", "present", "one or more")
        return self.listed or self.shape == "many" or of_several

    @property
    def is_file(self) -> bool:
        return self.metavar == "FILE"

    @property
    def is_amended(self) -> bool:
        """What came of someone's file is amended by its stats."""
        return self.name != "file"

    @property
    def required(self) -> bool:
        return self.words in ("1", "+")


def switch(name: str, text: str, opposite: str | None = None) -> Input:
    return Input(name, "switch", "", text, "switch", opposite=opposite)


def number(name: str, text: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> Input:
    return Input(name, "number", "N", text, low=low, high=high)


class Verb(NamedTuple):
    """`kind` is the tag of its command, in `model/commands.py`. `title` is its name on a screen.

    `headline` opens its narration, with the command's fields filled in. `flagged` lists the kinds
    of roll that have a flag of their own, and so are not in --rolls. At least `one_of`
    those inputs must be given. Only the GM may use it, unless it is `for_players` too: as
    their own roll if it is `salted`, and otherwise where they enter their own damage.
    """

    kind: str
    title: str
    help: str
    inputs: tuple[Input, ...]
    examples: tuple[str, ...]
    headline: str = ""
    section: Literal["Starting", "Playing", "calendar", "rules"] = "Playing"
    one_of: tuple[str, ...] = ()
    flagged: tuple[str, ...] = ()
    opens_session: bool = False
    passes_time: bool = False
    salted: bool = False
    for_players: bool = False

    @property
    def method(self) -> str:
        """Of `Campaign`: `rules set` is `set_rules`."""
        return "_".join(reversed(self.kind.split("_")))

    def input(self, name: str) -> Input | None:
        """By any of its names: in Python, in `amend`, or as a flag."""
        flag = f"--{name.lstrip('-').lower().replace('_', '-')}"
        fitting = (i for i in self.inputs if name in (i.name, i.alias) or flag == i.flag)
        return next(fitting, None)
