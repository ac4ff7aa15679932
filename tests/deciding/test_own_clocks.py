"""Each character has a clock, which is never behind the campaign's."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tabletop import DAY, HOUR, Table, prose

PARTY = ("Ada", "Bo", "Cy")


@pytest.fixture
def apart(tmp_path):
    table = Table(tmp_path / "apart.db", "injuries-only")
    table.play("add Ada", "add Bo")
    table.play(
        *(f"ruling {who} --name Sprain --penalty climbing=-1 --for 14d" for who in PARTY[:2])
    )
    return table


@pytest.fixture
def fifth(tmp_path):
    table = Table(tmp_path / "5e.db", "5e", "--set=dice=table", "--set=injury_when_down=false")
    table.play("add Ada hp=20", "add Bo hp=20")
    return table


def clocks(table):
    board = table.campaign.status()
    return [board.clock, *(each.clock for each in board.characters)]


def test_what_befalls_one_who_is_away_is_dated_by_their_own_clock(apart):
    assert apart.play("tick 10d --only ada")["clock"] == 0
    apart.play("ruling ada --name Burn --penalty charm=-1 --for 2d")
    assert "Ada: away until day 11" in prose(apart.say("status"))
    assert "10 d ahead" in apart.say("sheet ada") and "away" not in apart.say("sheet bo")
    apart.play("tick 11d")
    burn = apart.sheet("ada").injuries[1]
    assert (apart.sheet("ada").ahead, burn.since, burn.heals_at) == (0, 10 * DAY, 12 * DAY)
    apart.play("tick 1d --only ada", "tick 2d --only ada,bo", "ruling bo --dead")
    assert clocks(apart) == [11 * DAY, 14 * DAY, 14 * DAY]
    assert [each.healed_at for each in apart.campaign.history("ada").injuries] == [
        14 * DAY,
        12 * DAY,
    ]
    assert apart.sheet("bo").died_at == apart.campaign.history("bo").deaths[0].clock == 14 * DAY
    apart.play("tick 5d")
    assert clocks(apart) == [16 * DAY] * 3 and apart.campaign.verify().ok


def test_a_turn_is_their_round_and_comes_once(fifth):
    fifth.play("hit ada,bo 25", "turn bo --rolls 3", "tick 1r --rolls 12")
    counters = [fifth.sheet(who).counters for who in ("ada", "bo")]
    assert counters == [{"successes": 1}, {"failures": 1}] and clocks(fifth) == [6, 6, 6]
    assert "away" not in fifth.say("turn bo --rolls 11") + fifth.say("status")


def test_a_rest_waits_for_the_latest_and_leaves_out_whoever_is_away(fifth):
    fifth.play("hit ada,bo 5", "tick 10m --only ada")
    assert "Ada: 10 min ahead" in fifth.say("status")
    fifth.play("rest short")
    assert clocks(fifth) == [HOUR + 600] * 3
    fifth.play("tick 2d --only ada")
    assert "Ada is away" in fifth.play("rest long")["warnings"][0]
    assert [fifth.points(who, "hp") for who in ("ada", "bo")] == [15, 20]
    before = clocks(fifth)
    fifth.play("rest long ada --apart")
    assert (fifth.points("ada", "hp"), clocks(fifth)[1] - before[1]) == (20, 8 * HOUR)
    assert clocks(fifth)[::2] == before[::2]
    fifth.play("rest short ada")
    assert clocks(fifth) == [before[1] + 9 * HOUR] * 3
    assert "somebody's" in fifth.refuses("rest long --apart")


def test_the_dead_and_the_dismissed_keep_their_own_time(fifth):
    fifth.play("ruling ada --dead", "tick 2m --only ada")
    assert "more than a minute" in fifth.refuses("treat ada --with revivify")
    fifth.play("tick 10d --only bo", "dismiss ada bo")
    tick = fifth.act("tick 4d")
    fifth.play("recall ada bo", "edit bo level=2")
    assert clocks(fifth) == [4 * DAY, 4 * DAY, 10 * DAY]
    fifth.play(f"amend {tick} --span 12d --yes")
    assert clocks(fifth) == [12 * DAY] * 3 and fifth.campaign.verify().ok


def test_only_the_time_past_their_own_clock_counts_as_rest_away(apart):
    apart.play("tick 10d --only ada", "dismiss ada", "tick 13d", "recall ada --rested")
    assert apart.sheet("ada").injuries[0].heals_at == 14 * DAY


def test_until_a_date_counts_from_their_clock_and_care_is_for_those_named(apart):
    apart.play("calendar set gregorian --today 1984-02-28", "tick 1d --only ada")
    apart.play("tick --until 1984-03-02 --only ada,bo")
    assert clocks(apart) == [0, 3 * DAY, 3 * DAY]
    assert "does not pass for Bo" in apart.refuses("tick 1d --only ada --care bo")


SPLITS = st.lists(
    st.tuples(st.sets(st.sampled_from(PARTY)), st.sampled_from([6, 50, 700, 9_000, 200_000])),
    max_size=6,
)


@pytest.mark.parametrize(
    ("game", "stats", "hurts"),
    [
        (
            "spycraft",
            "vitality=4 wounds=12",
            ["8 --location 35 --save 2", "6 --location 76 --save 2"],
        ),
        ("living-and-dying", "hp=40", ["8 --location left-thigh --bleed 1", "9 --location head"]),
        ("d100-locations", "con=12 siz=13", ["2 --location left-arm", "3 --location chest"]),
    ],
)
@settings(max_examples=15)
@given(splits=SPLITS)
def test_one_long_tick_equals_many_short_ones_however_they_are_split(
    tmp_path_factory, game, stats, hurts, splits
):
    whole, split = (
        Table(tmp_path_factory.mktemp("t") / "t.db", game, "--set=dice=table") for _ in "ab"
    )
    for table in (whole, split):
        table.play(*(f"add {who} {stats}" for who in PARTY))
        table.play(*(f"hit {who} {hurt}" for who, hurt in zip(PARTY, hurts, strict=False)))
        table.play("condition Cy soaked --for 3h")
    for only, seconds in splits:
        split.campaign.tick(f"{seconds}s", only=sorted(only))
    end = max(clocks(split)) + 1
    split.campaign.tick(f"{end - clocks(split)[0]}s")
    whole.campaign.tick(f"{end}s")
    assert split.campaign.status().characters == whole.campaign.status().characters


def test_a_rest_for_everyone_is_refused_while_everyone_is_away(tmp_path, serve):
    table = Table(tmp_path / "t.db", "5e")
    table.play("add Ila hp=9", "tick 2d --only ila")
    assert "Everyone is away" in table.refuses("rest long")
    assert serve(table).get("Ila", "screen")["own"]["now"] == "Day 3, 00:00, away from the others"


def test_whoever_must_first_catch_up_is_named(apart):
    warned = apart.play("tick 5d --only ada", "tick 1d --only ada,bo")["warnings"]
    assert warned == ["Bo first lives through 5 d, to catch up with Ada."]
