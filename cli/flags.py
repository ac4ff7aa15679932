"""Click's parameters: from the verbs' declarations, and those that several other commands share."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from ledger.verbs.declaring import Input, Verb
from ledger.verbs.playing import VERBS

from . import completion
from .verbs import action_id, pairs

_WORDS: dict[str | None, dict[str, Any]] = {
    "1": {},
    "?": {"required": False},
    "*": {"nargs": -1},
    "+": {"nargs": -1, "required": True},
}


def option(*names: str, **settings: Any) -> click.Option:
    return click.Option(names, **settings)


def argument(name: str, **settings: Any) -> click.Argument:
    return click.Argument([name], **settings)


def character(name: str = "target", metavar: str = "NAME", **settings: Any) -> click.Argument:
    return argument(name, metavar=metavar, shell_complete=completion.offering("names"), **settings)


def parameters_of(verb: Verb) -> list[click.Parameter]:
    own = [_argument(each) if each.words else _flag(each, each.name) for each in verb.inputs]
    return [*own, *SALT] if verb.salted else list(own)


def flags_of(verb: str, names: Iterable[str]) -> list[click.Parameter]:
    """Some of a verb's inputs, each as a flag."""
    return [_flag(each, each.name) for each in VERBS[verb].inputs if each.name in names]


def amendable() -> list[click.Parameter]:
    """Every input of every verb. Where verbs share one, a declaration as a flag describes it."""
    inputs = [each for verb in VERBS.values() for each in verb.inputs if each.is_amended]
    inputs = [each for each in inputs if each.shape != "keyed"]
    by_alias = {each.alias: each for each in sorted(inputs, key=lambda each: not each.words)}
    stats = _argument(Input("stats", "amounts", "KEY=N", "", "keyed", "*", "stats"))
    return [stats, *(_flag(each, alias) for alias, each in sorted(by_alias.items()))]


def _argument(declared: Input) -> click.Argument:
    shown = declared.metavar if declared.required else f"[{declared.metavar}]"
    several = declared.words in ("*", "+") and declared.reads != "span"
    settings = _WORDS[declared.words] | _settings(declared)
    return argument(declared.name, metavar=shown + ("..." if several else ""), **settings)


def _flag(declared: Input, name: str) -> click.Option:
    if declared.shape == "switch":
        flag = "/".join(filter(None, [declared.flag, declared.opposite]))
        return option(flag, name, is_flag=True, default=None, help=declared.help)
    repeatable = declared.shape in ("many", "pairs")
    return option(
        declared.flag,
        name,
        metavar=declared.metavar,
        multiple=repeatable,
        help=declared.help + (" Repeatable." if repeatable else ""),
        **_settings(declared),
    )


def _settings(declared: Input) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    if declared.offers:
        suffix = "=" if declared.shape == "keyed" else ""
        settings["shell_complete"] = completion.offering(declared.offers, suffix)
    if declared.shape in ("pairs", "keyed"):
        settings["callback"] = _paired(declared)
    if declared.is_file:
        settings["type"] = click.Path()
    if declared.metavar == "N" and declared.shape == "one":
        settings["type"] = int
    return settings


def _paired(declared: Input) -> Callable[[click.Context, click.Parameter, Any], dict[str, str]]:
    """A list is cleared by giving it nothing."""
    how = declared.metavar, declared.reads == "amounts", declared.name == "stats"
    return lambda ctx, param, typed: {} if ctx.resilient_parsing else pairs(typed, *how)


SESSION = option("--session", type=int, metavar="N", help="That session.")
MOMENT = (
    option("--at", type=action_id, metavar="ID", help="Just after that action."),
    option("--session", type=int, metavar="N", help="At the end of that session."),
    option("--as-played", is_flag=True, help="As the table saw it then, before later corrections."),
)
SALT = (
    option(
        "--salt", metavar="WORD", help="The ledger rolls, with this fresh word of the player's."
    ),
    option("--commitment", metavar="HASH", help="With --salt: only under this commitment."),
)
POST = option("--post", is_flag=True, help="Send it to the group's Discord channel.")
OVERWRITE = option("--yes", "-y", is_flag=True, help="Overwrite without asking.")
