"""An action's inputs, spelled as a command that the ledger accepts.

Whatever a command cannot say follows it as a comment. A screen is given the same in plain words.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.model import commands as c
from ledger.model.records import Play
from ledger.model.terms import action_of
from ledger.model.world import World
from ledger.narration.rule_words import game_name, settings_text
from ledger.notation.ratios import ratio_text
from ledger.notation.spans import span_text
from ledger.notation.text import as_word, listed
from ledger.notation.voice import either, label, on_a_screen
from ledger.rules.options import value_text
from ledger.verbs.declaring import Input
from ledger.verbs.playing import TARGET
from ledger.verbs.wording import label_for, title_of_verb


def spell(play: Play, world: World) -> str:
    command, (words, comment) = play.command, inputs_of(play, world)
    totals = (
        _total(play, need.purpose) if play.rolled_for(need) else "" for need in play.unflagged
    )
    if rolls := ",".join(totals).rstrip(","):
        words += [f"dice {rolls.replace(',', ', ')}"] if on_a_screen() else ["--rolls", rolls]
    if on_a_screen():
        said = "; ".join(filter(None, [*words, comment]))
        return title_of_verb(command.declared) + (f": {said}" if said else "")
    return " ".join([command.kind.replace("_", " "), *words]) + (f" # {comment}" if comment else "")


def inputs_of(play: Play, world: World) -> tuple[list[str], str]:
    """All but the dice that have no flag; and the comment. On a screen each is a whole phrase."""
    command = play.command
    own, comment = _particular(play, world)
    words = []
    for declared in sorted(command.declared.inputs, key=lambda declared: not declared.words):
        if declared.name in own or declared.reads == "own":
            words += _words(declared, own.get(declared.name, []))
        elif declared.reads == "die":
            words += _words(declared, [_total(play, declared.field)])
        elif declared.reads != "date" and command.has(declared.field):
            words += _spelled(declared, getattr(command, declared.field), world)
    return words, comment


def _total(play: Play, purpose: str) -> str:
    return str(play.rolls[purpose].total) if purpose in play.rolls else ""


def _words(declared: Input, values: list[str]) -> list[str]:
    values = [value for value in values if value.strip(",")]
    if declared.shape == "switch":
        return values
    if on_a_screen():
        named = not declared.words or declared.name in ("damage", "face")
        said = ", ".join(values)
        return [f"{label_for(declared).lower()} {said}" if named else said] if values else []
    if declared.words:
        return [as_word(value) for value in values]
    return [word for value in values for word in (declared.flag, as_word(value))]


def _spelled(declared: Input, value: Any, world: World) -> list[str]:
    if on_a_screen() and (declared.shape == "switch" or value is None):
        return [("" if value else "not: ") + label_for(declared).lower()]
    if declared.shape == "switch":
        return [declared.flag if value else declared.opposite or f"--unset {declared.alias}"]
    if value is None:
        return ["--unset", declared.flag.lstrip("-")]
    if on_a_screen() and declared.reads == "options":
        return [settings_text(world.rules, value)]
    if isinstance(value, dict):
        return _words(declared, _pairs(value))
    values = value if isinstance(value, tuple) else [value]
    texts = [_text(declared, each, world) for each in values]
    return _words(declared, [either(",", ", ").join(texts)] if declared.listed else texts)


def _pairs(values: Mapping[str, object]) -> list[str]:
    return [f"{label(name)}{either('=', ' ')}{value_text(each)}" for name, each in values.items()]


def _text(declared: Input, value: Any, world: World) -> str:
    match declared.reads:
        case reader if reader in c.CHARACTERS:
            return world.name_of(value)
        case "span" if isinstance(value, int):
            return either(span_text(value).replace(" ", ""), span_text(value))
        case "share":
            return ratio_text(value)
        case "ruleset":
            return game_name(value)
        case "calendar":
            return str(value.name)
        case "injury" if on_a_screen():
            return f"from #{action_of(value)}"
        case "part" | "word" | "pool" | "type":
            return label(value)
    return str(value)


def _particular(play: Play, world: World) -> tuple[dict[str, list[str]], str]:
    """The values of the inputs that no single field holds, and the comment."""
    match command := play.command:
        case c.Add():
            return _recruits(command)
        case c.Hit():
            return _shots(play, command, world), "; ".join(_changes(command, world))
        case c.Reveal():
            named = [*map(world.name_of, command.targets)]
            return {"target": [either("", "#") + command.of] if command.of else named}, ""
        case c.Save():
            owing = (e.id for e in world.board.values() for o in e.owed if o.shot == command.shot)
            who = next((need.about for need in play.needed), None) or next(owing, None)
            name = world.name_of(who) if who else "somebody"
            face = _total(play, "save") or "later"
            return {"target": [name], "face": [face]}, _for_shot(command.shot)
    return {}, ""


def _for_shot(shot: str) -> str:
    return either(f"for shot {shot}", f"for #{action_of(shot)}")


def _recruits(add: c.Add) -> tuple[dict[str, list[str]], str]:
    if not add.recruits:
        return {}, ""
    first, *others = add.recruits
    values = {
        "name": [first.name],
        "stats": _pairs(first.stats),
        "npc": [either("--npc", "a foe")] if first.npc else [],
        "like": [add.like] if add.like else [],
    }
    if add.stem and all((each.stats, each.npc) == (first.stats, first.npc) for each in others):
        return values | {"name": [add.stem], "count": [str(len(add.recruits))]}, ""
    if add.past:
        return values, f"from {add.past.campaign}"
    return values, f"with {listed((each.name for each in others), most=4)}" if others else ""


def _shots(play: Play, hit: c.Hit, world: World) -> dict[str, list[str]]:
    numbers = [shot.number for shot in hit.shots()]
    named = {number: label(place) for number, place in hit.locations.items() if place != c.BY_DIE}
    return {
        "target": [either(",", ", ").join(map(world.name_of, hit.targets))],
        "damage": [",".join(hit.damage)] if isinstance(hit, c.Attack) else list(hit.damage),
        "location": [",".join(named.get(n) or _total(play, f"location.{n}") for n in numbers)],
        "save": [",".join(_total(play, f"save.{n}") for n in numbers)],
    }


def _changes(hit: c.Hit, world: World) -> Iterator[str]:
    for number, change in sorted(hit.changes.items()):
        words = []
        for name, value in change.given.items():
            declared = TARGET if name == "target" else hit.input(name)
            assert declared
            words += _spelled(declared._replace(words=None), None if value == () else value, world)
        yield f"shot {number}: {' '.join(words)}"
