"""A character at a glance, each number as its ruleset says that it looks."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.deciding.interpreter.scope import Scope
from ledger.errors import Refused
from ledger.model.state import Character
from ledger.narration.words import SECRET, number_name, signed
from ledger.notation.calendar import Dates
from ledger.notation.spans import rough_span
from ledger.notation.text import capital, counted, spoken
from ledger.rules.looks import look_of
from ledger.rules.schema import Look, Ruleset
from ledger.views.facts import away_text, countdown, facts_of, stage_text, unhelped, upcoming
from ledger.views.sheet import InjuryView, Sheet, TimerView

Tone = Literal["plain", "good", "hurt", "bad", "scar", "away", "ill"]
_MOST_PARTS = 8  # past this, and for a foe, only those that are hurt
_MOST_NAMED = 3


class Bar(Struct, frozen=True):
    """`filled` and `extra_filled` are the shares of its length."""

    label: str
    current: int
    most: int
    tone: Tone
    filled: float
    extra: int = 0
    extra_label: str = ""
    extra_filled: float = 0


class Pips(Struct, frozen=True):
    label: str
    count: int
    most: int
    tone: Tone


class Chip(Struct, frozen=True):
    text: str
    tone: Tone = "plain"
    secret: bool = False


class Tile(Struct, frozen=True):
    """`status` is empty for one who is on their feet. `alerts` say what comes if nobody helps."""

    status: str
    bars: list[Bar]
    parts: list[Bar]
    pips: list[Pips]
    alerts: list[str]
    chips: list[Chip]


def tile_of(rules: Ruleset, sheet: Sheet, dates: Dates) -> Tile:
    """Where the audience filter has emptied the numbers, it shows only what can be seen."""
    status = sheet.status if sheet.status != "ok" else "bleeding" if sheet.bleeding else ""
    bars, parts = _bars(rules, sheet)
    if sheet.status == "dead":
        return Tile(status, bars, [], [], [], [])
    away = [Chip(text, "away") for text in away_text(sheet, dates)]
    if sheet.bleeding is None:
        return Tile(status, bars, [], [], [], [*away, *_injuries(sheet)])
    ahead = countdown(sheet)
    alerts = ahead[-1:] if sheet.npc or not ahead else [f"{unhelped(sheet)}, {' and '.join(ahead)}"]
    if sheet.status == "dying" and not due_next_round(rules, sheet):
        alerts += upcoming(replace(sheet, timers=_short_of_death(sheet)))[:1]
    chips = [*away, *_numbers(rules, sheet), *_effects(sheet)]
    chips += _afflictions(sheet) if sheet.npc else _injuries(sheet)
    secrets = (each for each in sheet.injuries if each.secret and each.kind != "affliction")
    chips += (Chip(capital(each.title), "hurt") for each in secrets if sheet.npc)
    if parts and (sheet.npc or len(parts) > _MOST_PARTS):
        parts = [each for each in parts if each.current < each.most] or [_unhurt(parts)]
    return Tile(status, bars, parts, list(_pips(rules, sheet)), alerts, chips)


def marked_tile(tile: Tile, for_players: Tile) -> Tile:
    """With a mark on whatever the players' own lacks."""
    bare = (replace(chip, text=chip.text.removesuffix(SECRET)) for chip in tile.chips)
    chips = [replace(chip, secret=chip not in for_players.chips) for chip in bare]
    alerts = [text + SECRET * (text not in for_players.alerts) for text in tile.alerts]
    return replace(tile, status=for_players.status, chips=chips, alerts=alerts)


def due_next_round(rules: Ruleset, sheet: Sheet) -> TimerView | None:
    """A timer that is so near that it is offered, and not counted down."""
    due = (e for e in _short_of_death(sheet) if e.due_at - sheet.clock <= rules.round_seconds)
    return min(due, key=lambda each: each.due_at, default=None)


def _short_of_death(sheet: Sheet) -> list[TimerView]:
    """A certain death has a countdown of its own, and nothing comes after it."""
    return [each for each in sheet.timers if sheet.dies_at is None or each.due_at < sheet.dies_at]


def _bars(rules: Ruleset, sheet: Sheet) -> tuple[list[Bar], list[Bar]]:
    """Those of the whole character, the first with what is extra; and those of its parts."""
    extras = {
        look.short: count
        for key, count in sheet.counters.items()
        if (look := look_of(rules, key)).shown_as == "extra"
    }
    whole: list[Bar] = []
    parts: list[Bar] = []
    several = sum(pool.per_part for pool in rules.pools) > 1
    for key, pool in sheet.pools.items():
        name, _, part = key.partition(".")
        if (look := look_of(rules, name)).shown_as != "bar" or not pool.max:
            continue
        if part:
            where = spoken(part).replace("left ", "L ").replace("right ", "R ")
            parts.append(
                _bar(f"{where} {look.short}" if several else where, pool.current, pool.max)
            )
        else:
            whole.append(_bar(look.short, pool.current, pool.max, {} if whole else extras))
    return whole, parts


def _unhurt(parts: list[Bar]) -> Bar:
    least = min(each.most for each in parts)
    return _bar("weakest part", least, least)


def _bar(label: str, current: int, most: int, extras: dict[str, int] | None = None) -> Bar:
    extra, left = sum((extras or {}).values()), max(current, 0)
    length = max(most, left + extra)
    tone: Tone = "bad" if 4 * current <= most else "hurt" if 2 * current <= most else "good"
    named = " and ".join(extras or ())
    return Bar(label, current, most, tone, left / length, extra, named, extra / length)


def _pips(rules: Ruleset, sheet: Sheet) -> Iterator[Pips]:
    """Those that are good or bad news are shown once they count, or to the dying."""
    for counter in rules.counters:
        look, count = look_of(rules, counter.name), sheet.counters.get(counter.name, 0)
        pressing = count or not look.tone or sheet.status == "dying"
        if counter.shown and look.shown_as == "pips" and pressing:
            yield Pips(
                look.short, count, _most_pips(rules, sheet, look, counter.max), look.tone or "plain"
            )


def _most_pips(rules: Ruleset, sheet: Sheet, look: Look, most: int) -> int:
    numbers = Character("", sheet.name, stats=sheet.stats, counters=sheet.counters)
    with suppress(Refused):
        return (
            most if look.pips is None else min(max(Scope(rules, numbers).whole(look.pips), 0), most)
        )
    return most


def _numbers(rules: Ruleset, sheet: Sheet) -> Iterator[Chip]:
    armour = {"armour": sheet.armour["all"]} if "all" in sheet.armour else {}
    has_a_bar = any(look_of(rules, key).shown_as == "bar" for key in sheet.pools)
    for key, pool in sheet.pools.items():
        short = pool.current < pool.max
        if look_of(rules, key.partition(".")[0]).shown_as == "chip" and (short or not sheet.npc):
            level = f"{pool.current}/{pool.max}" if short else str(pool.max)
            yield Chip(f"{number_name(key)} {level}", "hurt" if short else "plain")
    for name, entries in sheet.lists.items():
        if (look := look_of(rules, name)).shown_as == "chip":
            told = (f"{look.short} {each.replace(':', ' ')}" for each in entries)
            yield from (Chip(text, look.tone or "plain") for text in told)
    for key, count in (sheet.counters | sheet.stats | armour).items():
        look = look_of(rules, key.partition(".")[0])
        if count and (look.shown_as == "chip" or (look.shown_as == "extra" and not has_a_bar)):
            yield Chip(f"{number_name(key)} {count}", look.tone or "plain")


def _effects(sheet: Sheet) -> Iterator[Chip]:
    if aim := sheet.aim:
        at = f" at the {spoken(aim.location)}" if aim.location else ""
        to_hit = f", {aim.to_hit:+} to hit" if aim.to_hit else ""
        threat = f", threat +{aim.threat}" if aim.threat else ""
        yield Chip(f"aiming{at}{to_hit}{threat}", "good")
    yield from map(Chip, signed(sheet.penalties))
    for fact in (each for each in facts_of(sheet) if each.label not in ("counters", "lost")):
        phrases = [", ".join(fact.phrases)] if fact.label == "abilities" else fact.phrases
        tone: Tone = "bad" if fact.label == "bleeding" else "plain"
        yield from (Chip(phrase, tone) for phrase in phrases if phrase)


def _afflictions(sheet: Sheet) -> Iterator[Chip]:
    for each in sheet.injuries:
        if each.kind == "affliction" and each.passing:
            yield Chip(", ".join(filter(None, [capital(each.title), stage_text(each)])), "ill")


def _injuries(sheet: Sheet) -> Iterator[Chip]:
    yield from _afflictions(sheet)
    passing = [each for each in sheet.injuries if each.passing and each.kind != "affliction"]
    lasting = [each for each in sheet.injuries if not each.passing]
    felt = [each for each in lasting if each.lost or each.permanent or each.aid][-_MOST_NAMED:]
    scars = [each for each in lasting if each not in felt]
    if len(passing) > _MOST_NAMED:
        yield Chip(f"{len(passing)} injuries", "hurt")
    else:
        yield from (Chip(_passing(sheet, each), "hurt") for each in passing)
    yield from (Chip(_lasting(each), "scar") for each in felt)
    if scars:
        yield Chip(counted(len(scars), "scar") if scars[1:] else _scar(scars[0]), "scar")


def _passing(sheet: Sheet, injury: InjuryView) -> str:
    wait = injury.heals_at and injury.heals_at - sheet.clock
    unique = sum(each.name == injury.name for each in sheet.injuries) == 1
    told = ", ".join(
        [(unique and injury.name) or injury.title, *([rough_span(wait)] if wait else [])]
    )
    return f"{told}; {injury.aid}" if injury.aid else told


def _scar(injury: InjuryView) -> str:
    title = _lasting(injury)
    return title if "scar" in title.lower() else f"scar: {title}"


def _lasting(injury: InjuryView) -> str:
    title = injury.name or f"{injury.title} {'lost' if injury.lost else 'scarred'}"
    if injury.kind == "affliction":
        title = capital(injury.lasting_title)
    return f"{title}; {injury.aid}" if injury.aid else title
