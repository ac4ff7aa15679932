"""The readers that an input's declaration can name. Each gives the value of one field."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from ledger import limits
from ledger.deciding.verbs.stat_values import read_body
from ledger.errors import Refused, labelled
from ledger.inputs.form import Form
from ledger.inputs.references import cause_named, injury_named, oldest_save
from ledger.inputs.stat_pairs import character_name, merged_stats, spend_stats, stat_key
from ledger.model import commands as c
from ledger.notation.damage import type_word
from ledger.notation.dice import parse_dice
from ledger.notation.durations import parse_duration
from ledger.notation.ratios import parse_ratio
from ledger.notation.spans import DAY, parse_span
from ledger.notation.text import is_whole, key, listed, one_line, quoted, slug, whole
from ledger.notation.voice import either
from ledger.rules.afflictions import affliction_called
from ledger.rules.injury_tables import injury_table, row_called
from ledger.rules.options import read_options
from ledger.rules.places import part_id, part_named
from ledger.verbs.declaring import Input


def read_input(form: Form, declared: Input) -> object:
    if declared.shape == "keyed":
        if isinstance(form.command, c.Heal) and "stats" in form.given:
            form.given["stats"] = _with_usual_pool(form, form.given["stats"])
        old = getattr(form.command, declared.field)
        typed: object = merged_stats(form, old)
        spend_stats(form, old)
    else:
        typed = form.take(declared.alias)
    if declared.reads == "number":
        return whole(typed, labelled(declared.label), declared.low, declared.high)
    return READERS[declared.reads](form, typed)


def _switch(form: Form, value: Any) -> bool:
    if not isinstance(value, bool):
        raise Refused(f"That is either on or off, not {quoted(value)}.")
    return value


def _character(form: Form, typed: Any) -> str:
    found = form.names.many(typed)
    if len(found) != 1:
        raise Refused("That takes one character.")
    return found[0]


def _one_or_more(form: Form, typed: Any) -> str | tuple[str, ...]:
    found = form.names.many(typed)
    if not found:
        raise Refused("That takes at least one character.")
    return found if found[1:] else found[0]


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
    if isinstance(form.command, c.Injure | c.Treat):
        world = form.names.then
        character = world.find(form.command.target)
        if is_whole(text):
            raise Refused(f"{quoted(text)} is a number, not a part.")
        return part_named(
            world.rules, character.body if character else None, word_in(part_id(text), "A part")
        )
    return text if is_whole(text) else word_in(part_id(text), "A part")


def word_in(typed: str, what: str) -> str:
    if word := slug(one_line(typed, what)):
        return word
    raise Refused(f"{what} needs a letter or a digit: {quoted(typed)}.")


def penalties_in(typed: Any) -> dict[str, int]:
    found = {word_in(scope, "A scope"): whole(n, "A penalty") for scope, n in typed.items()}
    for scope, points in found.items():
        if points > 0:
            raise Refused("A penalty is negative.", f"write {either(f'{scope}=', '')}-{points}.")
    return found


def _abilities(form: Form, typed: Any) -> dict[str, int]:
    return {word_in(stat_key(name), "An ability"): whole(n, name) for name, n in typed.items()}


def _lines(form: Form, typed: Any) -> tuple[str, ...]:
    texts = [typed] if isinstance(typed, str) else typed
    return tuple(one_line(text, "A condition") for text in texts)


def _condition(form: Form, typed: Any) -> str:
    return key(one_line(str(typed), "A condition"))


def share_in(typed: Any) -> float:
    share = parse_ratio(typed, "“Movement”")
    if share > 1:
        raise Refused(f"“Movement” is the share that is left, from 0 to 1, not {typed}.")
    return float(share)


def _dice(form: Form, typed: Any) -> str:
    dice = parse_dice(str(typed)).text
    if dice != getattr(form.command, "dice", None):
        form.rolls.clear()
    return dice


def _span(form: Form, typed: Any) -> int | str:
    duration = parse_duration(str(typed), form.names.then.rules.round_seconds)
    calendar = form.names.then.dates.calendar
    week = len(calendar.weekdays) if calendar else 0
    if week not in (0, 7) and re.search(r"(?<![a-z])w(?:(?:ee)?ks?)?(?![a-z])", key(str(typed))):
        form.notices.append(f"A week is taken as 7 days, though the calendar's has {week}.")
    return duration if isinstance(duration, int) else str(duration)


def _with_usual_pool(form: Form, typed: Any) -> Any:
    """An amount that comes with no pool's name."""
    amounts = dict(typed) if isinstance(typed, Mapping) else {"": typed}
    rules = form.names.then.rules
    if "" in amounts and (not rules.life or rules.life in amounts):
        why = f"{rules.life} is given twice." if rules.life else f"{rules.name} has no usual pool."
        raise Refused(why, "name the pool.").offering(None, pools=...)
    return {name or rules.life: amount for name, amount in amounts.items()}


def _amounts(form: Form, typed: Any) -> dict[str, int | str]:
    return {
        name: parse_dice(text).text if re.search(r"d[\d%]", text) else whole(text, name, low=0)
        for name, text in typed.items()
    }


def _offsets(form: Form, typed: Any) -> dict[str, int]:
    return {word_in(scope, "A scope"): whole(n, "An offset", low=0) for scope, n in typed.items()}


def _row(form: Form, typed: Any) -> str:
    table = getattr(form.command, "table", None)
    return row_called(form.names.then.rules, table, str(typed))[1].injury


def _calendar(form: Form, typed: Any) -> object:
    from ledger.rules.calendars import load_calendar

    calendar, today, skipped = load_calendar(typed)
    if today and "today" not in form.given and form.fresh:
        form.given["today"] = today
        form.notices.append("Today's date was taken from the file.")
    if skipped:
        form.notices.append(f"Skipped: {listed(skipped)}.")
    return calendar


def _today(form: Form, typed: Any) -> str:
    assert isinstance(form.command, c.SetCalendar) and form.command.calendar
    return "{}-{:02}-{:02}".format(*form.command.calendar.read(str(typed)))


def _until(form: Form, typed: Any) -> int:
    world = form.names.then
    if form.fresh and form.command.has("span"):
        raise form.command.conflict("span", "until", "each say how long")
    if not (calendar := world.dates.calendar):
        raise Refused("“Until” needs a calendar.", "set one first.", "missing").offering(
            "set_calendar", calendar="gregorian", today=...
        )
    start = (calendar.number_of(calendar.read(str(typed))) - world.dates.first) * DAY
    now = world.clock + max((world.board[who].ahead for who in form.command.cast or ()), default=0)
    if start <= now:
        raise Refused(
            f"{world.dates.day(start)} has begun already: it is {world.dates.moment(now)}."
        )
    return parse_span(f"{start - now}s")


def _attack_face(form: Form, typed: Any) -> int:
    rule = form.names.then.rules.attack
    return parse_dice(rule.die).read(typed) if rule else whole(typed, "A face")


def _ruleset(form: Form, typed: Any) -> object:
    from ledger.rules.loading import built_in, load
    from ledger.rules.upgrading import upgraded

    rules, old = load(typed), form.names.then.rules
    return upgraded(old, rules) if key(str(typed)) in built_in() else rules


def _type(form: Form, typed: Any) -> str:
    signed = type_word(str(typed))
    return signed if signed in form.names.then.rules.damage_types else word_in(typed, "That")


READERS: dict[str, Callable[[Form, Any], object]] = {
    "abilities": _abilities,
    "affliction": lambda form, typed: affliction_called(form.names.then.rules, str(typed)).name,
    "amounts": _amounts,
    "attack face": _attack_face,
    "body": lambda form, typed: read_body(form.names.then.rules, typed),
    "calendar": _calendar,
    "cause": cause_named,
    "character name": lambda form, typed: character_name(typed),
    "character": _character,
    "characters": lambda form, typed: form.names.many(typed),
    "condition": _condition,
    "date": _until,
    "dice": _dice,
    "injury name": lambda form, typed: one_line(str(typed), "An injury's name", limits.INJURY_NAME),
    "injury": injury_named,
    "line": lambda form, typed: one_line(str(typed), "That"),
    "lines": _lines,
    "offsets": _offsets,
    "oldest save": oldest_save,
    "one or more": _one_or_more,
    "options": lambda form, typed: read_options(form.names.then.rules, typed),
    "part": _part,
    "penalties": lambda form, typed: penalties_in(typed),
    "pool": lambda form, typed: stat_key(str(typed)),
    "present": _on_the_board,
    "row": _row,
    "ruleset": _ruleset,
    "share": lambda form, typed: share_in(typed),
    "span": _span,
    "stats": lambda form, typed: typed,
    "story": lambda form, typed: one_line(str(typed), "A story", limits.NOTE),
    "switch": _switch,
    "table": lambda form, typed: injury_table(form.names.then.rules, str(typed)).name,
    "today": _today,
    "type": _type,
    "word": lambda form, typed: word_in(typed, "That"),
}
