import datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tabletop import DAY, prose

from ledger.notation.calendar import GREGORIAN, Dates

MOONS = """
months = [{ name = "Thaw", days = 40 }, { name = "Feast", days = 0 }, { name = "Frost", days = 20 }]
weekdays = ["Sun", "Moon", "Star"]
leap = { month = "Feast", every = 3 }
"""


@given(st.dates())
def test_the_gregorian_calendar_agrees_with_pythons(date):
    dates = Dates(GREGORIAN, GREGORIAN.number_of(GREGORIAN.read(date.isoformat())))
    assert dates.first == date.toordinal() - 1
    assert datetime.date(*dates.date(0)) == date
    assert dates.weekday(0) == GREGORIAN.weekdays[date.weekday()]


def test_a_calendar_of_ones_own_has_its_months_and_its_leap_day(mara):
    Path("moons.toml").write_text(MOONS)
    mara.play("calendar set moons.toml --today '40 thaw 2'", "tick 1d")
    assert mara.play("status")["date"] == {"year": 2, "month": 3, "day": 1}
    assert mara.play("tick --until 'Feast 1, 3'")["clock"] == 61 * DAY
    assert "1 Feast 3" in mara.say("calendar show")
    assert "has 0 days" in mara.refuses("tick --until '1 Feast 4'")


def test_the_past_is_dated_by_todays_calendar_in_every_view(mara):
    mara.play("hit mara 3 --location 76 --save 2", "tick 2d", "session end")
    mara.play("calendar set gregorian --today 1984-03-01")
    for view in ("history mara", "why 3", "recap", "sheet mara --at 3", "replay"):
        assert "28 February 1984" in prose(mara.say(view)), view
    mara.play("undo")
    assert mara.play("status")["date"] is None


def test_a_tick_until_a_date_keeps_its_length_when_the_past_is_corrected(mara):
    mara.play("calendar set gregorian --today 2000-01-01", "tick 6h", "tick --until 2000-01-02")
    mara.play("amend 4 --span 1h --yes")
    assert mara.play("status")["clock"] == 19 * 3_600


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("Frost", "thaw"), "two are called"),
        (('month = "Feast"', 'month = "Fest"'), "no month"),
        (("days = 40", 'days = "forty"'), "whole number"),
        (("weekdays", "week"), "unknown key"),
        (("]", ""), "not valid TOML"),
    ],
)
def test_a_bad_calendar_names_its_fault(mara, change, cause):
    Path("bad.toml").write_text(MOONS.replace(*change))
    assert cause in prose(mara.refuses("calendar set bad.toml --today 1-01-01"))


def test_until_needs_a_calendar(mara):
    assert "needs a calendar" in mara.refuses("tick --until 1984-03-01")
