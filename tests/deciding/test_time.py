import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tabletop import Table

DAY = 86_400


def test_bleeding_costs_its_rate_at_each_full_minute_since_its_injury(mara):
    mara.play("hit mara 1 --location 35 --save 2", "tick 30s", "hit mara 1 --location 6 --save 2")
    for span, wounds in [("29s", 11), ("1s", 8), ("30s", 7)]:
        mara.play(f"tick {span}")
        assert mara.points("mara") == wounds


def test_the_sheet_foretells_collapse_and_death(spy):
    """7 wounds at 2 a minute: -1 at 240 s, then 1 a round."""
    spy.play("add Cy vitality=0 wounds=10", "hit cy 3 --location 73 --save 2")
    assert (spy.sheet("cy").collapses_at, spy.sheet("cy").dies_at) == (240, 294)
    assert "Cy would die in 4 min 54 s" in spy.refuses("tick 1w")
    spy.play("tick 1w --yes")
    assert (spy.sheet("cy").died_at, spy.sheet("cy").bleeding) == (294, 0)


def test_an_npc_bleeds_out_unasked_but_a_span_is_still_required(spy):
    spy.play("add mook vitality=0 wounds=2 --npc", "hit mook 5 --location none")
    assert "needs a span" in spy.refuses("tick")
    spy.play("tick 1h")
    assert spy.sheet("mook").died_at == 42


def test_the_dying_keep_their_count_of_rounds_when_hit_again(mara):
    mara.play("hit mara 14 --location none", "tick 5s", "hit mara 1 --location none", "tick 1s")
    assert mara.points("mara") == -3


def test_the_stabilised_start_dying_again_at_their_next_loss(mara):
    mara.play("hit mara 14 --location 6 --save 2", "treat mara --only-stabilize", "tick 59s")
    assert (mara.sheet("mara").status, mara.points("mara")) == ("stable", -1)
    mara.play("tick 7s")
    assert (mara.sheet("mara").status, mara.points("mara")) == ("dying", -3)


def test_the_options_for_dying_are_obeyed(mara):
    mara.play("rules set dead_at=-20 dying_loss=4", "hit mara 14 --location none", "tick 1m --yes")
    assert (mara.sheet("mara").died_at, mara.points("mara")) == (30, -21)


def test_a_loss_lands_before_what_expires_in_the_same_second(mara):
    mara.play("ruling mara --bleed 2 --for 2m", "tick 1h")
    assert (mara.points("mara"), mara.sheet("mara").injuries) == (9, [])


@pytest.mark.parametrize(
    ("flags", "vitality", "wounds"),
    [("", 72, 2), ("--no-rest", 0, 1), ("--active bo", 0, 1), ("--care bo", 144, 3)],
)
def test_a_day_of_rest(spy, flags, vitality, wounds):
    spy.play("add Bo vitality=0/500 wounds=1/12 level=3", f"tick 1d {flags}")
    assert (spy.points("bo", "vitality"), spy.points("bo")) == (vitality, wounds)


def test_the_options_for_rest_are_obeyed(spy):
    spy.play("add Bo vitality=0/500 wounds=1/12 level=3")
    spy.play("rules set vitality_per_level_hour=2 wounds_per_day=5", "tick 1d")
    assert (spy.points("bo", "vitality"), spy.points("bo")) == (144, 6)


def test_rest_is_counted_across_ticks_and_is_zero_while_the_pool_is_full(spy):
    spy.play("add Bo vitality=0 wounds=10/12", "tick 20h", "tick 9d --no-rest", "tick 4h")
    assert spy.points("bo") == 11
    spy.play("tick 23h", "heal bo wounds=1", "hit bo 1 --location none", "tick 23h")
    assert spy.points("bo") == 11


def test_the_stable_wake_when_rest_brings_them_above_zero(mara):
    mara.play("hit mara 15 --location none", "treat mara")
    for status in ("stable", "unconscious", "ok"):
        mara.play("tick 1d")
        assert mara.sheet("mara").status == status


def test_a_crippling_ends_for_good_when_wounds_are_full(mara):
    mara.play("hit mara 3 --location 76 --save 2")
    assert mara.sheet("mara").injuries[0].heals_at == 3 * DAY
    mara.play(f"tick {3 * DAY - 1}s")
    assert mara.sheet("mara").penalties == {"physical": -4}
    mara.play("tick 1s", "hit mara 1 --location none")
    assert (mara.sheet("mara").penalties, mara.sheet("mara").movement) == ({"physical": -1}, 1)


def test_a_crippling_that_began_at_full_wounds_takes_a_day_of_rest(mara):
    mara.play("ruling mara --location left-knee --crippled", "tick 1w --no-rest", "tick 23h")
    assert mara.sheet("mara").penalties == {"physical": -4}
    mara.play("tick 30m --care mara")
    assert mara.sheet("mara").penalties == {"physical": -1}


def test_time_does_not_touch_the_dismissed(mara):
    mara.play("hit mara 1 --location 35 --save 2", "tick 50s", "dismiss mara", "tick 1y")
    mara.play("recall mara", "tick 10s")
    assert mara.points("mara") == 9


def test_a_century_writes_no_more_than_what_it_changes(mara):
    mara.play("add Bo vitality=9 wounds=9", "hit mara 5 --location 76 --save 2")
    before = mara.campaign.events
    mara.play("tick 100y")
    types = [row[0] for row in mara.sql("SELECT type FROM events WHERE seq > ?", before)]
    assert types == ["tick_played", "healed", "injury_ended", "time_passed"]


SETUPS = {
    "spycraft": st.builds(
        "hit x {} --location {} --save 2".format, st.integers(0, 9), st.integers(1, 100)
    ),
    "living-and-dying": st.builds(
        "hit x {} --location {} --bleed {}".format,
        st.integers(0, 12), st.integers(33, 100), st.integers(0, 1),
    ),
}  # fmt: skip
SECONDS = st.one_of(st.integers(1, 200), st.integers(1, 9_000), st.integers(1, 4 * DAY))
RULINGS = st.builds(
    "ruling x --condition sore --bleed {} --for {}s".format, st.integers(0, 1), SECONDS
)
NUMBERS = itertools.count()


@pytest.mark.parametrize("rules", SETUPS)
@given(data=st.data())
def test_how_time_is_cut_into_ticks_never_matters(tmp_path, rules, data):
    hurts = data.draw(st.lists(SETUPS[rules] | RULINGS, min_size=1, max_size=3))
    cuts = data.draw(st.lists(SECONDS, min_size=2, max_size=5))
    flags = data.draw(st.sampled_from(["", "--care x", "--no-rest"]))
    table = Table(tmp_path / f"{next(NUMBERS)}.db", rules)
    stats = "vitality=3 wounds=16" if rules == "spycraft" else "hp=60\nrules set hp_per_day=7"
    table.say("run -", "\n".join([f"add x {stats}", *hurts]))
    if table.sheet("x").bleeding and data.draw(st.booleans()):
        table.play("treat x")
    table.say("run - --yes", "\n".join(f"tick {cut}s {flags}" for cut in cuts))
    cut_up = table.sheet("x")
    table.play(f"undo --steps {len(cuts)}", f"tick {sum(cuts)}s {flags} --yes")
    assert table.sheet("x") == cut_up
