"""`heal` for several at once."""

import pytest
from tabletop import Table


@pytest.fixture
def hurt():
    """Actions 2 to 4 add them."""
    table = Table("party.db", "5e", "--set", "dice=table")
    table.play("add Ila hp=5/20", "add Bo hp=16/20", "add ogre hp=30/59 --npc")
    return table


def points(table):
    return [table.points(name, "hp") for name in ("Ila", "Bo", "ogre")]


def test_each_regains_the_amount_up_to_their_own_maximum(hurt):
    assert hurt.play("heal ila,bo 8")["text"] == [
        "Ila and Bo are healed",
        "Ila: regains 8 hp (13/20)",
        "Bo: regains 4 hp (20/20)",
    ]
    assert points(hurt) == [13, 20, 30]
    assert hurt.campaign.why(5).command == "heal Ila,Bo hp=8"


def test_one_roll_serves_all_and_one_settlement_heals_all(hurt):
    hurt.campaign.heal(["Ila", "ogre"], "2d4+1")
    assert [len(each.owed) for each in hurt.campaign.status().characters] == [1, 0, 0]
    hurt.play("settle ila 7")
    assert points(hurt) == [12, 16, 37]


def test_nobody_is_healed_if_one_of_them_cannot_be(hurt):
    hurt.play("ruling bo --dead")
    assert "Bo is dead" in hurt.refuses("heal ila,bo 8")


def test_a_correction_that_kills_one_leaves_the_others_healed(hurt):
    hurt.play("heal ila,bo 1d4 --rolls 3", "ruling ila --dead --before 5 --yes")
    assert points(hurt) == [5, 19, 30]
    assert hurt.campaign.verify().ok


def test_the_players_are_not_told_what_an_npc_regained(hurt, serve):
    hurt.play("heal ila,ogre 8")
    told = str(serve(hurt).get("Ila", "log")["actions"][-1]["text"])
    assert "13/20" in told and "59" not in told and "38" not in told


def test_a_character_answers_to_their_id_whatever_they_are_called(hurt):
    hurt.play("edit bo --name Robert", "add Borin hp=9", "hit '#3.1' 2")
    assert (hurt.points("Robert", "hp"), hurt.points("Borin", "hp")) == (14, 9)
    assert "not in the story" in hurt.refuses("hit '#9.1' 2")
