"""Lists and plain text, as it comes off a page: each row is a line that starts with its roll."""

import re
from typing import NamedTuple

from ledger.notation.text import key, quoted
from ledger.rules.importers.found import Found, FoundRow, check_rows, die_in, tidy
from ledger.rules.importers.markup import bold_name, plain
from ledger.rules.importers.roll_ranges import (
    LIST,
    date_refusal,
    is_date,
    spans_in,
    starts_like_a_roll,
)
from ledger.rules.ranges import RANGE

_SPAN = rf"{RANGE}(?:\+| or (?:more|higher|less|lower))?"
_REST = r"(?:[.):]? |:)(?:[-\u2013\u2014:=|] )?(?P<rest>.*[^\W\d].*)"
_ROWS = [
    re.compile(rf"(?:[-*+•] )?(?P<roll>{roll}){_REST}", re.IGNORECASE)
    for roll in (rf"{_SPAN}(?:(?:,? (?:and|or|&) |, ?){_SPAN}){{1,9}}", LIST, _SPAN)
]
# Where a label gives way to the other columns: a colon, a dash or a wide gap; or else a number.
_AFTER_LABEL = re.compile(r": | [-\u2013\u2014|] |\t")
_BEFORE_NUMBER = re.compile(r"(\S+(?: \S+){0,3}?) ([-+\u2212]\d.*|\d(?!\S* [a-z]{2}).*)")
_LEADS_ON = {
    *("a", "an", "the", "and", "or", "at", "by", "for", "in", "of", "on", "to", "with", "is"),
    *("take", "takes", "lose", "loses", "suffer", "suffers", "gain", "gains", "get", "gets"),
    *("have", "has", "roll", "deal", "deals"),
}
_TEXT_OF_A_ROW = re.compile(r"\s*\S+\s+")
_HEADING_LINES = 8
_WIDEST = 10


class TextLine(NamedTuple):
    """`in_item` where it is a later line of a list's item. It has taken in the `wrapped` lines that
    carried on its sentence."""

    number: int
    text: str
    in_item: bool = False
    wrapped: int = 0


class Passage(NamedTuple):
    heading: str | None
    lines: list[TextLine]


def pasted_tables(passage: Passage, title: str) -> list[Found]:
    """A table ends with its passage, or where the rolls start again."""
    tables: list[Found] = []
    between: list[TextLine] = []
    latest: list[FoundRow] = []
    for line in _unwrapped(passage.lines):
        rows = [] if line.in_item and line.text[0].isspace() else _rows_in(line.text)
        if not rows and line.in_item and latest and not between:
            _add_to_note(latest, [line])
            tables[-1].lines.add(line.number)
        elif not rows:
            if tables and is_date(first := line.text.split()[0]):
                tables[-1].refusal = date_refusal(f"{tables[-1].name}, line {line.number}", first)
            between.append(line)
        else:
            if not tables or (between and _starts_again(tables[-1], rows[0], between)):
                if tables:
                    _end(tables[-1], between)
                tables.append(_begin(between, None if tables else passage.heading, title))
            elif between:
                _add_to_note(latest, between)
                tables[-1].lines.update(each.number for each in between)
                tables[-1].messages.append(
                    f"Line {between[0].number} has no roll, "
                    f"so it joins the note of {latest[0].label}."
                )
            tables[-1].rows += rows
            check_rows(tables[-1].name, len(tables[-1].rows))
            tables[-1].lines.update(range(line.number, line.number + line.wrapped + 1))
            latest, between = rows, []
    if tables:
        _end(tables[-1], between)
    for table in tables:
        _unfold_columns(table)
        for row in table.rows:
            row.note = tidy(row.note)
    return [table for table in tables if len(table.rows) > 1]


def _unwrapped(lines: list[TextLine]) -> list[TextLine]:
    """A row goes on in a next line that is indented as far as its text, or is in mid-sentence."""
    found: list[TextLine] = []
    column, last = None, 0
    for line in lines:
        text, follows = line.text.strip(), column is not None and line.number == last + 1
        indent, last = len(line.text) - len(line.text.lstrip()), line.number
        if follows and not found[-1].in_item and _carries_on(found[-1], text):
            row = found.pop()
            line = row._replace(text=f"{row.text.rstrip()} {text}", wrapped=row.wrapped + 1)
        elif follows and indent >= (column or 0):
            line = line._replace(in_item=True)
        elif not (follows and line.in_item):
            start = _TEXT_OF_A_ROW.match(line.text) if _rows_in(line.text) else None
            column = start.end() if start else None
        found.append(line)
    return found


def _carries_on(row: TextLine, text: str) -> bool:
    ended = row.text.rstrip().endswith((".", "!", "?")) or row.wrapped > _HEADING_LINES
    return text[0].islower() and not (ended or die_in(text.split()[0]))


def _starts_again(table: Found, row: FoundRow, between: list[TextLine]) -> bool:
    """A lone row above a heading was prose that began with a number."""
    if row.low == table.rows[-1].high + 1 and not any(r.low == row.low for r in table.rows):
        return False
    lone = len(table.rows) == 1 and die_in(*(line.text for line in between[-_HEADING_LINES:]))
    return bool(lone) or any(r.low <= row.high and row.low <= r.high for r in table.rows)


def _begin(above: list[TextLine], heading: str | None, title: str) -> Found:
    """It is named for the nearest line with a die and words of its own, or else for its heading."""
    near = {plain(line.text).strip("#*: "): line.number for line in above[-_HEADING_LINES:][::-1]}
    short = [text for text in near if 0 < len(text) <= 60]
    named = (text for text in short if die_in(text) and re.search(r"\w.*\(.*\)", text))
    name = next(named, heading or (short[-1] if short else title))
    found = Found(name, die_in(name, *short, *near), [])
    found.lines.update(near[text] for text in near if text == name or die_in(text))
    for line in above[-1:]:
        if starts_like_a_roll(line.text.strip()):
            found.leave_out(f"Line {line.number}", tidy(line.text))
            found.lines.add(line.number)
    return found


def _end(table: Found, below: list[TextLine]) -> None:
    for number, text, *_ in below[:1]:
        if text.strip()[0].isdigit():
            table.leave_out(f"Line {number}", tidy(text))
        else:
            table.messages.append(f"It ends before line {number}: {quoted(tidy(text))}.")


def _add_to_note(rows: list[FoundRow], lines: list[TextLine]) -> None:
    more = [plain(re.sub(r"^\s*[-*+•] ", "", line.text)) for line in lines]
    for row in rows:
        row.note = " ".join(filter(None, [row.note, *more]))


def _unfold_columns(table: Found) -> None:
    """A page in two columns pastes as one, with the table's second half in the first's notes."""
    following, halves = table.rows[-1].high + 1, []
    for row in table.rows:
        cells = row.note.split("\t")
        for start in range(min(len(cells), _WIDEST)):
            found = _rows_in("\t".join(cells[start:]))
            if found and found[0].low == following:
                halves.append((row, "\t".join(cells[:start]), found))
                following = found[-1].high + 1
                break
    if len(halves) > 1:
        for row, note, found in halves:
            row.note = note
            table.rows += found


def _rows_in(text: str) -> list[FoundRow]:
    """One for each of its ranges."""
    line = "\t".join(filter(None, map(plain, re.split(r"\t| {2,}", text.strip()))))
    for pattern in _ROWS:
        if (match := pattern.fullmatch(line.replace("\t", " "))) and spans_in(match["roll"]):
            rest = line[match.start("rest") :]
            label, note = bold_name(rest, plain(text)) or _label_and_note(rest)
            return [FoundRow(*span, label, note) for span in spans_in(match["roll"])]
    return []


def _label_and_note(text: str) -> tuple[str, str]:
    """A number starts the next column in `Left arm -4`, but not in `Lose 2 fingers`."""
    label, *note = _AFTER_LABEL.split(text, maxsplit=1)
    if (split := _BEFORE_NUMBER.fullmatch(label)) and not {*key(split[1]).split()} & _LEADS_ON:
        return split[1], text[split.start(2) :]
    return label, "".join(note)
