"""Rulesets."""

from typing import Any

import click

import ledger
from ledger.notation.text import counted

from ..app import App
from ..flags import keyed
from ..verbs import Verbs, verb, yes_option


@verb("list", "rules list")
def list_rules(app: App) -> None:
    """List the built-in rulesets."""
    from ledger.rules.loading import built_in, load

    from ..render.layout import columns

    found = [{"name": name, "about": load(name).about} for name in built_in()]
    app.show({"rulesets": found}, lambda: columns([[*each.values()] for each in found]))


@verb("show", "rules show spycraft\nrules show hit-points --toml")
@click.argument("ruleset", required=False, type=click.Path(), metavar="[NAME_OR_FILE]")
@click.option("--toml", is_flag=True, help="Print it as a ruleset file to start from.")
def show(app: App, ruleset: str | None, toml: bool) -> None:
    """Show a ruleset's options and tables; by default, the campaign's."""
    from ledger.rules.loading import load, source_of
    from ledger.views.rulebook import view_of

    from ..render.rules import rules_lines

    view = view_of(load(ruleset)) if ruleset else app.campaign.rules()
    if toml:
        app.show_file("toml", source_of(ruleset) if ruleset else app.campaign.rules_toml(), view)
    else:
        app.show(view, lambda: rules_lines(view))


@verb("check", "rules check house.toml")
@click.argument("file", type=click.Path())
def check(app: App, file: str) -> None:
    """Report every fault in a ruleset file."""
    from ledger.rules.loading import examine, source_of

    rules, faults = examine(source_of(file))
    rows = sum(len(table.rows) for table in rules.tables) if rules else 0
    sound = f"{file} is sound: {counted(rows, 'row')}."
    app.show({"ok": not faults, "faults": faults}, lambda: faults or [sound])
    if faults:
        raise ledger.LedgerError(f"{file} has {counted(len(faults), 'fault')}.")


@verb("import", "rules import locations.csv\nrules import book.md --table 2 --out house.toml")
@click.argument("file", type=click.Path())
@click.option("--table", type=int, metavar="N", help="Which, where the file has several.")
@click.option("--die", metavar="DICE", help="Its die, where the file names none or the wrong one.")
@click.option(
    "--base",
    default="hit-points",
    metavar="NAME",
    help="The rules to put it on; hit-points by default.",
)
@click.option(
    "--out", type=click.Path(), metavar="FILE", help="Write a ruleset that `init` accepts."
)
@yes_option
def import_table(
    app: App, file: str, table: int | None, die: str | None, base: str, out: str | None
) -> None:
    """Read a table from Markdown, CSV, TSV, XLSX, text or Foundry JSON."""
    from ledger.views.imported import import_tables

    from ..render.rules import import_lines

    imported = import_tables(file, table, die, base, out, bool(out and app.may_overwrite(out)))
    app.show(imported, lambda: import_lines(imported, table or 1))


@verb("set", "rules set dice=table fatigue=false", "plays")
@keyed("options", "OPTION=VALUE", required=True)
def set_rules(app: App, **inputs: Any) -> None:
    """Set options from now on. Injuries keep the terms under which they began."""
    app.report(app.campaign.set_rules(**inputs))


@verb("adopt", "rules adopt house.toml", "plays")
@click.argument("rules", type=click.Path(), metavar="FILE")
def adopt(app: App, **inputs: Any) -> None:
    """Change the ruleset from now on. The file is copied into the campaign."""
    app.report(app.campaign.adopt_rules(**inputs))


rules = Verbs(
    "rules",
    [list_rules, show, check, import_table, set_rules, adopt],
    help="Show, import and change rulesets.",
)
