"""Names and STAT=N pairs, as they are typed or come from a roster."""

import re
from collections.abc import Iterable, Mapping

from ledger import limits
from ledger.errors import Refused, blaming
from ledger.inputs.form import Form
from ledger.notation.text import free_text, is_whole, key, one_line, quoted
from ledger.rules.places import part_id
from ledger.rules.schema import ELSEWHERE


def character_name(typed: str) -> str:
    name = one_line(typed)
    if re.fullmatch(r"[\w.-]+=[-+\d/]+", name):
        raise Refused(f"{quoted(name)} is a stat, not a name.", "the name comes first.")
    return name


def stat_key(typed: str) -> str:
    name, dot, part = key(free_text(typed, "A stat", limits.NAME)).partition(".")
    return ("armour" if name == "armor" else name) + dot + part_id(part)


def stat_value(typed: object) -> str:
    text = key(free_text(str(typed), "A stat", limits.NAME)).replace("\N{MINUS SIGN}", "-")
    parts = [part.strip() for part in text.split("/")]
    if parts[1:] and not all(map(is_whole, parts)):
        raise Refused(f"{quoted(typed)} is not a number, or two such as 7/10.")
    return "/".join(str(int(part)) if is_whole(part) else part for part in parts)


def merged_stats(form: Form, old: Mapping[str, object]) -> dict[str, str]:
    """KEY=N changes that key alone, and --unset KEY takes it away."""
    dropped = {stat_key(name).replace("-", "_") for name in form.unset}
    kept = {name: str(text) for name, text in old.items() if name.replace("-", "_") not in dropped}
    given = form.given.get("stats", {})
    if not isinstance(given, Mapping):
        raise Refused(f"{quoted(given)} needs the name of a stat, with its number.")
    for name, value in given.items():
        with blaming("stats", name):
            kept[stat_key(name)] = stat_value(value)
    return kept


def stats_of_a_recruit(form: Form, old: Mapping[str, object]) -> dict[str, str]:
    rules = form.names.then.rules
    return ({rules.life: ELSEWHERE} if rules.kept_elsewhere else {}) | merged_stats(form, old)


def spend_stats(form: Form, known: Iterable[str]) -> None:
    form.take("stats")
    names = {name.replace("-", "_") for name in known}
    form.unset -= {name for name in form.unset if stat_key(name).replace("-", "_") in names}
