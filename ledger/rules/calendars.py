"""Calendars from TOML."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from ledger.errors import Refused
from ledger.notation.calendar import GREGORIAN, Calendar
from ledger.notation.files import Place, read_text
from ledger.notation.text import UNPRINTABLE, counted, key, quoted
from ledger.rules.shape_checks import shaped


def load_calendar(name_or_file: Place) -> Calendar:
    if key(str(name_or_file)) == GREGORIAN.name:
        return GREGORIAN
    try:
        raw = tomllib.loads(read_text(name_or_file))
    except (ValueError, RecursionError) as error:
        raise Refused(f"{name_or_file} is not valid TOML: {error}.") from error
    faults: list[str] = []
    calendar: Calendar | None = shaped({"name": Path(name_or_file).stem} | raw, Calendar, faults)
    faults += _faults_in(calendar) if calendar and not faults else []
    if calendar is None or faults:
        lines = "".join(f"\n  {fault}" for fault in faults)
        raise Refused(f"{name_or_file} has {counted(len(faults), 'fault')}:{lines}")
    return calendar


def _faults_in(calendar: Calendar) -> Iterator[str]:
    names, leap = [month.name for month in calendar.months], calendar.leap
    for name in (calendar.name, *names, *calendar.weekdays):
        if UNPRINTABLE.search(name):
            yield f"{quoted(name)}: a name cannot hold control characters."
    for name in dict.fromkeys(n for n in names if [*map(key, names)].count(key(n)) > 1):
        yield f"months: two are called {quoted(name)}."
    if not any(month.days for month in calendar.months):
        yield "months: a year needs at least one day."
    if leap and leap.month not in names:
        yield f"leap.month: there is no month {quoted(leap.month)}."
    if leap and leap.except_every % leap.every:
        yield "leap.except_every: must be a multiple of every."
    if leap and leap.but_every and (not leap.except_every or leap.but_every % leap.except_every):
        yield "leap.but_every: must be a multiple of except_every."
