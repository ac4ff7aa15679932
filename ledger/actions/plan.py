"""A command as it was asked for, and as it has been worked out but not yet written."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from ledger.actions.dice_source import DiceSource, Draw
from ledger.errors import blaming
from ledger.model.commands import BLANKS
from ledger.model.records import Rolled
from ledger.model.terms import NeededRoll
from ledger.notation.dice import Dice
from ledger.notation.text import as_note, one_line
from ledger.views.changes import SheetChange, Turnabout
from ledger.views.results import Result


class Request(Struct):
    """`verb` and `inputs` are a method of `Campaign` and its arguments. It goes `before` an action,
    or at the `end_of` a session.

    `answers` holds a total, "roll" or "later" for the rolls of some purposes, and under OTHERS for
    the rest. A `salt` is a player's word for the die that the ledger is to draw, and `commitment`
    the one under which they asked.
    """

    verb: str
    inputs: dict[str, Any]
    note: str | None = None
    before: int | None = None
    entered_by: str | None = None
    answers: dict[str, str] = {}
    salt: str | None = None
    commitment: str | None = None
    end_of: int | None = None
    by_a_player: bool = False  # so it gives no total for a die that is a secret

    def __post_init__(self) -> None:
        self.note = as_note(self.note)
        with blaming("salt"):
            self.salt = None if self.salt is None else one_line(self.salt, "A salt")
        self.entered_by = one_line(self.entered_by) if self.entered_by else None

    @property
    def is_new_play(self) -> bool:
        return self.verb in BLANKS and not self.is_placed

    @property
    def is_placed(self) -> bool:
        return self.before is not None or self.end_of is not None


@dataclass
class Plan:
    """`write` is called once at most.

    Its preview's text begins with the `opening`, which tells the action itself; `title` says what
    was asked for, and nothing that a die could change. It `looked_at` so many later actions.
    If it moves today's `clock`, the opening ends by saying so.
    """

    preview: Result
    dice: DiceSource | None
    changes: Callable[[], list[SheetChange]]
    write: Callable[[], Result]
    title: str
    opening: list[str]
    looked_at: int = 0
    on_the_way: Sequence[Turnabout] = ()
    clock: Sequence[str] = ()
    changes_nothing: bool = False

    @property
    def undrawn(self) -> list[NeededRoll]:
        return self.dice.undrawn if self.dice else []


def supposing(totals: Mapping[str, int]) -> Draw:
    """In place of the ledger's dice: these totals, by purpose, and no others."""

    def draw(subject: int, need: NeededRoll, dice: Dice) -> Rolled | None:
        total = totals.get(need.purpose)
        return None if total is None else Rolled(dice.text, total, (total,))

    return draw
