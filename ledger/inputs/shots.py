"""The inputs of a hit that come one to a shot: damage, location and save."""

import re
from itertools import count

from msgspec import UNSET
from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refused, blaming, labelled
from ledger.inputs.form import LATER, ROLL, Form, values_in
from ledger.model.commands import BY_DIE, UNKNOWN, Attack, Hit, Shot
from ledger.notation.damage import has_types, purposed_parts, read_parts
from ledger.notation.dice import Dice, parse_dice
from ledger.notation.text import counted, is_whole, quoted, whole
from ledger.notation.voice import either, on_a_screen
from ledger.rules.places import part_id, table_for
from ledger.rules.schema import ATTACK_DAMAGE


def bind_shots(form: Form, old: Hit) -> None:
    if (target := form.take("target")) is not None:
        with blaming("target"):
            form.set(targets=form.names.many(target))
        if _hit(form).half == old.half:
            form.set(half=tuple(who for who in old.half if who in _hit(form).targets))
    if isinstance(old, Attack):
        if len(_hit(form).targets) != 1:
            raise Refused("An attack has one target.", "a hit takes several.", input="target")
        if form.drops("damage"):
            form.set(damage=())
        attacker = form.names.then.find(_hit(form).by or "")
        if form.fresh and attacker and (usual := attacker.lists.get(ATTACK_DAMAGE)):
            form.given.setdefault("damage", usual)
    if (damage := form.take("damage")) is not None:
        with blaming("damage"):
            form.set(damage=_damage(form, old, values_in(damage)))
    hit = _hit(form)
    if not hit.targets or not (hit.damage or isinstance(hit, Attack)):
        raise Refused("A hit needs a target and its damage.", cause="missing")
    if len(hit.targets) * len(hit.damage) > limits.SHOTS:
        raise Refused(f"One hit can have up to {limits.SHOTS:,} shots.", input="damage")
    if form.shot is None:
        form.set(numbers=_numbers(old, hit))
        _follow_the_whole(form, old)
        form.notices += _recounted(form.action, old, hit)
    with blaming("location"):
        _bind_locations(form)
    with blaming("save"):
        _bind_saves(form)


def read_damage(form: Form, text: str, was: str, purpose: str) -> str:
    """In an amendment, an empty value keeps the old one, and `roll` and `later` keep its dice."""
    if text in (ROLL, LATER) and was not in ("", UNKNOWN) and not was.isdigit():
        for own_purpose, *_ in purposed_parts(was, purpose):
            form.die(own_purpose, text)
        return was
    text, types = text or was, form.names.then.rules.damage_types
    if types and has_types(text):
        return read_parts(text, types)
    return text if text == UNKNOWN else damage_in(text)


def damage_in(text: str) -> str:
    if text == ROLL:
        raise Refused("The ledger cannot roll damage without its dice.", "give them, as 2d6+3.")
    if "d" in text:
        return parse_dice(text).text
    if re.fullmatch(r"[0-9]{1,9}(\+[0-9]{1,9})+", text):
        text = str(sum(map(int, text.split("+"))))
    if not is_whole(text.strip()):
        raise Refused(f"Damage must be a whole number, or dice such as 2d6+3, not {quoted(text)}.")
    if text.startswith("-"):
        raise Refused(f"Damage cannot be negative: {text}.", "heal them instead.").offering(
            "heal", target=..., pools=...
        )
    return str(whole(text, "Damage", low=0))


def _hit(form: Form) -> Hit:
    assert isinstance(form.command, Hit)
    return form.command


def _damage(form: Form, old: Hit, values: list[str]) -> tuple[str, ...]:
    if values in ([ROLL], [LATER]):
        values *= len(old.damage) or 1
    was = dict(enumerate(old.damage, 1))
    return tuple(
        read_damage(form, text, was.get(volley, ""), f"damage.{volley}")
        for volley, text in enumerate(values, 1)
    )


def _recounted(action: int, old: Hit, new: Hit) -> list[str]:
    """`--damage 8,4` looks like one damage for each target, but it is two shots for each."""
    before, after = (len(each.targets) * len(each.damage) for each in (old, new))
    if not (before and after) or before == after:
        return []
    if on_a_screen():
        how = (
            "Each target takes each damage"
            if new.targets[1:]
            else "Dice go by a shot's place in the list"
        )
        return [f"That makes {counted(after, 'shot')} in place of {before}. {how}."]
    which = max(shot.number for shot in old.shots()) if before == 2 else "SHOT"
    alone = f"`amend {action}.{which} --damage N` changes one shot alone."
    if len(new.damage) < len(old.damage):
        keeping = ",".join(new.damage) + "," * (len(old.damage) - len(new.damage))
        dropped = counted((len(old.damage) - len(new.damage)) * len(new.targets), "shot")
        return [f"That drops {dropped}; --damage {keeping} would not. {alone}"]
    if len(new.damage) > len(old.damage) and len(new.targets) > 1:
        return [f"That makes {after} shots of {before}: every target takes every damage. {alone}"]
    return [f"That makes {counted(after, 'shot')} of {before}."]


def _numbers(old: Hit, new: Hit) -> tuple[int, ...]:
    """A shot that an amendment leaves alone keeps its number, and so its dice and its save."""
    kept = {(s.target, s.volley): s.number for s in replace(old, changes={}).shots()}
    wanted = [(who, n + 1) for who in new.targets for n in range(len(new.damage) or 1)]
    taken = {kept[shot] for shot in wanted if shot in kept}
    free = (number for number in count(1) if number not in taken)
    numbers = tuple(kept.get(shot) or next(free) for shot in wanted)
    return () if numbers == tuple(range(1, len(wanted) + 1)) else numbers


def _follow_the_whole(form: Form, old: Hit) -> None:
    """What is amended for the whole hit holds for every shot, even one that was set apart."""
    hit, changes = _hit(form), {}
    was = {shot.number: shot for shot in replace(old, changes={}).shots()}
    for shot in replace(hit, changes={}).shots():
        if shot.number not in old.changes or was[shot.number] != shot:
            continue
        change = old.changes[shot.number]
        for name in change.given.keys() - {"target", "damage"}:
            if getattr(old, name) != getattr(hit, name):
                change = replace(change, **{name: UNSET})
        if old.damage[shot.volley - 1 : shot.volley] != hit.damage[shot.volley - 1 : shot.volley]:
            change = replace(change, damage=UNSET)
        if change.given:
            changes[shot.number] = change
    for number in old.changes.keys() & {shot.number for shot in hit.shots()}:
        if changes.get(number) != old.changes[number]:
            shot_id = either(f"{form.action}.{number}", str(number))
            form.notices.append(f"Shot {shot_id}, amended by itself, now follows it.")
    form.set(changes=changes)


def _per_shot(form: Form, name: str) -> list[tuple[Shot, str]]:
    shots = [shot for shot in _hit(form).shots() if form.shot in (None, shot.number)]
    if form.drops(name):
        gone = {f"{name}.{shot.number}" for shot in shots}
        form.rolls = {purpose: each for purpose, each in form.rolls.items() if purpose not in gone}
    typed = form.take(name)
    if typed is None:
        return []
    values = values_in(typed)
    if len(values) == 1 and not is_whole(values[0]):
        values *= len(shots)
    if len(values) != len(shots):
        raise Refused(
            f"{labelled(name)} has {counted(len(values), 'value')} "
            f"for {counted(len(shots), 'shot')}.",
            "give one for each shot, separated by commas; an empty one is left untyped.",
        )
    return [(shot, text) for shot, text in zip(shots, values, strict=True) if text]


def _bind_locations(form: Form) -> None:
    locations = dict(_hit(form).locations)
    if "location" in form.unset:
        locations = {n: place for n, place in locations.items() if form.shot not in (None, n)}
    for shot, text in _per_shot(form, "location"):
        purpose = f"location.{shot.number}"
        if is_whole(text) or text in (LATER, ROLL):
            recorded = form.rolls.get(purpose)
            form.die(purpose, text, _location_dice(form, shot))
            if not recorded or form.rolls.get(purpose) != recorded or shot.number in locations:
                locations[shot.number] = BY_DIE
        elif part := part_id(text):
            locations[shot.number] = part
        else:
            raise Refused(f"{quoted(text)} is neither a roll nor a part.")
    form.set(locations=locations)


def _location_dice(form: Form, shot: Shot) -> Dice:
    world, side = form.names.then, _hit(form).for_shot(shot.number).side
    target = world.find(shot.target)
    if not world.rules.location_tables:
        raise form.command.unused_by(world.rules, "location")
    return parse_dice(table_for(world.rules, target.body if target else None, side).die)


def _bind_saves(form: Form) -> None:
    rules = form.names.then.rules
    if "save" in form.given and not rules.save:
        raise form.command.unused_by(rules, "save")
    for shot, text in _per_shot(form, "save"):
        assert rules.save
        form.die(f"save.{shot.number}", text, parse_dice(rules.save.die))
