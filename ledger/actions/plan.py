"""A command as it was asked for, and as it has been worked out but not yet written."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from ledger.actions.dice_source import DiceSource
from ledger.errors import blaming
from ledger.model.world import World
from ledger.notation.text import as_note, one_line
from ledger.views.results import Result


class Request(Struct):
    """`verb` and `inputs` are a method of `Campaign` and its arguments. `answers` holds a total,
    "roll" or "later" for the rolls of some purposes. A `salt` is a player's word for the die that
    the ledger is to draw, and `commitment` the one under which they asked."""

    verb: str
    inputs: dict[str, Any]
    note: str | None = None
    before: int | None = None
    entered_by: str | None = None
    answers: dict[str, str] = {}
    salt: str | None = None
    commitment: str | None = None

    def __post_init__(self) -> None:
        self.note = as_note(self.note)
        with blaming("salt"):
            self.salt = None if self.salt is None else one_line(self.salt, "A salt")
        self.entered_by = one_line(self.entered_by) if self.entered_by else None


@dataclass
class Plan:
    """`worlds` gives the campaign without it and with it. `write` is called once at most."""

    preview: Result
    dice: DiceSource | None
    worlds: Callable[[], tuple[World, World]]
    write: Callable[[], Result]
