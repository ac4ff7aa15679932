"""Tables in rows and columns, from whichever format."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.importing.found import Found, FoundRow, die_in
from ledger.importing.rolls import date_refusal, is_date, roll_between, roll_in
from ledger.notation.sheets import Line
from ledger.notation.text import slug

_ROLL = {"roll", "rolls", "die", "dice", "range", "ref"}
_FROM = {"from", "min", "minimum", "low", "start"}
_TO = {"to", "max", "maximum", "high", "end"}
_LABEL = ({"location", "part", "zone"}, {"injury", "name", "label"}, {"result", "text"})
_WIDEST = 60


class Block(NamedTuple):
    title: str
    header: list[str]
    lines: list[Line]


def _words(cell: str) -> set[str]:
    return set(slug(cell[:100]).split("-"))


def _heads_rolls(cell: str) -> bool:
    return len(cell) < 40 and bool(die_in(cell) or _words(cell) & _ROLL or _words(cell) <= _FROM)


def _first_roll(line: Line) -> int | None:
    return next((roll[0] for cell in line.cells[:_WIDEST] if (roll := roll_in(cell))), None)


def blocks_in(lines: Sequence[Line], title: str) -> list[Block]:
    """A sheet may hold several tables. One ends where a header or a break restarts the rolls."""
    blocks: list[Block] = []
    between: list[Line] = []
    seen: set[int | None] = set()
    for line in lines:
        low = _first_roll(line)
        if (low is None and not any(map(is_date, line.cells[:_WIDEST]))) or _is_header(line):
            between.append(line)
            continue
        wide = [each for each in between if sum(map(bool, each.cells)) > 1]
        header = next(filter(_is_header, reversed(wide)), wide[-1] if wide else None)
        apart = bool(blocks) and bool(between or line.number > blocks[-1].lines[-1].number + 1)
        new_header = header and blocks and _is_header(header) and header.cells != blocks[-1].header
        if not blocks or new_header or (apart and low is not None and low in seen):
            above = [each for each in between if not header or each.number < header.number]
            titles = [" ".join(filter(None, each.cells)) for each in above]
            below = [each for each in between if header and each.number > header.number]
            if blocks:
                blocks[-1].lines.extend(above[:-1])
            blocks.append(Block([title, *titles][-1], header.cells if header else [], below))
            seen = set()
        else:
            blocks[-1].lines.extend(each for each in between if each.cells != blocks[-1].header)
        blocks[-1].lines.append(line)
        seen.add(low)
        between = []
    if blocks:
        blocks[-1].lines.extend(between)
    return blocks


def _is_header(line: Line) -> bool:
    cells = [cell for cell in line.cells[:_WIDEST] if cell]
    return len(cells) > 1 and any(map(_heads_rolls, cells)) and not any(map(roll_in, cells))


class Grid:
    def __init__(self, block: Block) -> None:
        width = max([len(block.header), *(len(line.cells) for line in block.lines)])
        self.title = block.title
        self.header = (block.header + [""] * width)[:width]
        self.lines = [Line(n, (cells + [""] * width)[:width]) for n, cells in block.lines]
        self.columns = range(min(width, _WIDEST))

    def tables(self) -> list[Found]:
        """One for each column of rolls, except that side-by-side halves of a table are joined."""
        rolls = list(self._roll_columns())
        tables: list[Found] = []
        for low, high in rolls:
            table = self._table(low, high, {column for pair in rolls for column in pair})
            last = tables[-1] if tables else None
            if last and table.rows and table.rows[0].low > max(row.high for row in last.rows):
                last.rows.extend(table.rows)
                last.messages += table.messages
            elif table.rows:
                tables.append(table)
                table.name += f", {self.header[low]}" * (len(rolls) > 1 and bool(last))
        return [table for table in tables if len(table.rows) > 1 or table.die]

    def _cells(self, column: int) -> list[str]:
        return [line.cells[column] for line in self.lines if re.search(r"\w", line.cells[column])]

    def _holds_rolls(self, column: int) -> bool:
        cells = self._cells(column)
        rolls = list(filter(None, map(roll_in, cells)))
        dates = sum(map(is_date, cells))
        if _heads_rolls(self.header[column]) or _words(self.header[column]) <= _TO:
            return bool(rolls or dates)
        lows = [low for low, _ in rolls]
        in_order = lows in (sorted(set(lows)), sorted(set(lows), reverse=True))
        spans = any(low != high for low, high in rolls)
        return bool(rolls) and 2 * (len(rolls) + dates) >= len(cells) and (in_order or spans)

    def _roll_columns(self) -> Iterator[tuple[int, int]]:
        """Each as its From and To columns, which are mostly the same one."""
        able = [column for column in self.columns if self._holds_rolls(column)]
        named = {c: _words(self.header[c]) - _ROLL for c in able}
        starts, ends = ([c for c in able if named[c] & words] for words in (_FROM, _TO))
        if starts and ends and starts[0] != ends[-1]:
            yield starts[0], next(end for end in ends if end != starts[0])
            return
        headed = [column for column in able if _heads_rolls(self.header[column])]
        ranged = [column for column in able if self._has_spans(column) and column not in headed]
        if not (headed or ranged) and len(able) > 1 and self._pair_up(able[0], able[1]):
            yield able[0], able[1]
            return
        yield from (
            (column, column)
            for column in headed or ranged or [c for c in able if c not in ends][:1]
        )

    def _has_spans(self, column: int) -> bool:
        return any(low != high for low, high in filter(None, map(roll_in, self._cells(column))))

    def _pair_up(self, first: int, second: int) -> bool:
        """Two unnamed columns are From and To if each row starts where the last one ended."""
        lows, highs = ([r[0] for r in map(roll_in, self._cells(c)) if r] for c in (first, second))
        return len(lows) > 1 and lows[1:] == [high + 1 for high in highs[:-1]]

    def _label_column(self, after: int, taken: set[int]) -> int | None:
        order = sorted(set(self.columns) - taken, key=lambda column: (column < after, column))
        wordy = [c for c in order if any(re.search(r"[^\W\d]", cell) for cell in self._cells(c))]
        named = (c for names in _LABEL for c in wordy if _words(self.header[c]) & names)
        return next(named, next(iter(wordy), None))

    def _table(self, low: int, high: int, taken: set[int]) -> Found:
        found = Found(self.title, die_in(self.header[low], self.header[high], self.title), [])
        label = self._label_column(high, taken)
        if label is None:
            return found
        twins = {c for c in self.columns if self.header[c] and self.header[c] == self.header[label]}
        others = [c for c in range(len(self.header)) if c not in {label, *taken, *twins}]
        for number, cells in self.lines:
            for cell in filter(is_date, (cells[low], cells[high])):
                raise date_refusal(f"{self.title}, line {number}", cell)
            if roll := roll_between(cells[low], cells[high]):
                name = cells[label] or f"result {cells[low]}"
                found.rows.append(FoundRow(*roll, name, self._note(cells, others)))
            elif cells[low] or cells[label] or len(twins) < 2:
                said = " ".join(filter(None, cells))
                found.leave_out(f"Line {number}", said)
        return found

    def _note(self, cells: list[str], columns: list[int]) -> str:
        """A lone column of prose needs no heading."""
        filled = [(self.header[c], cells[c]) for c in columns if cells[c]]
        bare = len(columns) == 1 and filled and re.search(r"[^\W\d]{2}", filled[0][1])
        return "; ".join(f"{head}: {cell}" if head and not bare else cell for head, cell in filled)


def tables_in(blocks: Sequence[Block]) -> tuple[list[Found], list[Block]]:
    """The tables, and the blocks that turned out to have no column of rolls."""
    tables, skipped = [], []
    for block in blocks:
        tables += (found := Grid(block).tables())
        skipped += [block] * (not found)
    return tables, skipped
