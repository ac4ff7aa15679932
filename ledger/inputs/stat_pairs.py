"""Names and STAT=N pairs, as they are typed or come from a roster."""

import re
from collections.abc import Iterable, Mapping

from ledger import limits
from ledger.deciding.interpreter.scope import Scope
from ledger.deciding.verbs.stat_values import CHANGES
from ledger.errors import Refused, blaming
from ledger.inputs.form import Form
from ledger.model.commands import Add, Edit
from ledger.model.state import Character
from ledger.notation.text import free_text, is_whole, key, one_line, quoted
from ledger.notation.voice import either, label, on_a_screen
from ledger.rules.looks import worded
from ledger.rules.places import part_id
from ledger.rules.schema import ELSEWHERE, Ruleset, Score


def character_name(typed: str) -> str:
    name = one_line(typed)
    if re.fullmatch(r"[\w.-]+=[-+\d/]+", name):
        raise Refused(f"{quoted(name)} is a stat, not a name.", "the name comes first.")
    return name


def stat_key(typed: str) -> str:
    """It keeps the sign of a change, as in `level+`."""
    text = key(free_text(typed, "A stat", limits.NAME))
    sign = text[-1:] if text.endswith(CHANGES) else ""
    name, dot, part = text.removesuffix(sign).strip().partition(".")
    return ("armour" if name == "armor" else name) + dot + part_id(part) + sign


def stat_value(typed: object) -> str:
    text = key(free_text(str(typed), "A stat", limits.FORMULA)).replace("\N{MINUS SIGN}", "-")
    parts = [part.strip() for part in text.removesuffix("%").split("/")]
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
            stat, text = stat_key(name), stat_value(value)
            kept = {
                n: t for n, t in kept.items() if n == stat or n.rstrip("+-") != stat.rstrip("+-")
            }
            is_a_stat = isinstance(form.command, Add | Edit)
            kept[stat] = as_meant(form, stat, text) if is_a_stat else text
            if isinstance(form.command, Edit) and str(value).strip().startswith("+"):
                form.notices += _set_and_not_raised(form, stat, text)
    return kept


def as_meant(form: Form, name: str, text: str, among_scores: bool = False) -> str:
    """A score is taken for the stat that it gives, where the ruleset says so."""
    rules = form.names.then.rules
    if not ((score := score_of(rules, name)) and is_whole(text)):
        return text
    if int(text) <= score.above and not among_scores:
        if score.doubtful is not None and int(text) >= score.doubtful and not on_a_screen():
            form.notices.append(f"{name}={text} is taken as it is typed, and not as a score.")
        return text
    becomes = Scope(rules, Character("", "", stats={name: int(text)})).whole(score.becomes)
    typed = either(f"{name}={text}", text)
    form.notices.append(
        f"{typed} is a score, so it is recorded as {either('', f'{label(name)} ')}{becomes}."
    )
    return str(becomes)


def score_of(rules: Ruleset, name: str) -> Score | None:
    stat = worded(rules).stat_rules.get(name) if name in rules.stats else None
    return stat.score if stat else None


def _set_and_not_raised(form: Form, name: str, text: str) -> list[str]:
    counters = (each.name for each in form.names.then.rules.counters)
    said = f"{name}=+{text} sets it to {text}. To raise it by that, write {name}+={text}."
    return [said] if name.partition(".")[0] in counters else []


def stats_of_a_recruit(form: Form, old: Mapping[str, object]) -> dict[str, str]:
    rules = form.names.then.rules
    return ({rules.life: ELSEWHERE} if rules.kept_elsewhere else {}) | merged_stats(form, old)


def spend_stats(form: Form, known: Iterable[str]) -> None:
    form.take("stats")
    names = {name.replace("-", "_") for name in known}
    form.unset -= {name for name in form.unset if stat_key(name).replace("-", "_") in names}
