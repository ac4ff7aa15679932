"""Reading the inputs that each fill one field of a command."""

from collections.abc import Callable
from typing import Any

from ledger import limits
from ledger.deciding.stats import read_body
from ledger.errors import Refused
from ledger.inputs.form import Form
from ledger.inputs.recruits import (
    character_name,
    stat_key,
)
from ledger.model import commands as c
from ledger.notation.ratios import parse_ratio
from ledger.notation.spans import parse_span
from ledger.notation.text import is_whole, key, one_line, quoted, slug, whole
from ledger.rules.places import part_id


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


def read_input(form: Form, name: str) -> object:
    """Any input without a reader of its own is a switch."""
    return _READERS.get(name, _switch)(form, form.take(name))
