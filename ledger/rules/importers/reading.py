"""Finding the tables in a file, by what it holds rather than what it is called."""

import re
from pathlib import Path

from msgspec import Struct

from ledger import limits
from ledger.errors import Refused
from ledger.notation.dice import Dice
from ledger.notation.files import Place, as_text, read_bytes
from ledger.notation.sheets import SEPARATORS, Line, split_on
from ledger.notation.text import counted, listed
from ledger.rules.importers.blocks import Block, blocks_in
from ledger.rules.importers.found import Found, settle, tidy
from ledger.rules.importers.foundry import foundry_tables
from ledger.rules.importers.grid import tables_in
from ledger.rules.importers.markdown import markdown_blocks
from ledger.rules.importers.pasted import pasted_tables


class Reading(Struct):
    tables: list[tuple[Found, Dice]]
    messages: list[str]


def read_tables(path: Place, die: Dice | None, injuries: bool) -> Reading:
    data, title = read_bytes(path), tidy(Path(path).stem) or "table"
    if data.startswith(b"PK\x03\x04"):
        from ledger.rules.importers.workbook import workbook_blocks

        tables, skipped = tables_in(workbook_blocks(data, str(path)), injuries)
    else:
        tables, skipped = _from_text(as_text(data, path), title, injuries)
    if not any(table.rows for table in tables):
        raise Refused(
            f"No table of rolls was found in {path}.",
            "it needs a roll such as 1-2 and a name on each row, or Foundry's `results`.",
        )
    messages = [f"{table.name} has no rows." for table in tables if not table.rows]
    if skipped:
        names = listed(f"{block.title[:40]} (line {block.lines[0].number})" for block in skipped)
        messages.append(f"Passed over {counted(len(skipped), 'table')} without rolls: {names}.")
    for table in tables:
        table.die = die or table.die
    return Reading([(table, settle(table)) for table in tables if table.rows], messages)


def _from_text(text: str, title: str, injuries: bool) -> tuple[list[Found], list[Block]]:
    if re.match(r'\s*(\[\s*)?\{\s*["}]', text):
        return foundry_tables(text, title), []
    if max(text.count("\n"), text.count("\r")) > limits.LINES:
        raise Refused(f"The file has more than the limit of {limits.LINES:,} lines.")
    tables, skipped = tables_in(
        [block for block in markdown_blocks(text, title) if block.lines], injuries
    )
    lists = pasted_tables(text, title)
    if tables:
        return tables + [table for table in lists if _is_more_than_a_list(table)], skipped
    readings = [
        tables_in(blocks_in(_cells(text, separator), title), injuries) for separator in SEPARATORS
    ]
    readings.append((lists, []))
    return max(readings, key=lambda reading: sum(len(table.rows) for table in reading[0]))


def _is_more_than_a_list(table: Found) -> bool:
    fills_its_die = table.die and not table.faults(table.die)
    return bool(fills_its_die) or any(row.low != row.high for row in table.rows)


def _cells(text: str, separator: str) -> list[Line]:
    lines = split_on(text, separator) if separator in text else []
    return [Line(number, list(map(tidy, cells))) for number, cells in lines]
