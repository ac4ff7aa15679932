"""Each input's flag, declared once for its own verb and for `amend`."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from . import completion
from .verbs import action_id, pairs

F = TypeVar("F", bound=Callable[..., Any])


def _valued(flag: str, name: str, metavar: str, text: str, **more: Any) -> Callable[[F], F]:
    return click.option(flag, name, metavar=metavar, help=text, **more)


def _switch(flag: str, text: str) -> Callable[[F], F]:
    return click.option(flag, is_flag=True, default=None, help=text)


def _paired(shape: str) -> Callable[[click.Context, click.Parameter, Any], dict[str, str]]:
    return lambda ctx, param, typed: {} if ctx.resilient_parsing else pairs(typed, shape)


_NAMES = {"shell_complete": completion.names}
_PARTS = {"shell_complete": completion.parts}

INPUTS: dict[str, Callable[[Any], Any]] = {
    "target": _valued("--target", "target", "NAME", "Whom it is about.", **_NAMES),
    "damage": _valued("--damage", "damage", "D,...", "A number, or dice such as 2d6+3."),
    "span": _valued("--span", "span", "SPAN", "How long a tick is."),
    "dice": _valued("--dice", "dice", "DICE", "The dice of a roll."),
    "rules": _valued("--rules", "rules", "FILE", "The ruleset that is adopted."),
    "name": _valued("--name", "name", "NEW", "A new name."),
    "npc": _switch("--npc/--pc", "The GM's character, or a player's."),
    "npcs": _switch("--npcs", "Every NPC on the board."),
    "count": _valued("--count", "count", "N", "That many, numbered from NAME-1 on.", type=int),
    "roster": _valued(
        "--roster", "roster", "FILE", "A CSV or TSV with a Name column.", type=click.Path()
    ),
    "by": _valued("--by", "by", "NAME", "Who does it.", **_NAMES),
    "threat": _valued("--threat", "threat", "N", "Widen the threat range by N.", type=int),
    "bonus": _valued("--bonus", "bonus", "N", "The attacker's bonus to hit.", type=int),
    "roll": _valued("--roll", "roll", "FACE", "What the table rolled; or later, or roll."),
    "defense": _valued("--defense", "defense", "N", "In place of the target's own.", type=int),
    "threat_from": _valued(
        "--threat-from", "threat_from", "FACE", "The weapon's lowest threat.", type=int
    ),
    "critical": _switch("--critical", "A critical hit; in an attack, only if it threatens."),
    "location": _valued(
        "--location",
        "location",
        "L",
        "The dice's total, a part, none, later or roll; one a shot, with commas.",
        **_PARTS,
    ),
    "part": _valued("--location", "location", "PART", "A part, such as left-knee.", **_PARTS),
    "side": _valued(
        "--from", "side", "SIDE", "The side attacked.", shell_complete=completion.sides
    ),
    "body": _valued("--body", "body", "BODY", "The body aimed at, where the rules have several."),
    "save": _valued(
        "--save", "save", "S", "The die's face, later or roll; one a shot, with commas."
    ),
    "shock": _valued("--shock", "shock", "N", "Each shot's base shock.", type=int),
    "bleed": _valued(
        "--bleed", "bleed", "N", "Bleeding a minute; on a hit, before its factor.", type=int
    ),
    "no_rest": _switch("--no-rest", "Nobody rests."),
    "active": _valued(
        "--active", "active", "NAME", "Does not rest. Repeatable.", multiple=True, **_NAMES
    ),
    "care": _valued(
        "--care", "care", "NAME", "Rests at double pace. Repeatable.", multiple=True, **_NAMES
    ),
    "injury": _valued("--injury", "injury", "ID", "That injury alone, by its id or its part."),
    "only_stabilize": _switch("--only-stabilize", "Stop the dying, but not the bleeding."),
    "including_permanent": _switch("--including-permanent", "End the permanent effects too."),
    "crippled": _switch("--crippled", "The table's own row for --location."),
    "healed": _switch("--healed", "With --crippled: only its permanent part."),
    "penalties": _valued(
        "--penalty",
        "penalties",
        "SCOPE=N",
        "Such as physical=-2. Repeatable.",
        multiple=True,
        callback=_paired("SCOPE=N"),
    ),
    "abilities": _valued(
        "--ability",
        "abilities",
        "NAME=N",
        "Such as str=-2. Repeatable.",
        multiple=True,
        callback=_paired("NAME=N"),
    ),
    "conditions": _valued(
        "--condition", "conditions", "TEXT", "Such as deaf. Repeatable.", multiple=True
    ),
    "movement": _valued("--movement", "movement", "F", "The share that is left, as 0.5 or 1/2."),
    "permanent": _switch("--permanent", "It never heals."),
    "lasts": _valued("--for", "lasts", "SPAN", "It ends after that long."),
    "dead": _switch("--dead", "The character dies."),
    "alive": _switch("--alive", "The character lives after all."),
}

_WHEN: dict[str, Callable[[Any], Any]] = {
    "at": _valued("--at", "at", "ID", "Just after that action.", type=action_id),
    "ended": _valued("--session", "session", "N", "At the end of that session.", type=int),
    "as_played": click.option(
        "--as-played", is_flag=True, help="As the table saw it then, before later corrections."
    ),
    "session": _valued("--session", "session", "N", "That session.", type=int),
}


def flags(*names: str) -> Callable[[F], F]:
    def declare(function: F) -> F:
        for name in reversed(names):
            function = (INPUTS.get(name) or _WHEN[name])(function)
        return function

    return declare


def character(name: str = "target", metavar: str = "NAME", **more: Any) -> Callable[[F], F]:
    return click.argument(name, metavar=metavar, shell_complete=completion.names, **more)


def keyed(name: str, shape: str, required: bool = False) -> Callable[[F], F]:
    return click.argument(
        name,
        nargs=-1,
        required=required,
        metavar=f"{shape}..." if required else f"[{shape}]...",
        callback=_paired(shape),
        shell_complete=completion.options if shape.startswith("OPTION") else completion.stats,
    )
