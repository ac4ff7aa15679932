"""Starting a campaign, and who is on its board."""

from typing import Any

import click

import ledger

from .. import completion
from ..app import App
from ..flags import character, flags, keyed
from ..verbs import pairs, verb


@verb("init", 'init "Operation Nightjar" --rules spycraft --set dice=table', "writes")
@click.argument("title", required=False)
@click.option(
    "--rules", required=True, metavar="NAME_OR_FILE", help="`rules list` shows the names."
)
@click.option("--set", "options", multiple=True, metavar="OPTION=VALUE", help="Repeatable.")
def init(app: App, options: tuple[str, ...], **inputs: Any) -> None:
    """Start a campaign."""
    app.check_no_campaign_open("init")
    campaign = ledger.Campaign.create(app.db, options=pairs(options, "OPTION=VALUE"), **inputs)
    title, rules = campaign.status().title, campaign.rules()
    example = " ".join(["add NAME", *(f"{pool}=N" for pool in rules.pools)])
    app.show(
        {"action": 1, "kind": "init", "title": title, "rules": rules.name, "db": campaign.location},
        lambda: [
            f"#1  {title} begins, under {rules.name}, in {campaign.location}",
            f"    Next: {example}",
        ],
    )


@verb(
    "add",
    "add Mara vitality=10 wounds=13 fort=4\n"
    "add guard vitality=0 wounds=10 --npc --count 8\n"
    "add --roster party.csv",
    "plays",
)
@click.argument("name", required=False)
@keyed("stats", "STAT=N")
@flags("npc", "count", "roster")
def add(app: App, **inputs: Any) -> None:
    """Put characters on the board. A pool such as wounds=7/13 starts hurt."""
    if inputs["name"] is None and inputs["roster"] is None:
        raise click.UsageError("Give a NAME, or --roster FILE.")
    app.report(app.campaign.add(**inputs))


@verb("edit", "edit mara level=4 vitality=18", "plays")
@character()
@keyed("stats", "STAT=N")
@flags("name", "npc")
def edit(app: App, **inputs: Any) -> None:
    """Level up, or rename."""
    app.report(app.campaign.edit(**inputs))


@verb("dismiss", "dismiss --npcs", "plays")
@character("targets", "[NAME]...", nargs=-1)
@flags("npcs")
def dismiss(app: App, targets: tuple[str, ...], **inputs: Any) -> None:
    """Take characters off the board, where time does not touch them."""
    app.report(app.campaign.dismiss(*targets, **inputs))


@verb("recall", "recall guard-3", "plays")
@click.argument("target", metavar="NAME", shell_complete=completion.dismissed)
def recall(app: App, **inputs: Any) -> None:
    """Bring a dismissed character back, scars and all."""
    app.report(app.campaign.recall(**inputs))
