"""A file may use only the keys of the format that it names."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.rules import schema as s
from ledger.rules.schema import PoolRule, Row, Ruleset, Stat, Table
from ledger.rules.shape_checks import fields_of
from ledger.rules.walking import formulas_in

# In each section, format 2 begins at this key.
_FIRST_OF_FORMAT_2: dict[type, str] = {
    Row: "injury",
    Table: "when",
    PoolRule: "max",
    Ruleset: "round",
}
_FIRST_OF_FORMAT_3: dict[type, str] = {
    s.Option: "choices", PoolRule: "elsewhere", Stat: "among", s.Leaves: "test", s.Step: "damage",
    Row: "losses", Table: "first", s.Rule: "about", s.Treatment: "inputs", Ruleset: "screen",
    s.Timer: "awaited",
}  # fmt: skip
_EVENTS_OF_FORMAT_2 = ("damage", "shot", "change", "heal", "treat", "revived")


def given_keys(section: Struct) -> list[str]:
    """Those that differ from their defaults."""
    return [
        each.name
        for each in fields_of(type(section))
        if getattr(section, each.name) not in (each.default, {})
    ]


def needs_format_2(rules: Ruleset) -> Iterator[str]:
    rows = (row for table in rules.tables for row in table.rows)
    for section in (rules, *rules.pools, *rules.tables, *rows) if rules.format == 1 else ():
        names = section.__struct_fields__
        newer = names[names.index(_FIRST_OF_FORMAT_2[type(section)]) :]
        for name in sorted({*newer} & {*given_keys(section)} - {*_of_format_3(section)}):
            yield f"{name}: this key needs format = 2, at the top of the file."
    wider = isinstance(rules.armour, str) or rules.locate == "named" or any(formulas_in(rules))
    if rules.format == 1 and (wider or any(isinstance(s, Stat) for s in rules.stats.values())):
        yield "format: formulas, and the other values that are new in format 2, need format = 2."


def needs_format_3(rules: Ruleset) -> Iterator[str]:
    for section in _sections_in(rules) if rules.format < 3 else ():
        newer = {*_of_format_3(section)} & {*given_keys(section)}
        keys = [each.encode_name for each in fields_of(type(section)) if each.name in newer]
        if isinstance(section, s.Rule) and section.when not in _EVENTS_OF_FORMAT_2:
            keys.append(f'when = "{section.when}"')
        yield from (f"{key}: this needs format = 3, at the top of the file." for key in keys)


def _of_format_3(section: Struct) -> tuple[str, ...]:
    names, first = section.__struct_fields__, _FIRST_OF_FORMAT_3.get(type(section))
    return names[names.index(first) :] if first else ()


def _sections_in(value: object) -> Iterator[Struct]:
    if isinstance(value, Struct):
        yield value
        value = tuple(getattr(value, name) for name in value.__struct_fields__)
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    for each in inner:
        yield from _sections_in(each)
