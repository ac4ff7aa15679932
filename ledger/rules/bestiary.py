"""The monsters that come with a game. They are read only when someone asks for one."""

import csv
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ledger.notation.text import key
from ledger.rules.schema import Ruleset

_SHELF = files("ledger.rules") / "bestiaries"


class Monster(NamedTuple):
    """Its `stats` are as they would be typed. `dice` can be rolled for its life pool."""

    name: str
    stats: dict[str, str]
    dice: str | None = None


def bestiaries() -> list[str]:
    return [file.name.removesuffix(".csv") for file in _SHELF.iterdir()]


def monsters_of(rules: Ruleset) -> dict[str, Monster]:
    """By the key of each name, with those of its numbers that these rules have."""
    known, dice = {*rules.numbers, *rules.stats}, f"{rules.life}_dice"
    return {
        key(row["name"]): Monster(
            row["name"],
            {name: cell.replace(" ", ",") for name, cell in row.items() if name in known and cell},
            row.get(dice),
        )
        for row in (_rows(rules.bestiary) if rules.bestiary in bestiaries() else ())
    }


@cache
def _rows(name: str) -> list[dict[str, str]]:
    return [*csv.DictReader((_SHELF / f"{name}.csv").read_text(encoding="utf-8").splitlines())]
