"""The inputs of actions, named as the Python API names them."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from ledger.notation.files import Place

Typed = int | str
# One value for each shot, as a sequence or separated by commas. None or "" leaves one untyped.
PerShot = Typed | Sequence[Typed | None]


class Inputs(TypedDict, total=False):
    """Every input of every action, for `amend`. One that is None stays as it was."""

    target: str | Sequence[str] | None
    by: str | None
    name: str | None
    stats: Mapping[str, Typed] | None
    npc: bool | None
    npcs: bool | None
    count: int | None
    roster: Place | None
    threat: int | None
    bonus: int | None
    defense: int | None
    threat_from: int | None
    roll: Typed | None
    damage: PerShot | None
    critical: bool | None
    location: PerShot | None
    side: str | None
    body: str | None
    save: PerShot | None
    shock: int | None
    bleed: int | None
    span: Typed | None
    no_rest: bool | None
    active: Sequence[str] | None
    care: Sequence[str] | None
    injury: str | None
    only_stabilize: bool | None
    including_permanent: bool | None
    crippled: bool | None
    healed: bool | None
    penalties: Mapping[str, Typed] | None
    abilities: Mapping[str, Typed] | None
    conditions: Sequence[str] | None
    movement: float | str | None
    permanent: bool | None
    lasts: Typed | None
    dead: bool | None
    alive: bool | None
    dice: str | None
    rules: Place | None


_FLAGS = {
    "side": "--from",
    "lasts": "--for",
    "penalties": "--penalty",
    "abilities": "--ability",
    "conditions": "--condition",
    "stats": "KEY=N",
}


def flag_of(name: str) -> str:
    return _FLAGS.get(name, f"--{name.replace('_', '-')}")


def input_of(flag: str) -> str:
    """An input may be named by its flag, with or without the dashes."""
    name = flag.lstrip("-").lower()
    return next((k for k, v in _FLAGS.items() if v == f"--{name}"), name.replace("-", "_"))
