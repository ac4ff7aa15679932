"""Cairn: each scar, and both sides of each threshold."""

import pytest
from tabletop import HOUR, Table


@pytest.fixture
def table():
    table = Table("cairn.db", "cairn", "--set", "dice=table")
    table.play("add Moss hp=4 str=10 dex=10 wil=10")
    return table


def pools(table):
    return {name: (pool.current, pool.max) for name, pool in table.sheet("moss").pools.items()}


def scar(table, row, flags=""):
    """A blow that takes exactly that many hp."""
    table.play(f"edit moss hp={row}/{row}", f"hit moss {row} {flags}")
    return table.sheet("moss")


def test_armour_comes_off_first_and_is_at_most_3(table):
    table.play("edit moss armour=3", "hit moss 3", "hit moss 4")
    assert pools(table)["hp"] == (3, 4)
    assert "from 0 to 3" in table.refuses("edit moss armour=4")


@pytest.mark.parametrize(("damage", "scars", "owed"), [(3, 0, []), (4, 1, ["d6"]), (5, 0, ["d20"])])
def test_only_exactly_0_is_a_scar(table, damage, scars, owed):
    table.play(f"hit moss {damage}")
    sheet = table.sheet("moss")
    assert (len(sheet.injuries), [each.dice for each in sheet.owed]) == (scars, owed)


@pytest.mark.parametrize(
    ("strength", "flags", "status"),
    [
        (10, "--rolls 8", "ok"),
        (10, "--rolls 9", "dying"),
        (10, "--rolls 9 --save-bonus 1", "ok"),
        (3, "--rolls 1 --save-bonus -5", "ok"),
        (30, "--rolls 19", "ok"),
        (30, "--rolls 20", "dying"),
        (2, "", "dead"),
    ],
)
def test_the_save_is_at_the_new_strength(table, strength, flags, status):
    table.play(f"edit moss str={strength}", f"hit moss 6 {flags}")
    assert table.sheet("moss").status == status


def test_an_npc_takes_no_scar_and_dies_of_a_failed_save(table):
    table.play("edit moss --npc", "hit moss 4")
    assert table.sheet("moss").injuries == []
    table.play("hit moss 1 --rolls 19")
    assert table.sheet("moss").status == "dead"


def test_a_later_failure_does_not_restart_the_hour(table):
    table.play("hit moss 5 --rolls 19", "tick 30m", "hit moss 1 --rolls 19", "tick 1799s")
    assert (table.sheet("moss").status, table.sheet("moss").dies_at) == ("dying", HOUR)
    table.play("tick 1s --yes")
    assert table.sheet("moss").status == "dead"


def test_the_treated_are_stable_until_they_gain_by_a_rest(table):
    table.play("hit moss 5 --rolls 19", "treat moss", "heal moss hp=2 str=1", "tick 1y")
    assert table.sheet("moss").status == "stable"
    table.play("rest short")
    assert (table.sheet("moss").status, pools(table)["hp"]) == ("ok", (4, 4))


def test_the_dying_and_the_deprived_gain_nothing_by_a_rest(table):
    table.play("hit moss 5 --rolls 19", "rest short")
    assert (table.sheet("moss").status, pools(table)["hp"]) == ("dying", (0, 4))
    table.play("treat moss", "ruling moss --condition Deprived", "rest week", "heal moss 1")
    assert (table.sheet("moss").status, pools(table)["hp"], pools(table)["str"]) == (
        "stable",
        (1, 4),
        (9, 10),
    )


@pytest.mark.parametrize(("pool", "condition"), [("dex", "paralysed"), ("wil", "delirious")])
def test_damage_straight_from_a_pool(table, pool, condition):
    table.play("edit moss armour=3", f"hit moss 9 --pool {pool}")
    assert table.sheet("moss").conditions == []
    table.play(f"hit moss 5 --pool {pool}")
    sheet = table.sheet("moss")
    assert (sheet.conditions, sheet.movement, sheet.pools[pool].current) == ([condition], 1, 0)
    table.play("rest week")
    assert (table.sheet("moss").conditions, pools(table)[pool]) == ([], (10, 10))


def test_strength_taken_straight_calls_for_no_save_and_kills_at_0(table):
    table.play("hit moss 9 --pool str")
    assert (table.sheet("moss").owed, pools(table)["hp"]) == ([], (4, 4))
    table.play("hit moss 1 --pool STR")
    assert table.sheet("moss").status == "dead"
    table.play("ruling moss --alive")
    assert (table.sheet("moss").status, pools(table)["str"]) == ("ok", (1, 10))


@pytest.mark.parametrize(
    ("row", "rolls", "part", "pool", "after"),
    [
        (1, "1,5", "neck", "hp", (0, 5)),
        (1, "6,1", "ear", "hp", (0, 1)),
        (2, "3", None, "hp", (0, 3)),
        (2, "1", None, "hp", (0, 2)),
        (6, "2,15", None, "str", (15, 15)),
        (6, "3,11", None, "dex", (11, 11)),
        (6, "4,9", None, "dex", (10, 10)),
        (6, "5,12", None, "wil", (12, 12)),
        (8, "10,3", None, "wil", (10, 13)),
        (8, "11", None, "wil", (10, 10)),
        (9, "14", None, "wil", (10, 14)),
        (9, "9", None, "wil", (10, 10)),
        (10, "10,6", None, "wil", (10, 16)),
        (10, "11", None, "wil", (10, 10)),
    ],
)
def test_what_a_scar_does_at_once(table, row, rolls, part, pool, after):
    sheet = scar(table, row, f"--rolls {rolls}")
    assert (sheet.injuries[0].location, sheet.injuries[0].for_good) == (part, True)
    assert (pools(table)[pool], sheet.owed) == (after, [])


@pytest.mark.parametrize(
    ("row", "first", "effect", "roll", "pool", "most"),
    [
        (4, "--rolls 5", (["broken"], 1), "--rolls 9", "hp", 9),
        (4, "--rolls 1", (["broken"], 1), "--rolls 3", "hp", 4),
        (5, "", (["diseased"], 1), "--rolls 6", "hp", 6),
        (7, "", ([], 0.25), "--rolls 17", "dex", 17),
        (7, "", ([], 0.25), "--rolls 9", "dex", 10),
        (8, "--rolls 20", (["deaf"], 1), "", "wil", 10),
    ],
)
def test_what_a_scar_does_until_and_when_it_ends(table, row, first, effect, roll, pool, most):
    scar(table, row, first)
    table.play("tick 1y")
    assert (table.sheet("moss").conditions, table.sheet("moss").movement) == effect
    table.play(f"recover moss 4.1 {roll}")
    sheet = table.sheet("moss")
    assert (sheet.conditions, sheet.movement, sheet.pools[pool].max) == ([], 1, most)
    assert (len(sheet.injuries), sheet.owed) == (1, [])


def test_row_3_lasts_three_hours_and_cannot_be_hurried(table):
    scar(table, 3)
    assert "do not let" in table.refuses("recover moss 4.1")
    table.play(f"tick {3 * HOUR - 1}s --no-rest")
    assert table.sheet("moss").conditions == ["deprived"]
    table.play("tick 1s --no-rest --rolls 2")
    assert (table.sheet("moss").conditions, pools(table)["hp"]) == ([], (0, 5))


def test_what_ends_in_a_rests_last_second_ends_before_the_rest_gives(table):
    scar(table, 3)
    table.play("tick 170m", "rest short --rolls 2")
    assert pools(table)["hp"] == (5, 5)


def test_row_10_takes_the_part_that_the_gm_names_now_or_later(table):
    assert scar(table, 10, "--rolls 20").injuries[0].lost
    table.play("amend 4 --location 'left arm'")
    assert table.sheet("moss").useless == ["left-arm"]


def test_row_11_is_mortal_and_its_new_maximum_may_be_lower(table):
    sheet = scar(table, 11)
    assert (sheet.status, sheet.dies_at, sheet.conditions) == ("dying", HOUR, ["deprived"])
    assert "do not let" in table.refuses("recover moss 4.1")
    table.play("treat moss", "heal moss 9", "recover moss 4.1 --rolls 4")
    assert (table.sheet("moss").status, pools(table)["hp"]) == ("stable", (4, 4))


@pytest.mark.parametrize("row", [12, 13])
@pytest.mark.parametrize(("rolls", "status", "most"), [("19", "dead", None), ("2,17", "ok", 17)])
def test_row_12_hangs_on_the_next_save(table, row, rolls, status, most):
    assert scar(table, row).conditions == ["doomed"]
    assert "do not let" in table.refuses("recover moss 4.1")
    table.play(f"hit moss 1 --rolls {rolls}")
    sheet = table.sheet("moss")
    assert (sheet.status, sheet.pools["hp"].max) == (status, most or row)
    assert status == "dead" or sheet.conditions == []


def test_each_scar_counts_by_itself(table):
    scar(table, 12)
    scar(table, 12)
    table.play("hit moss 1 --rolls 2,14,16")
    assert (pools(table)["hp"], len(table.sheet("moss").injuries)) == ((0, 16), 2)


def test_a_scar_keeps_its_terms_under_other_rules(table):
    scar(table, 3)
    table.play("rules adopt injuries-only", "tick 3h")
    assert (table.sheet("moss").conditions, table.sheet("moss").owed) == ([], [])


def test_the_odds_of_a_hit(table):
    odds = table.play("odds hit moss d6")
    assert odds["permanent"] == pytest.approx(1 / 6)
    assert odds["down"] == pytest.approx((11 / 20 + 12 / 20) / 6)


def test_a_round_is_ten_seconds(table):
    assert table.play("tick 2r")["clock"] == 20
