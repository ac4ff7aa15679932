"""Finding a row of a location table, by its roll or by the name of its part."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from ledger.errors import Refused
from ledger.notation.text import key, listed, nearest, quoted, slug
from ledger.rules.schema import Limb, Row, Ruleset, Table

SIDE = "{side}"
SIDES = ("left", "right")
Points = TypeVar("Points")


def part_id(typed: str) -> str:
    """`Upper Left Arm` is `left-upper-arm`: the side comes first."""
    return "-".join(sorted(slug(typed).split("-"), key=lambda word: word not in SIDES))


def tables_of(rules: Ruleset, body: str | None) -> list[Table]:
    """A body that these rules lack, as after a change of rules, uses their first."""
    bodies = rules.tables_by_body
    return bodies[body if body in bodies else next(iter(bodies))]


def table_for(rules: Ruleset, body: str | None, side: str | None) -> Table:
    tables = tables_of(rules, body)
    if not tables:
        raise Refused(f"{rules.name} has no hit locations.", cause="not-in-these-rules")
    if side is None:
        return tables[0]
    for table in tables:
        if side in table.sides:
            return table
    known = [name for table in tables for name in table.sides]
    if not known:
        raise Refused(f"{rules.name} has no use for “From”: one table serves every side.")
    raise Refused(f"{quoted(side)} is not a side.", f"“From” takes {listed(known, 'or')}.")


def on_side(row: Row, side: str | None) -> Row:
    if SIDE not in row.part or side is None:
        return row

    def sided(scopes: dict[str, Points]) -> dict[str, Points]:
        return {scope.replace(SIDE, side): number for scope, number in scopes.items()}

    return replace(
        row,
        part=row.part.replace(SIDE, side),
        penalties=sided(row.penalties),
        permanent=sided(row.permanent),
        damage_penalties=sided(row.damage_penalties),
    )


def rows_of(table: Table) -> Iterator[Row]:
    """Every part that the table can name, a sided row once for each side."""
    for row in table.rows:
        if SIDE in row.part:
            yield from (on_side(row, side) for side in table.sides)
        else:
            yield row


def parts_of(rules: Ruleset, body: str | None) -> list[str]:
    return list(dict.fromkeys(row.part for t in tables_of(rules, body) for row in rows_of(t)))


def row_rolled(table: Table, side: str | None, face: int) -> Row:
    for row in table.rows:
        if row.roll and row.roll[0] <= face <= row.roll[1]:
            return on_side(row, side or next(iter(table.sides), None))
    raise Refused(f"The table {quoted(table.name)} has no row for {face}.")


def row_named(table: Table, side: str | None, typed: str) -> Row:
    """From a side, a limb named without one is on the side attacked."""
    rows = list(rows_of(table))
    for wanted in (typed, f"{side} {typed}") if side else (typed,):
        words = sorted(slug(wanted).split("-"))
        for row in rows:
            if sorted(row.part.split("-")) == words:
                return row
    for row in rows:
        if row.label and part_id(row.label) == part_id(typed):
            return row
    parts = list(dict.fromkeys(row.part for row in rows))
    words = slug(typed).split("-")
    holding = [part for part in parts if set(words) <= set(part.split("-"))]
    if len(holding) > 1:
        raise Refused(f"{quoted(typed)} could be {listed(holding, 'or')}.", "name one of them.")
    message = f"{quoted(typed)} is not a part on the table {quoted(table.name)}."
    if hint := f"did you mean {holding[0]}?" if holding else nearest(key(typed), parts):
        raise Refused(message, hint)
    raise Refused(message, "the rules list the parts.").offering("rules")


def part_named(rules: Ruleset, body: str | None, typed: str) -> str:
    """A table's part; or one that no table has, unless it only lacks its side."""
    tables, parts = tables_of(rules, body), parts_of(rules, body)
    if typed in parts or not tables:
        return typed
    try:
        return row_named(tables[0], None, typed).part
    except Refused:
        if all(part_id(f"{side} {typed}") in parts for side in SIDES):
            raise
        return typed


def lost_with(rules: Ruleset, part: str) -> Limb:
    """The part, those below it on its limb, and the movement that is left without them."""
    for limb in rules.thresholds.limbs:
        for side in SIDES:
            parts = tuple(name.replace(SIDE, side) for name in limb.parts)
            if part in parts:
                return Limb(parts[parts.index(part) :], limb.movement)
    return Limb((part,))
