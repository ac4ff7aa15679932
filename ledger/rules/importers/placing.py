"""An imported table's place in the rules of a campaign that is being played."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from ledger.errors import Refused
from ledger.notation.text import key
from ledger.rules.injury_tables import injury_table
from ledger.rules.loading import examine
from ledger.rules.schema import Ruleset, Table
from ledger.rules.to_toml import to_toml

NOT_FOR_FOES = "not npc"


class Placing(NamedTuple):
    """One that `replaces` a table is rolled as that was. Any other is rolled `when` it says."""

    replaces: str | None = None
    when: tuple[Literal["critical", "down"], ...] = ()
    foes: bool = False


def placed(rules: Ruleset, table: Table, how: Placing) -> tuple[Ruleset, Table]:
    """The rules with it in them, and the table as it stands there. The game keeps its name."""
    if table.locates:
        table = _with_known_parts(rules, table)
        thresholds = replace(rules.thresholds, limbs=())
        new = replace(rules, tables=(*rules.injury_tables, table), thresholds=thresholds)
    elif how.replaces:
        old = injury_table(rules, how.replaces)
        table = replace(old, die=table.die, rows=table.rows)
        new = replace(rules, tables=tuple(table if each is old else each for each in rules.tables))
    else:
        table = _beside(rules, table, how)
        new = replace(rules, tables=(*rules.tables, table), format=max(rules.format, 2))
    if faults := examine(to_toml(new))[1]:
        raise Refused(
            "This game's rules would not work with that table.",
            "they need the parts that its own has." if table.locates else faults[0],
        )
    return new, table


def _with_known_parts(rules: Ruleset, table: Table) -> Table:
    """A part that the game already has keeps what its rules read from that part."""
    known = {row.part: row for each in rules.location_tables for row in each.rows}
    rows = (
        replace(row, vital=row.vital or old.vital, values=old.values | row.values)
        for row in table.rows
        for old in [known.get(row.part, row)]
    )
    return replace(table, rows=tuple(rows))


def _beside(rules: Ruleset, table: Table, how: Placing) -> Table:
    """Where the game rolls a table by itself, its options hold for this one too."""
    taken = {key(each.name) for each in rules.tables}
    names = (table.name, *(f"{table.name[:90]} {n}" for n in range(2, len(taken) + 2)))
    table = replace(table, name=next(name for name in names if key(name) not in taken))
    if not how.when:
        return table
    own = next((each.test for each in rules.injury_tables if each.when), None)
    return replace(table, when=how.when, test=(how.foes or NOT_FOR_FOES) if own is None else own)
