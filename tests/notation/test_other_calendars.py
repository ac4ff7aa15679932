"""Festivals outside the week, leap years of other kinds, and Simple Calendar's files."""

import calendar
from datetime import date
from pathlib import Path

import pytest
from other_tools import month, moors, save
from tabletop import Table, prose

VERSION_1 = {
    "months": "monthSettings",
    "weekdays": "weekdaySettings",
    "leapYear": "leapYearSettings",
    "year": "yearSettings",
}


@pytest.fixture
def table():
    return Table("t.db", "injuries-only")


def now(table):
    return table.campaign.dates().now(table.campaign.status().clock).partition(",")[0]


def days(table, count):
    return [(now(table), table.play("tick 1d"))[0] for _ in range(count)]


@pytest.mark.parametrize(
    "content",
    [
        {"exportVersion": 2, "calendars": [moors()], "notes": {}},
        {"calendar": moors()},
        moors(),
        {VERSION_1.get(k, k): v for k, v in moors().items()}
        | {"currentDate": {"year": 803, "month": 2, "day": 5}},
    ],
    ids=["version 2", "a preset", "one alone", "version 1"],
)
def test_each_export_gives_the_same_calendar_and_its_own_date(table, content):
    said = " ".join(table.play(f"calendar set {save('c.json', content)}")["warnings"])
    assert table.play("status")["date"] == {"year": 803, "month": 4, "day": 5}
    # Year 800 begins on Cedar, and three years of 41 weekdays and then 24 more have gone by.
    assert now(table) == "Elm 5 Reap 803"
    assert "taken from the file" in said and "its moons" in said and "names of its years" in said


def test_festivals_stand_outside_the_week_and_one_comes_only_in_leap_years(table):
    table.play(f"calendar set {save('c.json', moors())} --today '20 Thaw 800'")
    assert days(table, 4) == ["Birch 20 Thaw 800", "Bonfire 800", "Moot 800", "Cedar 1 Reap 800"]
    table.play("tick --until 'Bonfire 801'")
    assert days(table, 2) == ["Bonfire 801", "Date 1 Reap 801"]
    assert "has 0 days" in table.refuses("tick --until 'Moot 802'")


@pytest.mark.parametrize("day", [date(1969, 12, 31), date(2000, 2, 29), date(2100, 3, 1)])
def test_its_gregorian_calendar_has_our_weekdays(table, day):
    ours = {
        "leapYear": {"rule": "gregorian"},
        "year": {"yearZero": 1970, "firstWeekday": 3},
        "weekdays": [{"name": name} for name in calendar.day_name],
        "months": [
            month(calendar.month_name[n], *(calendar.monthrange(y, n)[1] for y in (2001, 2004)))
            for n in range(1, 13)
        ],
    }
    table.play(f"calendar set {save('c.json', ours)} --today {day}")
    assert now(table) == f"{day:%A} {day.day} {day:%B %Y}"


def test_a_month_may_always_start_on_one_weekday_and_share_a_name(table):
    theirs = moors() | {"months": [month("Thaw", 7), month("Thaw", 7, startingWeekday=1)]}
    table.play(f"calendar set {save('c.json', theirs)} --today 801-2-2")
    assert now(table) == "Birch 2 Thaw II 801"


def test_leap_years_may_be_offset(table):
    Path("c.toml").write_text(
        'months = [{name = "Only", days = 2}]\nleap = {month = "Only", every = 4, offset = 3}'
    )
    table.play("calendar set c.toml --today 2-1-2")
    assert days(table, 5) == ["2 Only 2", "1 Only 3", "2 Only 3", "3 Only 3", "1 Only 4"]


def test_a_week_is_seven_days_with_a_warning_where_the_calendars_is_not(table):
    table.play(f"calendar set {save('c.json', moors())}")
    week = table.play("tick 1w")
    assert week["clock"] == 7 * 86_400 and "the calendar's has 5" in week["warnings"][0]
    assert table.play("tick 7d")["warnings"] == []
    assert table.play("calendar set gregorian --today 1984-01-01", "tick 1w")["warnings"] == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"calendars": []}, "holds no calendar"),
        ({"calendar": {"months": [{"name": "Thaw"}]}}, "numberOfDays"),
        ({"calendar": {"months": [month("Thaw", 0)]}}, "at least one day"),
        ({"calendar": {"months": [month("Thaw", 9)] * 101}}, "months"),
        ({"static_data": {}}, "a Fantasy Calendar file"),
        ({"results": []}, "`rules import c.json`"),
    ],
)
def test_a_file_that_gives_no_calendar_says_why(table, content, words):
    assert words in prose(table.refuses(f"calendar set {save('c.json', content)} --today 1-1-1"))
