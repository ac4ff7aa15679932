"""Finding an injury table, and a row of one."""

from ledger.errors import Refused
from ledger.notation.text import key, listed, nearest, quoted
from ledger.rules.schema import Row, Ruleset, Table


def injury_table(rules: Ruleset, name: str | None) -> Table:
    """With no name, the only one that there is."""
    tables, names = rules.injury_tables, [table.name for table in rules.injury_tables]
    fitting = [table for table in tables if name is None or key(table.name) == key(name)]
    if len(fitting) == 1:
        return fitting[0]
    if not tables:
        raise (
            Refused(
                f"{rules.name} has no injury table.",
                "import a table of injuries, or give one of your own by a ruling.",
                "not-in-these-rules",
            )
            .offering("import_tables", file=..., kind="injuries")
            .offering("ruling", target=..., name=...)
        )
    choices = f"“Table” takes {listed(map(quoted, names), 'or')}."
    if name is None:
        raise Refused(f"{rules.name} has several injury tables.", choices, "missing", "table")
    raise Refused(
        f"There is no injury table {quoted(name)}.",
        nearest(name, names) or choices,
        "unknown-name",
        "table",
    )


def row_for(table: Table, total: int) -> Row:
    """Past either end it is the end row; and between the faces of a d66, the row below."""
    rows = sorted((row for row in table.rows if row.roll), key=lambda row: row.roll or (0, 0))
    if not rows:
        raise Refused(f"The table {quoted(table.name)} has no row that can be rolled.")
    return next((row for row in reversed(rows) if row.roll and row.roll[0] <= total), rows[0])


def row_called(rules: Ruleset, table: str | None, typed: str) -> tuple[Table, Row]:
    """In any letter case, and cut short while that fits only one."""
    several = table is None and len(rules.injury_tables) > 1
    tables = rules.injury_tables if several else (injury_table(rules, table),)
    rows = [(each, row) for each in tables for row in each.rows if row.injury]
    wanted = key(typed)
    fitting = [pair for pair in rows if key(pair[1].injury) == wanted]
    fitting = fitting or [pair for pair in rows if key(pair[1].injury).startswith(wanted)]
    if not fitting:
        hint = nearest(typed, (row.injury for _, row in rows))
        refusal = Refused(
            f"No injury is called {quoted(typed)}.",
            hint or "the rules list them.",
            "unknown-name",
            "row",
        )
        raise refusal if hint else refusal.offering("rules")
    if any(row.unrolled != fitting[0][1].unrolled for _, row in fitting):
        places = (f"{quoted(row.injury)} ({each.name}{row.rolled_on})" for each, row in fitting)
        raise Refused(
            f"{quoted(typed)} could be {listed(places, 'or', most=6)}.",
            "type more of its name, or give “Table” or “Roll”.",
            "unknown-name",
            "row",
        )
    return fitting[0]
