"""5etools JSON: any object with labelled `rows`, however deep it lies."""

import re
from collections.abc import Iterator
from typing import Any

from ledger.notation.sheets import Line
from ledger.rules.importers.blocks import WIDEST, Block
from ledger.rules.importers.found import check_rows
from ledger.rules.importers.markup import plain

# {@condition prone|PHB|knocked down} shows its third part, if it has one, and else its first.
_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_SHOWN_PART = {
    **dict.fromkeys(("filter", "link", "book", "adventure", "footnote", "color", "highlight"), 0),
    **dict.fromkeys(("help", "area", "5etools", "homebrew", "style", "font", "tip", "loader"), 0),
    **dict.fromkeys(("dice", "damage", "autodice", "chance", "hit", "d20", "dc"), 1),
    "deity": 3, "card": 3, "quickref": 4, "subclass": 4, "classFeature": 5, "subclassFeature": 7,
}  # fmt: skip
# Around the first part, where that is what is shown.
_AROUND = {
    "dc": "DC {}",
    "b": "**{}**",
    "bold": "**{}**",
    "chance": "{}%",
    "hit": "+{}",
    "d20": "+{}",
}
_DEEPEST_TAG = 5


def fivetools_blocks(value: object, title: str) -> Iterator[Block]:
    """Its lines are numbered by their rows."""
    if isinstance(value, list):
        for item in value:
            yield from fivetools_blocks(item, title)
    elif isinstance(value, dict):
        title = _text(value.get("caption") or value.get("name")) or title
        if isinstance(value.get("rows"), list) and (labels := _labels(value)) is not None:
            check_rows(title, len(value["rows"]))
            lines = [Line(n, _cells(row)) for n, row in enumerate(value["rows"], 1)]
            yield Block(title, labels, [row for row in lines if any(row.cells)])
        else:
            yield from fivetools_blocks(list(value.values()), title)


def _labels(table: dict[str, Any]) -> list[str] | None:
    """Of several rows of them, the last. A label may be several columns wide."""
    match table:
        case {"colLabels": [*labels]} | {"colLabelRows": [*_, [*labels]]}:
            widths = (each.get("width") if isinstance(each, dict) else 1 for each in labels)
            spans = (min(each, WIDEST) if isinstance(each, int) else 1 for each in widths)
            return [text for text, n in zip(_cells(labels), spans, strict=True) for _ in range(n)]
    return [] if table.get("type") == "table" else None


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
    first = _AROUND.get(tag[1], "{}").format(parts[0])
    return (place and "".join(parts[place : place + 1])) or re.sub(r"^\+(?=[-+])", "", first)
