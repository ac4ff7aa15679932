"""Shapes that a GM's own file must be able to take, each with a small table of our invention."""

from pathlib import Path

import pytest
from tabletop import DAY, HOUR, Table


def game(name, character):
    table = Table(
        "shape.db", Path(__file__).with_name("shapes") / f"{name}.toml", "--set", "dice=table"
    )
    table.play(f"add Al {character}")
    return table


def names(table):
    return [injury.name for injury in table.sheet("al").injuries]


def test_a_location_has_its_own_critical_table_with_a_modifier_from_the_excess():
    table = game("criticals", "wounds=10")
    table.play("hit al 2 --location 2")
    assert names(table) == []
    table.play("hit al 1 --location 2 --critical --rolls 5")
    assert (names(table), table.points("al")) == (["Stove-in ribs"], 4)
    table.play("hit al 7 --location 1 --rolls 4")
    assert table.sheet("al").penalties == {"wits": -4}
    table.play("hit al 3 --location 1 --rolls 9")
    assert table.sheet("al").status == "dead"


def test_a_row_bleeds_by_the_round():
    table = game("criticals", "wounds=10")
    table.play("hit al 1 --location 1 --critical --rolls 5", "tick 39s", "treat al", "tick 1h")
    assert table.points("al") == 3


def test_a_lethal_row_counts_sixes_each_time_that_its_limit_passes():
    table = game("broken", "health=3")
    table.play(
        "hit al 3 --rolls 53", "tick 1h --rolls 1,6,2", "treat al --with nursing", "tick 23h"
    )
    assert (table.sheet("al").status, table.sheet("al").owed) == ("unconscious", [])
    table.play("tick 1h --rolls 5,5,1 --yes")
    assert table.sheet("al").died_at == DAY + HOUR


def test_a_rows_timer_ends_with_its_injury():
    table = game("broken", "health=3")
    table.play("hit al 3 --rolls 66", "recover al 3.1", "tick 1y")
    assert (table.sheet("al").owed, table.sheet("al").timers) == ([], [])


@pytest.mark.parametrize(
    ("hit", "left", "injuries"),
    [
        ("5 --location left-arm", 5, []),
        ("4 --location left-arm --type cutting --rolls 2", 4, ["Crippled"]),
        ("11 --location left-arm --rolls 2", 4, ["Crippled"]),
        ("6 --location left-arm --type impaling", 4, ["Severed"]),
        ("3 --location skull", 6, []),
    ],
)
def test_damage_to_a_limb_is_capped_and_cripples_at_two_thresholds(hit, left, injuries):
    table = game("crippling", "hp=10")
    table.play(f"hit al {hit}")
    assert (table.points("al", "hp"), names(table)) == (left, injuries)


@pytest.mark.parametrize(("damage", "status"), [(59, "dying"), (60, "dead")])
def test_death_comes_at_a_multiple_of_hit_points(damage, status):
    table = game("crippling", "hp=10")
    table.play(f"hit al {damage} --location torso")
    assert table.sheet("al").status == status


def test_health_refills_with_each_wound_and_each_type_has_its_table():
    table = game("wounds", "health=10")
    table.play("hit al 13 --type burn --rolls 1", "hit al 7 --type blunt --rolls 1")
    sheet = table.sheet("al")
    assert (names(table), sheet.counters, table.points("al", "health")) == (
        ["Scorched", "Dented"],
        {"wounds": 2},
        10,
    )
    table.play("hit al 10")
    assert table.sheet("al").status == "dead"
