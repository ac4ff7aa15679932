"""The inputs of `settle`: an owed roll's total, for the action that owed it."""

from ledger.deciding.decide import decide
from ledger.deciding.moot import still_owed
from ledger.errors import Refused, blaming
from ledger.inputs.bind import bind
from ledger.inputs.form import LATER, ROLL, Form, Several, Typed
from ledger.inputs.names import Names, resolve
from ledger.inputs.totals import queues_in
from ledger.model.commands import Hit
from ledger.model.outcomes import RollOwed
from ledger.model.records import Play
from ledger.model.state import Character, OwedRoll
from ledger.model.terms import NeededRoll
from ledger.model.world import World
from ledger.notation.dice import parse_dice
from ledger.notation.text import key


def oldest_owed(
    world: World, typed: str, which: str | None = None, rolled: bool = False
) -> tuple[Character, OwedRoll]:
    """Their own; or failing that, one that they roll against another, as an attacker does, or a
    plain roll. `which` is the id of a later one, to take in its place.

    A die that a person has `rolled` is meant for one that they can see is owed.
    """
    with blaming("target"):
        character = resolve(world, typed)
    against = (
        o
        for c in world.board.values()
        for o in c.owed
        if o.roll.roller == character.id and c is not character
    )
    own = still_owed(world.rules, character) if rolled and not which else character.owed
    for owed in sorted((*own, *against), key=lambda owed: owed.roll.what == "roll"):
        if which in (None, owed.id):
            return character, owed
    if which:
        raise Refused(f"{character.name} no longer owes that roll.", None, "stale", "owed")
    raise Refused(
        f"{character.name} owes no roll.",
        "to change a roll that was made, find its action and amend that.",
    ).offering("trace", name=character.name)


def bind_settlement(
    names: Names, play: Play, owed: OwedRoll, total: Typed | None, rolls: Several | None
) -> Form:
    """The queue is for the rolls that follow from this one, so it passes over any others."""
    draft = decide(names.then, owed.action, play)
    needs = (each.roll for each in draft.outcomes if isinstance(each, RollOwed))
    need = next((need for need in needs if _is(need, owed.roll)), None)
    if need is None:
        raise Refused(
            f"#{owed.action} was decided by an earlier release, and needs no such roll today.",
            "amend it, and it is decided again.",
        ).offering("amend", action=owed.action)
    answer = key(str(total)) if total is not None else ROLL
    with blaming("total"):
        if answer in ("", LATER):
            raise Refused("Settling a roll takes its total.", "leave it out, and the ledger rolls.")
        if need.dice:
            form = bind(owed.action, play, names, {})
            form.die(need.purpose, answer, parse_dice(need.dice))
        else:
            form = _with_damage(names, play, owed, need, answer)
    form.queue = {} if rolls is None else queues_in(form, rolls)
    form.spoken_for = set(draft.needed)
    return form


def _is(need: NeededRoll, owed: NeededRoll) -> bool:
    """Engine 1 recorded only an owed roll's kind and its shot."""
    if owed.purpose:
        return need.purpose == owed.purpose
    return (need.kind, need.shot) == (owed.kind, owed.shot)


def _with_damage(names: Names, play: Play, owed: OwedRoll, need: NeededRoll, damage: str) -> Form:
    """A damage of `later` has no dice, so it is the hit itself that is filled in."""
    hit = play.command
    assert isinstance(hit, Hit)
    shot = next(shot for shot in hit.shots() if shot.number == need.shot)
    if need.purpose == f"damage.{shot.volley}":
        volleys = range(1, len(hit.damage) + 1)
        values = [damage if volley == shot.volley else "" for volley in volleys]
        form = bind(owed.action, play, names, {"damage": values})
    else:
        form = bind(owed.action, play, names, {"damage": damage}, shot=shot.number)
    form.die(need.purpose, ROLL)
    return form
