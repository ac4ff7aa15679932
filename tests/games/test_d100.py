"""Hit points by location. Ketta's arms have 5, her head 6 and her chest 8; her rate is 3."""

import pytest
from tabletop import DAY, MINUTE, Table, prose

from ledger.rules.loading import load


@pytest.fixture
def table():
    table = Table("d100.db", "d100-locations", "--set", "dice=table")
    table.play("add Ketta con=14 siz=13 endurance=60")
    return table


def left(table, part="left-arm"):
    return table.points("ketta", f"hp.{part}")


@pytest.mark.parametrize(
    ("stats", "maxima"),
    [
        ("con=12 siz=13", [5, 5, 6, 7, 4, 4, 5]),
        ("con=13 siz=13", [6, 6, 7, 8, 5, 5, 6]),
        ("con=2 siz=3", [1, 1, 2, 3, 1, 1, 1]),
    ],
)
def test_each_parts_maximum(table, stats, maxima):
    table.play(f"add Orm {stats}")
    assert [pool.max for pool in table.sheet("orm").pools.values()] == maxima


def test_endurance_is_twice_con_unless_it_is_given(table):
    table.play("add Orm con=9 siz=9", "edit orm con=11")
    assert table.sheet("orm").stats["endurance"] == 22
    assert "needs siz" in table.refuses("add Pim con=9")


def test_every_face_has_its_part(table):
    parts = ["right-leg", "left-leg", "abdomen", "chest", "right-arm", "left-arm"]
    table.play("edit ketta con=200")
    hits = table.play(f"hit ketta {'1 ' * 20} --location {','.join(map(str, range(1, 21)))}")[
        "hits"
    ]
    assert [hit["location"] for hit in hits] == [p for p in parts for _ in range(3)] + ["head"] * 2


def test_armour_that_stops_a_shot_leaves_nothing_changed(table):
    table.play("edit ketta armour=1 armour.head=2", "hit ketta 3 4 --location head,head")
    assert left(table, "head") == 5


@pytest.mark.parametrize(
    ("endurance", "roll", "attack", "endures"),
    [
        (60, 60, "", True),
        (60, 61, "", False),
        (120, 95, "", True),
        (120, 96, "", False),
        (2, 5, "", True),
        (2, 6, "", False),
        (60, 41, "--against 40", True),
        (60, 40, "--against 40", False),
        (61, 7, "--against 90", True),
        (61, 8, "--against 90", False),
        (60, 50, "--critical", False),
        (60, 6, "--critical --against 5", True),
        (60, 5, "--critical --against 5", False),
    ],
)
def test_enduring_opposes_the_attack(table, endurance, roll, attack, endures):
    table.play(f"edit ketta endurance={endurance}")
    table.play(f"hit ketta 5 --location left-arm {attack} --rolls {roll},1")
    assert table.sheet("ketta").useless == ([] if endures else ["left-arm"])


@pytest.mark.parametrize(
    ("part", "damage", "rolls", "status", "conditions", "useless", "dies_at"),
    [
        ("left-arm", 4, "", "ok", [], [], None),
        ("left-arm", 5, "30,2", "ok", ["stunned"], [], None),
        ("left-arm", 9, "99,2", "ok", ["stunned"], ["left-arm"], None),
        ("left-arm", 10, "30", "dying", ["incapacitated"], ["left-arm"], 15 * MINUTE),
        ("head", 5, "", "ok", [], [], None),
        ("head", 6, "30,2", "ok", ["stunned"], [], None),
        ("head", 11, "99,2", "unconscious", ["stunned"], [], None),
        ("head", 12, "30", "dying", ["incapacitated"], [], 30),
        ("head", 12, "99", "dead", ["incapacitated"], [], None),
    ],
)
def test_a_wound_by_what_its_part_has_left(
    table, part, damage, rolls, status, conditions, useless, dies_at
):
    answer = table.play(f"hit ketta {damage} --location {part} --rolls '{rolls}'")
    sheet = table.sheet("ketta")
    assert (sheet.status, sheet.conditions, sheet.useless) == (status, conditions, useless)
    assert (sheet.dies_at, sheet.owed, answer["warnings"]) == (dies_at, [], [])
    assert [each.location for each in sheet.injuries if each.for_good] == ([part] if rolls else [])


def test_spells_of_stun_and_unconsciousness_end_with_the_later(table):
    table.play("hit ketta 8 --location chest --rolls 99,3", "tick 1r")
    table.play("hit ketta 1 --location chest --rolls 99,1", "tick 9s")
    assert table.sheet("ketta").conditions == ["stunned"]
    table.play("tick 1s", f"tick {8 * MINUTE - 16}s")
    assert (table.sheet("ketta").conditions, table.sheet("ketta").status) == ([], "unconscious")
    table.play("tick 1s")
    sheet = table.sheet("ketta")
    assert (sheet.status, len(sheet.injuries)) == ("ok", 1)


def test_a_later_pass_undoes_nothing(table):
    table.play("hit ketta 5 1 --location left-arm --rolls 99,1,30,1")
    assert table.sheet("ketta").useless == ["left-arm"]
    table.play("heal ketta hp.left-arm=1")
    assert table.sheet("ketta").useless == ["left-arm"]
    table.play("heal ketta hp.left-arm=1")
    assert table.sheet("ketta").useless == []


def test_a_deadline_is_not_restarted_and_ends_when_the_wound_is_no_longer_major(table):
    table.play("hit ketta 10 --location left-arm --rolls 99", "tick 5m")
    table.play("hit ketta 1 --location left-arm --rolls 30", "heal ketta hp.left-arm=1")
    assert table.sheet("ketta").dies_at == 15 * MINUTE
    table.play("heal ketta hp.left-arm=1")
    sheet = table.sheet("ketta")
    assert (sheet.status, sheet.conditions, sheet.dies_at) == ("unconscious", [], None)
    table.play("treat ketta")
    assert table.sheet("ketta").status == "ok"


def test_treat_does_not_wake_one_with_a_major_head_wound(table):
    table.play("hit ketta 12 --location head --rolls 30", "treat ketta", "tick 1y")
    assert (table.sheet("ketta").status, left(table, "head")) == ("unconscious", -6)
    table.play("hit ketta 1 --location head --rolls 30")
    assert table.sheet("ketta").status == "dying"


def test_first_aid_is_once_for_each_hit(table):
    aid = "treat ketta --with first-aid --location 'left arm'"
    assert "is whole" in table.refuses(aid)
    table.play("hit ketta 4 --location left-arm", f"{aid} --rolls 2")
    assert left(table) == 3 and "since it was last hit" in prose(table.refuses(aid))
    table.play("hit ketta 1 --location left-arm", f"{aid} --rolls 3")
    assert left(table) == 5 and "--location" in table.refuses("treat ketta --with first-aid")


def test_a_major_wound_heals_only_from_its_surgery_until_it_is_next_hit(table):
    surgery = "treat ketta --with surgery --location left-arm"
    assert "no major wound" in table.refuses(surgery)
    table.play("hit ketta 15 --location left-arm --rolls 30", surgery, f"tick {30 * DAY - 1}s")
    assert left(table) == -10 and "already" in table.refuses(surgery)
    table.play("tick 1s")
    assert left(table) == -7
    table.play("hit ketta 1 --location left-arm --rolls 30", "treat ketta", "tick 1y")
    assert left(table) == -8


@pytest.mark.parametrize(
    ("damage", "ticks", "after"),
    [
        (4, ["86399s"], 1),
        (4, ["1d"], 4),
        (4, ["2d"], 5),
        (4, ["12h --care ketta"], 4),
        (4, ["9d --no-rest", "9d --active ketta"], 1),
        (4, ["18h", "1w --no-rest", "6h"], 4),
        (6, ["167h"], -1),
        (6, ["1w"], 2),
        (6, ["180h", "12h"], 5),
    ],
)
def test_healing_by_whole_periods_of_rest(table, damage, ticks, after):
    table.play(
        f"hit ketta {damage} --location left-arm --rolls 30,1", *(f"tick {t}" for t in ticks)
    )
    assert left(table) == after


def test_a_hit_restarts_only_its_own_parts_period(table):
    table.play("hit ketta 3 3 --location left-arm,head", "tick 23h")
    table.play("hit ketta 1 --location head", "tick 1h")
    assert (left(table), left(table, "head")) == (5, 2)


def test_the_dying_do_not_rest(table):
    table.play("hit ketta 3 --location head", "ruling ketta --fatal-in 2d", "tick 1d")
    assert left(table, "head") == 3


def test_the_sheet_and_the_board_show_the_parts(table):
    table.play("hit ketta 3 6 --location head,chest")
    assert "chest hp [###.......] 2/8" in prose(table.say("sheet ketta"))
    assert "chest 2/8" in table.say("status") and "head 3/6" in table.say("status")


def test_the_odds_of_a_hit(table):
    odds = table.play("odds hit ketta 12")
    assert odds["dead"] == pytest.approx(2 / 20 * 40 / 100)
    assert odds["permanent"] == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("heal ketta 5", "no usual pool"),
        ("hit ketta 3 --location none", "needs one"),
        ("hit ketta 3 --type fire", "no use for --type"),
        ("edit ketta hp=3", "as in hp.right-leg"),
        ("rest long", "names no rests"),
    ],
)
def test_bad_input_names_its_cause(table, line, cause):
    assert cause in prose(table.refuses(line))


def test_a_ruling_cannot_bleed_where_that_would_cost_nothing(tmp_path):
    table = Table(tmp_path / "b.db", "d100-locations")
    table.play("add Sage con=12 siz=12")
    assert "`condition Sage bleeding`" in " ".join(table.refuses("ruling sage --bleed 2").split())


@pytest.fixture
def sage(tmp_path):
    """Their healing rate is 2."""
    table = Table(tmp_path / "s.db", "d100-locations")
    table.play("add Sage con=12 siz=12")
    return table


@pytest.mark.parametrize(
    ("level", "difficulty", "movement", "penalties", "minutes"),
    [
        (1, ["hard"], 1, (0, 0, 0), 15),
        (2, ["hard"], 1, (-1, 0, 0), 180),
        (3, ["formidable"], 1, (-2, -2, 0), 360),
        (4, ["formidable"], 0.5, (0, -4, -1), 720),
        (5, ["herculean"], 0.5, (0, -6, -2), 1_080),
        (6, ["herculean"], 0, (0, -8, -3), 1_440),
        (7, ["cannot-act"], 0, (0, 0, 0), 2_160),
        (8, [], 0, (0, 0, 0), 2_880),
    ],
)
def test_each_level_of_fatigue(sage, level, difficulty, movement, penalties, minutes):
    sage.play(f"edit sage fatigue={level}", "tick 9d --no-rest", f"tick {minutes * 30 - 1}s")
    sheet, scopes = sage.sheet("sage"), ("metres", "initiative", "action-points")
    assert (sheet.conditions, sheet.movement) == (difficulty, movement)
    assert tuple(sheet.penalties.get(scope, 0) for scope in scopes) == penalties
    assert (sheet.status == "unconscious") == (level == 8)
    sage.play("tick 1s")
    sheet = sage.sheet("sage")
    assert (sheet.counters.get("fatigue", 0), sheet.status) == (level - 1, "ok")


def test_a_change_of_level_restarts_the_wait_and_bleeding_adds_one_each_round(sage):
    sage.play("edit sage fatigue=1", "tick 7m", "condition sage bleeding", "tick 1r", "treat sage")
    sage.play("tick 89m")
    assert (sage.sheet("sage").counters, sage.sheet("sage").conditions) == (
        {"fatigue": 2},
        ["hard"],
    )
    sage.play("condition sage bleeding", "tick 6r")
    assert sage.sheet("sage").status == "unconscious"
    sage.play("tick 1r --yes")
    assert sage.sheet("sage").status == "dead"


LEGS = {"right-rear-leg": 10, "left-rear-leg": 10}
FRONT = {"forequarters": 12, "right-front-leg": 10, "left-front-leg": 10, "head": 10}


@pytest.mark.parametrize(
    ("body", "parts", "last_faces"),
    [
        ("quadruped", LEGS | {"hindquarters": 11} | FRONT, [3, 6, 9, 12, 15, 18, 20]),
        (
            "winged",
            {"tail": 10} | LEGS | {"hindquarters": 11, "right-wing": 9, "left-wing": 9} | FRONT,
            range(2, 21, 2),
        ),
    ],
)
def test_the_other_bodies(sage, body, parts, last_faces):
    sage.play(f"add Bear con=13 siz=34 body={body} --npc")
    assert {key[3:]: pool.max for key, pool in sage.sheet("bear").pools.items()} == parts
    faces = ",".join(map(str, last_faces))
    hits = sage.play(f"hit bear {'1 ' * len(parts)}--location {faces}")["hits"]
    assert [shot["location"] for shot in hits] == [*parts]
    vital = [
        row.part
        for t in load("d100-locations").tables
        if t.body == body
        for row in t.rows
        if row.vital
    ]
    assert vital == ["hindquarters", "forequarters", "head"]
