"""One character's sheet."""

import textwrap
from collections.abc import Callable, Iterator
from itertools import zip_longest

from msgspec.structs import replace

from ledger.narration.words import SECRET, number_name, signed
from ledger.notation.calendar import Dates
from ledger.notation.spans import AWAY, span_text
from ledger.notation.text import spoken
from ledger.views.anatomy import is_human, marks_on
from ledger.views.facts import countdown, facts_of, owing, unhelped, upcoming
from ledger.views.fates import curable_for_good, prospects_of
from ledger.views.sheet import InjuryView, Level, Sheet

from ..terminal import Strong, width
from .figure import SIGNS, WIDTH, figure_lines
from .layout import columns

_BAR = 10


def sheet_lines(sheet: Sheet, dates: Dates) -> Iterator[str]:
    tags = "".join(
        f" ({tag})"
        for tag, on in (
            ("NPC", sheet.npc),
            ("dismissed", sheet.dismissed),
            ("hidden", sheet.secret),
        )
        if on
    )
    died = f" since {dates.moment(sheet.died_at)}" if sheet.died_at is not None else ""
    yield Strong(f"{sheet.name}{tags}: {sheet.status}{died}. It is {dates.now(sheet.clock)}.")
    if sheet.ahead >= AWAY:
        yield f"That is by their own clock, which is {span_text(sheet.ahead)} ahead of the others."
    yield ""
    yield from _beside_the_figure(sheet, [fact for fact in _facts(sheet) if fact[1]])
    passing = [each for each in sheet.injuries if each.passing]
    lasting = [each for each in sheet.injuries if each.for_good]
    if passing:
        yield from ("", Strong("Temporary"))
        told = [(each, _passing(sheet, each, dates)) for each in passing]
        yield from _injuries(told, dates, prose=lambda injury: not injury.for_good)
    if lasting:
        yield from ("", Strong("Permanent"))
        lasting = [replace(each, since=each.lasting_since) for each in lasting]
        yield from _injuries([(each, _lasting(each)) for each in lasting], dates, lambda _: True)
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
        yield number_name(name), f"{_bar(pool)} {pool.current}/{pool.max}"
    yield "points", "kept elsewhere" * sheet.elsewhere
    yield "stats", ", ".join(f"{name} {number}" for name, number in sheet.stats.items())
    yield from ((name, ", ".join(words)) for name, words in sheet.lists.items())
    yield "armour", ", ".join(f"{spoken(part)} {n}" for part, n in sheet.armour.items())
    stays = ", ".join(signed(sheet.permanent_penalties))
    now = ", ".join(signed(sheet.penalties)) or "none"
    yield "penalties", now + (f" ({'all' if stays == now else stays} for good)" if stays else "")
    for fact in facts_of(sheet):
        yield fact.label, fact.value if fact.label != "movement" or fact.phrases else "full"
    yield unhelped(sheet), ", ".join(countdown(sheet))
    yield "next", "; ".join(upcoming(sheet))
    if aim := sheet.aim:
        what = f"{spoken(aim.location)}, " if aim.location else f"threat range +{aim.threat}, "
        yield "aim", f"{what}{aim.to_hit:+} to hit"
    yield "owes", ", ".join(owing(sheet))


def _bar(pool: Level) -> str:
    filled = -(-max(pool.current, 0) * _BAR // pool.max) if pool.max else 0
    filled = min(filled, _BAR - (pool.current < pool.max))
    return f"[{'#' * filled:.<{_BAR}}]"


def _injuries(
    told: list[tuple[InjuryView, str]], dates: Dates, prose: Callable[[InjuryView], bool]
) -> Iterator[str]:
    """A name may be a whole sentence, so injuries with names are not set in columns."""
    if not any(injury.name or injury.story or injury.secret for injury, _ in told):
        yield from columns([[injury.id, injury.title, text] for injury, text in told], "  ")
        return
    room = max(len(injury.id) for injury, _ in told)
    for injury, text in told:
        title = injury.title + SECRET * injury.secret
        yield f"  {injury.id:<{room}}  {title}, since {dates.day(injury.since)}"
        for line in filter(
            None, [text, *([injury.description, injury.story] if prose(injury) else [])]
        ):
            yield f"  {'':<{room}}  {line}"


def _passing(sheet: Sheet, injury: InjuryView, dates: Dates) -> str:
    told = [injury.temporary, injury.aid and not injury.for_good and f"with {injury.aid}"]
    told += prospects_of(sheet, injury, dates, "`recover`")
    return "; ".join(str(text) for text in told if text)


def _lasting(injury: InjuryView) -> str:
    aid = injury.aid and f"with {injury.aid}"
    return "; ".join(filter(None, [injury.permanent or "a scar", aid, curable_for_good(injury)]))
