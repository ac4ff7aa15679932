"""`pf2e`, on both sides of each threshold."""

import pytest
from tabletop import HOUR, Table, prose


@pytest.fixture
def table():
    table = Table("pf.db", "pf2e", "--set=dice=table")
    table.play("add Kyra hp=20 level=2 con=3 fortitude=5")
    return table


def state(table, who="kyra"):
    sheet = table.sheet(who)
    return sheet.status, sheet.pools["hp"].current, sheet.counters


def stage(table):
    return [each.stage for each in table.sheet("kyra").injuries]


@pytest.mark.parametrize(
    ("traits", "blow", "left"),
    [
        ("immune=fire weak=fire:5", "7 --type fire", 20),
        ("weak=fire:5 resist=fire:3", "'2 fire + 2 fire'", 14),
        ("resist=fire:5,cold:1", "'2 fire + 4 cold'", 17),
        ("resist=fire:5", "7 --type fire --bypass", 13),
    ],
)
def test_each_type_meets_immunity_weakness_and_resistance_once(table, traits, blow, left):
    table.play(f"edit kyra {traits}", f"hit kyra {blow}", "tick 1y")
    assert state(table) == ("ok", left, {})


@pytest.mark.parametrize(
    ("temp", "blow", "status", "counters"),
    [
        (0, "39", "dying", {"dying": 1}),
        (0, "40", "dead", {}),
        (5, "40", "dead", {}),
        (40, "40", "ok", {}),
        (0, "40 --nonlethal", "stable", {}),
        (0, "20 --critical", "dying", {"dying": 2}),
    ],
)
def test_a_blow_that_fells(table, temp, blow, status, counters):
    table.play(f"heal kyra temp={temp}", f"hit kyra {blow}")
    assert state(table)[::2] == (status, counters)


@pytest.mark.parametrize(("option", "status"), [("true", "dead"), ("false", "dying")])
def test_a_foe_dies_at_0_unless_the_option_says_not(table, option, status):
    table.play(f"rules set npcs_die={option}", "add Rat hp=9 --npc", "hit rat 9")
    assert table.sheet("rat").status == status


def test_wounded_counts_in_a_fall_and_on_the_stable_but_not_while_dying(table):
    table.play("edit kyra wounded=1", "hit kyra 20")
    assert state(table) == ("dying", 0, {"dying": 2, "wounded": 1})
    table.play("hit kyra 1")
    assert state(table) == ("dying", 0, {"dying": 3, "wounded": 1})
    table.play("treat kyra")
    assert state(table) == ("stable", 0, {"wounded": 2})
    table.play("hit kyra 1")
    assert state(table) == ("dying", 0, {"dying": 3, "wounded": 2})
    table.play("treat kyra --with hero-point", "hit kyra 1 --critical")
    assert table.sheet("kyra").status == "dead"


@pytest.mark.parametrize(
    ("blow", "face", "dying"),
    [("", 20, 0), ("", 11, 0), ("", 10, 2), ("", 2, 2), ("", 1, 3),
     ("--critical", 20, 0), ("--critical", 19, 1), ("--critical", 3, 3), ("--critical", 2, 4)],
)  # fmt: skip
def test_the_recovery_check(table, blow, face, dying):
    table.play(f"hit kyra 20 {blow}", "tick 5s", f"tick 1s --rolls {face} --yes")
    status = {0: "stable", 4: "dead"}.get(dying, "dying")
    assert state(table) == (status, 0, {"dying": dying} if dying else {"wounded": 1})


def test_doomed_brings_death_nearer_and_death_clears_it(table):
    table.play("add Val hp=9 doomed=3", "edit kyra doomed=2", "hit kyra 20")
    assert table.sheet("kyra").status == "dying"
    table.play("edit kyra doomed+=1", "edit val doomed+=1")
    assert [state(table, who)[0] for who in ("kyra", "val")] == ["dead", "dead"]
    table.play("ruling kyra --alive")
    assert (state(table), table.sheet("val").counters) == (("stable", 0, {}), {})


def test_the_stable_wake_and_ten_minutes_rest_at_full_clears_wounded(table):
    table.play("hit kyra 20", "treat kyra", "tick 599s")
    assert state(table)[0] == "stable"
    table.play("tick 1s")
    assert state(table) == ("ok", 1, {"wounded": 1})
    table.play("heal kyra 19", "tick 1h --no-rest", "tick 599s")
    assert state(table) == ("ok", 20, {"wounded": 1})
    table.play("tick 1s")
    assert state(table) == ("ok", 20, {})


def test_drained_takes_from_both_and_gives_back_only_the_maximum(table):
    def pool():
        return table.sheet("kyra").pools["hp"].current, table.sheet("kyra").pools["hp"].max

    table.play("heal kyra temp=3", "hit kyra 8", "heal kyra temp=3", "edit kyra drained+=2")
    assert (pool(), table.sheet("kyra").counters["temp"]) == ((11, 16), 3)
    table.play("edit kyra drained-=1")
    assert pool() == (11, 18)
    table.play("edit kyra drained+=6")
    assert (pool(), table.sheet("kyra").status) == ((0, 6), "stable")
    table.play("edit kyra drained+=3")
    assert table.sheet("kyra").status == "dead"


def test_persistent_damage_is_one_shot_and_then_a_check_for_each(table):
    table.play("edit kyra resist=fire:2 persistent='fire:1d6, bleed 3'", "tick 1r --rolls 6,15,14")
    assert (state(table), table.sheet("kyra").lists["persistent"]) == (("ok", 13, {}), ["bleed:3"])
    table.play("tick 3s", "edit kyra persistent=bleed:1,acid:1", "tick 3s --rolls 1,1")
    assert state(table) == ("ok", 11, {})
    table.play("heal kyra 9")
    assert table.sheet("kyra").lists["persistent"] == ["acid:1"]
    assert "twice" in table.refuses("edit kyra persistent=fire:1,fire:2")
    assert "write fire:5" in table.refuses("edit kyra weak=fire")
    table.play("edit kyra persistent=", "tick 1m")
    assert state(table) == ("ok", 20, {}) and table.campaign.verify().ok


def test_a_round_runs_the_recovery_check_then_persistent_damage_then_afflictions(table):
    table.play("afflict kyra reed --rolls 1", "edit kyra persistent=fire:1,cold:1", "hit kyra 19")
    line = table.play("turn kyra --rolls 10,1,1,20 --yes")["text"][1]
    order = ["recovery check", "from persistent damage", "dying 3", "flat check", "venom save"]
    assert sorted(order, key=line.index) == order


@pytest.mark.parametrize(
    ("details", "left", "wounded"),
    [
        ("grade=success --rolls 2", 2, 0),
        ("grade=critical --rolls 32", 32, 0),
        ("grade=success dc=20 --rolls 2", 12, 0),
        ("grade=success dc=30 --rolls 2", 32, 0),
        ("grade=critical dc=40 --rolls 4", 54, 0),
        ("grade=failure", 0, 1),
    ],
)
def test_treating_the_wounds_of_the_dying(table, details, left, wounded):
    table.play("edit kyra hp=60 wounded=1", "hit kyra 60")
    table.play(f"treat kyra --with treat-wounds {details}")
    _, hp, counters = state(table)
    assert (hp, counters.get("wounded", 0), table.sheet("kyra").clock) == (left, wounded, 0)


def test_a_fumble_hurts_and_any_attempt_bars_the_next_hour(table):
    line = "treat kyra --with treat-wounds grade=fumble --rolls 8"
    assert "needs its grade" in table.refuses("treat kyra --with treat-wounds")
    assert "15, 20, 30 or 40" in prose(table.refuses(f"{line} dc=25"))
    first = table.act(line)
    table.play("tick 59m")
    assert "less than an hour" in prose(table.refuses(line))
    table.play("tick 1m", line, f"amend {first} grade=failure --yes")
    assert state(table) == ("ok", 12, {})


@pytest.mark.parametrize(
    ("stats", "rest", "healed"),
    [("con=3", "night", 6), ("con=-1 level=0", "night", 1), ("con=3", "day", 12)],
)
def test_a_rest(table, stats, rest, healed):
    table.play(f"edit kyra hp=60 {stats}", "edit kyra doomed=2 drained=1", "hit kyra 40")
    before = table.play("heal kyra temp=2", "condition kyra fatigued") and state(table)[1]
    table.play(f"rest {rest}")
    assert state(table) == ("ok", before + healed, {"temp": 2, "doomed": 1})
    assert table.sheet("kyra").conditions == []
    assert table.sheet("kyra").clock == {"night": 8, "day": 24}[rest] * HOUR
    assert "gives nothing" in table.play("rest night")["warnings"][0]


def test_a_night_needs_no_hit_points_at_its_start(table):
    table.play("hit kyra 20 --nonlethal", "rest night")
    assert state(table) == ("ok", 7, {})


@pytest.mark.parametrize(("face", "stages"), [(20, []), (19, [1]), (12, [1]), (11, [3]), (2, [3])])
def test_an_affliction_follows_the_game_s_own_rule(table, face, stages):
    table.play("edit kyra drained=1", "afflict kyra cellar --critical", "tick 1d")
    assert stage(table) == [2]
    table.play(f"tick 1d --rolls {face}")
    assert stage(table) == stages


def test_a_fumble_is_two_stages_and_a_gm_s_own_affliction_follows_that_rule_too(table, serve):
    pox = {"name": "pox", "target": 16, "most": "3 hours", "stages": [{"lasts": "1h"}] * 4}
    serve(table).post("gm", "design", design=pox, yes=True)
    table.play("afflict kyra pox", "tick 1h --rolls 1")
    assert stage(table) == [3] and "has pox already" in table.refuses("afflict kyra pox")
    table.play("tick 2h --rolls 2")
    assert (stage(table), table.sheet("kyra").owed) == ([], [])


@pytest.mark.parametrize(("dose", "reached", "left"), [("", 2, 15), ("--critical", 3, 15)])
def test_another_dose_of_a_poison_adds_stages_but_no_time(table, dose, reached, left):
    table.play("afflict kyra reed --rolls 1", "tick 3s", f"afflict kyra reed {dose} --rolls 4")
    (venom,) = table.sheet("kyra").injuries
    assert (venom.stage, state(table)[1], venom.next_at, venom.heals_at) == (reached, left, 9, 36)


def test_a_dose_during_the_onset_worsens_its_first_stage(table, serve):
    slow = {"name": "slow", "kind": "poison", "onset": "1h", "stages": [{"lasts": "1d"}] * 3}
    serve(table).post("gm", "design", design=slow, yes=True)
    table.play("afflict kyra slow", "tick 30m", "afflict kyra slow", "tick 30m")
    assert stage(table) == [2]


def test_lasting_injuries_are_an_option(table):
    table.play("hit kyra 20", "heal kyra 1", "rules set injury_when_down=true")
    table.play("hit kyra 1 --rolls 1")
    assert [each.name for each in table.sheet("kyra").injuries] == ["Hand hewn off"]


def test_a_phone_counts_the_round_s_other_damage_in_what_would_kill(table, serve):
    table.play("rules set dice=players", "edit kyra weak=cold:3 persistent=cold:2")
    table.play("hit kyra 20 --critical", "tick 1r --yes")
    site = serve(table)
    assert site.get("Kyra", "screen")["own"]["needed"]["fatal"] == [*range(1, 12)]
    table.play("settle kyra 12")
    told = site.ask("gm", "screen").data.decode() + site.ask("gm", "story").data.decode()
    assert "5 damage" in told and "damage damage" not in told
    assert [owed.what for owed in table.sheet("kyra").owed] == ["flat check (cold)"]


def test_nothing_kills_them_while_the_check_that_could_save_them_is_owed(table, serve):
    table.play("edit kyra doomed=1 persistent=fire:3", "hit kyra 20 --critical")
    assert table.sheet("kyra").dies_at is None
    (pips,) = serve(table).get("gm", "screen")["characters"][0]["tile"]["pips"]
    assert (pips["count"], pips["most"]) == (2, 3)
    table.play("tick 1r")
    assert [owed.what for owed in table.sheet("kyra").owed] == ["recovery check"]
    assert state(table)[0] == "dying"
    table.play("settle kyra 12 --rolls 15")
    assert state(table) == ("dying", 0, {"dying": 2, "doomed": 1})


def test_a_check_is_not_blamed_for_what_a_secret_does_in_the_same_round(table, serve):
    table.play("afflict kyra reed --secret --rolls 1", "edit kyra persistent=fire:1")
    tick = table.act("tick 1r --rolls 16,11,3")
    (check,) = serve(table).get("Kyra", f"step?at={tick}")["rolls"]
    assert (check["upshot"], state(table)[1]) == ("Ends", 15)
