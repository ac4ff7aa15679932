"""Saving a table, and asking `rules import` what it makes of it."""

import io
from pathlib import Path

from openpyxl import Workbook
from tabletop import Table

NOWHERE = Table("none.db")


def workbook(*sheets):
    book, saved = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def saved(content):
    Path("table").write_bytes(content if isinstance(content, bytes) else content.encode())


def imported(content, flags=""):
    saved(content)
    return NOWHERE.play(f"rules import table {flags}")["tables"]


def refusal(content, flags=""):
    saved(content)
    result = NOWHERE.invoke(f"rules import table {flags}")
    assert result.exit_code == 1 and not Path("out.toml").exists()
    return result.stderr
