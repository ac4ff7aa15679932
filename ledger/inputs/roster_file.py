"""A party from a spreadsheet."""

import re
from itertools import accumulate

from ledger import limits
from ledger.deciding.draft import Draft
from ledger.deciding.verbs.characters import check_name_free, recruited
from ledger.deciding.verbs.stat_values import read_stats, stat_names
from ledger.errors import Refused, blaming
from ledger.inputs.form import Form
from ledger.inputs.headings import Heading, as_typed, heading_key, headings_of, stats_in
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
from ledger.notation.formats import kind_of, mistaken
from ledger.notation.sheets import Line, split_sheet
from ledger.notation.text import counted, is_whole, key, listed, nearest, one_line, quoted, slug
from ledger.notation.voice import label
from ledger.rules.places import part_id
from ledger.rules.schema import Ruleset

_NAME = ("name", "character", "character name")
_OTHER_NAME = re.compile(r"hero|pc|(?!player|real|user|last|class)(?:[^-]+-(?:s-)?)?names?")
_YES = ("yes", "y", "true", "1", "x", "npc")
_NO = ("", "no", "n", "false", "0", "pc")
# What each column holds, or None for one that is skipped.
_Columns = list[Heading | None]


@blaming("roster")
def read_roster(form: Form, path: Place) -> list[Recruit]:
    lines = split_sheet(_text(path), lambda lines: len((_header(lines) or Line(0, [])).cells))
    header = _header(lines)
    if header is None:
        raise Refused(
            f"{path} has no header row with a Name column.", "call the column of names Name."
        )
    rows = [line for line in lines if line.number > header.number and line.cells != header.cells]
    if not 0 < len(rows) <= limits.COUNT:
        raise Refused(f"A roster has 1 to {limits.COUNT:,} rows; {path} has {len(rows):,}.")
    columns = _columns(form, header, rows, path)
    recruits: dict[str, Recruit] = {}
    faults, scores = [], _columns_of_scores(form.names.then.rules, columns, [header, *rows])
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
            " ".join(dict.fromkeys(form.notices)) or None,
        )
    return list(recruits.values())


def _text(path: Place) -> str:
    if kind := kind_of(data := read_bytes(path)):
        wanted = "a roster is a spreadsheet saved as CSV"
        raise mistaken(path, kind, wanted, "give it a Name column, and one for each stat.")
    return as_text(data, path)


def _name_columns(line: Line) -> list[str]:
    """The best that it has. `Hero Name` will do, but `Player Name` is someone else's."""
    titles = [key(cell) for cell in line.cells]
    plain = [title for title in _NAME if title in titles]
    return plain[:1] or [title for title in titles if _OTHER_NAME.fullmatch(slug(title[:60]))]


def _header(lines: list[Line]) -> Line | None:
    """Words such as `pc` are in rows too, but a row has something as wide above it."""
    widths = [sum(map(bool, line.cells)) for line in lines]
    above = zip(lines, widths, accumulate([0, *widths], max), strict=False)
    able = [line for line, width, most in above if width > most or _is_plainly_a_header(line)]
    named = [line for line in able if any(key(cell) in _NAME for cell in line.cells)]
    named = named or list(filter(_name_columns, able))
    return next((line for line in named if sum(map(bool, line.cells)) > 1), next(iter(named), None))


def _is_plainly_a_header(line: Line) -> bool:
    titles = {*map(key, line.cells)}
    return "name" in titles or not (titles.isdisjoint(_NAME) or any(map(is_whole, titles)))


def _columns(form: Form, header: Line, rows: list[Line], path: Place) -> _Columns:
    rules = form.names.then.rules
    known = ["name", "npc", "scars", *stat_names(rules)]
    name, *rivals = _name_columns(header)
    if rivals:
        raise Refused(
            f"{path}: the names may be under {listed(map(quoted, [name, *rivals]), 'or')}.",
            "call the right column Name.",
        )
    if name not in _NAME:
        form.notices.append(f"The names were taken from the column {quoted(name)}.")
    titles = ["name" if key(c) == name else stat_key(c[: limits.NAME]) for c in header.cells]
    columns: _Columns = [
        Heading(title) if title.partition(".")[0] in known and title[-1] != "." else None
        for title in titles
    ]
    exact, others, why = [*columns], headings_of(rules), dict[int, str]()
    for index, cell in enumerate(header.cells):
        meant = None if columns[index] else others.get(heading_key(cell))
        if meant and meant not in exact:
            why[index] = _unreadable(rules, meant, cell, index, rows)
            columns[index] = None if why[index] else meant
    for index in (n for n, column in enumerate(columns) if not column):
        words = {key(cell) for row in rows for cell in row.cells[index : index + 1]}
        if {"npc"} <= words <= {"npc", "pc", ""} and Heading("npc") not in columns:
            columns[index] = Heading("npc")
    for index, column in enumerate(columns):
        if column and (first := columns.index(column)) != index:
            both = " and ".join(quoted(header.cells[each]) for each in (first, index))
            raise Refused(
                f"{path}, line {header.number}: two columns, {both}, give {label(column.stat)}.",
                "take one out.",
            )
    missing = [name for name in known if Heading(name) not in columns]
    skipped = [
        quoted(cell) + (f" ({hint})" if (hint := why.get(n) or nearest(cell, missing)) else "")
        for n, cell in enumerate(header.cells)
        if cell and not columns[n]
    ]
    if skipped:
        count = counted(len(skipped), "column")
        form.notices.append(f"Skipped {count}: {listed(skipped, most=50)}.")
    return columns


def _unreadable(rules: Ruleset, meant: Heading, title: str, index: int, rows: list[Line]) -> str:
    """A column that is known only by another name may hold something else after all."""
    if meant.stat in rules.required:
        return ""
    stat = rules.stat_rules.get(meant.stat)
    may_be_a_count = stat and stat.die and heading_key(meant.stat) not in heading_key(title)
    for row in (each for each in rows if any(each.cells[index : index + 1])):
        if may_be_a_count and is_whole(row.cells[index]):
            return f"line {row.number}: write it as a die, such as d8"
        try:
            read_stats(
                rules, {meant.stat: stat_value(as_typed(rules, meant.stat, row.cells[index]))}
            )
        except Refused as refusal:
            return f"line {row.number}: {refusal.message.rstrip('.')}"
    return ""


def _columns_of_scores(rules: Ruleset, columns: _Columns, rows: list[Line]) -> set[str]:
    """One cell that can only be a score makes scores of its whole column, as its heading can."""
    cells = (each for row in rows for each in zip(columns, row.cells, strict=False))
    return {
        column.stat
        for column, cell in cells
        if column and (score := score_of(rules, column.stat))
        if (is_whole(text := as_typed(rules, column.stat, cell)) and int(text) > score.above)
        or "score" in text.lower()
    }


def _recruit(form: Form, columns: _Columns, row: Line, scores: set[str]) -> Recruit:
    if any(row.cells[len(columns) :]):
        raise Refused("It has more cells than the header.")
    cells = {
        column: cell for column, cell in zip(columns, row.cells, strict=False) if column and cell
    }
    name, npc, scars = (cells.pop(Heading(each), "") for each in ("name", "npc", "scars"))
    name, npc = character_name(name), key(npc)
    if key(name).rstrip(":") in ("total", "totals", "sum"):
        raise Refused(f"{quoted(name)} looks like a row of totals, not a character.")
    if npc not in _YES + _NO:
        raise Refused(f"npc is yes or no, not {quoted(npc)}.")
    stats = {
        stat: as_meant(form, stat, stat_value(text), stat in scores)
        for stat, text in stats_in(form.names.then.rules, cells).items()
    }
    recruit = Recruit(name, stats_of_a_recruit(form, stats), npc in _YES, _scars(scars))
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
