"""XLSX workbooks."""

import io
import warnings
import zipfile

from openpyxl import load_workbook

from ledger import limits
from ledger.errors import Refused
from ledger.notation.sheets import Line
from ledger.rules.importers.blocks import Block, blocks_in
from ledger.rules.importers.found import tidy

_WIDEST = 200


def workbook_blocks(data: bytes, name: str) -> list[Block]:
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = _sheets(data, name)
    except Refused:
        raise
    except Exception as error:  # openpyxl raises whatever its parts raise, with no common base
        raise Refused(f"{name} cannot be read as a workbook.", "save it as XLSX or CSV.") from error
    return [block for title, lines in sheets for block in blocks_in(lines, title)]


def _sheets(data: bytes, name: str) -> list[tuple[str, list[Line]]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise Refused(f"{name} unpacks past the limit of {limits.UNPACKED_BYTES // 10**6} MB.")
    sheets = []
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        # The size that a sheet states for itself is often wrong.
        sheet.reset_dimensions()
        lines = []
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            if any(value is not None for value in row[:_WIDEST]):
                lines.append(Line(number, [tidy("" if v is None else v) for v in row[:_WIDEST]]))
            if len(lines) > limits.LINES or number > 2**20:
                raise Refused(f"{name} has more than the limit of {limits.LINES:,} lines.")
        sheets.append((tidy(sheet.title), lines))
    return sheets
