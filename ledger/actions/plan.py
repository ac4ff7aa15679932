"""A command as it was asked for, and as it has been worked out but not yet written."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from ledger.actions.dice_source import DiceSource
from ledger.model.world import World
from ledger.notation.text import as_note, one_line
from ledger.views.results import Result


class Request(Struct):
    """`verb` and `inputs` are a method of `Campaign` and its arguments. `answers` holds a total,
    "roll" or "later" for the rolls of some purposes."""

    verb: str
    inputs: dict[str, Any]
    note: str | None = None
    before: int | None = None
    entered_by: str | None = None
    answers: dict[str, str] = {}

    def __post_init__(self) -> None:
        self.note = as_note(self.note)
        self.entered_by = one_line(self.entered_by) if self.entered_by else None


@dataclass
class Plan:
    """`worlds` gives the campaign without it and with it. `write` is called once at most."""

    preview: Result
    dice: DiceSource | None
    worlds: Callable[[], tuple[World, World]]
    write: Callable[[], Result]
