"""Calendars. One only names readings of the clock, and no rule reads it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from ledger import limits
from ledger.errors import Refused
from ledger.notation.spans import DAY, clock_text, time_text
from ledger.notation.text import key, nearest, quoted

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Days = Annotated[int, Meta(ge=0, le=1_000)]
Years = Annotated[int, Meta(ge=0, le=10_000)]

_YEAR = r"(?P<year>-?\d{1,6})"
_DAY = r"(?P<day>\d{1,4})(?:st|nd|rd|th)?"
_DATES = (
    rf"{_YEAR}-(?P<month>\d{{1,3}})-{_DAY}",
    rf"{_DAY} (?:of )?(?P<month>.+?),? {_YEAR}",
    rf"(?P<month>.+?) {_DAY},? {_YEAR}",
)


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It is copied into the log, so a default here can never change."""


class Month(Part, frozen=True):
    """A festival may stand `outside_week`. One that `starts_on` a weekday does so every year."""

    name: Name
    days: Days
    leap_days: Days | None = None
    outside_week: bool = False
    starts_on: Name | None = None


class Leap(Part, frozen=True, kw_only=True):
    """Leap years divide by `every` once the `offset` is taken off, with the usual two exceptions.
    In those, `month` is a day longer, and any other has its `leap_days`."""

    month: Name | None = None
    every: Annotated[int, Meta(ge=1, le=10_000)]
    except_every: Years = 0
    but_every: Years = 0
    offset: Years = 0

    def years_up_to(self, year: int) -> int:
        terms = ((1, self.every), (-1, self.except_every), (1, self.but_every))
        start, end = -self.offset, year - self.offset
        return sum(sign * (end // every - start // every) for sign, every in terms if every)


class Date(NamedTuple):
    year: int
    month: int
    day: int


class Calendar(Part, frozen=True):
    """Days are numbered from the first of year 1. That falls on the weekday that it `starts_on`,
    or else on the first."""

    name: Name
    months: Annotated[tuple[Month, ...], Meta(min_length=1, max_length=100)]
    weekdays: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()
    leap: Leap | None = None
    starts_on: Name | None = None

    def lengths(self, year: int) -> list[int]:
        leaps = self._leap_years(year) > self._leap_years(year - 1)
        return [self._leap_length(month) if leaps else month.days for month in self.months]

    def weekday_of(self, date: Date) -> str | None:
        month, names = self.months[date.month - 1], self.weekdays
        if month.outside_week or not names:
            return None
        first = month.starts_on or self.starts_on or names[0]
        passed = date.day - 1 + (0 if month.starts_on else self.weekdays_before(date))
        return names[(names.index(first) + passed) % len(names)]

    def weekdays_before(self, date: Date) -> int:
        """The days of the week from the start of year 1 to the start of that month."""
        earlier = zip(self.months[: date.month - 1], self.lengths(date.year), strict=False)
        within = [month for month in self.months if not month.outside_week]
        return self._days_before(date.year, within) + sum(n for m, n in earlier if m in within)

    def number_of(self, date: Date) -> int:
        return (
            self._first_of(date.year)
            + sum(self.lengths(date.year)[: date.month - 1])
            + date.day
            - 1
        )

    def date_of(self, number: int) -> Date:
        years = range(-abs(number) - 1, abs(number) + 3)  # Each has a day at least.
        year = years[bisect_right(years, number, key=self._first_of) - 1]
        day = number - self._first_of(year)
        for month, length in enumerate(self.lengths(year), 1):
            if day < length:
                return Date(year, month, day + 1)
            day -= length
        raise Refused(f"The calendar {quoted(self.name)} has a year with no days.")

    def read(self, typed: str) -> Date:
        text = key(typed[: 2 * limits.NAME])
        if self._festival(text.rpartition(" ")[0].rstrip(",")):
            text = f"1 {text}"
        match = next(filter(None, (re.fullmatch(shape, text, re.ASCII) for shape in _DATES)), None)
        if match is None:
            example = f'1984-02-28, or "1 {self.months[0].name} 1984"'
            raise Refused(f"{quoted(typed)} is not a date.", f"write it as {example}.")
        date = Date(int(match["year"]), self._month(match["month"]), int(match["day"]))
        length = self.lengths(date.year)[date.month - 1]
        if not 0 < date.day <= length:
            month = self.months[date.month - 1].name
            raise Refused(f"{month} {date.year} has {length} days, so there is no day {date.day}.")
        return date

    def text_of(self, date: Date) -> str:
        name = self.months[date.month - 1].name
        return f"{name} {date.year}" if self._festival(name) else f"{date.day} {name} {date.year}"

    def _festival(self, name: str) -> bool:
        """Of one day, which needs no number."""
        outside = (
            each for each in self.months if each.outside_week and key(each.name) == key(name)
        )
        return any(max(each.days, self._leap_length(each)) == 1 for each in outside)

    def _leap_length(self, month: Month) -> int:
        if month.leap_days is not None:
            return month.leap_days
        return month.days + bool(self.leap and self.leap.month == month.name)

    def _leap_years(self, up_to: int) -> int:
        return self.leap.years_up_to(up_to) if self.leap else 0

    def _days_before(self, year: int, months: Sequence[Month]) -> int:
        common = sum(month.days for month in months)
        extra = sum(map(self._leap_length, months)) - common
        return (year - 1) * common + self._leap_years(year - 1) * extra

    def _first_of(self, year: int) -> int:
        return self._days_before(year, self.months)

    def _month(self, typed: str) -> int:
        names = [key(month.name) for month in self.months]
        if typed.isdigit() and 0 < int(typed) <= len(names):
            return int(typed)
        fitting = [name for name in names if name == typed] or [
            n for n in names if n.startswith(typed)
        ]
        if len(fitting) != 1:
            hint = nearest(typed, (month.name for month in self.months))
            raise Refused(f"{self.name} has no month {quoted(typed)}.", hint)
        return names.index(fitting[0]) + 1


class Dates(Struct, frozen=True):
    """How a campaign names its clock: by a calendar whose day `first` is the clock's first."""

    calendar: Calendar | None = None
    first: int = 0

    def date(self, clock: int) -> Date | None:
        return self.calendar.date_of(self.first + clock // DAY) if self.calendar else None

    def weekday(self, clock: int) -> str | None:
        date = self.date(clock)
        return self.calendar.weekday_of(date) if self.calendar and date else None

    def day(self, clock: int) -> str:
        if not (self.calendar and (date := self.date(clock))):
            return clock_text(clock).partition(",")[0]
        return self.calendar.text_of(date)

    def moment(self, clock: int) -> str:
        return f"{self.day(clock)}, {time_text(clock)}" if self.calendar else clock_text(clock)

    def now(self, clock: int) -> str:
        """The present has its weekday too, unless that would be taken for the day's number."""
        weekday = self.weekday(clock)
        named = weekday and not weekday[0].isdigit()
        return f"{weekday} {self.moment(clock)}" if named else self.moment(clock)


GREGORIAN = Calendar(
    "gregorian",
    tuple(
        Month(name, days)
        for name, days in {
            "January": 31, "February": 28, "March": 31, "April": 30, "May": 31, "June": 30,
            "July": 31, "August": 31, "September": 30, "October": 31, "November": 30,
            "December": 31,
        }.items()
    ),
    ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    Leap(month="February", every=4, except_every=100, but_every=400),
)  # fmt: skip
