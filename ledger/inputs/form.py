"""An action's inputs while they are being filled in."""

from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec.structs import replace

from ledger.inputs.names import Names
from ledger.model.commands import Command
from ledger.model.records import Rolled
from ledger.notation.dice import Dice
from ledger.notation.text import key

Wish = Literal["later", "roll"]


@dataclass
class Form:
    """New play fills in a blank command, and `amend` an old one: so every input can be amended.

    `given` is what is still to be read. `wishes` holds the dice that were asked to be left owed,
    or rolled by the ledger; a wish is spent at once, and never recorded.
    """

    action: int
    command: Command
    rolls: dict[str, Rolled]
    names: Names
    given: dict[str, Any]
    unset: set[str]
    fresh: bool
    wishes: dict[str, Wish] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    def set(self, **fields: object) -> None:
        self.command = replace(self.command, **fields)

    def take(self, name: str) -> Any:
        return self.given.pop(name, None)

    def drops(self, name: str) -> bool:
        dropped = name in self.unset
        self.unset.discard(name)
        return dropped

    def die(self, purpose: str, typed: object, dice: Dice) -> None:
        """Typing the face that is already on record leaves it, and who rolled it, as it is."""
        text = key(str(typed))
        if text in ("later", "roll"):
            self.wishes[purpose] = "later" if text == "later" else "roll"
            self.rolls.pop(purpose, None)
        elif text:
            total, old = dice.read(text), self.rolls.get(purpose)
            if not old or (old.dice, old.total) != (dice.text, total):
                self.rolls[purpose] = Rolled(dice.text, total)
