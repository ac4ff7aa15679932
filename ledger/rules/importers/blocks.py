"""Where a sheet's tables start and end, and which line is the header of each."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.notation.sheets import Line
from ledger.notation.text import slug
from ledger.rules.importers.found import check_rows, die_in
from ledger.rules.importers.rolls import is_date, roll_in, starts_like_a_roll

ROLL_WORDS = {"roll", "rolls", "die", "dice", "range", "ref"}
FROM_WORDS = {"from", "min", "minimum", "low", "start"}
TO_WORDS = {"to", "max", "maximum", "high", "end"}
WIDEST = 60


class Block(NamedTuple):
    title: str
    header: list[str]
    lines: list[Line]


def words_in(cell: str) -> set[str]:
    return set(slug(cell[:100]).split("-"))


def heads_rolls(cell: str) -> bool:
    return len(cell) < 40 and bool(
        die_in(cell) or words_in(cell) & ROLL_WORDS or words_in(cell) <= FROM_WORDS
    )


def _first_roll(line: Line) -> int | None:
    return next((roll[0] for cell in line.cells[:WIDEST] if (roll := roll_in(cell))), None)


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
            if blocks:
                blocks[-1].lines.extend(above[:-1])
            blocks.append(Block([title, *titles][-1], header.cells if header else [], below))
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
