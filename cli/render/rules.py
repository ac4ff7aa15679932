"""A ruleset and its tables."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ledger.notation.text import as_word, counted, listed
from ledger.rules.options import value_text
from ledger.rules.ranges import range_text
from ledger.views.rulebook import RowView, RulesView, TableView

from ..terminal import Strong
from .layout import columns

if TYPE_CHECKING:
    from ledger.views.imported import Imported

_LONGEST_LABEL = 28


def rules_lines(rules: RulesView) -> Iterator[str]:
    yield Strong(rules.name)
    yield from filter(None, [rules.about, rules.credit])
    stats = [n if default is None else f"{n} ({default})" for n, default in rules.stats.items()]
    yield from ("", f"Stats: {', '.join([*rules.pools, *stats]) or 'none'}")
    lists = {"Counters": rules.counters, "Damage types": rules.damage_types, "Rules": rules.rules}
    yield from (f"{title}: {', '.join(words)}" for title, words in lists.items() if words)
    for title, named in (
        ("rest", rules.rests),
        ("treat NAME --with", rules.treatments),
        ("call NAME", rules.calls),
    ):
        if named:
            yield from ("", Strong(title), *columns([list(each) for each in named.items()], "  "))
    for name, lines in rules.afflictions.items():
        yield from ("", Strong(f"afflict NAME {as_word(name)}"), *(f"  {line}" for line in lines))
    yield from ("", Strong("Options"))
    options = [[f"{name}={value_text(o.value)}", o.about] for name, o in rules.options.items()]
    yield from columns(options, "  ")
    for table in rules.tables:
        yield ""
        yield from table_lines(table)


def first_command(rules: RulesView) -> str:
    return " ".join(["add NAME", *(f"{name}=N" for name in rules.required or rules.pools)])


def choice_lines(rulesets: list[RulesView]) -> Iterator[str]:
    for template in (False, True):
        yield from ("", "Templates, which need only your own tables:") * template
        for rules in (each for each in rulesets if each.template == template):
            yield Strong(rules.name)
            yield from (f"  {rules.about}", f"  A character: {first_command(rules)}")
    yield from (
        "",
        "`demo --rules NAME` plays a few minutes of one, and `rules show NAME` has it all.",
    )


def import_lines(imported: "Imported") -> Iterator[str]:
    for number, table in zip(imported.numbers, imported.tables, strict=True):
        yield from table_lines(table, number)
        yield from (f"  Note: {message}" for message in table.messages)
        yield ""
    yield from imported.messages
    if imported.out:
        yield f"Wrote {imported.out}. Start with it: init --rules {imported.out}"
    else:
        yield f"To play with it, add {'--table N ' if imported.tables[1:] else ''}--out house.toml"


def table_lines(table: TableView, number: int | None = None) -> Iterator[str]:
    facts = [table.die, counted(len(table.rows), "row"), table.body]
    facts.append((table.sides and f"from {listed(table.sides, 'or')}") or None)
    facts.append(f"rolled on {listed(table.when, 'or')}" if table.when else None)
    title = ("Injury table" if table.injuries else "Table") + (f" {number}" if number else "")
    yield Strong(f"{title}: {table.name} ({', '.join(filter(None, facts))})")
    prose = any(len(row.label) > _LONGEST_LABEL for row in table.rows)
    yield from columns([row_cells(row, prose, table.injuries) for row in table.rows], "  ")


def row_cells(row: RowView, prose: bool = False, injury: bool = False) -> list[str]:
    roll = (
        ("picked" if injury else "aimed")
        if row.low is None or row.high is None
        else range_text(row.low, row.high)
    )
    if prose:
        label = row.label if injury else f"[{row.part}] {row.label}"
        return [roll, "; ".join(filter(None, [label, row.effects, row.note]))]
    return [roll, row.label, "; ".join(filter(None, [row.effects, row.note]))]
