"""A sheet's simple fields in words, once for the terminal, previews, the recap and the page."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ledger.narration.words import SECRET, number_name, signed
from ledger.notation import voice
from ledger.notation.calendar import Dates
from ledger.notation.ratios import ratio_text
from ledger.notation.spans import AWAY, rough_span, span_ahead, span_text
from ledger.notation.text import spoken
from ledger.views.sheet import InjuryView, Sheet


class SheetFact(NamedTuple):
    """`value` goes beside its label; `phrases` stand without one, and are empty if all is well."""

    label: str
    value: str
    phrases: list[str]


def facts_of(sheet: Sheet) -> Iterator[SheetFact]:
    yield _listed("counters", [f"{number_name(key)} {n}" for key, n in sheet.counters.items()])
    yield _listed("abilities", signed(sheet.abilities))
    pace = ratio_text(sheet.movement)
    yield SheetFact("movement", pace, [f"movement {pace}"] if sheet.movement != 1 else [])
    rate = f"{sheet.bleeding} a minute" if sheet.bleeding else ""
    yield SheetFact("bleeding", rate, [f"bleeding {rate}"] if rate else [])
    shock = f"{sheet.shock}, from the latest hit" if sheet.shock else ""
    yield SheetFact("shock", shock, [f"shock {sheet.shock}"] if shock else [])
    yield _listed("conditions", [_condition(sheet, each) for each in sheet.conditions])
    lost = {injury.location for injury in sheet.injuries if injury.lost and injury.location}
    gone = lost.union(*(injury.lost_parts for injury in sheet.injuries))
    for label, parts in (("useless", set(sheet.useless) - gone), ("lost", lost)):
        names = [spoken(part) for part in sorted(parts)]
        yield SheetFact(label, ", ".join(names), [f"{name} {label}" for name in names])


def _condition(sheet: Sheet, word: str) -> str:
    end = sheet.given.get(word)
    told = voice.label(word) + ("" if end is None else f" for {rough_span(end - sheet.clock)}")
    return told + SECRET * (word in sheet.given_in_secret and word not in sheet.also_in_secret)


def away_text(sheet: Sheet, dates: Dates) -> list[str]:
    """Empty for one who is with the others."""
    if sheet.ahead >= AWAY:
        return [f"away until {dates.moment(sheet.clock)}"]
    return [f"{span_text(sheet.ahead)} ahead"] if sheet.ahead else []


def unhelped(sheet: Sheet) -> str:
    """The word before their countdown."""
    return "uncured" if sheet.needs_a_cure else "untreated"


def stage_text(injury: InjuryView) -> str | None:
    """None unless it is a running affliction."""
    if injury.stage is None:
        return None
    if not injury.stage:
        return "incubating"
    return "taken hold" if injury.stages == 1 else f"stage {injury.stage} of {injury.stages}"


def countdown(sheet: Sheet) -> list[str]:
    """What comes if nobody helps."""
    ends = (("unconscious", sheet.collapses_at), ("dead", sheet.dies_at))
    told = span_ahead if sheet.needs_a_cure else span_text
    return [f"{what} in {told(at - sheet.clock)}" for what, at in ends if at is not None]


def owing(sheet: Sheet) -> list[str]:
    rolls = Counter(f"the {owed.name} for #{owed.action}" for owed in sheet.owed)
    return [f"{text} ({n} shots)" if n > 1 else text for text, n in rolls.items()]


def upcoming(sheet: Sheet) -> list[str]:
    """What its timers will do next, soonest first."""
    return [
        f"{each.name}{f' ({spoken(each.part)})' if each.part else ''} "
        f"in {span_ahead(each.due_at - sheet.clock)}{' of rest' if each.resting else ''}"
        for each in sorted(sheet.timers, key=lambda each: each.due_at)
    ]


def phrases_of(sheet: Sheet) -> list[str]:
    return [phrase for fact in facts_of(sheet) for phrase in fact.phrases]


def _listed(label: str, phrases: list[str]) -> SheetFact:
    return SheetFact(label, ", ".join(phrases), phrases)
