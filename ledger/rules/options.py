"""The options that a table can set without editing a ruleset."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refused, blaming
from ledger.notation.text import key, listed, nearest, quoted, whole
from ledger.rules.schema import KEPT_ELSEWHERE, PLAYERS_ENTER, Option, Ruleset, Value

DICE_ABOUT = "Who rolls a die that is needed and not typed: ledger, table or players"
_IN_EVERY_GAME = {
    PLAYERS_ENTER: Option(False, "Players enter their own damage and healing, on their phones")
}
_ELSEWHERE = {KEPT_ELSEWHERE: Option(False, "New characters' points are kept in another tool")}


class Use(NamedTuple):
    """One place in a ruleset that may name an option, and what it can take."""

    place: str
    value: int | str | None
    switch: bool = False
    low: int = 0
    high: int = limits.NUMBER
    formula: bool = False


def uses(rules: Ruleset) -> Iterator[Use]:
    yield Use("thresholds.enabled", rules.thresholds.enabled, switch=True)
    yield Use("armour", rules.armour, switch=True)
    if rules.save:
        yield Use("save.naturals", rules.save.naturals, switch=True)
    if rules.fatigue:
        yield Use("fatigue.enabled", rules.fatigue.enabled, switch=True)
    if rules.dying:
        yield Use("dying.dead_at", rules.dying.dead_at, low=-limits.NUMBER, high=0, formula=True)
        yield Use("dying.loss_per_round", rules.dying.loss_per_round, formula=True)
    for pool in rules.pools:
        if pool.rest:
            yield Use(f"pool {pool.name}, rest.amount", pool.rest.amount, formula=True)
    for table in rules.tables:
        for row in table.rows:
            yield Use(f"table {quoted(table.name)}, {row.part}", row.hours_per_damage)


def declared(rules: Ruleset) -> dict[str, Option]:
    """All but `dice`, which is neither a switch nor a number."""
    return _IN_EVERY_GAME | (_ELSEWHERE if rules.may_be_elsewhere else {}) | rules.options


def current(rules: Ruleset) -> dict[str, Value]:
    defaults = {name: option.default for name, option in declared(rules).items()}
    return {"dice": "ledger", **defaults, **rules.settings}


def value_text(value: object) -> str:
    return str(value).lower()


def read_option(rules: Ruleset, name: str, typed: object) -> Value:
    text = key(str(typed))
    if name == "dice":
        if text not in ("ledger", "table", "players"):
            raise Refused(f"dice is ledger, table or players, not {quoted(typed)}.")
        return text
    if name not in declared(rules):
        known = list(current(rules))
        raise Refused(
            f"{rules.name} has no option {quoted(name)}.",
            nearest(name, known) or f"it has {listed(known)}.",
        )
    if isinstance(declared(rules)[name].default, bool):
        if text not in ("true", "false"):
            raise Refused(f"{name} is true or false, not {quoted(typed)}.")
        return text == "true"
    number = whole(text, name)
    if (choices := declared(rules)[name].choices) and number not in choices:
        raise Refused(f"{name} is {listed(map(str, choices), 'or')}, not {number}.")
    for use in uses(rules):
        if use.value == name:
            whole(number, name, use.low, use.high)
    return number


def read_options(rules: Ruleset, typed: Mapping[str, object]) -> dict[str, Value]:
    read = {}
    for given, value in typed.items():
        with blaming("options", name := key(given).replace("-", "_")):
            read[name] = read_option(rules, name, value)
    return read


def with_settings(rules: Ruleset, settings: Mapping[str, Value]) -> Ruleset:
    return replace(rules, settings={**rules.settings, **settings})
