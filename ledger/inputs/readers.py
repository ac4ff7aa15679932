"""The readers that an input's declaration can name. Each gives the value of one field."""

from collections.abc import Callable
from typing import Any

from ledger.deciding.stats import read_body
from ledger.errors import Refused
from ledger.inputs.form import Form
from ledger.inputs.references import injury_named, oldest_save
from ledger.inputs.stats import character_name, merged_stats, spend_stats, stat_key
from ledger.model import commands as c
from ledger.notation.dice import parse_dice
from ledger.notation.ratios import parse_ratio
from ledger.notation.spans import parse_span
from ledger.notation.text import is_whole, key, one_line, quoted, slug, whole
from ledger.rules.options import read_options
from ledger.rules.places import part_id
from ledger.verbs.declaring import Input


def read_input(form: Form, declared: Input) -> object:
    if declared.shape == "keyed":
        old = getattr(form.command, declared.field)
        typed: object = merged_stats(form, old)
        spend_stats(form, old)
    else:
        typed = form.take(declared.alias)
    if declared.reads == "number":
        return whole(typed, declared.flag, declared.low, declared.high)
    return _READERS[declared.reads](form, typed)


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
            raise Refused(f"{form.names.then.name_of(who)} is dismissed.", cause="not-allowed")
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


def _abilities(form: Form, typed: Any) -> dict[str, int]:
    return {_word(stat_key(name), "An ability"): whole(n, name) for name, n in typed.items()}


def _lines(form: Form, typed: Any) -> tuple[str, ...]:
    texts = [typed] if isinstance(typed, str) else typed
    return tuple(one_line(text, "A condition") for text in texts)


def _share(form: Form, typed: Any) -> float:
    share = parse_ratio(typed, "--movement")
    if share > 1:
        raise Refused(f"--movement is the share that is left, from 0 to 1, not {typed}.")
    return float(share)


def _dice(form: Form, typed: Any) -> str:
    dice = parse_dice(str(typed)).text
    if dice != getattr(form.command, "dice", None):
        form.rolls.clear()
    return dice


def _attack_face(form: Form, typed: Any) -> int:
    rule = form.names.then.rules.attack
    return parse_dice(rule.die).read(typed) if rule else whole(typed, "A face")


def _ruleset(form: Form, typed: Any) -> object:
    from ledger.rules.loading import load

    return load(typed)


_READERS: dict[str, Callable[[Form, Any], object]] = {
    "abilities": _abilities,
    "amounts": lambda form, typed: {name: whole(n, name, low=0) for name, n in typed.items()},
    "attack face": _attack_face,
    "body": lambda form, typed: read_body(form.names.then.rules, typed),
    "character": _character,
    "character name": lambda form, typed: character_name(typed),
    "characters": lambda form, typed: form.names.many(typed),
    "dice": _dice,
    "injury": injury_named,
    "lines": _lines,
    "oldest save": oldest_save,
    "options": lambda form, typed: read_options(form.names.then.rules, typed),
    "part": _part,
    "penalties": _penalties,
    "present": _on_the_board,
    "ruleset": _ruleset,
    "share": _share,
    "span": lambda form, typed: parse_span(str(typed)),
    "stats": lambda form, typed: typed,
    "switch": _switch,
    "word": lambda form, typed: _word(typed, "That"),
}
