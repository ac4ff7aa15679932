"""The inputs of a hit that come one to a shot: damage, location and save."""

from collections.abc import Sequence
from itertools import count

from ledger import limits
from ledger.errors import Refused
from ledger.inputs.form import Form
from ledger.inputs.inputs import PerShot
from ledger.model.commands import BY_DIE, UNKNOWN, Attack, Hit, Shot
from ledger.notation.dice import Dice, parse_dice
from ledger.notation.text import counted, is_whole, key, quoted, whole
from ledger.rules.places import part_id, table_for


def bind_shots(form: Form) -> None:
    old = _hit(form)
    if (target := form.take("target")) is not None:
        form.set(targets=form.names.many(target))
    if isinstance(old, Attack):
        _bind_attack(form)
    if (damage := form.take("damage")) is not None:
        form.set(damage=_damage(form, old, _values(damage)))
    hit = _hit(form)
    if not hit.targets or not (hit.damage or isinstance(hit, Attack)):
        raise Refused("A hit needs a target and its damage.")
    if len(hit.targets) * len(hit.damage) > limits.SHOTS:
        raise Refused(f"One hit can have up to {limits.SHOTS:,} shots.")
    if (dropped := len(old.damage) - len(hit.damage)) > 0 and hit.damage:
        keeping = ",".join(hit.damage) + "," * dropped
        form.notices.append(f"That drops {counted(dropped, 'shot')}; --damage {keeping} would not.")
    form.set(numbers=_numbers(old, hit))
    _bind_locations(form)
    _bind_saves(form)


def _hit(form: Form) -> Hit:
    assert isinstance(form.command, Hit)
    return form.command


def _bind_attack(form: Form) -> None:
    rule = form.names.then.rules.attack
    if len(_hit(form).targets) != 1:
        raise Refused("An attack has one target.", "`hit` takes several.")
    if "by" in form.unset:
        raise Refused("An attack needs its attacker.")
    if form.drops("damage"):
        form.set(damage=())
    if form.drops("roll"):
        form.rolls.pop("attack", None)
    roll, threat_from = form.take("roll"), form.take("threat_from")
    if rule and roll is not None:
        form.die("attack", roll, parse_dice(rule.die))
    if threat_from is not None:
        form.set(threat_from=parse_dice(rule.die).read(threat_from) if rule else threat_from)


def _values(typed: PerShot) -> list[str]:
    items = typed if isinstance(typed, Sequence) and not isinstance(typed, str) else [typed]
    texts = ["" if item is None else str(item) for item in items]
    return [key(value) for text in texts for value in text.split(",")]


def _damage(form: Form, old: Hit, values: list[str]) -> tuple[str, ...]:
    """In an amendment, an empty value keeps the old one, and `roll` and `later` keep its dice."""
    if values in (["roll"], ["later"]):
        values *= len(old.damage) or 1
    damage = []
    for volley, text in enumerate(values, 1):
        was = old.damage[volley - 1] if volley <= len(old.damage) else ""
        rollable = was not in ("", UNKNOWN) and not was.isdigit()
        if text in ("roll", "later") and rollable:
            form.die(f"damage.{volley}", text, parse_dice(was))
            damage.append(was)
        elif text == "roll":
            raise Refused("The ledger cannot roll damage without its dice.", "give them, as 2d6+3.")
        else:
            damage.append(_one_damage(text or was))
    return tuple(damage)


def _one_damage(text: str) -> str:
    if text == UNKNOWN:
        return text
    if "d" not in text:
        if text.startswith("-") and is_whole(text):
            raise Refused(f"Damage cannot be negative: {text}.", "`heal` restores a pool.")
        return str(whole(text, "Damage", low=0))
    return parse_dice(text).text


def _numbers(old: Hit, new: Hit) -> tuple[int, ...]:
    """A shot that an amendment leaves alone keeps its number, and so its dice and its save."""
    kept = {(shot.target, shot.volley): shot.number for shot in old.shots()}
    wanted = [(who, n + 1) for who in new.targets for n in range(len(new.damage) or 1)]
    taken = {kept[shot] for shot in wanted if shot in kept}
    free = (number for number in count(1) if number not in taken)
    numbers = tuple(kept.get(shot) or next(free) for shot in wanted)
    return () if numbers == tuple(range(1, len(wanted) + 1)) else numbers


def _per_shot(form: Form, name: str) -> list[tuple[Shot, str]]:
    if form.drops(name):
        form.rolls = {k: rolled for k, rolled in form.rolls.items() if not k.startswith(name)}
    typed = form.take(name)
    if typed is None:
        return []
    shots, values = list(_hit(form).shots()), _values(typed)
    if len(values) == 1 and not is_whole(values[0]):
        values *= len(shots)
    if len(values) != len(shots):
        raise Refused(
            f"--{name} has {counted(len(values), 'value')} for {counted(len(shots), 'shot')}.",
            "give one for each shot, separated by commas; an empty one is left untyped.",
        )
    return [(shot, text) for shot, text in zip(shots, values, strict=True) if text]


def _bind_locations(form: Form) -> None:
    locations = {} if "location" in form.unset else dict(_hit(form).locations)
    for shot, text in _per_shot(form, "location"):
        purpose = f"location.{shot.number}"
        if is_whole(text) or text in ("later", "roll"):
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
    world = form.names.then
    target = world.find(shot.target)
    return parse_dice(table_for(world.rules, target.body if target else None, _hit(form).side).die)


def _bind_saves(form: Form) -> None:
    rules = form.names.then.rules
    if "save" in form.given and not rules.save:
        raise Refused(f"{rules.name} has no use for --save.", "leave it out.")
    for shot, text in _per_shot(form, "save"):
        assert rules.save
        form.die(f"save.{shot.number}", text, parse_dice(rules.save.die))
