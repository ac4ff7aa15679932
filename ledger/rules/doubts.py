"""Faults that `rules check` finds, but that do not keep a file of an earlier format from loading.

Earlier releases took such files, and they play as far as they ever did.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from ledger import limits
from ledger.notation.text import quoted
from ledger.rules.faults import is_less_than_no_time
from ledger.rules.schema import Row, Ruleset, Step
from ledger.rules.step_kinds import MakeCheck, RollOn, contents_of
from ledger.rules.walking import pieces_in


def doubts_in(rules: Ruleset) -> Iterator[str]:
    """For a ruleset that has no other fault."""
    for place, row in pieces_in(rules):
        for key in ("lasts", "fatal_in") if isinstance(row, Row) else ():
            if is_less_than_no_time(span := getattr(row, key) or ""):
                yield f"{place.text}, {key}: {quoted(span)} is less than no time."
    yield from _too_deep(rules)


def _too_deep(rules: Ruleset) -> Iterator[str]:
    """As the engine counts: a level for each row, and one for each list of steps within steps."""
    tables = {table.name: table for table in rules.injury_tables}

    @cache
    def of_table(name: str, level: int) -> int:
        rows = tables[name].rows if level <= limits.DEPTH else ()
        deepest = max((of_row(row, level) for row in rows), default=level + 1)
        return max(deepest, of_steps(tables[name].first, level + 1) if rows else 0)

    def of_row(row: Row, level: int) -> int:
        further = of_table(row.roll_on, level + 1) if row.roll_on else 0
        return max(of_steps(row.steps, level + 1), further)

    def of_steps(steps: Sequence[Step], level: int) -> int:
        levels = [level]
        for step in steps:
            levels += [of_steps(step.otherwise, level + 1)] * (step.test is not True)
            for kind in step.does.values():
                inner = contents_of(kind)
                levels += (of_steps(each, level + 1) for each in inner.steps.values())
                levels += (of_row(row, level) for row in inner.rows.values())
                levels += [level + 1] * isinstance(kind, MakeCheck)
                levels += [of_table(kind.table, level)] if isinstance(kind, RollOn) else []
        return max(levels)

    reached = [(f"table {quoted(name)}", of_table(name, 1)) for name in tables]
    reached += ((f"rule {quoted(each.name)}", of_steps(each.steps, 2)) for each in rules.rules)
    for place, level in reached:
        if level > limits.DEPTH + 1:
            yield f"{place}: it leads through more than {limits.DEPTH} tables and steps in turn."
            return
