"""The exports of Simple Calendar, a module for Foundry. Version 1 counts months and days from 1,
and version 2 from 0."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct

from ledger.errors import Refused
from ledger.notation.calendar import Calendar, Date
from ledger.notation.files import Place
from ledger.notation.formats import parse_json
from ledger.notation.text import key, listed, quoted
from ledger.rules.importers.found import tidy
from ledger.rules.shape_checks import shaped

_IN_VERSION_1 = {
    "monthSettings": "months",
    "weekdaySettings": "weekdays",
    "leapYearSettings": "leapYear",
    "yearSettings": "year",
    "timeSettings": "time",
    "moonSettings": "moons",
    "seasonSettings": "seasons",
}


class _Theirs(Struct, rename="camel"):
    pass


class _Month(_Theirs):
    name: str
    number_of_days: int
    number_of_leap_year_days: int | None = None
    numeric_representation: int | None = None
    numeric_representation_offset: int | None = 0
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int | None = None


class _Weekday(_Theirs):
    name: str


class _LeapYear(_Theirs):
    rule: Literal["none", "gregorian", "custom"] = "none"
    custom_mod: int | None = 0


class _Year(_Theirs):
    year_zero: int = 0
    first_weekday: int = 0
    prefix: str = ""
    postfix: str = ""
    year_names: list[str] = []


class _Time(_Theirs):
    hours_in_day: int = 24
    minutes_in_hour: int = 60
    seconds_in_minute: int = 60


class _Today(_Theirs):
    year: int
    month: int
    day: int


class _Calendar(_Theirs):
    months: list[_Month]
    name: str = ""
    weekdays: list[_Weekday] = []
    leap_year: _LeapYear = msgspec.field(default_factory=_LeapYear)
    year: _Year = msgspec.field(default_factory=_Year)
    time: _Time = msgspec.field(default_factory=_Time)
    current_date: _Today | None = None
    moons: list[Any] = []
    seasons: list[Any] = []


def read_simple_calendar(text: str, path: Place) -> tuple[dict[str, Any], str | None, list[str]]:
    """The calendar as its TOML would have it, the file's own date, and what was skipped."""
    document = parse_json(text, path)
    document = document[0] if isinstance(document, list) else document
    is_old = "monthSettings" in document
    found = document.get("calendars", [document.get("calendar", document)])
    if is_old:
        found = [{_IN_VERSION_1.get(name, name): value for name, value in document.items()}]
    try:
        every = msgspec.convert(found, list[_Calendar], strict=False)
    except msgspec.ValidationError as error:
        raise Refused(f"{path} is not as Simple Calendar writes it: {error}.") from error
    if not every:
        raise Refused(f"{path} holds no calendar.", "export it again, with a calendar ticked.")
    theirs, raw = every[0], _as_ours(every[0])
    skipped = [*_skipped(theirs), *["its notes"] * bool(document.get("notes"))]
    skipped += (f"the calendar {quoted(tidy(each.name))}" for each in every[1:])
    return raw, _today(theirs, is_old), skipped


def _as_ours(theirs: _Calendar) -> dict[str, Any]:
    weekdays, leap = [tidy(each.name) for each in theirs.weekdays], _leap(theirs)
    raw: dict[str, Any] = {"weekdays": weekdays, "months": []}
    for month, name in zip(theirs.months, _told_apart(theirs.months), strict=True):
        ours: dict[str, Any] = {"name": name, "days": month.number_of_days}
        if leap and month.number_of_leap_year_days not in (None, month.number_of_days):
            ours["leap_days"], raw["leap"] = month.number_of_leap_year_days, leap
        if month.intercalary and not month.intercalary_include:
            ours["outside_week"] = True
        elif month.starting_weekday and weekdays:
            ours["starts_on"] = weekdays[(month.starting_weekday - 1) % len(weekdays)]
        raw["months"].append(ours)
    # It says on which weekday its year zero begins, and ours on which year 1 does.
    if weekdays and (calendar := shaped(raw | {"name": "any"}, Calendar, [])):
        before = calendar.weekdays_before(Date(theirs.year.year_zero, 1, 1))
        raw["starts_on"] = weekdays[(theirs.year.first_weekday - before) % len(weekdays)]
    return raw | ({"name": tidy(theirs.name)} if tidy(theirs.name) else {})


def _leap(theirs: _Calendar) -> dict[str, int]:
    rule = theirs.leap_year
    if rule.rule == "gregorian":
        return {"every": 4, "except_every": 100, "but_every": 400}
    return {"every": rule.custom_mod} if rule.rule == "custom" and rule.custom_mod else {}


def _told_apart(months: list[_Month]) -> Iterator[str]:
    """It lets several have one name. The second is then `Name II`."""
    seen: dict[str, int] = {}
    for name in (tidy(month.name) for month in months):
        seen[key(name)] = count = seen.get(key(name), 0) + 1
        yield name if count == 1 else f"{name} {'I' * count}"


def _today(theirs: _Calendar, is_old: bool) -> str | None:
    if not (today := theirs.current_date):
        return None
    if not is_old:
        return f"{today.year}-{today.month + 1}-{today.day + 1}"
    for position, month in enumerate(theirs.months, 1):
        if today.month == month.numeric_representation:
            day = today.day - (month.numeric_representation_offset or 0)
            return f"{today.year}-{position}-{day}"
    return None


def _skipped(theirs: _Calendar) -> Iterator[str]:
    if theirs.time != _Time():
        yield "its length of day (a day here is 24 hours)"
    if numbered := [tidy(m.name) for m in theirs.months if m.numeric_representation_offset]:
        yield f"the numbers of the days in {listed(numbered, most=4)} (each begins at 1)"
    if tidy(theirs.year.prefix + theirs.year.postfix) or theirs.year.year_names:
        yield "the names of its years"
    yield from (f"its {name}" for name in ("moons", "seasons") if getattr(theirs, name))
