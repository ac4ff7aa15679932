"""What a cell in a column of rolls can hold."""

import re
from itertools import pairwise

from ledger.errors import Refused
from ledger.notation.text import key, quoted
from ledger.rules.importers.found import HIGHEST, LOWEST
from ledger.rules.ranges import parse_range

LIST = r"\d{1,4}(?: ?(?:[,/&]|,? ?or|,? ?and) ?\d{1,4}){1,9}"
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d\d?(?:,? \d{{4}})?"
    r"|\d{1,4}([-./])\d\d?\1\d{1,4}(?:[ t][\d:]+)?|\d\d?/\d\d?|[34]\d{4}",
    re.IGNORECASE,
)
_UPWARDS = re.compile(
    r"(\d{1,6}) ?(?:\+|(?:or|and) (?:more|higher|above|over|up))|(?:≥|>=) ?(\d{1,6})", re.I
)
_DOWNWARDS = re.compile(
    r"(\d{1,6}) (?:or|and) (?:less|lower|below|under)|(?:≤|<=|up to) ?(\d{1,6})", re.I
)


def is_date(cell: str) -> bool:
    """A five-digit number is how a spreadsheet stores one."""
    return bool(_DATE.fullmatch(cell)) and not _run_of_faces(cell)


def _run_of_faces(text: str) -> tuple[int, int] | None:
    """`5 or 6`, `11, 12` and `16/17/18`; but 1/2 is what a spreadsheet makes of 1-2."""
    if not re.fullmatch(LIST, text) or re.fullmatch(r"\d+/\d+(/\d{4})?", text):
        return None
    faces = [int(face) for face in re.findall(r"\d+", text)]
    return (faces[0], faces[-1]) if all(b == a + 1 for a, b in pairwise(faces)) else None


def spans_in(cell: str) -> list[tuple[int, int]]:
    """One, or several as in `3 and 5-6`. With no space, 1,5 may be a decimal or 1,000 a sum."""
    if span := _span(cell):
        return [span]
    if len(cell) > 60 or re.fullmatch(r"[\d,]+", cell):
        return []
    parts = re.split(r",? (?:and|or|&) (?=\d)|, ?", key(cell))
    spans = list(filter(None, map(_span, parts)))
    in_order = all(a[1] < b[0] for a, b in pairwise(spans))
    return spans if len(spans) == len(parts) and in_order else []


def roll_in(cell: str) -> tuple[int, int] | None:
    """Its first range."""
    return next(iter(spans_in(cell)), None)


def _span(cell: str) -> tuple[int, int] | None:
    """Allows for the ways of keeping a spreadsheet's hands off a range: '1-2 and ="1-2"."""
    text = re.sub(r"^(\d+)[.,]0+$", r"\1", key(cell[:40]).strip("'=\"*. "))
    if run := _run_of_faces(text):
        return run
    if is_date(text):
        return None
    if match := _UPWARDS.fullmatch(text):
        return int(match[1] or match[2]), HIGHEST
    if match := _DOWNWARDS.fullmatch(text):
        return LOWEST, int(match[1] or match[2])
    return parse_range(text)


def starts_like_a_roll(text: str) -> bool:
    """With a number that is no die: the mark of a row whose roll is hard to read."""
    return bool(re.match(r"\d+(?![\dd])", text, re.IGNORECASE))


def roll_between(first: str, last: str) -> tuple[int, int] | None:
    """From and To. An empty To is the same as From, and a To of 0 is the 00 of a d100."""
    low, high = roll_in(first), roll_in(last or first)
    if not (low and high):
        return None
    return (low[0], high[1]) if high[1] else parse_range(f"{low[0]}-0")


def date_refusal(place: str, cell: str) -> Refused:
    return Refused(
        f"{place}: {quoted(cell)} is a date. A spreadsheet has turned a range such as 1-2 into it.",
        "format that column as text and type the ranges again, or use From and To columns.",
    )
