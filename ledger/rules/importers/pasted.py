"""Plain text, as it comes off a page: each row is a line that starts with its roll."""

import re

from ledger.notation.text import quoted
from ledger.rules.importers.found import Found, FoundRow, die_in, tidy
from ledger.rules.importers.rolls import LIST, date_refusal, is_date, roll_in, starts_like_a_roll
from ledger.rules.ranges import RANGE

_ROW = re.compile(
    rf"(?:[-*•] )?(?P<roll>{LIST}|{RANGE}(?:\+| or (?:more|higher|less|lower))?)"
    r"(?:[.):]? |:)(?:[-\u2013\u2014:=|] )?(?P<rest>.*[^\W\d].*)",
    re.IGNORECASE,
)
# Where a label gives way to the other columns: a number, a colon, a dash, or a wide gap.
_AFTER_LABEL = re.compile(r" (?=[-+\u2212]?\d)|: | [-\u2013\u2014|] |\t")
_HEADING_LINES = 8
_WIDEST = 10


def pasted_tables(text: str, title: str) -> list[Found]:
    """A table ends where the rolls start again."""
    tables: list[Found] = []
    between: list[tuple[int, str]] = []
    seen: set[int] = set()
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = "\t".join(map(tidy, re.split(r"\t| {2,}", raw.strip())))
        if not (row := _row_in(line)):
            if seen and is_date(first := line.replace("\t", " ").partition(" ")[0]):
                raise date_refusal(f"Line {number}", first)
            if line:
                between.append((number, tidy(line)))
            continue
        heading = [text for _, text in between[-_HEADING_LINES:]][::-1]
        if not tables or (between and (row.low in seen or (len(seen) == 1 and die_in(*heading)))):
            tables.append(Found(_title(heading, title), die_in(*heading), []))
            seen = set()
            for place, above in between[-1:]:
                if starts_like_a_roll(above):
                    tables[-1].leave_out(f"Line {place}", above)
        elif between:
            _run_on(tables[-1], between)
        tables[-1].rows.append(row)
        seen.add(row.low)
        between = []
    if tables and between:
        number, following = between[0]
        if following[0].isdigit():
            tables[-1].leave_out(f"Line {number}", following)
        else:
            tables[-1].messages.append(f"It ends before line {number}: {quoted(following)}.")
    for table in tables:
        _unfold_columns(table)
        for row in table.rows:
            row.note = tidy(row.note)
    return [table for table in tables if len(table.rows) > 1]


def _unfold_columns(table: Found) -> None:
    """A page in two columns pastes as one, with the table's second half in the first's notes."""
    following, halves = table.rows[-1].high + 1, []
    for row in table.rows:
        cells = row.note.split("\t")
        for start in range(min(len(cells), _WIDEST)):
            found = _row_in("\t".join(cells[start:]))
            if found and found.low == following:
                halves.append((row, "\t".join(cells[:start]), found))
                following = found.high + 1
                break
    if len(halves) > 1:
        for row, note, found in halves:
            row.note = note
            table.rows.append(found)


def _row_in(line: str) -> FoundRow | None:
    match = _ROW.fullmatch(line.replace("\t", " "))
    if not (match and (roll := roll_in(match["roll"]))):
        return None
    label, *rest = _AFTER_LABEL.split(line[match.start("rest") :], maxsplit=1)
    return FoundRow(*roll, label, " ".join(rest))


def _title(heading: list[str], otherwise: str) -> str:
    """The nearest line with a die and words of its own; failing that, the first of the heading."""
    short = [line.strip("#*: ") for line in heading if len(line) <= 60]
    named = (line for line in short if die_in(line) and re.search(r"\w.*\(.*\)", line))
    return next(named, short[-1] if short else otherwise)


def _run_on(table: Found, lines: list[tuple[int, str]]) -> None:
    row = table.rows[-1]
    row.note = " ".join(filter(None, [row.note, *(text for _, text in lines)]))
    table.messages.append(f"Line {lines[0][0]} has no roll, so it joins the note of {row.label}.")
