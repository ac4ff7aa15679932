"""Plain text, as it comes off a page: each row is a line that starts with its roll."""

import re

from ledger.importing.found import Found, FoundRow, die_in, tidy
from ledger.importing.rolls import date_refusal, is_date, roll_in
from ledger.notation.text import quoted
from ledger.rules.ranges import RANGE

_ROW = re.compile(
    rf"(?:[-*•] )?(?P<roll>{RANGE}(?:\+| or (?:more|higher|less|lower))?)"
    r"(?:[.):]? |:)(?:[-\u2013\u2014:=|] )?(?P<rest>.*[^\W\d].*)",
    re.IGNORECASE,
)
# Where a label gives way to the other columns: a number, a colon, a dash, or a wide gap.
_AFTER_LABEL = re.compile(r" (?=[-+\u2212]?\d)|: | [-\u2013\u2014|] |\t")
_HEADING_LINES = 8


def pasted_tables(text: str, title: str) -> list[Found]:
    """A table ends where the rolls start again."""
    tables: list[Found] = []
    between: list[tuple[int, str]] = []
    seen: set[int] = set()
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = "\t".join(map(tidy, re.split(r"\t| {2,}", raw.strip())))
        match = _ROW.fullmatch(line.replace("\t", " "))
        roll = roll_in(match["roll"]) if match else None
        if not (match and roll):
            if seen and is_date(first := line.replace("\t", " ").partition(" ")[0]):
                raise date_refusal(f"Line {number}", first)
            between += [(number, tidy(line))] * bool(line)
            continue
        heading = [text for _, text in between[-_HEADING_LINES:]][::-1]
        if not tables or (between and (roll[0] in seen or (len(seen) == 1 and die_in(*heading)))):
            tables.append(Found(_title(heading, title), die_in(*heading), []))
            seen = set()
        elif between:
            _run_on(tables[-1], between)
        label, *rest = _AFTER_LABEL.split(line[match.start("rest") :], maxsplit=1)
        tables[-1].rows.append(FoundRow(*roll, label, tidy(" ".join(rest))))
        seen.add(roll[0])
        between = []
    if tables and between:
        number, following = between[0]
        tables[-1].messages.append(f"It ends before line {number}: {quoted(following)}.")
    return [table for table in tables if len(table.rows) > 1]


def _title(heading: list[str], otherwise: str) -> str:
    """The nearest line with a die and words of its own; failing that, the first of the heading."""
    short = [line.strip("#*: ") for line in heading if len(line) <= 60]
    named = (line for line in short if die_in(line) and re.search(r"\w.*\(.*\)", line))
    return next(named, short[-1] if short else otherwise)


def _run_on(table: Found, lines: list[tuple[int, str]]) -> None:
    row = table.rows[-1]
    row.note = " ".join(filter(None, [row.note, *(text for _, text in lines)]))
    table.messages.append(f"Line {lines[0][0]} has no roll, so it joins the note of {row.label}.")
