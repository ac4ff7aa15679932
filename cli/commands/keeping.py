"""Rebuilding, copying and moving a campaign."""

from collections.abc import Sequence

import click

import ledger
from ledger.notation.text import counted

from ..app import App
from ..completion import offering
from ..flags import OVERWRITE, argument, option
from ..verbs import verb

_file = argument("file", type=click.Path())


@verb("rebuild", "rebuild")
def rebuild(app: App) -> None:
    """Drop every cache, and replay the log."""
    events = app.campaign.rebuild()
    app.show({"ok": True, "events": events}, lambda: [f"Rebuilt from {counted(events, 'event')}."])


@verb(
    "export",
    "export campaign.jsonl\nexport ila.json --character ila",
    "looks",
    _file,
    option(
        "--character",
        metavar="NAME",
        help="That character alone, for `add --from`.",
        shell_complete=offering("names"),
    ),
    option("--gm", is_flag=True, help="With --character: your notes and secrets too."),
    OVERWRITE,
)
def export(app: App, file: str, character: str | None, gm: bool) -> None:
    """Write the whole log as JSON Lines. It holds the GM's notes, but no sealed seed."""
    overwrite = app.may_overwrite(file)
    if character is None:
        app.notes += ["--gm is for one character. A whole export holds everything."] * gm
        _copied(app, app.campaign.export(file, overwrite=overwrite), file, _caution(app))
        return
    app.campaign.export_character(character, file, gm=gm, overwrite=overwrite)
    name, held = app.campaign.sheet(character).name, "with" if gm else "without"
    said = f"Wrote {name} to {file}, {held} your notes and secrets."
    app.show({"ok": True, "character": name, "to": file}, lambda: [said])


@verb(
    "import",
    "--db copy.db import campaign.jsonl\nimport campaign-spring.db --replace",
    "looks",
    _file,
    option("--anyway", is_flag=True, help="Take it though a check fails, if its chain holds."),
    option("--replace", is_flag=True, help="Restore it in the campaign's place; that is kept too."),
)
def import_(app: App, file: str, anyway: bool, replace: bool) -> None:
    """Verify an export or a backup, and make a new campaign of it."""
    app.check_no_campaign_open("import")
    warnings: list[str] = []
    campaign = ledger.Campaign.from_export(
        file,
        app.db,
        anyway=anyway,
        replace=replace,
        warn=warnings.append,
        progress=app.progress,
        parallel=True,
    )
    _copied(app, campaign.events, campaign.location, warnings)


@verb("backup", "backup campaign-spring.db", "looks", _file, OVERWRITE)
def backup(app: App, file: str) -> None:
    """Write a consistent SQLite copy, which opens with --db."""
    _copied(app, app.campaign.backup(file, overwrite=app.may_overwrite(file)), file, _caution(app))


def _caution(app: App) -> list[str]:
    told = "It holds all that you have kept secret. A player who is given it can read that."
    return [told] if app.campaign.holds_secrets else []


def _copied(app: App, events: int, place: str, warnings: Sequence[str] = ()) -> None:
    data = {"ok": True, "events": events, "to": place, "warnings": warnings}
    app.show(data, lambda: [f"Wrote {counted(events, 'event')} to {place}"], warnings)
