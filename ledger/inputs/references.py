"""Binding a save to its shot and a treatment to its injury, once and for all."""

import re

from ledger.errors import Refused
from ledger.inputs.form import Form
from ledger.model.commands import Save
from ledger.model.terms import action_of
from ledger.notation.text import listed, quoted
from ledger.rules.places import part_id


def oldest_save(form: Form, typed: object) -> str:
    """An amended save stays with its shot, if that is one of this character's."""
    assert isinstance(form.command, Save)
    character = form.names.one(str(typed))
    if character.id not in form.names.then.board:
        raise Refused(f"{character.name} is dismissed.", cause="not-allowed")
    if shots := [owed.shot for owed in character.owed if owed.save]:
        return form.command.shot if form.command.shot in shots else shots[0]
    refusal = Refused(f"{character.name} owes no save.", cause="not-allowed")
    if character.owed:
        refusal.hint = f"settle the {character.owed[0].roll.kind} that is owed."
        refusal.offering("settle", target=character.name, total=...)
    raise refusal


def injury_named(form: Form, typed: object) -> str:
    """By its id, or by its action, its part or its name where that fits only one."""
    text = str(typed).strip().lstrip("#")
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9}){1,2}", text):
        return text
    target = getattr(form.command, "target", "")
    character = form.names.then.find(target)
    injuries = character.injuries if character else ()
    found = [
        each
        for each in injuries
        if part_id(text)
        in (each.location, str(action_of(each.id)), part_id(each.name or "?") or None)
    ]
    # An affliction that is running is meant before what an earlier bout of it left.
    running = [each for each in found if each.course]
    fitting = [each.id for each in running or found]
    if len(fitting) > 1:
        raise Refused(f"{quoted(typed)} could be injury {listed(fitting, 'or')}.", "give its id.")
    if not fitting:
        known = [
            f"{injury.id} ({injury.name or injury.location or 'no part'})" for injury in injuries
        ]
        raise Refused(
            f"{form.names.then.name_of(target)} has no injury {quoted(typed)}.",
            f"they have {listed(known) or 'none'}.",
            "unknown-name",
        )
    return fitting[0]


def cause_named(form: Form, typed: object) -> str:
    if match := re.fullmatch(r"#?([1-9][0-9]{0,8}(\.[0-9]{1,9}){0,2})", str(typed).strip()):
        return match[1]
    raise Refused(f"{quoted(typed)} is the id of neither an action nor an injury.")
