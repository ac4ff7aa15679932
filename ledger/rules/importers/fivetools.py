"""5etools JSON: any object with `colLabels` and `rows`, however deep it lies."""

import re
from collections.abc import Iterator
from typing import Any

from ledger.notation.sheets import Line
from ledger.rules.importers.blocks import Block
from ledger.rules.importers.found import check_rows
from ledger.rules.importers.markup import plain

# {@condition prone|PHB|knocked down} shows its third part, if it has one, and else its first.
_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_SHOWN_PART = {"dice": 1, "damage": 1, "chance": 1, "filter": 0, "link": 0, "book": 0}
_AROUND = {"dc": "DC {}", "b": "**{}**", "bold": "**{}**"}
_DEEPEST_TAG = 5


def fivetools_blocks(value: object, title: str) -> Iterator[Block]:
    """Its lines are numbered by their rows."""
    if isinstance(value, list):
        for item in value:
            yield from fivetools_blocks(item, title)
    elif isinstance(value, dict):
        title = _text(value.get("caption") or value.get("name")) or title
        if isinstance(value.get("rows"), list) and isinstance(value.get("colLabels"), list):
            check_rows(title, len(value["rows"]))
            lines = [Line(n, _cells(row)) for n, row in enumerate(value["rows"], 1)]
            yield Block(title, _cells(value["colLabels"]), [row for row in lines if any(row.cells)])
        else:
            yield from fivetools_blocks(list(value.values()), title)


def _cells(row: Any) -> list[str]:
    cells = row.get("row") if isinstance(row, dict) else row
    return list(map(_text, cells if isinstance(cells, list) else [cells]))


def _text(entry: Any) -> str:
    text = _marked(entry)
    for _ in range(_DEEPEST_TAG):
        text = _TAG.sub(_shown, text)
    return plain(text)


def _marked(entry: Any) -> str:
    match entry:
        case {"roll": {"exact": face}}:
            return str(face)
        case {"roll": {"min": low, "max": high}}:
            return f"{low}-{high}"
        case dict():
            name = f"**{entry['name']}.** " if entry.get("name") else ""
            return name + _marked([entry.get(each) for each in ("entry", "entries", "items")])
        case list():
            return " ".join(filter(None, map(_marked, entry)))
    return "" if entry is None else str(entry)


def _shown(tag: re.Match[str]) -> str:
    parts, place = tag[2].split("|"), _SHOWN_PART.get(tag[1], 2)
    return _AROUND.get(tag[1], "{}").format("".join(parts[place : place + 1]) or parts[0])
