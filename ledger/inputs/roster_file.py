"""A party from a spreadsheet."""

import re
from collections.abc import Iterator

from ledger import limits
from ledger.deciding.draft import Draft
from ledger.deciding.verbs.characters import check_name_free, recruited
from ledger.deciding.verbs.stat_values import stat_names
from ledger.errors import Refused, blaming
from ledger.inputs.form import Form
from ledger.inputs.stat_pairs import (
    as_meant,
    character_name,
    score_of,
    stat_key,
    stat_value,
    stats_of_a_recruit,
)
from ledger.model.commands import Recruit, Scar
from ledger.notation.files import Place, as_text, read_bytes
from ledger.notation.formats import is_json, is_zip, unread_kind
from ledger.notation.sheets import Line, split_sheet
from ledger.notation.text import counted, is_whole, key, listed, nearest, one_line, quoted, slug
from ledger.rules.places import part_id

_NAME = ("name", "character", "character name")
_OTHER_NAME = re.compile(r"hero|pc|(?!player|real|user|last|class)(?:[^-]+-(?:s-)?)?names?")
_YES = ("yes", "y", "true", "1", "x", "npc")
_NO = ("", "no", "n", "false", "0", "pc")


@blaming("roster")
def read_roster(form: Form, path: Place) -> list[Recruit]:
    lines = split_sheet(_text(path), lambda lines: len((_header(lines) or Line(0, [])).cells))
    header = _header(lines)
    if header is None:
        raise Refused(f"{path} has no header row with a Name column.")
    columns = _columns(form, header, path)
    rows = [line for line in lines if line.number > header.number and line.cells != header.cells]
    if not 0 < len(rows) <= limits.COUNT:
        raise Refused(f"A roster has 1 to {limits.COUNT:,} rows; {path} has {len(rows):,}.")
    recruits: dict[str, Recruit] = {}
    faults, scores = [], _columns_of_scores(form, columns, rows)
    for row in rows:
        try:
            recruit = _recruit(form, columns, row, scores)
            if recruits.setdefault(key(recruit.name), recruit) is not recruit:
                raise Refused(f"{recruit.name} is listed twice.")
        except Refused as refusal:
            faults.append(f"\n  line {row.number}: {refusal.message}")
    if faults:
        raise Refused(
            f"{path} has {counted(len(faults), 'bad row')}:{''.join(faults[:20])}",
            " ".join(form.notices) or None,
        )
    return list(recruits.values())


def _text(path: Place) -> str:
    data = read_bytes(path)
    kind = (unread_kind(data) or ["a workbook" if is_zip(data) else None])[0]
    if kind or is_json(text := as_text(data, path)):
        raise Refused(
            f"{path} is {kind or 'JSON'}, and a roster is a spreadsheet saved as CSV.",
            "give it a Name column, and one for each stat.",
        )
    return text


def _name_columns(line: Line) -> list[str]:
    """The best that it has. `Hero Name` will do, but `Player Name` is someone else's."""
    titles = [key(cell) for cell in line.cells]
    plain = [title for title in _NAME if title in titles]
    return plain[:1] or [title for title in titles if _OTHER_NAME.fullmatch(slug(title[:60]))]


def _header(lines: list[Line]) -> Line | None:
    named = [line for line in lines if any(key(cell) in _NAME for cell in line.cells)]
    named = named or list(filter(_name_columns, lines))
    return next((line for line in named if sum(map(bool, line.cells)) > 1), next(iter(named), None))


def _columns(form: Form, header: Line, path: Place) -> list[str | None]:
    """What each column holds, or None for one that is skipped."""
    rules = form.names.then.rules
    known = ["name", "npc", "scars", *stat_names(rules)]
    titles = [key(cell) for cell in header.cells]
    name, *rivals = _name_columns(header)
    if rivals:
        raise Refused(
            f"{path}: the names may be under {listed(map(quoted, [name, *rivals]), 'or')}.",
            "call the right column Name.",
        )
    if name not in _NAME:
        form.notices.append(f"The names were taken from the column {quoted(name)}.")
    columns: list[str | None] = []
    for title in titles:
        column = "name" if title == name else stat_key(title[: limits.NAME])
        if column in columns:
            raise Refused(f"{path}, line {header.number}: two columns are called {quoted(title)}.")
        per_part = "." in column and column.partition(".")[0] in known
        columns.append(column if column in known or per_part else None)
    missing = [name for name in known if name not in columns]
    if skipped := list(_skipped(header, columns, missing)):
        form.notices.append(
            f"Skipped {counted(len(skipped), 'column')}: {listed(skipped, most=50)}."
        )
    return columns


def _skipped(header: Line, columns: list[str | None], missing: list[str]) -> Iterator[str]:
    for cell, column in zip(header.cells, columns, strict=True):
        if cell and not column:
            hint = nearest(cell, missing)
            yield quoted(cell) + (f" ({hint})" if hint else "")


def _columns_of_scores(form: Form, columns: list[str | None], rows: list[Line]) -> set[str]:
    """One cell that can only be a score makes scores of its whole column."""
    cells = (each for row in rows for each in zip(columns, map(_plain, row.cells), strict=False))
    return {
        name
        for name, cell in cells
        if name and (score := score_of(form.names.then.rules, name))
        if is_whole(cell) and int(cell) > score.above
    }


def _recruit(form: Form, columns: list[str | None], row: Line, scores: set[str]) -> Recruit:
    if any(row.cells[len(columns) :]):
        raise Refused("It has more cells than the header.")
    cells = {name: cell for name, cell in zip(columns, row.cells, strict=False) if name and cell}
    name, npc = character_name(cells.pop("name", "")), key(cells.pop("npc", ""))
    scars = _scars(cells.pop("scars", ""))
    if key(name).rstrip(":") in ("total", "totals", "sum"):
        raise Refused(f"{quoted(name)} looks like a row of totals, not a character.")
    if npc not in _YES + _NO:
        raise Refused(f"npc is yes or no, not {quoted(npc)}.")
    # A spreadsheet may write a whole number as 10.0, or keep it as text behind an apostrophe.
    stats = {
        stat: as_meant(form, stat, stat_value(_plain(cell)), stat in scores)
        for stat, cell in cells.items()
    }
    recruit = Recruit(name, stats_of_a_recruit(form, stats), npc in _YES, scars)
    check_name_free(Draft(form.names.then), name)
    recruited(Draft(form.names.then), "", recruit)
    return recruit


def _scars(cell: str) -> tuple[Scar, ...]:
    """Separated by semicolons, each perhaps after its part: `left cheek: a duelling scar`."""
    scars = []
    for text in cell.split(";") if key(cell) not in ("-", "none", "no") else ():
        part, colon, name = (piece.strip() for piece in text.partition(":"))
        if colon and name and 0 < len(part.split()) <= 3 and slug(part):
            scars.append(Scar(one_line(name, "A scar", limits.INJURY_NAME), part_id(part)))
        elif text.strip():
            scars.append(Scar(one_line(text, "A scar", limits.INJURY_NAME)))
    if len(scars) > limits.SCARS:
        raise Refused(f"A character can start with up to {limits.SCARS} scars.")
    return tuple(scars)


def _plain(cell: str) -> str:
    number, _, decimals = cell.removeprefix("'").replace(",", ".").partition(".")
    return number if decimals in ("", "0", "00") else cell
