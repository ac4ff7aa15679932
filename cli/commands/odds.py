"""Exact chances."""

from typing import Any

import click

from ledger.verbs.playing import VERBS

from ..app import App
from ..flags import argument, character, flags_of, option
from ..verbs import Verbs, verb


@verb(
    "hit",
    "odds hit mara 2d6+3 --critical",
    "looks",
    character("target", "TARGET"),
    argument("damage"),
    *flags_of("hit", {each.name for each in VERBS["hit"].inputs} - {"target", "damage", "half"}),
)
def hit(app: App, **inputs: Any) -> None:
    """Give the chances that one shot cripples, scars or kills."""
    from ..render.odds import hit_lines

    found = app.campaign.hit_odds(**inputs)
    app.show(found, lambda: hit_lines(found))


@verb(
    "aim",
    "odds aim mara guard-2 --bonus 6 --damage 2d6",
    "looks",
    character("by", "ATTACKER"),
    character("target", "TARGET"),
    *flags_of("attack", ("damage", "bonus", "defense", "threat_from", "side")),
    option(
        "--critical/--no-critical",
        default=True,
        help="Whether a threat is made a critical; it is by default.",
    ),
    option(
        "--goal",
        type=click.Choice(["crippled", "permanent", "dead", "damage"]),
        help="What the best choice is best at.",
    ),
)
def aim(app: App, **inputs: Any) -> None:
    """Weigh each threat increase or called shot, and mark the best."""
    from ..render.odds import aim_lines

    found = app.campaign.aim_odds(**inputs)
    app.show(found, lambda: aim_lines(found))


@verb("survive", "odds survive ila", "looks", character())
def survive(app: App, target: str) -> None:
    """Give the chance that a dying character lives, if nobody helps."""
    from ..render.odds import survival_lines

    found = app.campaign.survival_odds(target)
    app.show(found, lambda: survival_lines(found))


odds = Verbs("odds", [hit, aim, survive], help="Work out exact chances, recording nothing.")
