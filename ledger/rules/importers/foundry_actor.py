"""A Foundry actor, as one row of a roster. `foundry_actor.toml` says where its numbers are."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import reduce
from importlib.resources import files
from typing import Any, NamedTuple

from ledger import limits
from ledger.errors import Refused
from ledger.notation.arithmetic import worked_out
from ledger.notation.dice import parse_dice
from ledger.notation.files import Place
from ledger.notation.formats import parse_json
from ledger.notation.text import key, listed, quoted
from ledger.rules.importers.found import tidy

_Places = Mapping[str, list[str]]


class Actor(NamedTuple):
    """Its `numbers` are under their headings. `dice` can be rolled for its life pool."""

    name: str
    npc: bool
    numbers: dict[str, str]
    dice: str | None
    skipped: list[str]
    remarks: list[str]


def read_actor(text: str, path: Place) -> Actor:
    layout = tomllib.loads((files(__package__) / "foundry_actor.toml").read_text("utf-8"))
    actor = _the_actor(parse_json(text, path), path, layout)
    own, items = _own(actor), _objects(actor["items"])
    classes = [_own(item) for item in items if item.get("type") == "class"]
    counted = [_numbers(each, layout["classes"] | layout["main_class"]) for each in classes]
    names = _numbers(own, layout["actor"])
    names |= {name: sum(each[name] for each in counted) for name in layout["classes"]}
    main = max(counted, key=lambda each: each["levels"], default={})
    names |= {name: main.get(name, 0) for name in layout["main_class"]}
    numbers = {
        heading: str(worked_out(formula["is"], names))
        for heading, formula in layout["numbers"].items()
        if worked_out(formula["if"], names)
    }
    remarks = []
    for heading, place in layout["lists"].items():
        if words := _words(_at(own, place)):
            numbers[heading] = ",".join(words)
        if words and _at(own, f"{place}.bypasses"):
            remarks.append(f"Some weapons pass by its {heading}, and a hit with one must say so.")
    if len({each[name] for each in counted for name in layout["main_class"]}) > 1:
        remarks.append("Its classes roll different dice, and that of its main class was taken.")
    skipped = [words for words, place in layout["skipped"].items() if _holds(_at(own, place))]
    skipped += _effects_on(actor, items, layout)
    skipped.append("the rest of its sheet, such as its items and spells")
    is_an_npc = actor["type"] == "npc"
    return Actor(tidy(actor.get("name") or ""), is_an_npc, numbers, _dice(own), skipped, remarks)


def _the_actor(value: Any, path: Place, layout: dict[str, Any]) -> dict[str, Any]:
    if isinstance(value, list) and value[1:]:
        raise Refused(f"{path} holds {len(value):,} actors.", "export each by itself.")
    actor: dict[str, Any] = value[0] if isinstance(value, list) else value
    system = _at(actor, "_stats.systemId") or _at(actor, "flags.exportSource.system")
    places = (layout["actor"][name] for name in layout["needs"])
    is_whole = all(any(_at(_own(actor), place) is not None for place in each) for each in places)
    if actor["type"] not in ("character", "npc") and system in (None, layout["system"]):
        what = f"is of the type {quoted(tidy(actor['type']))}, which is no character"
    elif system not in (None, layout["system"]) or not is_whole:
        whose = quoted(tidy(system)) if system not in (None, layout["system"]) else "another system"
        what = f"is an actor of {whose}, and only those of {layout['system']} are read"
    else:
        return actor
    raise Refused(f"{path} {what}.", "put their numbers in a roster, or type them in.")


def _own(document: dict[str, Any]) -> object:
    """Before version 10 of Foundry it was called `data`."""
    return document.get("system") or document.get("data")


def _at(value: object, place: str) -> Any:
    names = place.split(".")
    return reduce(lambda at, name: at.get(name) if isinstance(at, dict) else None, names, value)


def _objects(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _holds(value: object) -> bool:
    return (
        any(map(_holds, value.values()))
        if isinstance(value, dict)
        else value not in (None, "", 0, "0")
    )


def _numbers(own: object, places: _Places) -> dict[str, int]:
    """Old files have some as text. A die is its sides, and a fraction is rounded down."""
    numbers = {}
    for name, each in places.items():
        found = (re.fullmatch(r"d?(\d+)(\.\d+)?", str(_at(own, place))) for place in each)
        digits = next((match[1] for match in found if match), "0")
        numbers[name] = min(int(digits[:12]), limits.NUMBER + 1)
    return numbers


def _words(trait: object) -> list[str]:
    """Those that were ticked, and those that were typed."""
    ticked, typed = _at(trait, "value"), _at(trait, "custom")
    words = [*(ticked if isinstance(ticked, list) else ()), *str(typed or "").split(";")]
    return [text for each in words if (text := key(tidy(each)).replace(",", " or")[: limits.NAME])]


def _dice(own: object) -> str | None:
    with suppress(Refused):
        return parse_dice(str(_at(own, "attributes.hp.formula"))).text
    return None


def _effects_on(
    actor: dict[str, Any], items: list[dict[str, Any]], layout: dict[str, Any]
) -> Iterator[str]:
    """Foundry applies these as it runs, so its file has the numbers without them."""
    places = [*layout["lists"].values(), *(p for each in layout["actor"].values() for p in each)]
    effects = _objects(actor.get("effects"))
    effects += (e for item in items for e in _objects(item.get("effects")) if e.get("transfer"))
    names = []
    for effect in (each for each in effects if not each.get("disabled")):
        changes = _objects(effect.get("changes") or _at(effect, "system.changes"))
        touched = (str(change.get("key")).partition(".")[2] for change in changes)
        if effect.get("statuses") or any(each.startswith(tuple(places)) for each in touched):
            names.append(quoted(tidy(effect.get("name") or effect.get("label") or "")))
    if names:
        yield f"the effect of {listed(dict.fromkeys(names), most=6)}"
