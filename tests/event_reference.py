"""Writes docs/events.md from the events' own shapes: python tests/event_reference.py"""

from pathlib import Path

import msgspec
from msgspec import inspect

from ledger.model.commands import BLANKS
from ledger.model.records import Play
from ledger.store import codec

PAGE = Path(__file__).parents[1] / "docs" / "events.md"
OPENING = """\
# Events

<!-- Written by tests/event_reference.py. -->

The fields of each event's body, as [Formats](formats.md) uses them. A field with `=` has that
default, and is left out when it has it. `?` may be null, `[x]` is a list, and `{x}` is a map. `who`
is a character's id, and `at` is seconds from the start of the action. An outcome gives a change,
never a running total.

Version 1 of a type has the same fields, less those added since. The two that differ are at the end.
"""
ELSEWHERE = {"Ruleset", "Step", "Timer", "Calendar"}
PLAIN = {"Int": "int", "Float": "number", "Str": "text", "Bool": "bool"}


def described(kind, found):
    match kind:
        case inspect.StructType(cls=cls):
            name = f"{cls.__name__}1" if cls.__module__.endswith("format1") else cls.__name__
            if name not in ELSEWHERE:
                found.setdefault(name, cls)
            return name
        case inspect.UnionType(types=types) if len(types) > 5:
            return "a command"
        case inspect.UnionType(types=types):
            others = [each for each in types if not isinstance(each, inspect.NoneType)]
            text = " or ".join(described(each, found) for each in others)
            return text + ("?" if len(others) < len(types) else "")
        case inspect.DictType():
            return f"{{{described(kind.value_type, found)}}}"
        case inspect.VarTupleType():
            return f"[{described(kind.item_type, found)}]"
        case inspect.TupleType():
            return f"[{', '.join(described(each, found) for each in kind.item_types)}]"
        case inspect.LiteralType():
            return "/".join(kind.values)
    return PLAIN[type(kind).__name__.removesuffix("Type")]


def fields(shape, found):
    told = []
    for field in inspect.type_info(shape).fields:
        text = f"`{field.encode_name}` {described(field.type, found)}"
        default = (
            field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        )
        if default is not msgspec.NODEFAULT and default is not msgspec.UNSET:
            text += f" = `{msgspec.json.encode(default).decode()}`"
        told.append(text)
    return "; ".join(told)


def table(title, header, rows):
    lines = [f"\n## {title}\n", f"| {header} | Fields |", "|---|---|"]
    return "\n".join([*lines, *(f"| {name} | {text} |" for name, text in rows)])


def reference():
    found = {}
    events = [("`VERB_played` 2", fields(Play, found))]
    events += [
        (f"`{n}` {version}", fields(shape, found)) for shape, (n, version) in codec.TYPES.items()
    ]
    commands = [(f"`{each.kind}`", fields(type(each), found)) for each in BLANKS.values()]
    older = [
        (f"`{n}` {version}", fields(shape, found)) for (n, version), shape in codec.OLDER.items()
    ]
    parts = {}
    while waiting := [name for name in found if name not in parts]:
        parts |= {name: fields(found[name], found) for name in waiting}
    tables = [
        table("Events", "Type and version", events),
        table("Commands", "`kind`", commands),
        table("Their parts", "Part", sorted(parts.items())),
        "\nA Ruleset, a Step and a Timer have the keys of [the ruleset format](ruleset-format.md),",
        "and a Calendar those of [its file](injuries.md).",
        table("Older shapes", "Type and version", older),
    ]
    return OPENING + "\n".join(tables) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
