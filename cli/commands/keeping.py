"""Rebuilding, copying and moving a campaign."""

import click

import ledger
from ledger.notation.text import counted

from ..app import App
from ..verbs import verb, yes_option

_file = click.argument("file", type=click.Path())


@verb("rebuild", "rebuild")
def rebuild(app: App) -> None:
    """Throw every projection away, and replay the log."""
    events = app.campaign.rebuild()
    app.show({"ok": True, "events": events}, lambda: [f"Rebuilt from {counted(events, 'event')}."])


@verb("export", "export campaign.jsonl")
@_file
@yes_option
def export(app: App, file: str) -> None:
    """Write the whole log as JSON Lines. It holds the GM's notes, but no sealed seed."""
    _copied(app, app.campaign.export(file, overwrite=app.may_overwrite(file)), file)


@verb("import", "--db copy.db import campaign.jsonl")
@_file
def import_(app: App, file: str) -> None:
    """Verify an export, and make a new campaign of it."""
    app.check_no_campaign_open("import")
    campaign = ledger.Campaign.from_export(file, app.db, progress=app.progress)
    _copied(app, campaign.events, campaign.location)


@verb("backup", "backup campaign-spring.db")
@_file
@yes_option
def backup(app: App, file: str) -> None:
    """Write a consistent SQLite copy, which opens with --db."""
    _copied(app, app.campaign.backup(file, overwrite=app.may_overwrite(file)), file)


def _copied(app: App, events: int, place: str) -> None:
    data = {"ok": True, "events": events, "to": place}
    app.show(data, lambda: [f"Wrote {counted(events, 'event')} to {place}"])
