"""Filling in a command from the GM's inputs."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ledger import limits
from ledger.binding.form import Form
from ledger.binding.inputs import flag_of, input_of
from ledger.binding.names import Names
from ledger.binding.recruits import (
    bind_recruits,
    character_name,
    merged_stats,
    spend_stats,
    stat_key,
)
from ledger.binding.references import bind_injury, bind_save
from ledger.binding.shots import bind_shots
from ledger.deciding.draft import ONE_OF_TWO
from ledger.deciding.stats import read_body
from ledger.errors import Refused
from ledger.model import commands as c
from ledger.model.records import Play
from ledger.notation.dice import parse_dice
from ledger.notation.ratios import parse_ratio
from ledger.notation.spans import HOUR, parse_span
from ledger.notation.text import is_whole, key, listed, one_line, quoted, slug, whole
from ledger.rules.options import read_options
from ledger.rules.places import part_id

_REQUIRED = ("target", "span", "dice", "damage", "rules")
_STRUCTURAL = ("targets", "locations", "numbers", "recruits", "stem", "shot", "pools", "options")


def bind(
    action: int,
    base: Play | c.Command,
    names: Names,
    inputs: Mapping[str, object],
    unset: Iterable[str] = (),
) -> Form:
    """`base` is a blank command for new play, or the Play that is being amended."""
    old = base if isinstance(base, Play) else Play(base)
    given = given_in(inputs)
    dropped = {input_of(flag) for flag in unset}
    if both := dropped & set(given):
        raise Refused(f"{flag_of(both.pop())} is both given and unset.")
    form = Form(action, old.command, dict(old.throws), names, given, dropped, old is not base)
    if isinstance(form.command, c.Hit):
        _plain_fields(form, ["side"])
    _special_fields(form)
    _plain_fields(form, [f for f in form.command.__struct_fields__ if f not in _STRUCTURAL])
    if isinstance(form.command, c.Treat | c.Recover):
        bind_injury(form)
    if form.given or form.unset:
        extra = listed(flag_of(name) for name in [*form.given, *sorted(form.unset)])
        raise Refused(f"`{form.command.verb}` has no {extra} to change.")
    if isinstance(form.command, c.Tick):
        _check_tick(form, form.command)
    return form


def given_in(inputs: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in inputs.items() if value is not None}


def _special_fields(form: Form) -> None:
    match form.command:
        case c.Hit():
            bind_shots(form)
        case c.Add():
            bind_recruits(form)
        case c.Save():
            bind_save(form)
        case c.Roll():
            _bind_roll(form, form.command)
        case c.Dismiss() if "target" in form.given or form.drops("target"):
            form.set(targets=form.names.many(form.take("target") or ()))
        case c.Edit(stats=old):
            form.set(stats=merged_stats(form, old))
            spend_stats(form, set(old))
        case c.Heal(pools=pools):
            amounts = merged_stats(form, {name: str(n) for name, n in pools.items()})
            form.set(pools={name: whole(n, name, low=0) for name, n in amounts.items()})
            spend_stats(form, set(pools))
        case c.SetRules(options=options):
            typed = merged_stats(form, {name: str(value) for name, value in options.items()})
            form.set(options=read_options(form.names.then.rules, typed))
            spend_stats(form, set(options))


def _plain_fields(form: Form, fields: Iterable[str]) -> None:
    blank = type(form.command)()
    for name in fields:
        if form.drops(name):
            if name in _REQUIRED or (name == "injury" and isinstance(blank, c.Recover)):
                raise Refused(f"`{blank.verb}` cannot do without {flag_of(name)}.")
            form.set(**{name: getattr(blank, name)})
        elif name in form.given and name != "injury":
            form.set(**{name: _READERS.get(name, _switch)(form, form.take(name))})


def _bind_roll(form: Form, roll: c.Roll) -> None:
    dice = parse_dice(str(form.take("dice") or roll.dice))
    if dice.text != roll.dice or form.drops("roll"):
        form.throws.clear()
    form.set(dice=dice.text)
    if (typed := form.take("roll")) is not None:
        form.die("roll", typed, dice)


def _check_tick(form: Form, tick: c.Tick) -> None:
    world = form.names.then
    if both := set(tick.active) & set(tick.care):
        raise Refused(f"{world.name_of(both.pop())} cannot be both --active and under --care.")
    if tick.no_rest and tick.care:
        raise Refused("--care doubles rest, and --no-rest allows none.", ONE_OF_TWO)
    if not tick.span:
        if failing := [character.name for character in world.board.values() if character.failing]:
            raise Refused(
                f"A tick needs a span while anyone bleeds or is dying ({listed(failing)}).",
                "give one, as in `tick 1r` or `tick 1m`, or `treat` them first.",
            )
        form.set(span=HOUR)


def _switch(form: Form, value: Any) -> bool:
    if not isinstance(value, bool):
        raise Refused(f"A switch is True or False, not {value!r}.")
    return value


def _character(form: Form, typed: Any) -> str:
    found = form.names.many(typed)
    if len(found) != 1:
        raise Refused(f"`{form.command.verb}` takes one character.")
    return found[0]


def _on_the_board(form: Form, typed: Any) -> tuple[str, ...]:
    found = form.names.many(typed)
    for who in found:
        if who not in form.names.then.board:
            raise Refused(f"{form.names.then.name_of(who)} is dismissed.")
    return found


def _part(form: Form, typed: Any) -> str:
    text = key(one_line(str(typed), "A part"))
    if text == c.NOWHERE and isinstance(form.command, c.Ruling):
        return ""
    return text if is_whole(text) else _word(part_id(text), "A part")


def _word(typed: str, what: str) -> str:
    if word := slug(one_line(typed, what)):
        return word
    raise Refused(f"{what} needs a letter or a digit: {quoted(typed)}.")


def _penalties(form: Form, typed: Any) -> dict[str, int]:
    found = {_word(scope, "A scope"): whole(n, "A penalty") for scope, n in typed.items()}
    for scope, points in found.items():
        if points > 0:
            raise Refused("A penalty is negative.", f"write {scope}=-{points}.")
    return found


def _conditions(form: Form, typed: Any) -> tuple[str, ...]:
    texts = [typed] if isinstance(typed, str) else typed
    return tuple(one_line(text, "A condition") for text in texts)


def _movement(form: Form, typed: Any) -> float:
    share = parse_ratio(typed, "--movement")
    if share > 1:
        raise Refused(f"--movement is the share that is left, from 0 to 1, not {typed}.")
    return float(share)


def _rules(form: Form, typed: Any) -> object:
    from ledger.rules.loading import load

    return load(typed)


def _number(flag: str, low: int, high: int = limits.NUMBER) -> Callable[[Form, Any], int]:
    return lambda form, typed: whole(typed, flag, low, high)


_READERS: dict[str, Callable[[Form, Any], object]] = {
    "target": _character,
    "by": _character,
    "active": _on_the_board,
    "care": _on_the_board,
    "name": lambda form, typed: character_name(typed),
    "location": _part,
    "side": lambda form, typed: _word(typed, "A side"),
    "body": lambda form, typed: read_body(form.names.then.rules, typed),
    "threat": _number("--threat", 0, limits.SIDES),
    "bonus": _number("--bonus", -limits.NUMBER),
    "defense": _number("--defense", -limits.NUMBER),
    "shock": _number("--shock", 0),
    "bleed": _number("--bleed", 0),
    "span": lambda form, typed: parse_span(str(typed)),
    "lasts": lambda form, typed: parse_span(str(typed)),
    "penalties": _penalties,
    "abilities": lambda form, typed: {
        _word(stat_key(name), "An ability"): whole(n, name) for name, n in typed.items()
    },
    "conditions": _conditions,
    "movement": _movement,
    "rules": _rules,
}
