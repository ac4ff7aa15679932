"""Binding a save to its shot and a treatment to its injury, once and for all."""

import re

from ledger.errors import Refused
from ledger.inputs.form import Form
from ledger.model.commands import Recover, Save, Treat
from ledger.model.state import Character, action_of
from ledger.notation.dice import parse_dice
from ledger.notation.text import listed, quoted
from ledger.rules.places import part_id


def bind_save(form: Form) -> None:
    assert isinstance(form.command, Save)
    world = form.names.then
    owing = {d.shot: (c.id, d.stakes) for c in world.board.values() for d in c.owed if d.stakes}
    if (typed := form.take("target")) is not None:
        character = form.names.one(str(typed))
        if owing.get(form.command.shot, [None])[0] != character.id:
            form.set(shot=_oldest_save(character, character.id in world.board))
    if form.drops("save"):
        form.rolls.clear()
    face = form.take("save")
    if face is not None:
        if form.command.shot not in owing:
            raise Refused(f"Shot {form.command.shot} calls for no save at that point.")
        form.die("save", face, parse_dice(owing[form.command.shot][1].die))


def _oldest_save(character: Character, on_the_board: bool) -> str:
    if not on_the_board:
        raise Refused(f"{character.name} is dismissed.")
    for owed in character.owed:
        if owed.stakes:
            return owed.shot
    hints = [
        f"`amend {action_of(owed.shot)} --{'roll' if owed.roll == 'attack' else owed.roll} ...` "
        f"settles the {owed.roll} that is owed."
        for owed in character.owed
    ]
    raise Refused(f"{character.name} owes no save.", next(iter(hints), None))


def bind_injury(form: Form) -> None:
    """By its id, or by its action or its part where that fits only one."""
    assert isinstance(form.command, Treat | Recover)
    if (typed := form.take("injury")) is None:
        return
    text = str(typed).strip().lstrip("#")
    if re.fullmatch(r"[0-9]{1,9}\.[0-9]{1,9}", text):
        form.set(injury=text)
        return
    character = form.names.then.find(form.command.target)
    injuries = character.injuries if character else ()
    fitting = [i.id for i in injuries if part_id(text) in (i.location, str(action_of(i.id)))]
    if len(fitting) > 1:
        raise Refused(f"{quoted(typed)} could be injury {listed(fitting, 'or')}.", "give its id.")
    if not fitting:
        known = [f"{injury.id} ({injury.location or 'no part'})" for injury in injuries]
        raise Refused(
            f"{form.names.then.name_of(form.command.target)} has no injury {quoted(typed)}.",
            f"they have {listed(known) or 'none'}.",
        )
    form.set(injury=fitting[0])
