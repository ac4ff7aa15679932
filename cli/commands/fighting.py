"""The fight."""

from typing import Any

import click

from ..app import App
from ..flags import character, flags
from ..verbs import verb


@verb("aim", "aim mara --threat 2\naim ivo --location neck --from left", "plays")
@character()
@flags("threat", "part", "side", "body")
def aim(app: App, **inputs: Any) -> None:
    """Aim, or call a shot. It lasts until that character's next attack, miss or hit."""
    app.report(app.campaign.aim(**inputs))


@verb("miss", "miss ivo", "plays")
@character()
def miss(app: App, **inputs: Any) -> None:
    """Record a miss, which spends the aim."""
    app.report(app.campaign.miss(**inputs))


@verb("attack", "attack mara guard-2 --bonus 3 --roll 18 --damage 2d6+3 --critical", "plays")
@character("by", "ATTACKER")
@character("target", "TARGET")
@flags("bonus", "roll", "defense", "threat_from", "damage", "critical", "location", "side", "save")
def attack(app: App, **inputs: Any) -> None:
    """Roll to hit; with --damage, land the hit too."""
    app.report(app.campaign.attack(**inputs))


@verb(
    "hit",
    "hit mara 12 --location 35 --save 12\nhit mara,bo 3d6\nhit vera 10 4 --location 41,33",
    "plays",
)
@character("target", "TARGET[,TARGET]...")
@click.argument("damage", nargs=-1, required=True)
@flags("by", "critical", "location", "side", "save", "shock", "bleed")
def hit(app: App, **inputs: Any) -> None:
    """Land one shot for each DAMAGE, a number or dice, on each target.

    Several targets take the same damage, rolled once. Shots are counted target by target.
    """
    app.report(app.campaign.hit(**inputs))


@verb("save", "save mara 14", "plays")
@character()
@click.argument("face", required=False)
def save(app: App, **inputs: Any) -> None:
    """Settle a character's oldest owed save. FACE is the die, before modifiers."""
    app.report(app.campaign.save(**inputs))


@verb("roll", "roll 2d6+3 --by mara", "plays")
@click.argument("dice")
@flags("by", "roll")
def roll(app: App, **inputs: Any) -> None:
    """Make any other roll, on the record."""
    app.report(app.campaign.roll(**inputs))
