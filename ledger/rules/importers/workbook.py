"""XLSX workbooks."""

import io
import warnings
import zipfile
from contextlib import suppress
from typing import Any

from openpyxl import load_workbook

from ledger import limits
from ledger.errors import Refused
from ledger.notation.sheets import Line
from ledger.rules.importers.blocks import Block, blocks_in
from ledger.rules.importers.found import tidy
from ledger.rules.importers.markup import plain

_WIDEST = 200


def check_size(data: bytes, name: str) -> None:
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            raise Refused(f"{name} unpacks past the limit of {limits.UNPACKED_BYTES // 10**6} MB.")


def workbook_blocks(data: bytes, name: str) -> tuple[list[Block], list[str]]:
    """And the sheets that are damaged. openpyxl's errors have no common base."""
    unreadable = Refused(f"{name} cannot be read as a workbook.", "save it as XLSX or CSV.")
    blocks, damaged = [], []
    with warnings.catch_warnings(action="ignore"):
        try:
            sheets = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
        except Exception as error:
            raise unreadable from error
        for sheet in sheets:
            try:
                lines = _lines(sheet, name)
            except Refused:
                raise
            except Exception:
                damaged.append(tidy(sheet.title))
            else:
                blocks += blocks_in(lines, tidy(sheet.title))
    if damaged and not blocks:
        raise unreadable
    return blocks, damaged


def _lines(sheet: Any, name: str) -> list[Line]:
    # The size that a sheet states for itself is often wrong.
    sheet.reset_dimensions()
    lines = []
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if any(value is not None for value in row[:_WIDEST]):
            lines.append(Line(number, [plain("" if v is None else str(v)) for v in row[:_WIDEST]]))
        if len(lines) > limits.LINES or number > 2**20:
            raise Refused(f"{name} has more than the limit of {limits.LINES:,} lines.")
    return lines
