"""A calendar."""

from collections.abc import Iterator

from ledger.notation.calendar import Dates
from ledger.notation.spans import clock_text
from ledger.notation.text import counted

from ..terminal import Strong
from .layout import columns


def calendar_lines(dates: Dates, clock: int) -> Iterator[str]:
    calendar, date = dates.calendar, dates.date(clock)
    if not (calendar and date):
        yield f"There is no calendar, so it is {clock_text(clock)}."
        yield "`calendar set gregorian --today 1984-02-28` sets one."
        return
    yield Strong(f"{dates.now(clock)} ({calendar.name})")
    months = zip(calendar.months, calendar.lengths(date.year), strict=True)
    rows = [
        [str(n), month.name, counted(days, "day") + ", outside the week" * month.outside_week]
        for n, (month, days) in enumerate(months, 1)
    ]
    yield from columns(rows, "  ")
    if calendar.weekdays:
        yield f"Weekdays: {', '.join(calendar.weekdays)}"
