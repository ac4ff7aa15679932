"""Where a sheet's tables start and end, and which line is the header of each."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from ledger.notation.sheets import Line
from ledger.notation.text import slug
from ledger.rules.importers.found import check_rows, die_in
from ledger.rules.importers.roll_ranges import is_date, roll_in, starts_like_a_roll

ROLL_WORDS = {"roll", "rolls", "die", "dice", "range", "ref"}
FROM_WORDS = {"from", "min", "minimum", "low", "start"}
TO_WORDS = {"to", "max", "maximum", "high", "end"}
WIDEST = 60


class Block(NamedTuple):
    title: str
    header: list[str]
    lines: list[Line]
    above: Sequence[Line] = ()  # what came before its title


def words_in(cell: str) -> set[str]:
    return set(slug(cell[:100]).split("-"))


def heads_rolls(cell: str) -> bool:
    return len(cell) < 40 and bool(
        die_in(cell) or words_in(cell) & ROLL_WORDS or words_in(cell) <= FROM_WORDS
    )


def _first_roll(line: Line) -> int | None:
    return next((roll[0] for cell in line.cells[:WIDEST] if (roll := roll_in(cell))), None)


def headed(title: str, lines: list[Line]) -> Block:
    """A table whose ends are marked. Its header may be empty, under a title, or missing."""
    lines = [line for line in lines if any(line.cells)]
    rolling = next((n for n, line in enumerate(lines) if _first_roll(line) is not None), 0)
    top = lines[:rolling] or [line for line in lines[:1] if _first_roll(line) is None]
    wide = [line for line in top if _could_be_header(line)]
    header = next(filter(_is_header, top), wide[0] if wide else top[0] if top else None)
    if header is None:
        return Block(title, [], lines)
    start = lines.index(header)
    titles = [" ".join(filter(None, line.cells)) for line in lines[:start]]
    return Block([title, *titles][-1], header.cells, lines[start + 1 :], lines[:start][:-1])


def upright(block: Block) -> Block:
    """A table with its rolls along the top is turned, so that they run down."""
    if len(block.lines) < 2:
        return block
    top, under = (line.cells[:WIDEST] for line in block.lines[:2])
    start = 0 if roll_in(top[0]) else 1
    rolls = list(filter(None, top[start:]))
    if len(rolls) < 2 or not all(map(roll_in, rolls)) or any(map(roll_in, under)):
        return block
    if not all(under[start : start + len(rolls)]) or len(under) < start + len(rolls):
        return block
    rows = [line.cells[:WIDEST] for line in block.lines]
    columns = [list(column) for column in zip_longest(*rows, fillvalue="")]
    lines = [Line(block.lines[0].number, cells) for cells in columns[start:] if any(cells)]
    return block._replace(header=columns[0] if start else [], lines=lines)


def blocks_in(lines: Sequence[Line], title: str) -> list[Block]:
    """A sheet may hold several tables. One ends where a header or a break restarts the rolls."""
    blocks: list[Block] = []
    between: list[Line] = []
    seen: set[int | None] = set()
    for line in lines:
        low = _first_roll(line)
        if (low is None and not any(map(is_date, line.cells[:WIDEST]))) or _is_header(line):
            between.append(line)
            continue
        wide = [each for each in between if _could_be_header(each)]
        header = next(filter(_is_header, reversed(wide)), wide[-1] if wide else None)
        apart = bool(blocks) and bool(between or line.number > blocks[-1].lines[-1].number + 1)
        new_header = header and blocks and _is_header(header) and header.cells != blocks[-1].header
        if not blocks or new_header or (apart and low is not None and low in seen):
            below = [each for each in between if _is_below(each, header)]
            above = [each for each in between if each is not header and not _is_below(each, header)]
            titles = [" ".join(filter(None, each.cells)) for each in above]
            cells = header.cells if header else []
            blocks.append(Block([title, *titles][-1], cells, below, above[:-1]))
            seen = set()
        else:
            blocks[-1].lines.extend(each for each in between if each.cells != blocks[-1].header)
        blocks[-1].lines.append(line)
        check_rows(blocks[-1].title, len(blocks[-1].lines))
        seen.add(low)
        between = []
    if blocks:
        blocks[-1].lines.extend(between)
    return blocks


def _is_below(line: Line, header: Line | None) -> bool:
    if header:
        return line.number > header.number
    return sum(map(bool, line.cells)) > 1 and not _could_be_header(line)


def _is_header(line: Line) -> bool:
    return _could_be_header(line) and any(map(heads_rolls, filter(None, line.cells[:WIDEST])))


def _could_be_header(line: Line) -> bool:
    cells = [cell for cell in line.cells[:WIDEST] if cell]
    return len(cells) > 1 and not any(map(starts_like_a_roll, cells))
