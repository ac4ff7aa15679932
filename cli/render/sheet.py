"""One character's sheet."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from ledger.narration.words import signed
from ledger.notation.spans import clock_text, span_text
from ledger.notation.text import spoken
from ledger.views.anatomy import is_human, marks_on
from ledger.views.facts import facts_of
from ledger.views.sheet import InjuryView, Level, Sheet

from ..terminal import Strong, width
from .figure import SIGNS, WIDTH, figure_lines
from .layout import columns

_BAR = 10


def sheet_lines(sheet: Sheet) -> Iterator[str]:
    tags = "".join(
        f" ({tag})" for tag, on in (("NPC", sheet.npc), ("dismissed", sheet.dismissed)) if on
    )
    died = f" since {clock_text(sheet.died_at)}" if sheet.died_at is not None else ""
    yield Strong(f"{sheet.name}{tags}: {sheet.status}{died}. It is {clock_text(sheet.clock)}.")
    yield ""
    yield from _beside_the_figure(sheet, [fact for fact in _facts(sheet) if fact[1]])
    passing = [injury for injury in sheet.injuries if injury.temporary]
    lasting = [injury for injury in sheet.injuries if injury.permanent]
    if passing:
        yield from ("", Strong("Temporary"))
        rows = [[*_label(w), f"{w.temporary}; {_outlook(sheet, w)}"] for w in passing]
        yield from columns(rows, "  ")
    if lasting:
        yield from ("", Strong("Permanent"))
        yield from columns([[*_label(injury), injury.permanent or ""] for injury in lasting], "  ")
    if not sheet.injuries:
        yield from ("", "No injuries.")


def _beside_the_figure(sheet: Sheet, facts: list[tuple[str, str]]) -> Iterator[str]:
    if not is_human(sheet):
        yield from columns([("body", sheet.body), *facts], "  ")
        return
    marks = marks_on(sheet).regions
    label = max(len(name) for name, _ in facts) + 2
    room = max(width() - WIDTH - 6 - label, 10)
    text = [
        f"{'' if number else name:<{label}}{part}"
        for name, value in facts
        for number, part in enumerate(textwrap.wrap(value, room, break_on_hyphens=False))
    ]
    for picture, line in zip_longest(figure_lines(marks), text, fillvalue=""):
        yield f"  {picture:<{WIDTH}}    {line}"
    if marks:
        yield "  " + "  ".join(f"{sign} {m}" for m, sign in SIGNS.items() if m in marks.values())


def _facts(sheet: Sheet) -> Iterator[tuple[str, str]]:
    for name, pool in sheet.pools.items():
        yield name, f"{_bar(pool)} {pool.current}/{pool.max}"
    yield "stats", ", ".join(f"{name} {number}" for name, number in sheet.stats.items())
    yield "armour", ", ".join(f"{spoken(part)} {n}" for part, n in sheet.armour.items())
    stays = ", ".join(signed(sheet.permanent_penalties))
    now = ", ".join(signed(sheet.penalties)) or "none"
    yield "penalties", now + (f" ({'all' if stays == now else stays} for good)" if stays else "")
    for fact in facts_of(sheet):
        yield fact.label, fact.value if fact.label != "movement" or fact.phrases else "full"
    ends = (("unconscious", sheet.collapses_at), ("dead", sheet.dies_at))
    ahead = (f"{what} in {span_text(at - sheet.clock)}" for what, at in ends if at is not None)
    yield "untreated", ", ".join(ahead)
    if aim := sheet.aim:
        what = f"{spoken(aim.location)}, " if aim.location else f"threat range +{aim.threat}, "
        yield "aim", f"{what}{aim.to_hit:+} to hit"
    owed_rolls = Counter(f"the {owed.name} for #{owed.action}" for owed in sheet.owed)
    yield (
        "owes",
        ", ".join(f"{text} ({n} shots)" if n > 1 else text for text, n in owed_rolls.items()),
    )


def _bar(pool: Level) -> str:
    filled = -(-max(pool.current, 0) * _BAR // pool.max) if pool.max else 0
    return f"[{'#' * filled:.<{_BAR}}]"


def _label(injury: InjuryView) -> tuple[str, str]:
    return injury.id, spoken(injury.location or injury.kind)


def _outlook(sheet: Sheet, injury: InjuryView) -> str:
    if injury.heals_at is None:
        return "as it stood" if sheet.status == "dead" else "lasts until `recover`"
    if injury.heals_at == sheet.clock:
        return "ends with `treat`"
    treated = "if treated, " if sheet.bleeding or sheet.status == "dying" else ""
    wait = span_text(injury.heals_at - sheet.clock)
    return f"{treated}heals in {wait} ({clock_text(injury.heals_at)})"
