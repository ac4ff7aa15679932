"""Finding the tables in a file, by what it holds rather than what it is called."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from ledger import limits
from ledger.errors import Refused
from ledger.notation.dice import Dice
from ledger.notation.files import Place, as_text, read_bytes
from ledger.notation.formats import is_json, is_zip, kind_of, mistaken, unread_kind
from ledger.notation.sheets import SEPARATORS, Line, split_on
from ledger.notation.text import counted, listed
from ledger.rules.importers.blocks import Block, blocks_in
from ledger.rules.importers.fivetools import fivetools_blocks
from ledger.rules.importers.found import Found, settle, tidy
from ledger.rules.importers.foundry import foundry_tables, journal_blocks
from ledger.rules.importers.grid import tables_in
from ledger.rules.importers.html import html_blocks, is_page, prose_lines
from ledger.rules.importers.markdown import read_markdown
from ledger.rules.importers.markup import plain
from ledger.rules.importers.pasted import pasted_tables
from ledger.rules.importers.weights import weighted_tables
from ledger.rules.ranges import runs

# The tables, and what else there is to say of the file.
_Finds = tuple[list[Found], list[str]]


class Reading(Struct):
    tables: list[tuple[Found, Dice]]
    messages: list[str]


def read_tables(path: Place, die: Dice | None, injuries: bool) -> Reading:
    """A table that is refused refuses the file only if there is no other."""
    data = read_bytes(path)
    tables, messages = _find(path, data, injuries)
    reading, refusals = Reading([], messages), []
    for table in tables:
        table.die = die or table.die
        try:
            if table.refusal:
                raise table.refusal
            if table.rows:
                reading.tables.append((table, settle(table, injuries)))
            else:
                messages.append(f"{table.name} has no rows.")
        except Refused as refusal:
            refusals.append(refusal)
            messages.append(f"A table is left out. {refusal.message}")
    if reading.tables:
        return reading
    if refusals:
        raise refusals[0]
    hint = "it needs a roll such as 1-2 and a name on each row, or to be a Foundry table."
    if (kind := kind_of(data)) and not is_zip(data) and kind.use != "table":
        raise mistaken(path, kind, "no table of rolls was found in it", hint)
    raise Refused(f"No table of rolls was found in {path}.", hint)


def _find(path: Place, data: bytes, injuries: bool) -> _Finds:
    title = tidy(Path(path).stem) or "table"
    if is_zip(data):
        from ledger.rules.importers.workbook import check_size

        check_size(data, str(path))
    if kind := unread_kind(data):
        raise Refused(f"{path} is {kind.name}, which is not read.", kind.hint)
    if is_zip(data):
        from ledger.rules.importers.workbook import workbook_blocks

        blocks, unread = workbook_blocks(data, str(path))
        tables, messages = _from_blocks(blocks, injuries)
        return tables, messages + unread
    text = re.sub(r"\r\n?", "\n", as_text(data, path))
    return (_from_json if is_json(text) else _from_text)(text, title, injuries)


def _from_blocks(blocks: list[Block], injuries: bool) -> _Finds:
    tables, skipped = tables_in([block for block in blocks if block.lines], injuries)
    names = listed(f"{block.title[:40]} (line {block.lines[0].number})" for block in skipped)
    told = f"Passed over {counted(len(skipped), 'table')} without rolls: {names}."
    return tables, [told] if skipped else []


def _from_json(text: str, title: str, injuries: bool) -> _Finds:
    try:
        values = list(_json_values(text))
        blocks = [*fivetools_blocks(values, title), *journal_blocks(values, title)]
    except (ValueError, RecursionError) as error:
        raise Refused(f"The file starts as JSON, but is not valid: {error}.") from error
    tables, messages = _from_blocks(blocks, injuries)
    return foundry_tables(values, title) + tables or [*weighted_tables(values, title)], messages


def _json_values(text: str) -> Iterator[object]:
    decoder, gap, position = json.JSONDecoder(), re.compile(r"\s*"), 0
    while (match := gap.match(text, position)) and match.end() < len(text):
        value, position = decoder.raw_decode(text, match.end())
        yield value


def _from_text(text: str, title: str, injuries: bool) -> _Finds:
    """Where it has no marked tables, it is a sheet or a list: whichever gives the more rows."""
    if text.count("\n") > limits.LINES:
        raise Refused(f"The file has more than the limit of {limits.LINES:,} lines.")
    blocks, passages = read_markdown(text, title)
    marked, messages = _from_blocks(blocks + html_blocks(text, title), injuries)
    page = is_page(text) and not blocks
    lists = [table for each in passages if not page for table in pasted_tables(each, title)]
    lists = [table for table in lists if not marked or _is_more_than_a_list(table)]
    used = {number for table in marked + lists for number in table.lines}
    numbers = {line.number for passage in passages for line in passage.lines}
    if prose := runs(numbers.intersection(prose_lines(text)) - used, range(limits.LINES + 2)):
        messages.append(f"Lines outside any table: {listed(prose, most=50)}.")
    if marked or page:
        return marked + lists, messages
    sheets = [_from_blocks(blocks_in(_cells(text, each), title), injuries) for each in SEPARATORS]
    return max([*sheets, (lists, messages)], key=lambda finds: sum(len(t.rows) for t in finds[0]))


def _is_more_than_a_list(table: Found) -> bool:
    fills_its_die = table.die and not table.faults(table.die)
    return bool(fills_its_die) or any(row.low != row.high for row in table.rows)


def _cells(text: str, separator: str) -> list[Line]:
    lines = split_on(text, separator) if separator in text else []
    return [Line(number, list(map(plain, cells))) for number, cells in lines]
