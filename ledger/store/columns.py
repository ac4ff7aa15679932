"""Reading many events at once. A driver hands over a few long strings, one for each column, in
half the time of many short rows; and every walk through the log takes its pace from that."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from ledger.store.codec import NOTED, WORDED, damaged

# As `Columns`. An event that is not of a first revision has no type. A fold never reads an action's
# inputs, which are most of the log's bytes, so its id stands in their place. That is negative if
# they may hold words of the GM's own, which the index wants.
_WORDED = f"type IN ({', '.join(map(repr, sorted(WORDED)))}) OR body LIKE '%{NOTED}%'"
FOR_A_FOLD = (
    "version",
    "CASE WHEN subject = action THEN type ELSE '' END",
    "CASE WHEN type LIKE '%played' THEN "
    f"CAST(CASE WHEN {_WORDED} THEN -action ELSE action END AS TEXT) ELSE body END",
)
_APART = "\x1e"  # no JSON holds it
# SQLite lets any column hold any type, and joining them hides which. A wrong one would have the
# same hash, and yet escape a WHERE. Numbers sort before all text, and text before all blobs.
_RIGHT_TYPES = (
    "action < '' AND version < '' AND (subject IS NULL OR subject < '')"
    " AND type < x'' AND at < x'' AND body < x'' AND hash < x''"
)
_WHOLE = msgspec.json.Decoder(list[int]).decode
_NUMBERS: dict[str, Callable[[str], list[Any]]] = {
    "seq": _WHOLE,
    "action": _WHOLE,
    "subject": msgspec.json.Decoder(list[int | None]).decode,
    "version": _WHOLE,
}


@lru_cache(maxsize=16)
def query(names: tuple[str, ...], condition: str, on_file: bool, most: int | None) -> str:
    """Its parameters are the first and last `seq`. SQLite reads a range of those in order."""
    join, mark = ("group_concat", "?") if on_file else ("string_agg", "%s")
    joined = []
    for name in names:
        value = name if on_file or name not in _NUMBERS else f"CAST({name} AS TEXT)"
        value = f"coalesce({value}, 'null')" if name == "subject" else value
        apart = f", '{_APART}'" if name not in _NUMBERS else "" if on_file else ", ','"
        joined.append(f"{join}({value}{apart})")
    joined.append(f"min({_RIGHT_TYPES})" if on_file and "hash" in names else "1")
    source = f"events WHERE seq BETWEEN {mark} AND {mark} AND {condition}"
    if most or not on_file:
        source = f"(SELECT * FROM {source} ORDER BY seq LIMIT {most or 'ALL'}) AS chosen"
    selected = ", ".join(joined)
    return f"SELECT {selected if on_file else selected.replace('%', '%%')} FROM {source}"


def split(names: Sequence[str], found: Sequence[str], first: int) -> list[list[Any]]:
    """A list for each column."""
    *texts, right_types = found
    if texts[0] is None:
        return [[] for _ in names]
    with suppress(msgspec.DecodeError, AttributeError):
        columns: list[list[Any]] = [
            _NUMBERS[name](f"[{text}]") if name in _NUMBERS else text.split(_APART)
            for name, text in zip(names, texts, strict=True)
        ]
        in_order = names[0] != "seq" or columns[0] == sorted(columns[0])
        if right_types and in_order and len(set(map(len, columns))) == 1:
            return columns
    raise damaged(f"an event from {first} on cannot be read")
