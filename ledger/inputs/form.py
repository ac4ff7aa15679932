"""An action's inputs while they are being filled in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from ledger.inputs.names import Names
from ledger.model.commands import Command
from ledger.model.records import Play, Rolled
from ledger.notation.dice import Dice, same_dice
from ledger.notation.text import key

Typed = int | str
# Several values, as a sequence or separated by commas. None or "" leaves one untyped.
Several = Typed | Sequence[Typed | None]

LATER, ROLL = "later", "roll"
OTHERS = "*"  # in place of a purpose: every roll that has no total and no answer of its own
ANYONE = ""  # in place of whose a total is
_BETWEEN_VALUES = re.compile(r",|(?<=\d)\s+(?=[1-9]|0\b)")


@dataclass
class Form:
    """New play fills in a blank command, and `amend` an old one: so every input can be amended.

    `given` is what is still to be read, and `shot` the one shot that it is about, if any.
    `answers` holds a total, LATER or ROLL for the rolls of some purposes. `queue` holds those of
    --rolls that no purpose has claimed yet, by whose they are; it passes over the purposes that
    are `spoken_for`.
    """

    action: int
    command: Command
    rolls: dict[str, Rolled]
    names: Names
    given: dict[str, Any]
    unset: set[str]
    fresh: bool
    shot: int | None = None
    answers: dict[str, str] = field(default_factory=dict)
    queue: dict[str, list[str]] = field(default_factory=dict)
    spoken_for: set[str] = field(default_factory=set)
    bonuses: dict[str, int] = field(default_factory=dict)
    by_a_player: bool = False
    notices: list[str] = field(default_factory=list)

    def set(self, **fields: object) -> None:
        self.command = replace(self.command, **fields)

    def play(self, base: Play) -> Play:
        return replace(base, command=self.command, rolls=self.rolls, bonuses=self.bonuses)

    def take(self, name: str) -> Any:
        return self.given.pop(name, None)

    def drops(self, name: str) -> bool:
        dropped = name in self.unset
        self.unset.discard(name)
        return dropped

    def die(self, purpose: str, typed: object, dice: Dice | None = None) -> None:
        """With its `dice`, a total goes on record whether or not the rules come to need it.

        Typing the total that is on record already leaves it, and who rolled it, as it is.
        """
        text = key(str(typed))
        if text in (LATER, ROLL):
            self.answers[purpose] = text
            self.rolls.pop(purpose, None)
        elif text and dice:
            total, old = dice.read(text), self.rolls.get(purpose)
            if not (old and same_dice(old.dice, dice.text) and old.total == total):
                self.rolls[purpose] = Rolled(dice.text, total)
        elif text:
            self.answers[purpose] = text


def values_in(typed: Several) -> list[str]:
    """Commas separate them, and so does a space between two numbers."""
    items = typed if isinstance(typed, Sequence) and not isinstance(typed, str) else [typed]
    texts = ["" if item is None else str(item) for item in items]
    return [key(value) for text in texts for value in _BETWEEN_VALUES.split(text)]
