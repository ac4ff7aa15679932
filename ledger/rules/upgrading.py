"""Today's file of a built-in game, with what a GM had added to an earlier one."""

from msgspec.structs import replace

from ledger.errors import Refused
from ledger.notation.text import key
from ledger.rules.checking import faults_in
from ledger.rules.schema import Ruleset, Table


def upgraded(old: Ruleset, new: Ruleset) -> Ruleset:
    """It keeps their own tables, afflictions and options. Another game keeps none of those."""
    if old.name != new.name and not old.about.endswith(f", on the rules of {new.name}."):
        return new
    shipped = [(each.die, each.rows) for each in new.tables]
    own = [each for each in old.tables if (each.die, each.rows) not in shipped]
    ailments = {key(each.name): each for each in (*new.afflictions, *old.afflictions)}
    merged = replace(
        new,
        tables=_with_own_tables(old, new, own),
        afflictions=tuple(ailments.values()),
        options=new.options | {n: each for n, each in old.options.items() if n not in new.options},
        thresholds=old.thresholds if any(each.locates for each in own) else new.thresholds,
    )
    for fault in faults_in(merged) if merged != new else ():
        raise Refused(
            f"What you added to the rules does not fit today's {new.name}: {fault}",
            "save today's file, copy into it what you want to keep, and adopt that.",
        ).offering("rules", ruleset=new.name, out=...)
    return merged


def _with_own_tables(old: Ruleset, new: Ruleset, own: list[Table]) -> tuple[Table, ...]:
    """One that took a shipped table's place is rolled as that now is. A body's tables come first
    if that is the usual body."""
    had, left = {each.name for each in old.tables}, {each.name: each for each in own}
    tables = []
    for table in new.tables:
        if mine := left.pop(table.name, None):
            as_shipped = mine.when == table.when and not table.locates
            tables.append(replace(table, die=mine.die, rows=mine.rows) if as_shipped else mine)
        elif table.name in had or not any(_takes_the_place_of(each, table) for each in own):
            tables.append(table)
    first = [each for each in left.values() if each.locates and each.body == old.bodies[0]]
    return (*first, *tables, *(each for each in left.values() if each not in first))


def _takes_the_place_of(own: Table, shipped: Table) -> bool:
    if own.locates and shipped.locates:
        return own.body == shipped.body
    return bool({*own.when} & {*shipped.when})
