import pytest


def test_treat_can_do_only_the_one_thing_named(mara):
    mara.play("hit mara 7 7 --location 35,6 --save 2,2", "treat mara --injury 3.1")
    assert (mara.sheet("mara").bleeding, mara.sheet("mara").status) == (1, "dying")
    mara.play("treat mara")
    assert (mara.sheet("mara").bleeding, mara.sheet("mara").status) == (0, "stable")
    assert "nothing to treat" in mara.refuses("treat mara")


def test_heal_stabilises_stops_at_the_maximum_and_ends_cripplings_there(mara):
    mara.play("hit mara 16 --location 35 --save 2", "heal mara wounds=1")
    assert (mara.sheet("mara").status, mara.sheet("mara").bleeding) == ("stable", 3)
    mara.play("heal mara wounds=99")
    assert (mara.points("mara"), mara.sheet("mara").injuries) == (13, [])


def test_recover_leaves_the_permanent_unless_told(mara):
    mara.play("hit mara 1 --location 76 --save 2", "recover mara 3.1")
    assert mara.sheet("mara").penalties == {"physical": -1}
    assert "--including-permanent" in mara.refuses("recover mara 3.1")
    mara.play("recover mara 'left knee' --including-permanent")
    assert mara.sheet("mara").injuries == []
    assert mara.play("history mara")["injuries"][0]["state"] == "cured"


def test_a_ruling_lasts_its_span_and_full_wounds_do_not_end_it(mara):
    mara.play(
        "ruling mara --penalty aim=-2 --ability cha=-1 --condition deaf --movement 1/2 --for 2d"
    )
    mara.play("hit mara 1 --location none", "tick 47h")
    sheet = mara.sheet("mara")
    assert (sheet.penalties, sheet.abilities) == ({"aim": -2}, {"cha": -1})
    assert (sheet.conditions, sheet.movement) == (["deaf"], 0.5)
    mara.play("tick")
    assert mara.sheet("mara").injuries == []


def test_injuries_from_before_the_ledger(mara):
    mara.play("ruling mara --location left-knee --crippled --healed")
    mara.play("ruling mara --penalty physical=-2 --permanent", "tick 9y")
    sheet = mara.sheet("mara")
    assert (sheet.penalties, sheet.permanent_penalties) == ({"physical": -3}, {"physical": -3})


def test_the_dead_keep_their_sheet_but_neither_bleed_nor_owe(mara):
    mara.play("hit mara 1 1 --location 35,8 --save 2,later", "ruling mara --dead", "tick 1y")
    sheet = mara.sheet("mara")
    assert (sheet.penalties, sheet.bleeding, sheet.owed) == ({"physical": -4}, 0, [])
    assert (sheet.died_at, sheet.injuries[0].heals_at, mara.points("mara")) == (0, None, 11)
    for line in ("hit mara 1", "treat mara", "heal mara wounds=1", "edit mara wounds=20"):
        assert "is dead" in mara.refuses(line)


def test_a_reprieve_leaves_them_stable_just_above_death(mara):
    mara.play("hit mara 50 --location none", "ruling mara --alive")
    sheet = mara.sheet("mara")
    assert (sheet.status, sheet.died_at, mara.points("mara")) == ("stable", None, -9)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "no effect"),
        ("--alive", "not dead"),
        ("--dead --alive", "contradict"),
        ("--condition x --permanent --for 1d", "contradict"),
        ("--crippled", "needs a part"),
        ("--healed --location nose", "--crippled"),
        ("--crippled --location nose --bleed 1", "second ruling"),
        ("--penalty physical=2", "physical=-2"),
        ("--movement 2", "from 0 to 1"),
    ],
)
def test_a_ruling_that_makes_no_sense_is_refused(mara, flags, cause):
    assert cause in mara.refuses(f"ruling mara {flags}")


def test_a_history_keeps_deaths_and_reprieves_in_their_order(mara):
    mara.play(
        "hit mara 1 --location nose --save 20",
        "ruling mara --bleed 1 --dead",
        "ruling mara --alive",
    )
    told = [line.split("  ")[-1].strip() for line in mara.say("history mara").splitlines()[1:]]
    assert told == [
        "1 damage, saved",
        "bleeding 1 a minute; until death",
        "died (a ruling); brought back to life, day 1",
    ]
