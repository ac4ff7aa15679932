"""Calendars from files."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ledger.errors import Refused
from ledger.notation.calendar import GREGORIAN, Calendar
from ledger.notation.files import Place, Uploaded, as_text, read_bytes
from ledger.notation.formats import ANY_JSON, CALENDAR, kind_of, mistaken, parse_json
from ledger.notation.text import UNPRINTABLE, counted, key, quoted
from ledger.rules.shape_checks import shaped


class CalendarFile(NamedTuple):
    """Another tool's file may say what day it is `today`, and hold what is `skipped`."""

    calendar: Calendar
    today: str | None = None
    skipped: Sequence[str] = ()


def load_calendar(name_or_file: Place) -> CalendarFile:
    if key(str(name_or_file)) == GREGORIAN.name and not isinstance(name_or_file, Uploaded):
        return CalendarFile(GREGORIAN)
    data, name = read_bytes(name_or_file), Path(name_or_file).stem
    kind, today, skipped = kind_of(data), None, list[str]()
    if kind == CALENDAR:
        from ledger.rules.importers.simple_calendar import read_simple_calendar

        raw, today, skipped = read_simple_calendar(as_text(data, name_or_file), name_or_file)
    elif kind:
        if kind == ANY_JSON:
            parse_json(as_text(data, name_or_file), name_or_file)
        wanted = "a calendar is in TOML, or is Simple Calendar's export"
        raise mistaken(
            name_or_file, kind, wanted, 'the manual\'s page "Bringing things in" shows both.'
        )
    else:
        try:
            raw = tomllib.loads(as_text(data, name_or_file))
        except (ValueError, RecursionError) as error:
            raise Refused(f"{name_or_file} is not valid TOML: {error}.") from error
    faults: list[str] = []
    calendar: Calendar | None = shaped({"name": name} | raw, Calendar, faults)
    faults += _faults_in(calendar) if calendar and not faults else []
    if calendar is None or faults:
        lines = "".join(f"\n  {fault}" for fault in faults[:20])
        raise Refused(f"{name_or_file} has {counted(len(faults), 'fault')}:{lines}")
    return CalendarFile(calendar, today, skipped)


def _faults_in(calendar: Calendar) -> Iterator[str]:
    names, leap = [month.name for month in calendar.months], calendar.leap
    for name in (calendar.name, *names, *calendar.weekdays):
        if UNPRINTABLE.search(name):
            yield f"{quoted(name)}: a name cannot hold control characters."
    for name in dict.fromkeys(n for n in names if [*map(key, names)].count(key(n)) > 1):
        yield f"months: two are called {quoted(name)}."
    in_a_leap_year = (m.days if m.leap_days is None else m.leap_days for m in calendar.months)
    if not (any(month.days for month in calendar.months) and any(in_a_leap_year)):
        yield "months: a year needs at least one day."
    for day in {calendar.starts_on, *(month.starts_on for month in calendar.months)} - {None}:
        if day not in calendar.weekdays:
            yield f"starts_on: there is no weekday {quoted(day)}."
    if bool(leap and not leap.month) != any(m.leap_days is not None for m in calendar.months):
        yield "leap: name the `month` that is a day longer, or else give months `leap_days`."
    if leap and leap.month and leap.month not in names:
        yield f"leap.month: there is no month {quoted(leap.month)}."
    if leap and leap.except_every % leap.every:
        yield "leap.except_every: must be a multiple of every."
    if leap and leap.but_every and (not leap.except_every or leap.but_every % leap.except_every):
        yield "leap.but_every: must be a multiple of except_every."
