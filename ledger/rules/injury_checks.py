"""What injury tables must hold to."""

from collections.abc import Iterator

from ledger.notation.spans import ROUND
from ledger.notation.text import key, quoted, slug
from ledger.rules.faults import known, loop_in, span_faults
from ledger.rules.format_checks import given_keys
from ledger.rules.schema import FOR_GOOD, INSTANT, Row, Ruleset, Table
from ledger.rules.step_kinds import RollOn
from ledger.rules.walking import Place, kinds_among, pieces_in, pieces_of

_OF_LOCATIONS = (
    "label", "to_hit", "save", "multiplier", "threshold", "vital", "shock_factor", "bleed_factor",
    "damage_penalties", "hours_per_damage", "armour", "values",
)  # fmt: skip
_OF_INJURIES = (
    "leaves", "lost", "fatal_in", "cured_by", "parts", "state", "useless", "unconscious", "until",
    "recoverable", "on_end", "timer", "losses", "tallies",
)  # fmt: skip


def injury_faults(rules: Ruleset) -> Iterator[str]:
    names = [table.name for table in rules.injury_tables]
    for table in rules.tables:
        place = f"table {quoted(table.name)}"
        if not table.locates and [*map(key, names)].count(key(table.name)) > 1:
            yield f"{place}: two injury tables have this name."
        if table.when and table.locates:
            yield f"{place}: `when` is for an injury table, whose rows each name an injury."
        if table.locates and (table.first or table.tallies or table.until):
            yield f"{place}: `first`, `tallies` and `until` are for an injury table."
        if "down" in table.when and not rules.life:
            yield f"{place}: nobody can go down without a pool, such as hp."
        for number, row in enumerate(table.rows, 1):
            here = f"{place}, {row.injury[:40] or row.part or f'row {number}'}"
            yield from _row(table, row, here)
            yield from known(f"{here}, roll_on", row.roll_on, names, "injury table")
    for where, piece in pieces_in(rules):
        if isinstance(piece, Row) and piece.injury:
            yield from _injury(piece, where.text)
    if loop := loop_in({table.name: set(_leads(table)) for table in rules.injury_tables}):
        yield f"tables: a loop, since {' rolls on '.join(map(quoted, loop))}."


def _leads(table: Table) -> Iterator[str]:
    for row in table.rows:
        kinds = kinds_among(pieces_of(Place(""), row.steps))
        yield from filter(None, [row.roll_on])
        yield from (kind.table for kind in kinds if isinstance(kind, RollOn))


def _row(table: Table, row: Row, place: str) -> Iterator[str]:
    if not table.locates and not row.injury and not (row.roll_on and not row.part):
        if any(each.injury for each in table.rows):
            yield f"{place}: each row of an injury table needs an injury, or only a roll_on."
        elif not row.part:
            yield f"{place}: part is missing."
        return
    for name in given_keys(row):
        if name in _OF_LOCATIONS and not table.locates:
            yield f"{place}: {name} is for a table of locations, not of injuries."
        if name in _OF_INJURIES and not row.injury:
            yield f"{place}: {name} is for a row that names an injury."


def _injury(row: Row, place: str) -> Iterator[str]:
    if row.lasts not in (None, FOR_GOOD):
        yield from span_faults(f"{place}, lasts", str(row.lasts), ROUND)
    if row.fatal_in not in (None, INSTANT):
        yield from span_faults(f"{place}, fatal_in", str(row.fatal_in), ROUND)
    if row.parts and (row.part or len(row.parts) in (1, 66)):
        yield f"{place}: `parts` lists one for each face of a die, in place of `part`."
    if not all(map(slug, row.cured_by)):
        yield f"{place}, cured_by: a treatment's name needs a letter or a digit."
