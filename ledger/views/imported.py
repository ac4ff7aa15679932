"""`rules import`: what was understood, and the ruleset that it makes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from ledger.errors import Refused
from ledger.notation.dice import Dice, parse_dice
from ledger.notation.files import Place
from ledger.notation.saving import save_text
from ledger.notation.text import counted, key, listed, quoted
from ledger.rules.importers.composing import (
    as_table,
    compose,
    compose_injuries,
    playable_die,
    rows_of,
)
from ledger.rules.importers.found import Found
from ledger.rules.importers.injury_rows import injury_rows, looks_like_injuries
from ledger.rules.importers.reading import read_tables
from ledger.rules.loading import base_for
from ledger.rules.schema import FORMAT, Row, Ruleset
from ledger.views.rulebook import RowView, TableView, row_view

_POINTER = (
    "This looks like an injury table, but it was read as hit locations. "
    "Add --as injuries, and each row gives an injury."
)
_SEVERAL = {
    False: "A hit uses the first table, and `hit --from` picks another. `rules show` names each.",
    True: "Only the first can be rolled by a hit. `injure --table` rolls any of them.",
}


class Imported(Struct):
    tables: list[TableView]
    messages: list[str]
    out: str | None = None
    injuries: bool = False
    numbers: list[int] = []


@dataclass
class ImportOptions:
    table: int | str | None = None
    die: str | None = None
    base: Place | None = None
    injuries: bool = False
    when: tuple[str, ...] = ()
    columns: Mapping[str, str] = field(default_factory=dict)


def import_tables(path: Place, how: ImportOptions, out: Place | None, overwrite: bool) -> Imported:
    if (how.when or how.columns) and not how.injuries:
        raise Refused("“When” and “Column” are for an injury table.", "read it as one.").offering(
            None, kind="injuries"
        )
    for name in set(how.when) - {"critical", "down"}:
        raise Refused(f"“When” takes critical, down or both, not {quoted(name)}.")
    reading = read_tables(path, None if how.die is None else parse_dice(how.die), how.injuries)
    numbers = _chosen(path, [found for found, _ in reading.tables], how.table, bool(out))
    tables = [reading.tables[number - 1] for number in numbers]
    rows = [injury_rows(each, how.columns) if how.injuries else rows_of(each) for each, _ in tables]
    views = [_view(*table, own, how.injuries) for table, own in zip(tables, rows, strict=True)]
    imported = Imported(views, reading.messages, injuries=how.injuries, numbers=numbers)
    if out:
        playable = []
        for (found, stated), own in zip(tables, rows, strict=True):
            playable.append(as_table(found, dice := playable_die(found, stated), own))
            if dice != stated:
                imported.messages.append(
                    f"The ruleset rolls {dice.text}, which the rows fill, not {stated.text}."
                )
        if how.injuries:
            source = compose_injuries(playable, how.base or base_for(bool(how.when)), how.when)
        else:
            source = compose(playable, how.base or "hit-points")
        if playable[1:]:
            imported.messages.append(_SEVERAL[how.injuries])
        save_text(out, source, overwrite)
        imported.out = str(out)
    return imported


def _chosen(path: Place, tables: list[Found], typed: int | str | None, writing: bool) -> list[int]:
    """Their numbers, from 1."""
    every, words = list(range(1, len(tables) + 1)), key(str(typed)).replace(",", " ").split()
    if words == ["all"] or (typed is None and not (writing and tables[1:])):
        return every
    if words and set(words) <= set(map(str, every)):
        return list(dict.fromkeys(map(int, words)))
    choices = listed((f"{n} ({table.name[:40]})" for n, table in enumerate(tables, 1)), "or")
    raise Refused(
        f"{path} has {counted(len(tables), 'table')}.",
        f"“Table” takes {choices}; or several, as 1,2 or all.",
    )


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
