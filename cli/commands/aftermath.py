"""Time, first aid, healing and the GM's word."""

from typing import Any

import click

from .. import completion
from ..app import App
from ..flags import character, flags, keyed
from ..verbs import verb


@verb("tick", "tick 2r\ntick 1w --care mara --active bo", "plays")
@click.argument("span", nargs=-1, metavar="[SPAN]")
@flags("no_rest", "active", "care")
def tick(app: App, span: tuple[str, ...], **inputs: Any) -> None:
    """Let game time pass: 3 (hours), 2r, 90m, 1h30m, 2d, 1w, 6mo or 1y.

    The default is one hour, unless anyone is bleeding or dying. It asks first if a player
    character would die.
    """
    app.report(app.campaign.tick(" ".join(span) if span else None, **inputs))


@verb("treat", "treat mara", "plays")
@character()
@flags("injury", "only_stabilize")
def treat(app: App, **inputs: Any) -> None:
    """Stop all bleeding, and stabilise the dying."""
    app.report(app.campaign.treat(**inputs))


@verb("heal", "heal mara wounds=2 vitality=5", "plays")
@character()
@keyed("pools", "POOL=N", required=True)
def heal(app: App, **inputs: Any) -> None:
    """Restore points to a pool."""
    app.report(app.campaign.heal(**inputs))


@verb("recover", "recover bo 7.1\nrecover bo left-knee --including-permanent", "plays")
@character()
@click.argument("injury", shell_complete=completion.parts)
@flags("including_permanent")
def recover(app: App, **inputs: Any) -> None:
    """End an injury's temporary effects. INJURY is its id, or its part."""
    app.report(app.campaign.recover(**inputs))


@verb(
    "ruling",
    "ruling mara --condition deaf --penalty all-checks=-1 --for 2d\n"
    "ruling bo --location left-knee --crippled --healed",
    "plays",
)
@character()
@flags("part", "crippled", "healed", "penalties", "abilities", "conditions", "movement", "bleed")
@flags("permanent", "lasts", "dead", "alive")
def ruling(app: App, **inputs: Any) -> None:
    """Rule an injury of your own design, a death or a reprieve."""
    app.report(app.campaign.ruling(**inputs))
