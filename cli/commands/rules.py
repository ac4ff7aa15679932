"""Rulesets."""

from typing import Any

import click

import ledger
from ledger.notation.text import counted

from ..app import App
from ..flags import OVERWRITE, argument, option
from ..verbs import Verbs, pairs, verb
from . import playing


@verb("list", "rules list")
def list_rules(app: App) -> None:
    """List the built-in rulesets, to choose among them."""
    from ledger.rules.loading import built_in, load
    from ledger.views.rulebook import view_of

    from ..render.rules import choice_lines

    views = [view_of(load(name)) for name in built_in()]
    found = [
        {
            "name": each.name,
            "about": each.about,
            "required": each.required,
            "template": each.template,
        }
        for each in views
    ]
    app.show({"rulesets": found}, lambda: choice_lines(views))


@verb(
    "show",
    "rules show spycraft\nrules show hit-points --toml --out house.toml",
    "looks",
    argument("ruleset", required=False, type=click.Path(), metavar="[NAME_OR_FILE]"),
    option("--toml", is_flag=True, help="Print it as a ruleset file to start from."),
    option("--out", type=click.Path(), metavar="FILE", help="Save it there as a ruleset file."),
    OVERWRITE,
)
def show(app: App, ruleset: str | None, toml: bool, out: str | None) -> None:
    """Show a ruleset's options and tables; by default, the campaign's."""
    from ledger.rules.loading import load, source_of
    from ledger.views.rulebook import view_of

    from ..render.rules import rules_lines

    view = view_of(load(ruleset)) if ruleset else app.campaign.rules()
    if toml or out is not None:
        text = source_of(ruleset) if ruleset else app.campaign.rules_toml()
        app.show_file("toml", text, view, out)
    else:
        app.show(view, lambda: rules_lines(view))


@verb("check", "rules check house.toml", "looks", argument("file", type=click.Path()))
def check(app: App, file: str) -> None:
    """Report every fault in a ruleset file."""
    from ledger.rules.loading import examine, source_of
    from ledger.rules.warnings import warnings_for

    rules, faults = examine(source_of(file))
    rows = sum(len(table.rows) for table in rules.tables) if rules else 0
    sound = f"{file} is sound: {counted(rows, 'row')}."
    warnings = list(warnings_for(rules)) if rules and not faults else []
    data = {"ok": not faults, "faults": faults, "warnings": warnings}
    app.show(data, lambda: faults or [sound], warnings)
    if faults:
        raise ledger.LedgerError(f"{file} has {counted(len(faults), 'fault')}.")


@verb(
    "import",
    "rules import locations.csv\nrules import book.md --table 2 --out house.toml\n"
    "rules import mishaps.csv --as injuries --when critical,down --out house.toml",
    "looks",
    argument("file", type=click.Path()),
    option(
        "--as",
        "kind",
        type=click.Choice(["locations", "injuries"], case_sensitive=False),
        default="locations",
        help="What its rows are; locations by default.",
    ),
    option("--when", metavar="critical,down", help="When a hit rolls on an injury table."),
    option(
        "--column",
        "columns",
        multiple=True,
        metavar="HEADER=ROLE",
        help="What a column of injuries holds. Repeatable.",
    ),
    option("--table", metavar="N", help="Which, where the file has several: as 2, 1,3 or all."),
    option("--die", metavar="DICE", help="Its die, where the file names none or the wrong one."),
    option("--base", metavar="NAME", help="The rules to put it on: hit-points, or injuries-only."),
    option("--out", type=click.Path(), metavar="FILE", help="Write a ruleset that `init` accepts."),
    OVERWRITE,
)
def import_table(
    app: App,
    file: str,
    kind: str,
    when: str | None,
    columns: tuple[str, ...],
    out: str | None,
    **how: Any,
) -> None:
    """Read tables from a sheet, text, Markdown, HTML or JSON."""
    from ledger.views.imported import ImportOptions, import_tables

    from ..render.rules import import_lines

    options = ImportOptions(
        injuries=kind == "injuries",
        when=tuple(dict.fromkeys((when or "").lower().replace(",", " ").split())),
        columns=pairs(columns, "HEADER=ROLE"),
        **how,
    )
    imported = import_tables(file, options, out, bool(out and app.may_overwrite(out)))
    app.show(imported, lambda: import_lines(imported))


rules = Verbs(
    "rules",
    [list_rules, show, check, import_table, *playing.section("rules")],
    help="Show, import and change rulesets.",
)
