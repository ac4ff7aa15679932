"""Reading one block of rows and columns: which hold the rolls, and which the names."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from ledger.notation.sheets import Line
from ledger.notation.text import slug
from ledger.rules.importers.blocks import (
    FROM_WORDS,
    ROLL_WORDS,
    TO_WORDS,
    WIDEST,
    Block,
    heads_rolls,
    upright,
    words_in,
)
from ledger.rules.importers.found import Found, FoundRow, die_in
from ledger.rules.importers.markup import bold_name
from ledger.rules.importers.roll_ranges import (
    date_refusal,
    is_date,
    roll_between,
    roll_in,
    spans_in,
)

_LABEL = ({"location", "part", "zone", "area", "where"}, {"name", "label"}, {"injury"})
_INJURY = ({"injury", "injuries"}, {"result", "name", "wound"})
_PROSE = {"effect", "effects", "note", "notes", "description", "heals", "duration"}
_LAST_COLUMN = 200


class Grid:
    def __init__(self, block: Block, injuries: bool) -> None:
        width = max([len(block.header), *(len(line.cells) for line in block.lines)])
        width = min(width, _LAST_COLUMN)
        self.title, self.above = block.title, block.above
        self.labels = _INJURY if injuries else _LABEL
        self.header = (block.header + [""] * width)[:width]
        self.lines = [Line(n, (cells + [""] * width)[:width]) for n, cells in block.lines]
        self.columns = range(min(width, WIDEST))

    def tables(self) -> list[Found]:
        """One for each column of rolls, except that side-by-side halves of a table are joined."""
        rolls = list(self._roll_columns())
        tables: list[Found] = []
        headings = []
        for low, high in rolls:
            table = self._table(low, high, {column for pair in rolls for column in pair})
            last = tables[-1] if tables else None
            if last and _follows(table, last):
                last.rows.extend(table.rows)
                last.messages += table.messages
                last.refusal = last.refusal or table.refusal
            elif table.rows or table.refusal:
                tables.append(table)
                headings.append(self.header[low])
        for table, heading in zip(tables, headings, strict=True):
            if len(tables) > 1:
                table.name += f", {heading}"
        tables = [table for table in tables if len(table.rows) > 1 or table.die or table.refusal]
        for table, line in product(tables[:1], self.above):
            table.leave_out(f"Line {line.number}", " ".join(filter(None, line.cells)), True)
        return tables

    def _cells(self, column: int) -> list[str]:
        return [line.cells[column] for line in self.lines if re.search(r"\w", line.cells[column])]

    def _holds_rolls(self, column: int) -> bool:
        cells = self._cells(column)
        rolls = list(filter(None, map(roll_in, cells)))
        dates = sum(map(is_date, cells))
        if heads_rolls(self.header[column]) or words_in(self.header[column]) <= TO_WORDS:
            return bool(rolls or dates)
        lows = [low for low, _ in rolls]
        in_order = lows in (sorted(set(lows)), sorted(set(lows), reverse=True))
        spans = any(low != high for low, high in rolls)
        return bool(rolls) and 2 * (len(rolls) + dates) >= len(cells) and (in_order or spans)

    def _roll_columns(self) -> Iterator[tuple[int, int]]:
        """Each as its From and To columns, which are mostly the same one."""
        able = [column for column in self.columns if self._holds_rolls(column)]
        plain = [column for column in able if not self._has_spans(column)]
        named = {
            c: {w for w in words_in(self.header[c]) - ROLL_WORDS if not die_in(w)} for c in plain
        }
        starts, ends = (
            [c for c in plain if named[c] and named[c] <= w] for w in (FROM_WORDS, TO_WORDS)
        )
        if starts and ends and starts[0] != ends[-1]:
            yield starts[0], next(end for end in ends if end != starts[0])
            return
        headed = [c for c in able if heads_rolls(self.header[c]) and not self._is_end(c)]
        ranged = [column for column in able if self._has_spans(column) and column not in headed]
        if not (headed or ranged) and len(able) > 1 and self._pair_up(able[0], able[1]):
            yield able[0], able[1]
            return
        yield from (
            (column, column)
            for column in headed or ranged or [c for c in able if c not in ends][:1]
        )

    def _is_end(self, column: int) -> bool:
        return words_in(self.header[column]) <= FROM_WORDS | TO_WORDS

    def _has_spans(self, column: int) -> bool:
        return any(low != high for low, high in filter(None, map(roll_in, self._cells(column))))

    def _pair_up(self, first: int, second: int) -> bool:
        """Two unnamed columns are From and To if each row starts where the last one ended."""
        lows, highs = ([r[0] for r in map(roll_in, self._cells(c)) if r] for c in (first, second))
        return len(lows) > 1 and lows[1:] == [high + 1 for high in highs[:-1]]

    def _label_column(self, after: int, taken: set[int], found: Found) -> int | None:
        order = sorted(set(self.columns) - taken, key=lambda column: (column < after, column))
        wordy = [c for c in order if any(re.search(r"[^\W\d]", cell) for cell in self._cells(c))]
        named = (c for names in self.labels for c in wordy if words_in(self.header[c]) & names)
        if (column := next(named, None)) is not None or not wordy:
            return column
        # A column of single letters holds grades, not names.
        wordy.sort(key=lambda c: all(len(cell) < 2 and cell.isascii() for cell in self._cells(c)))
        if wordy[1:] or words_in(self.header[wordy[0]]) & _PROSE:
            title = self.header[wordy[0]] or f"number {wordy[0] + 1}"
            what = "injuries" if self.labels is _INJURY else "parts"
            found.messages.append(f"Its {what} are named from the column {title}.")
        return wordy[0]

    def _table(self, low: int, high: int, taken: set[int]) -> Found:
        found = Found(self.title, die_in(self.header[low], self.header[high], self.title), [])
        label = self._label_column(high, taken, found)
        if label is None:
            return found
        twins = {c for c in self.columns if self.header[c] and self.header[c] == self.header[label]}
        filled = (c for c in range(len(self.header)) if any(line.cells[c] for line in self.lines))
        others = [c for c in filled if c not in {label, *taken, *twins}]
        for number, cells in _folded(self.lines, low, label):
            for cell in filter(is_date, (cells[low], cells[high])):
                found.refusal = found.refusal or date_refusal(f"{self.title}, line {number}", cell)
            found.lines.add(number)
            between = roll_between(cells[low], cells[high])
            if spans := spans_in(cells[low]) if low == high else [between] if between else []:
                cells = [*cells]
                cells[label], rest = bold_name(cells[label], cells[label]) or (cells[label], "")
                name = self._sided(cells, label)
                if not cells[label] and self.labels is _INJURY:
                    found.whole = False
                    found.messages.append(
                        f"Line {number} names no injury, so it is left out. Give it a name."
                    )
                    continue
                if not cells[label]:
                    name = found.rows[-1].label if found.rows else f"result {cells[low]}"
                    found.messages.append(f"Line {number} has no name, so it is taken as {name}.")
                headed = [(self.header[c], str(cells[c])) for c in sorted([label, *others])]
                note = " ".join(filter(None, [rest, self._note(cells, others)]))
                found.rows += [FoundRow(*s, name, note, [*headed, ("", rest)]) for s in spans]
            elif cells[low] or cells[label] or len(twins) < 2:
                said = " ".join(filter(None, cells))
                footnote = sum(map(bool, cells)) == 1 and not said[0].isdigit()
                found.leave_out(f"Line {number}", said, footnote)
        return found

    def _sided(self, cells: list[str], label: int) -> str:
        sides = (cells[c] for c in self.columns if c != label and slug(self.header[c]) == "side")
        side = next((side for side in sides if slug(side) in ("left", "right", "l", "r")), "")
        return f"{side} {cells[label]}".strip()

    def _note(self, cells: list[str], columns: list[int]) -> str:
        """A lone column of prose needs no heading."""
        filled = [(self.header[c], cells[c]) for c in columns if cells[c]]
        bare = len(columns) == 1 and filled and re.search(r"[^\W\d]{2}", filled[0][1])
        return "; ".join(f"{head}: {cell}" if head and not bare else cell for head, cell in filled)


def _folded(lines: list[Line], roll: int, label: int) -> list[Line]:
    """Where a roll and its name are merged down over several lines, those are one row."""
    rows: list[Line] = []
    for line in lines:
        above = rows[-1].cells if rows else []
        if above and line.cells[roll] == above[roll] != "" and line.cells[label] == above[label]:
            pairs = zip(above, line.cells, strict=True)
            cells = [a if b in ("", a) else f"{a} {b}".strip() for a, b in pairs]
            rows[-1] = Line(rows[-1].number, cells)
        else:
            rows.append(line)
    return rows


def _follows(table: Found, last: Found) -> bool:
    return bool(table.rows and last.rows) and table.rows[0].low > max(r.high for r in last.rows)


def tables_in(blocks: Sequence[Block], injuries: bool) -> tuple[list[Found], list[Block]]:
    """The tables, and the blocks that turned out to have no column of rolls."""
    tables, skipped = [], []
    for block in blocks:
        tables += (found := Grid(upright(block), injuries).tables())
        if not found:
            skipped.append(block)
    return tables, skipped
