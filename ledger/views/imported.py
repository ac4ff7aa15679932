"""`rules import`: what was understood, and the ruleset that it makes."""

from msgspec import Struct

from ledger.errors import Refused
from ledger.notation.dice import Dice, parse_dice
from ledger.notation.files import Place, new_file
from ledger.notation.text import counted, listed
from ledger.rules.importers.composing import compose, playable_die, rows_of
from ledger.rules.importers.found import Found
from ledger.rules.importers.reading import read_tables
from ledger.views.rulebook import RowView, TableView


class Imported(Struct):
    tables: list[TableView]
    messages: list[str]
    out: str | None = None


def import_tables(
    path: Place,
    number: int | None,
    die: str | None,
    base: Place,
    out: Place | None,
    overwrite: bool,
) -> Imported:
    reading = read_tables(path, None if die is None else parse_dice(die))
    tables, messages = reading.tables, reading.messages
    choices = listed((f"{n} ({table.name[:40]})" for n, (table, _) in enumerate(tables, 1)), "or")
    if (number is None and out and len(tables) > 1) or number not in (
        None,
        *range(1, len(tables) + 1),
    ):
        raise Refused(f"{path} has {counted(len(tables), 'table')}.", f"--table takes {choices}.")
    if number:
        tables = [tables[number - 1]]
    imported = Imported([_view(*table) for table in tables], messages)
    if out:
        found, stated = tables[0]
        dice = playable_die(found, stated)
        if dice != stated:
            messages.append(
                f"The ruleset rolls {dice.text}, which the rows fill, not {stated.text}."
            )
        source = compose(found, dice, base)
        with new_file(out, overwrite) as scratch:
            scratch.write_text(source, encoding="utf-8")
        imported.out = str(out)
    return imported


def _view(found: Found, dice: Dice) -> TableView:
    rows = [
        RowView(row.low, row.high, row.label, named.part, "", row.note or None)
        for row, named in zip(found.rows, rows_of(found), strict=True)
    ]
    return TableView(found.name, dice.text, rows, messages=found.messages)
