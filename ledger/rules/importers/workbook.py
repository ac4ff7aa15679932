"""XLSX workbooks."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from contextlib import suppress
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from ledger import limits
from ledger.errors import Refused
from ledger.notation.sheets import Line
from ledger.notation.text import listed
from ledger.rules.importers.blocks import Block, blocks_in
from ledger.rules.importers.found import tidy
from ledger.rules.importers.markup import plain

_WIDEST = 200
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')


def check_size(data: bytes, name: str) -> None:
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            raise Refused(f"{name} unpacks past the limit of {limits.UNPACKED_BYTES // 10**6} MB.")


def workbook_blocks(data: bytes, name: str) -> tuple[list[Block], list[str]]:
    """And what could not be read. openpyxl's errors have no common base."""
    unreadable = Refused(f"{name} cannot be read as a workbook.", "save it as XLSX or CSV.")
    blocks, messages = [], list[str]()
    with warnings.catch_warnings(action="ignore"):
        try:
            values, formulas = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=saved).worksheets
                for saved in (True, False)
            )
        except Exception as error:
            raise unreadable from error
        for sheet, as_typed in zip(values, formulas, strict=True):
            title = tidy(sheet.title)
            try:
                lines, unsaved = _lines(sheet, as_typed, name)
            except Refused:
                raise
            except Exception:
                messages.append(f"The sheet {title} cannot be read.")
                continue
            blocks += blocks_in(lines, title)
            if unsaved:
                messages.append(
                    f"In the sheet {title}, these are formulas with no saved value, and so are "
                    f"read as empty: {listed(unsaved)}. Open it in a spreadsheet, and save it."
                )
    if messages and not blocks:
        raise unreadable
    return blocks, messages


def _lines(sheet: Any, as_typed: Any, name: str) -> tuple[list[Line], list[str]]:
    """And the cells whose formulas were never worked out, each with its row's name."""
    # The size that a sheet states for itself is often wrong.
    sheet.reset_dimensions()
    as_typed.reset_dimensions()
    lines, unsaved = [], []
    for number, (row, typed) in enumerate(zip(sheet.rows, as_typed.rows, strict=True), 1):
        cells = [plain("" if cell.value is None else str(cell.value)) for cell in row[:_WIDEST]]
        if any(cells):
            lines.append(Line(number, cells))
        if len(lines) > limits.LINES or number > 2**20:
            raise Refused(f"{name} has more than the limit of {limits.LINES:,} lines.")
        for cell, source in zip(row[:_WIDEST], typed, strict=False):
            # One that came to empty text is saved as text.
            if source.data_type == "f" and cell.value is None and cell.data_type == "n":
                named = (f" ({each[:40]})" for each in cells if re.search(r"[^\W\d]{2}", each))
                unsaved.append(source.coordinate + next(named, ""))
    _repeat_merged(sheet, lines)
    return lines, unsaved


def _repeat_merged(sheet: Any, lines: list[Line]) -> None:
    """A cell that is merged downwards is in each of its rows. openpyxl lists those only for a
    sheet that it loads whole, and then makes every cell of the range, however large."""
    with sheet._get_source() as source:
        ranges = _MERGED.findall(source.read())[: limits.ROWS]
    numbers = [line.number for line in lines]
    for each in ranges:
        column, top, _, bottom = range_boundaries(each.decode())
        assert column and top and bottom
        within = lines[bisect_left(numbers, top) : bisect_right(numbers, bottom)][: limits.ROWS]
        if within and (first := within[0]).number == top and column <= len(first.cells):
            for line in within[1:]:
                line.cells.extend([""] * (column - len(line.cells)))
                line.cells[column - 1] = first.cells[column - 1]
