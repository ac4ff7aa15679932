"""JSON whose rows have no rolls, but only weights: any list of things with a name and a weight."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from ledger.notation.text import is_whole
from ledger.rules.importers.found import Found, FoundRow, check_rows, fitting_die
from ledger.rules.importers.markup import plain


def weighted_tables(value: object, title: str) -> Iterator[Found]:
    if not isinstance(value, dict | list):
        return
    if isinstance(value, dict):
        title = _name(value) or title
    inner = [*value.values()] if isinstance(value, dict) else value
    if not (inner[1:] and all(map(_weight, inner))):
        yield from (table for each in inner for table in weighted_tables(each, title))
        return
    check_rows(title, len(inner))
    ends = [0, *accumulate(map(_weight, inner))]
    rows = [
        FoundRow(ends[n] + 1, ends[n + 1], _name(row), plain(str(row.get("description") or "")))
        for n, row in enumerate(inner)
    ]
    said = "Its rows have weights, so each is given that many faces of one die."
    yield Found(title, fitting_die(rows), rows, [said])


def _name(fields: dict[str, Any]) -> str:
    texts = (fields.get(name) for name in ("name", "text", "result"))
    return next((plain(text) for text in texts if isinstance(text, str)), "")


def _weight(row: object) -> int:
    """An actor's items have weights too, but are no rows."""
    if not isinstance(row, dict) or not _name(row) or row.keys() & {"system", "data"}:
        return 0
    return max(int(row["weight"]), 0) if is_whole(str(row.get("weight"))) else 0
