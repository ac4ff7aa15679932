"""`brp`, on both sides of each threshold."""

import pytest
from tabletop import Table, prose


@pytest.fixture
def table():
    """Rurik has 14 hit points, so 7 is a major wound. His Luck is 50."""
    table = Table("brp.db", "brp", "--set=dice=table")
    table.play("add Rurik con=13 siz=14 pow=10")
    return table


def state(table):
    sheet = table.sheet("rurik")
    return sheet.status, sheet.pools["hp"].current


def wounds(table):
    """What is left of each."""
    told = (each.temporary or "" for each in table.sheet("rurik").injuries)
    return [int(text.split()[0]) for text in told if "unhealed" in text]


def test_hit_points_come_of_con_and_siz_and_armour_does_not_stop_a_critical(table):
    table.play("edit rurik armour=2", "hit rurik 3", "hit rurik 3 --critical", "hit rurik 2")
    assert (state(table), wounds(table)) == (("ok", 10), [1, 3])
    assert table.campaign.history("rurik").injuries == []
    table.play("rules set total_hp=true")
    assert table.sheet("rurik").pools["hp"].max == 27


@pytest.mark.parametrize(
    ("pow", "luck", "status"),
    [(10, 50, "ok"), (10, 51, "unconscious"), (20, 95, "ok"), (20, 96, "unconscious")],
)
def test_the_minor_wounds_of_one_day_call_for_luck_once(table, pow, luck, status):
    table.play(f"edit rurik pow={pow}", "hit rurik 6", "tick 23h", f"hit rurik 1 --rolls {luck}")
    table.play("hit rurik 1")
    assert (state(table), table.sheet("rurik").owed) == ((status, 6), [])


def test_that_day_is_counted_from_the_first_of_them(table):
    table.play("hit rurik 3", "tick 23h", "hit rurik 3", "tick 1h", "hit rurik 3")
    assert table.sheet("rurik").owed == []


@pytest.mark.parametrize(
    ("faces", "name", "dice", "losses", "out"),
    [
        ((1, 10), "Limp", "d3", "dex move", False),
        ((11, 20), "Marked", "d3", "cha", False),
        ((21, 30), "Torn muscle", "d3", "str", False),
        ((31, 40), "Hurt organ", "d3", "con move", False),
        ((41, 50), "Rattled skull", "d3", "int", False),
        ((51, 60), "Ruined limb", "d6", "dex move", True),
        ((61, 70), "Disfigured", "d6", "cha", False),
        ((71, 80), "Wasted muscle", "d6", "str", False),
        ((81, 90), "Failing organ", "d6", "con move", True),
        ((91, 92), "Broken voice", "d6", "cha", False),
        ((93, 94), "Crushed arm", "d6", "dex", False),
        ((95, 96), "Numb arm", "d6", "dex", False),
        ((97, 98), "Numb arms", "d6", "dex", True),
        ((99, 99), "Mangled", "d3 d3 d3", "cha dex con", True),
        ((100, 100), "Butchered", "", "", True),
    ],
)
def test_each_major_wound(table, faces, name, dice, losses, out):
    hit = table.act(f"hit rurik 7 --rolls {faces[0]},51" + ",2" * len(dice.split()))
    sheet = table.sheet("rurik")
    assert (sheet.injuries[0].name, sheet.injuries[0].id) == (name, f"{hit}.1")
    assert [die["dice"] for die in table.play(f"why {hit}")["dice"]][2:] == dice.split()
    assert (sheet.stats["dex"], sheet.movement) == (10, 1)
    assert sheet.conditions == ["cannot-fight"] * out
    table.play("heal rurik 7", "tick 1d")
    sheet = table.sheet("rurik")
    assert (sheet.abilities, sheet.conditions) == (dict.fromkeys(losses.split(), -2), [])
    table.play("undo", "undo", f"amend {hit} --rolls {faces[1]},50 --yes")
    sheet = table.sheet("rurik")
    assert (sheet.injuries[0].name, sheet.abilities, bool(sheet.conditions)) == (name, {}, out)
    table.play("heal rurik 7", "tick 1d")
    assert table.sheet("rurik").injuries == []


def test_a_loss_of_con_caps_hit_points_and_heals_nothing_when_it_is_cured(table):
    hit = table.act("hit rurik 7 --rolls 81,99,6")
    assert (state(table), table.sheet("rurik").pools["hp"].max, wounds(table)) == (
        ("ok", 7),
        11,
        [7],
    )
    table.play("heal rurik 4")
    assert wounds(table) == []
    table.play(
        "hit rurik 6 --rolls 11,1", "heal rurik 6", f"recover rurik {hit}.1 --including-permanent"
    )
    assert (state(table), table.sheet("rurik").pools["hp"].max) == (("ok", 11), 14)


@pytest.mark.parametrize(("loss", "status"), [(12, "ok"), (13, "dead")])
def test_no_con_kills(table, loss, status):
    table.play("ruling rurik --ability con=-12", f"ruling rurik --name X --ability con={12 - loss}")
    assert state(table)[0] == status


def test_even_if_treated_they_pass_out_after_a_round_for_each_point_left(table):
    hit = table.act("hit rurik 9 --rolls 11,1")
    table.play(
        f"treat rurik --with first-aid --injury {hit}.1 grade=critical --rolls 6", "tick 59s"
    )
    assert state(table) == ("ok", 11)
    table.play("tick 1s", "tick 3599s")
    assert state(table) == ("unconscious", 11)
    table.play("tick 1s")
    assert state(table) == ("ok", 11)


@pytest.mark.parametrize(("last", "status"), [(1, "ok"), (2, "unconscious"), (4, "dying")])
def test_a_wound_that_leaves_2_or_less(table, last, status):
    table.play("hit rurik 5", "tick 1d", "hit rurik 5", "tick 1d", f"hit rurik {last}")
    assert state(table) == (status, 4 - last)


def test_only_reaching_1_ends_dying_and_then_treatment_wakes_them(table):
    table.play("hit rurik 15 --rolls 11,1", "tick 23s")
    assert "Only reaching 1" in prose(table.refuses("treat rurik"))
    table.play("heal rurik 1", "tick 1s --yes")
    assert state(table) == ("dead", 0)
    table.play("undo", "heal rurik 1", "tick 1m")
    assert state(table) == ("unconscious", 1)
    table.play("treat rurik")
    assert state(table) == ("ok", 1)


@pytest.mark.parametrize(
    ("grade", "left"),
    [("success --rolls 3", [1, 2]), ("special --rolls 2", [1, 3]), ("special --rolls 6", [1]),
     ("critical --rolls 4", [1, 1]), ("failure", [1, 5]), ("fumble", [1, 5, 1])],
)  # fmt: skip
def test_first_aid_is_one_attempt_at_one_wound(table, grade, left):
    cut = table.act("hit rurik 1", "tick 1d", "hit rurik 5")
    line = f"treat rurik --with first-aid --injury {cut}.1"
    table.play(f"{line} grade={grade}")
    assert (wounds(table), state(table)) == (left, ("ok", 14 - sum(left)))
    assert table.refuses(f"{line} grade=failure")
    assert "for one injury" in table.refuses("treat rurik --with first-aid grade=failure")


def test_rest_and_healing_go_to_the_oldest_wound_first(table):
    table.play("hit rurik 2", "hit rurik 4", "tick 6d", "tick 3d --no-rest", "tick 1d --rolls 3")
    assert wounds(table) == [3]
    table.play("hit rurik 1", "heal rurik 2")
    assert (wounds(table), state(table)) == ([1, 1], ("ok", 12)) and table.campaign.verify().ok


def test_a_luckier_roll_is_told_as_the_same_wound_that_will_now_heal(table, serve):
    hit = table.act("hit rurik 7 --rolls 5,90,2", "tick 1r") - 1
    asked = serve(table).ask("gm", "amend?as=gm", {"action": hit, "rolls": ",9", "review": True})
    told = asked.data.decode()
    assert "no longer for good: Limp" in told and "is spared" not in told
