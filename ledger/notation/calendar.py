"""Calendars. One only names readings of the clock, and no rule reads it."""

import re
from bisect import bisect_right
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
    name: Name
    days: Days


class Leap(Part, frozen=True):
    """`month` is a day longer in years that divide by `every`, with the usual two exceptions."""

    month: Name
    every: Annotated[int, Meta(ge=1, le=10_000)]
    except_every: Years = 0
    but_every: Years = 0

    def years_up_to(self, year: int) -> int:
        terms = ((1, self.every), (-1, self.except_every), (1, self.but_every))
        return sum(sign * (year // every) for sign, every in terms if every)


class Date(NamedTuple):
    year: int
    month: int
    day: int


class Calendar(Part, frozen=True):
    """Days are numbered from the first of year 1, which falls on the first of the `weekdays`."""

    name: Name
    months: Annotated[tuple[Month, ...], Meta(min_length=1, max_length=100)]
    weekdays: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()
    leap: Leap | None = None

    def lengths(self, year: int) -> list[int]:
        extra = self._first_of(year + 1) - self._first_of(year) - self._common_year
        longer = self.leap.month if self.leap else None
        return [month.days + (extra if month.name == longer else 0) for month in self.months]

    def number_of(self, date: Date) -> int:
        return (
            self._first_of(date.year)
            + sum(self.lengths(date.year)[: date.month - 1])
            + date.day
            - 1
        )

    def date_of(self, number: int) -> Date:
        years = range(-abs(number) - 1, abs(number) + 3)
        year = years[bisect_right(years, number, key=self._first_of) - 1]
        day = number - self._first_of(year)
        for month, length in enumerate(self.lengths(year), 1):
            if day < length:
                return Date(year, month, day + 1)
            day -= length
        raise Refused(f"The calendar {quoted(self.name)} has a year with no days.")

    def read(self, typed: str) -> Date:
        text = key(typed[: 2 * limits.NAME])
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

    @property
    def _common_year(self) -> int:
        return sum(month.days for month in self.months)

    def _first_of(self, year: int) -> int:
        return (year - 1) * self._common_year + (
            self.leap.years_up_to(year - 1) if self.leap else 0
        )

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
        names = self.calendar.weekdays if self.calendar else ()
        return names[(self.first + clock // DAY) % len(names)] if names else None

    def day(self, clock: int) -> str:
        if not (self.calendar and (date := self.date(clock))):
            return clock_text(clock).partition(",")[0]
        return f"{date.day} {self.calendar.months[date.month - 1].name} {date.year}"

    def moment(self, clock: int) -> str:
        return f"{self.day(clock)}, {time_text(clock)}" if self.calendar else clock_text(clock)

    def now(self, clock: int) -> str:
        """The present has its weekday too."""
        return " ".join(filter(None, [self.weekday(clock), self.moment(clock)]))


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
    Leap("February", 4, 100, 400),
)  # fmt: skip
