import pytest


def shot(table, line):
    return table.play(line)["hits"][0]


def test_vitality_absorbs_and_only_a_wounding_shot_has_a_location(spy):
    spy.play("add Bo vitality=10 wounds=12")
    assert shot(spy, "hit bo 10 --location 35")["location"] is None
    assert shot(spy, "hit bo 1 --location 35 --save 20")["location"] == "chest"
    assert (spy.points("bo", "vitality"), spy.points("bo")) == (0, 11)


def test_a_critical_goes_straight_to_wounds(spy):
    spy.play("add Bo vitality=10 wounds=12", "hit bo 3 --critical --location none")
    assert (spy.points("bo", "vitality"), spy.points("bo")) == (10, 9)


@pytest.mark.parametrize(
    ("damage", "status"),
    [(12, "ok"), (13, "unconscious"), (14, "dying"), (22, "dying"), (23, "dead")],
)
def test_status_follows_wounds(mara, damage, status):
    assert shot(mara, f"hit mara {damage} --location none")["save"] is None
    assert mara.sheet("mara").status == status


@pytest.mark.parametrize(
    ("naturals", "damage", "face", "passed", "flagged"),
    [
        (True, 1, 1, False, True),
        (True, 90, 20, True, False),
        (False, 1, 1, True, False),
        (False, 90, 20, False, False),
    ],
)
def test_naturals_overrule_the_total_unless_switched_off(
    spy, naturals, damage, face, passed, flagged
):
    spy.play("add Ox vitality=0 wounds=99 fort=30", f"rules set natural_saves={naturals}")
    save = shot(spy, f"hit ox {damage} --location 8 --save {face}")["save"]
    assert (save["passed"], save["critical_failure"]) == (passed, flagged)


def test_a_killing_shot_has_no_save_and_later_shots_change_nothing(mara):
    first, second = mara.play("hit mara 30 5 --location 35,3 --save 2,2")["hits"]
    assert (first["location"], first["save"]) == ("chest", None)
    assert (second["location"], second["wounds"]) == (None, 0)
    assert mara.points("mara") == -17


def test_a_shot_of_no_damage_changes_nothing(mara):
    assert shot(mara, "hit mara 0 --location 35")["location"] is None
    assert mara.sheet("mara").conditions == []


def test_effects_add_and_halvings_multiply(mara):
    mara.play("hit mara 1 1 1 --location 76,76,50 --save 2,2,2")
    sheet = mara.sheet("mara")
    assert (sheet.penalties, sheet.permanent_penalties) == ({"physical": -14}, {"physical": -2})
    assert (sheet.movement, sheet.bleeding) == (0.125, 3)


def test_fatigue_comes_with_any_wound_or_with_empty_vitality(spy):
    spy.play("add Bo vitality=5 wounds=12", "hit bo 4")
    assert spy.sheet("bo").conditions == []
    spy.play("hit bo 1")
    assert spy.sheet("bo").conditions == ["fatigued"]
    assert spy.sheet("bo").abilities == {"str": -2, "dex": -2}
    spy.play("rules set fatigue=false")
    assert spy.sheet("bo").abilities == {}


@pytest.mark.parametrize(
    ("typed", "part"),
    [
        ("00", "right-foot"),
        ("07", "throat"),
        ("'Upper Left Arm'", "left-upper-arm"),
        ("'left knee'", "left-knee"),
    ],
)
def test_a_location_is_typed_as_it_is_read_or_spoken(mara, typed, part):
    assert shot(mara, f"hit mara 1 --location {typed} --save 20")["location"] == part


def test_an_owed_save_cripples_when_it_is_recorded(mara):
    owed = shot(mara, "hit mara 3 --location 73 --save later")
    assert owed["save"] == {
        "dc": 13,
        **dict.fromkeys(["roll", "total", "passed", "critical_failure"]),
    }
    assert "owes the save" in mara.invoke("tick 30s").stderr
    assert mara.play("save mara 2")["injury"] == "3.1"
    mara.play("tick 59s")
    assert mara.points("mara") == 10
    mara.play("tick 1s")
    assert mara.points("mara") == 8


def test_with_table_dice_a_shot_owes_only_its_first_missing_roll(mara):
    mara.play("rules set dice=table", "add Bo vitality=0 wounds=9")
    attack = mara.act("attack bo mara --damage 2d6")
    for roll, settle in [
        ("attack", "--roll 15"),
        ("damage", "--damage 3"),
        ("location", "--location 8"),
        ("save", "--save 20"),
    ]:
        assert [(owed.action, owed.roll) for owed in mara.sheet("mara").owed] == [(attack, roll)]
        mara.play(f"amend {attack} {settle}")
    assert (mara.sheet("mara").owed, mara.points("mara")) == ([], 10)


def test_several_targets_take_the_same_roll(spy):
    spy.play("add guard vitality=2000 wounds=9 --count 3")
    damage = [hit["damage"] for hit in spy.play("hit guard-1,guard-2,guard-3 1d1000 4")["hits"]]
    assert damage == [damage[0], 4] * 3


@pytest.mark.parametrize(
    ("flags", "total", "result"),
    [
        ("--roll 9", 9, "miss"),
        ("--roll 10", 10, "hit"),
        ("--roll 1 --bonus 30", 31, "miss"),
        ("--roll 20 --bonus -30", -10, "threat"),
        ("--roll 19 --critical", 19, "hit"),
        ("--roll 19 --critical --threat-from 19", 19, "critical"),
        ("--roll 19 --threat-from 19 --defense 20", 19, "miss"),
    ],
)
def test_an_attack_hits_at_or_above_the_defense(mara, flags, total, result):
    mara.play("add Bo vitality=20 wounds=9")
    answer = mara.play(f"attack mara bo --damage 2 --location none {flags}")
    assert (answer["attack"]["total"], answer["attack"]["result"]) == (total, result)
    assert len(answer["hits"]) == (result != "miss")
    assert mara.points("bo") == (7 if result == "critical" else 9)


def test_an_attack_takes_the_attackers_aim_and_penalties_but_a_save_does_not(mara):
    mara.play("add Bo vitality=20 wounds=9", "hit mara 1 1 --location 1,14 --save 2,2")
    mara.play("aim mara --threat 1", "aim mara --threat 30")
    attack = mara.play("attack mara bo --roll 10 --bonus 3")["attack"]
    assert (attack["total"], attack["threat_from"]) == (10 + 3 - 60 - 4 - 2, 2)
    assert shot(mara, "hit mara 1 --location 8 --save 10")["save"]["total"] == 14


@pytest.mark.parametrize("spender", ["miss mara", "hit bo 1 --by mara", "attack mara bo --roll 2"])
def test_an_aim_lasts_until_its_owner_acts(mara, spender):
    mara.play("add Bo vitality=20 wounds=9", "aim mara --threat 2", "tick", "hit bo 1")
    assert mara.sheet("mara").aim.to_hit == -4
    mara.play(spender)
    assert mara.sheet("mara").aim is None


def test_only_the_conscious_act_but_anyone_can_be_named_by(mara):
    mara.play("add Bo vitality=20 wounds=9", "hit mara 13 --location none")
    for line in ("aim mara --threat 1", "miss mara", "attack mara bo"):
        assert "unconscious" in mara.refuses(line)
    assert shot(mara, "hit bo 1 --by mara")["damage"] == 1
