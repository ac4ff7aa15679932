"""Rulesets back to TOML."""

from typing import Any

import msgspec
import tomlkit
from tomlkit.items import Array, InlineTable

from ledger.rules.ranges import range_text
from ledger.rules.schema import Ruleset, Table


def to_toml(rules: Ruleset) -> str:
    plain = msgspec.to_builtins(rules)
    plain.pop("tables", None)
    for section in (each for value in plain.values() if isinstance(value, tuple) for each in value):
        for name in (
            {"steps", "first", "grades", "stages"}.intersection(section)
            if isinstance(section, dict)
            else ()
        ):
            section[name] = _value(section[name]).multiline(True)
    return "\n".join([tomlkit.dumps(plain), *map(table_toml, rules.tables)])


def table_toml(table: Table) -> str:
    """One row to a line, as people write them."""
    plain = msgspec.to_builtins(table)
    rows: Array = tomlkit.array().multiline(True)
    for row in plain.pop("rows"):
        roll = {"roll": range_text(*row.pop("roll"))} if "roll" in row else {}
        name = {"injury": row["injury"]} if "injury" in row else {}
        rows.append(_inline(roll | name | row))
    return "[[tables]]\n" + tomlkit.dumps({n: _value(v) for n, v in plain.items()} | {"rows": rows})


def _inline(values: dict[str, Any]) -> InlineTable:
    table = tomlkit.inline_table()
    for name, value in values.items():
        table[name] = _value(value)
    return table


def _value(value: Any) -> Any:
    if isinstance(value, list | tuple):
        items: Array = tomlkit.array()
        items.extend(map(_value, value))
        return items
    return _inline(value) if isinstance(value, dict) else value
