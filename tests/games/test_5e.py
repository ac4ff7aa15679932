"""Fifth edition, on both sides of each threshold."""

import pytest
from tabletop import DAY, HOUR, Table, prose


@pytest.fixture
def table():
    """Ila has 10 hit points, and the table rolls. Lasting injuries have tests of their own."""
    table = Table("5e.db", "5e", "--set", "dice=table", "--set", "injury_when_down=false")
    table.play("add Ila hp=10 level=3 con=2")
    return table


def state(table, who="ila"):
    sheet = table.sheet(who)
    return sheet.status, sheet.pools["hp"].current, sheet.counters


@pytest.mark.parametrize(
    ("traits", "temp", "left", "temp_left"),
    [
        ("", 0, 31, 0),
        ("immune=fire", 3, 40, 3),
        ("resist=cold,fire", 0, 36, 0),
        ("resist=cold", 0, 31, 0),
        ("vulnerable=fire", 0, 22, 0),
        ("resist=fire vulnerable=fire", 0, 32, 0),
        ("resist=fire", 3, 39, 0),
        ("", 9, 40, 0),
        ("", 10, 40, 1),
    ],
)
def test_nine_fire_damage(table, traits, temp, left, temp_left):
    table.play(f"add Oz hp=40 {traits}", f"heal oz temp={temp}", "hit oz 9 --type Fire")
    assert state(table, "oz") == ("ok", left, {"temp": temp_left} if temp_left else {})


@pytest.mark.parametrize(
    ("damage", "status"), [(9, "ok"), (10, "dying"), (19, "dying"), (20, "dead")]
)
def test_what_is_left_over_kills_at_the_maximum(table, damage, status):
    table.play(f"hit ila {damage}")
    assert state(table) == (status, max(10 - damage, 0), {})


@pytest.mark.parametrize(("option", "status"), [("true", "dead"), ("false", "dying")])
def test_an_npc_dies_at_0_unless_the_table_says_otherwise(table, option, status):
    table.play(f"rules set npcs_die={option}", "add orc hp=5 --npc", "hit orc 5")
    assert table.sheet("orc").status == status


@pytest.mark.parametrize(
    ("hit", "status", "failures"),
    [("9", "dying", 1), ("9 --critical", "dying", 2), ("10", "dead", 0), ("1 1 1", "dead", 3)],
)
def test_a_shot_at_0_is_a_failure_and_ends_being_stable(table, hit, status, failures):
    table.play("hit ila 10", "treat ila --rolls 4", f"hit ila {hit}")
    assert state(table) == (status, 0, {"failures": failures} if failures else {})


def test_a_shot_that_temporary_hit_points_soak_up_does_nothing_more(table):
    table.play("hit ila 10", "heal ila temp=5", "hit ila 5 --critical")
    assert state(table) == ("dying", 0, {})


@pytest.mark.parametrize(
    ("exhaustion", "face", "after"),
    [
        (0, 1, ("dying", 0, {"failures": 2})),
        (0, 2, ("dying", 0, {"failures": 1})),
        (0, 9, ("dying", 0, {"failures": 1})),
        (0, 10, ("dying", 0, {"successes": 1})),
        (0, 19, ("dying", 0, {"successes": 1})),
        (0, 20, ("ok", 1, {})),
        (2, 13, ("dying", 0, {"failures": 1, "exhaustion": 2})),
        (2, 14, ("dying", 0, {"successes": 1, "exhaustion": 2})),
        (5, 20, ("ok", 1, {"exhaustion": 5})),
    ],
)
def test_a_death_save(table, exhaustion, face, after):
    table.play(f"edit ila exhaustion={exhaustion}", "hit ila 10", f"tick 1r --rolls {face}")
    assert state(table) == after


def test_a_save_falls_due_a_full_round_after_they_last_became_dying(table):
    table.play("tick 4s", "hit ila 10", "tick 5s", "hit ila 1")
    assert table.sheet("ila").owed == []
    assert "death save in 1 s" in table.say("status")
    table.play("tick 1s")
    assert [owed.what for owed in table.sheet("ila").owed] == ["death save"]


def test_three_successes_make_them_stable_and_they_wake_hours_later(table):
    table.play("hit ila 10", "tick 4r --rolls 10,5,10,10,3", f"tick {3 * HOUR - 1}s")
    assert state(table) == ("stable", 0, {})
    table.play("tick 1s")
    assert state(table) == ("ok", 1, {})


def test_treat_and_any_healing_clear_the_counts(table):
    table.play("hit ila 10", "tick 2r --rolls 12,3", "treat ila --rolls 1")
    assert state(table) == ("stable", 0, {})
    table.play("undo", "heal ila 1")
    assert state(table) == ("ok", 1, {})


def test_the_dice_of_a_tick_fall_in_the_order_of_their_moments(table):
    table.play("add Oz hp=5", "hit oz 5", "tick 1s", "hit ila 10", "tick 2r --rolls 2,11,3,12")
    assert (state(table, "oz")[2], state(table)[2]) == ({"failures": 2}, {"successes": 2})


def test_an_owed_save_holds_its_timer_and_save_settles_it(table):
    table.play("hit ila 10", "tick 1r", "tick 1m")
    assert len(table.sheet("ila").owed) == 1
    assert table.play("save ila 20")["kind"] == "settle"
    assert (state(table), table.sheet("ila").owed) == (("ok", 1, {}), [])


def test_a_save_that_a_correction_moves_into_another_tick_is_owed_there(table):
    first = table.act("hit ila 10", "tick 1r --rolls 15")
    second = table.act("tick 3s")
    table.play(f"amend {first} --span 3s --yes")
    assert [owed.action for owed in table.sheet("ila").owed] == [second]
    assert [roll["total"] for roll in table.play("dice")["taken_back"]] == [15]


def test_a_tick_asks_only_about_a_death_that_needs_no_roll(table):
    table.play("hit ila 10", "hit ila 1 --critical")
    assert "would die" in table.refuses("tick 1r --rolls 2")
    table.play("rules set dice=ledger", "tick 1h")
    assert table.sheet("ila").status != "dying"


@pytest.mark.parametrize(("con", "face", "gain"), [(2, 5, 7), (-3, 2, 1)])
def test_a_hit_die_heals_its_roll_and_con_but_at_least_1(table, con, face, gain):
    table.play(f"add Oz hp=1/30 con={con}", f"treat oz --with hit-die --rolls {face}")
    assert (table.points("oz", "hp"), table.points("oz", "hit_dice")) == (1 + gain, 0)
    assert "no hit dice left" in table.refuses("treat oz --with hit-die")


def test_no_hit_die_is_spent_at_0(table):
    table.play("hit ila 10")
    assert "at 0 hit points" in table.refuses("treat ila --with hit-die")


def test_hit_dice_follow_the_level(table):
    table.play("treat ila --with hit-die --rolls 1", "edit ila level=5")
    pool = table.sheet("ila").pools["hit_dice"]
    assert (pool.current, pool.max) == (4, 5)


def test_time_and_a_short_rest_heal_nothing(table):
    table.play("hit ila 4", "tick 1y")
    assert table.play("rest short")["clock"] == 365 * DAY + HOUR
    assert state(table) == ("ok", 6, {})


@pytest.mark.parametrize(("gap", "gains"), [(16 * HOUR - 1, False), (16 * HOUR, True)])
def test_a_long_rest_needs_sixteen_hours_since_the_last(table, gap, gains):
    table.play("rest long", "hit ila 4", "edit ila exhaustion=2", "heal ila temp=3", f"tick {gap}s")
    assert bool(table.play("rest long")["warnings"]) != gains
    expected = (10, {"exhaustion": 1}) if gains else (6, {"exhaustion": 2, "temp": 3})
    assert state(table)[1:] == expected


def test_a_long_rest_is_for_those_named_who_began_it_awake(table):
    table.play("add Oz hp=1/9", "add Pim hp=1/9", "hit ila 10", "treat ila --rolls 1")
    table.play("rest long ila oz")
    assert [table.points(who, "hp") for who in ("ila", "oz", "pim")] == [1, 9, 1]


@pytest.mark.parametrize(("wait", "works"), [(60, True), (61, False)])
def test_revivify_has_a_minute(table, wait, works):
    table.play("edit ila exhaustion=2", "hit ila 10", "hit ila 1 1 1", f"tick {wait}s")
    if works:
        table.play("treat ila --with revivify")
        assert state(table) == ("ok", 1, {"exhaustion": 1})
        assert "brought back to life (revivify)" in prose(table.say("history ila"))
    else:
        assert "more than a minute" in table.refuses("treat ila --with revivify")


def test_a_revival_lapses_if_a_correction_makes_it_too_late(table):
    wait = table.act("hit ila 20", "tick 30s")
    spell = table.act("treat ila --with revivify")
    assert table.play(f"amend {wait} --span 2m --yes")["lapsed"] == [spell]


def test_regenerate_heals_and_restores_every_lost_part(table):
    table.play("edit ila hp=1/60", "injure ila --roll 1", "ruling ila --location left-foot --lost")
    table.play("treat ila --with regenerate --rolls 47")
    assert (table.points("ila", "hp"), table.sheet("ila").injuries) == (48, [])
    assert "19 to 47" in table.refuses("treat ila --with regenerate --rolls 18")


@pytest.mark.parametrize(("level", "status"), [(5, "ok"), (6, "dead")])
def test_exhaustion(table, level, status):
    table.play(f"edit ila exhaustion={level}")
    sheet = table.sheet("ila")
    assert (sheet.status, sheet.conditions) == (status, [])
    assert sheet.penalties == {"d20-tests": -2 * level, "speed": -5 * level}


def test_a_reprieve_leaves_them_stable_with_a_clean_slate(table):
    table.play("hit ila 10", "hit ila 1 1 1", "ruling ila --alive --rolls 2")
    assert state(table) == ("stable", 0, {})


@pytest.mark.parametrize(
    ("options", "hit", "rolls"),
    [
        ("injury_when_down=true", "ila 10", 1),
        ("injury_when_down=true", "ila 20", 0),
        ("injury_when_down=true", "ila 9 --critical", 0),
        ("injury_when_down=true npcs_die=false", "orc 5", 0),
        ("injury_on_critical=true", "ila 9 --critical", 1),
        ("injury_on_critical=true", "ila 10", 0),
        ("injury_on_critical=true injury_when_down=true", "ila 10 --critical", 1),
    ],
)
def test_when_a_lasting_injury_is_rolled(table, options, hit, rolls):
    table.play(f"rules set {options}", "add orc hp=5 --npc", f"hit {hit}")
    assert len(table.sheet(hit.split()[0]).owed) == rolls


@pytest.mark.parametrize("face", range(1, 21))
def test_every_lasting_injury_has_a_part_an_effect_and_an_end(table, face):
    table.play("rules set dice=ledger", f"injure ila --roll {face}")
    sheet = table.sheet("ila")
    (injury,) = sheet.injuries
    assert injury.location and (sheet.penalties or sheet.conditions) and sheet.status == "ok"
    assert injury.heals_at or injury.cured_by or injury.for_good


def test_the_chance_of_living_through_death_saves(table):
    table.play("hit ila 10")
    assert table.play("odds survive ila")["lives"] == 0.595125
    assert "59.5125%" in table.say("odds survive ila")
    table.play("tick 4r --rolls 2,2,10,10")
    assert table.play("odds survive ila")["lives"] == 11 / 20


def test_the_odds_of_a_hit(table):
    odds = table.play("odds hit ila d20")
    assert (odds["down"], odds["dead"]) == (11 / 20, 1 / 20)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hit ila 3 --location head", "no use for --location"),
        ("hit ila 3 --against 40", "no use for --against"),
        ("hit ila 3 --pool hp", "no use for --pool"),
        ("hit ila 3 --type fier", "did you mean fire"),
        ("edit ila resist=fire,custard", "no damage type"),
        ("edit ila exhaustion=7", "from 0 to 6"),
        ("edit ila hit_dice=9", "maximum of hit_dice 3"),
        ("rest nap", "it has short and long"),
        ("treat ila --with revivify", "not dead"),
        ("odds survive ila", "neither dying"),
    ],
)
def test_bad_input_names_its_cause(table, line, cause):
    assert cause in prose(table.refuses(line))


def test_an_imported_table_takes_the_place_of_ours(tmp_path):
    (tmp_path / "t.csv").write_text("d2,Injury\n1,Singed\n2,Bent\n")
    Table("none.db").play("rules import t.csv --as injuries --base 5e --out house.toml")
    table = Table("house.db", "house.toml")
    table.play("add Ila hp=5", "hit ila 1 --critical")
    assert [each["name"] for each in table.play("hit ila 4 --rolls 2")["injuries"]] == ["Bent"]
