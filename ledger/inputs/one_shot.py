"""`amend ACTION.SHOT`: one victim of a grenade, or one shot of a burst."""

from msgspec import UNSET
from msgspec.structs import replace

from ledger.errors import Refused, blaming, labelled
from ledger.inputs.form import LATER, ROLL, Form, values_in
from ledger.inputs.readers import read_input
from ledger.inputs.shots import read_damage
from ledger.model.commands import Attack, Hit, Shot, ShotChange
from ledger.notation.text import listed
from ledger.verbs.playing import TARGET


def bind_one_shot(form: Form, number: int) -> None:
    """Takes the inputs that the shots otherwise share. Locations and saves are theirs already."""
    hit, shot = _shot(form, number)
    if len(hit.targets) * len(hit.damage) <= 1:
        return
    form.shot, changes = number, hit.changes.get(number, ShotChange()).given
    shared = next(each for each in replace(hit, changes={}).shots() if each.number == number)
    for declared in hit.declared.inputs:
        name = declared.alias
        if name in ("location", "save") or name not in {*form.given, *form.unset}:
            continue
        if name not in ShotChange.__struct_fields__ or (name, type(hit)) == ("target", Attack):
            raise Refused(
                f"{labelled(declared.label)} is for the whole action, not one shot.",
                f"leave out the .{number}.",
                input=declared.name,
            )
        with blaming(declared.name):
            if name == "damage":
                changes[name] = _damage(form, hit, shot)
            elif name == "target":
                who = UNSET if form.drops(name) else read_input(form, TARGET)
                changes[name] = UNSET if who == shared.target else who
            else:
                value = getattr(Hit(), name) if form.drops(name) else read_input(form, declared)
                changes[name] = UNSET if value == getattr(hit, name) else value
    change = replace(ShotChange(), **changes)
    others = {n: each for n, each in hit.changes.items() if n != number}
    form.set(changes=others | {number: change} if change.given else others)


def _shot(form: Form, number: int) -> tuple[Hit, Shot]:
    hit = form.command
    if not isinstance(hit, Hit):
        raise Refused(
            f"#{form.action} is no hit, so it has no shots.", "amend the whole action."
        ).offering("amend", action=form.action)
    for shot in hit.shots():
        if shot.number == number:
            return hit, shot
    shots = listed(f"{form.action}.{shot.number}" for shot in hit.shots())
    raise Refused(f"There is no shot {form.action}.{number}.", f"it has {shots}.", "unknown-name")


def _damage(form: Form, hit: Hit, shot: Shot) -> object:
    if form.drops("damage"):
        return UNSET
    text, *more = values_in(form.take("damage"))
    if more:
        raise Refused(
            "One shot has one damage.", "amend the whole action to change them all."
        ).offering("amend", action=form.action, damage=...)
    was = hit.damage_of(shot)[0]
    if len(hit.targets) == 1:
        damage = list(hit.damage)
        damage[shot.volley - 1] = read_damage(form, text, was, f"damage.{shot.volley}")
        form.set(damage=tuple(damage))
        return UNSET
    own = read_damage(form, text, was, f"damage.{shot.volley}.{shot.number}")
    return UNSET if own == hit.damage[shot.volley - 1] and text not in (LATER, ROLL) else own
