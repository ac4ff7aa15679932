"""What a step of a rule can do. A stored `Step` is flat, and is read as one of these.

Everything that checks, walks, words or takes a step matches on `StepKind` to the end, so a kind
that is left out anywhere fails type checking.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, assert_never

from msgspec import Struct

from ledger.notation.formulas import span_formula

if TYPE_CHECKING:
    from ledger.rules.schema import Formula, Row, Standing, Step


class Let(Struct, frozen=True):
    names: dict[str, Formula]


class ChangeBy(Struct, frozen=True):
    numbers: dict[str, Formula]


class SetTo(Struct, frozen=True):
    numbers: dict[str, Formula]


class Give(Struct, frozen=True):
    row: Row


class End(Struct, frozen=True):
    """With no name, the injury in hand."""

    injury: str | None


class MakeCheck(Struct, frozen=True):
    check: str
    on: dict[str, tuple[Step, ...]]
    modifier: Formula


class RollOn(Struct, frozen=True):
    table: str
    total: Formula | None
    modifier: Formula


class Become(Struct, frozen=True):
    status: Standing


class Kill(Struct, frozen=True):
    cause: str


class Deal(Struct, frozen=True):
    damage: Formula
    type: str | None


class FirstAid(Struct, frozen=True):
    pass


class Regrow(Struct, frozen=True):
    pass


class Restart(Struct, frozen=True):
    timers: tuple[str, ...]


class Refuse(Struct, frozen=True):
    text: str


class Warn(Struct, frozen=True):
    text: str


class Then(Struct, frozen=True):
    steps: tuple[Step, ...]


class Each(Struct, frozen=True):
    """For each type in a list, or each injury of which a test is true."""

    among: Formula
    steps: tuple[Step, ...]


class While(Struct, frozen=True):
    test: Formula
    steps: tuple[Step, ...]


class Drop(Struct, frozen=True):
    """With no `type`, the one in hand."""

    list: str
    type: str | None


class Retime(Struct, frozen=True):
    """What is left of the span of the injury in hand."""

    span: str


StepKind = (
    Let | ChangeBy | SetTo | Give | End | MakeCheck | RollOn | Become | Kill | FirstAid | Regrow
    | Restart | Refuse | Warn | Then | Deal | Each | While | Drop | Retime
)  # fmt: skip

# By the key that a ruleset writes. Each gives None for a step that lacks its key.
KINDS: dict[str, Callable[[Step], StepKind | None]] = {
    "let": lambda step: Let(step.let) if step.let else None,
    "change": lambda step: ChangeBy(step.change) if step.change else None,
    "set": lambda step: SetTo(step.set) if step.set else None,
    "give": lambda step: Give(step.give) if step.give else None,
    "end": lambda step: End(None if step.end is True else step.end) if step.end else None,
    "check": lambda step: MakeCheck(step.check, step.on, step.modifier) if step.check else None,
    "roll_on": lambda step: (
        RollOn(step.roll_on, step.total, step.modifier) if step.roll_on else None
    ),
    "status": lambda step: Become(step.status) if step.status else None,
    "die": lambda step: Kill(step.die) if step.die else None,
    "damage": lambda step: None if step.damage is None else Deal(step.damage, step.type),
    "treat": lambda step: FirstAid() if step.treat else None,
    "regrow": lambda step: Regrow() if step.regrow else None,
    "restart": lambda step: Restart(step.restart) if step.restart else None,
    "refuse": lambda step: Refuse(step.refuse) if step.refuse else None,
    "warn": lambda step: Warn(step.warn) if step.warn else None,
    "each": lambda step: None if step.each is None else Each(step.each, step.then),
    "while": lambda step: None if step.repeats is None else While(step.repeats, step.then),
    "drop": lambda step: Drop(step.drop, step.type) if step.drop else None,
    "lasts": lambda step: Retime(step.lasts) if step.lasts else None,
    "then": lambda step: (
        Then(step.then) if step.then and step.each is None and step.repeats is None else None
    ),
}


class Contents(Struct, frozen=True):
    """All that `rules check` must look into, each under the key that tells its place."""

    formulas: Mapping[str, Formula | None] = {}
    steps: Mapping[str, tuple[Step, ...]] = {}
    rows: Mapping[str, Row] = {}


def contents_of(kind: StepKind) -> Contents:
    match kind:
        case Let():
            return Contents(formulas=kind.names)
        case ChangeBy() | SetTo():
            return Contents(formulas=kind.numbers)
        case RollOn():
            return Contents(formulas={"total": kind.total, "modifier": kind.modifier})
        case Deal():
            return Contents(formulas={"damage": kind.damage})
        case Give():
            return Contents(rows={"give": kind.row})
        case MakeCheck():
            return Contents(formulas={"modifier": kind.modifier}, steps=kind.on)
        case Each():
            return Contents(formulas={"each": kind.among}, steps={"then": kind.steps})
        case While():
            return Contents(formulas={"while": kind.test}, steps={"then": kind.steps})
        case Retime():
            return Contents(formulas={"lasts": (span_formula(kind.span) or [None])[0]})
        case Drop():
            return Contents()
        case Then():
            return Contents(steps={"then": kind.steps})
        case End() | Become() | Kill() | FirstAid() | Regrow() | Restart() | Refuse() | Warn():
            return Contents()
        case _:
            assert_never(kind)
