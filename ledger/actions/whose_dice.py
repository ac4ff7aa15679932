"""Who rolls a die that nobody has typed: the ledger, the table, or a player on their phone."""

from collections.abc import Callable

from ledger.inputs.form import LATER, ROLL, Form
from ledger.model import commands as c
from ledger.model.state import Character
from ledger.model.terms import NeededRoll
from ledger.model.world import World

# What becomes of a roll that nothing was said of: ROLL, LATER, or None to ask.
Usual = Callable[[NeededRoll], str | None]

_A_PLAYERS = ("save", "check", "injury")
_A_PLAYERS_IN: dict[type, str] = {c.Treat: "effect", c.Injure: "roll"}


def player_of(world: World, need: NeededRoll) -> Character | None:
    """The player's character who could roll it: whoever makes it, or else whom it is about. No
    player rolls for a secret, or against someone who is hidden."""
    roller, about = (
        world.find(who) if who else None for who in (need.roller or need.about, need.about)
    )
    hidden = need.secret or (about and about.secret)
    return roller if roller and not (roller.npc or hidden) else None


def goes_to_a_phone(world: World, command: c.Command, need: NeededRoll) -> bool:
    """`save` makes a save that was owed already, so that one is not sent back."""
    if world.rules.dice != "players" or isinstance(command, c.Save):
        return False
    theirs = need.kind in (*_A_PLAYERS, _A_PLAYERS_IN.get(type(command)))
    return theirs and player_of(world, need) is not None


def in_new_play(form: Form, salted: bool) -> Usual:
    world = form.names.then

    def usual(need: NeededRoll) -> str | None:
        if salted:
            return ROLL
        if world.rules.table_rolls:
            return None
        return LATER if goes_to_a_phone(world, form.command, need) else ROLL

    return usual


def in_a_correction(world: World, form: Form, settling: bool) -> Usual:
    """The ledger rolls unasked only what follows from a player's roll, and is not theirs too."""

    def usual(need: NeededRoll) -> str | None:
        if not settling:
            return None if world.rules.table_rolls else LATER
        follows = world.rules.dice == "players" and need.purpose not in form.spoken_for
        return ROLL if follows and not goes_to_a_phone(world, form.command, need) else LATER

    return usual
