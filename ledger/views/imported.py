"""`rules import`: what was understood, and the ruleset that it makes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from ledger.errors import Refused
from ledger.notation.dice import Dice, parse_dice
from ledger.notation.files import Place, new_file
from ledger.notation.text import counted, listed
from ledger.rules.importers.composing import compose, compose_injuries, playable_die, rows_of
from ledger.rules.importers.found import Found
from ledger.rules.importers.injuries import injury_rows, looks_like_injuries
from ledger.rules.importers.reading import read_tables
from ledger.rules.loading import base_for
from ledger.rules.schema import FORMAT, Row, Ruleset
from ledger.views.rulebook import RowView, TableView, row_view

_POINTER = (
    "This looks like an injury table, but it was read as hit locations. "
    "Add --as injuries, and each row gives an injury."
)


class Imported(Struct):
    tables: list[TableView]
    messages: list[str]
    out: str | None = None
    injuries: bool = False


@dataclass
class ImportOptions:
    table: int | None = None
    die: str | None = None
    base: Place | None = None
    injuries: bool = False
    when: tuple[str, ...] = ()
    columns: Mapping[str, str] = field(default_factory=dict)


def import_tables(path: Place, how: ImportOptions, out: Place | None, overwrite: bool) -> Imported:
    if (how.when or how.columns) and not how.injuries:
        raise Refused("--when and --column are for an injury table.", "add --as injuries.")
    for name in set(how.when) - {"critical", "down"}:
        raise Refused(f"--when takes critical, down or both, not {name!r}.")
    reading = read_tables(path, None if how.die is None else parse_dice(how.die), how.injuries)
    tables = _chosen(path, reading.tables, how.table, only_one=bool(out))
    rows = [injury_rows(each, how.columns) if how.injuries else rows_of(each) for each, _ in tables]
    views = [_view(*table, own, how.injuries) for table, own in zip(tables, rows, strict=True)]
    imported = Imported(views, reading.messages, injuries=how.injuries)
    if out:
        found, stated = tables[0]
        dice = playable_die(found, stated)
        if dice != stated:
            imported.messages.append(
                f"The ruleset rolls {dice.text}, which the rows fill, not {stated.text}."
            )
        if how.injuries:
            base = how.base or base_for(bool(how.when))
            source = compose_injuries(found.name, dice, rows[0], base, how.when)
        else:
            source = compose(found, dice, how.base or "hit-points")
        with new_file(out, overwrite) as scratch:
            scratch.write_text(source, encoding="utf-8")
        imported.out = str(out)
    return imported


def _chosen(
    path: Place, tables: list[tuple[Found, Dice]], number: int | None, only_one: bool
) -> list[tuple[Found, Dice]]:
    if number is None and not (only_one and tables[1:]):
        return tables
    if number is not None and 0 < number <= len(tables):
        return [tables[number - 1]]
    choices = listed((f"{n} ({table.name[:40]})" for n, (table, _) in enumerate(tables, 1)), "or")
    raise Refused(f"{path} has {counted(len(tables), 'table')}.", f"--table takes {choices}.")


def _view(found: Found, dice: Dice, rows: list[Row], injuries: bool) -> TableView:
    if injuries:
        views = [row_view(Ruleset(FORMAT, found.name), row) for row in rows]
        return TableView(found.name, dice.text, views, messages=found.messages, injuries=True)
    views = [
        RowView(row.low, row.high, row.label, named.part, "", row.note or None)
        for row, named in zip(found.rows, rows, strict=True)
    ]
    pointer = [_POINTER] if looks_like_injuries(found) else []
    return TableView(found.name, dice.text, views, messages=found.messages + pointer)
