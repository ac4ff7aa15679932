"""Exact chances."""

from typing import Any

import click

from ..app import App
from ..flags import character, flags
from ..verbs import Verbs, verb


@verb("hit", "odds hit mara 2d6+3 --critical")
@character("target", "TARGET")
@click.argument("damage")
@flags("by", "critical", "location", "side", "save", "shock", "bleed")
def hit(app: App, **inputs: Any) -> None:
    """Give the chances that one shot cripples, scars or kills."""
    from ..render.odds import hit_lines

    found = app.campaign.hit_odds(**inputs)
    app.show(found, lambda: hit_lines(found))


@verb("aim", "odds aim mara guard-2 --bonus 6 --damage 2d6")
@character("by", "ATTACKER")
@character("target", "TARGET")
@flags("damage", "bonus", "defense", "threat_from", "side")
@click.option(
    "--critical/--no-critical",
    default=True,
    help="Whether a threat is made a critical; it is by default.",
)
@click.option(
    "--goal",
    type=click.Choice(["crippled", "permanent", "dead", "damage"]),
    help="What the best choice is best at.",
)
def aim(app: App, **inputs: Any) -> None:
    """Weigh each threat increase or called shot, and mark the best."""
    from ..render.odds import aim_lines

    found = app.campaign.aim_odds(**inputs)
    app.show(found, lambda: aim_lines(found))


odds = Verbs("odds", [hit, aim], help="Work out exact chances, recording nothing.")
