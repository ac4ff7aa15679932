"""--rolls, `settle`, and dice that are written in any way."""

from pathlib import Path

import pytest
from tabletop import Table, prose


@pytest.fixture
def owing(mara):
    """#4 owes its location, and a minute has passed since."""
    mara.play("rules set dice=table", "hit mara 6", "tick 1m")
    return mara


def test_settling_is_as_if_the_roll_had_been_typed_then(owing):
    answer = owing.play("settle mara 35 --rolls 12")
    assert (answer["kind"], answer["changed"], answer["hits"][0]["location"]) == (
        "settle",
        [5],
        "chest",
    )
    assert (owing.points("mara"), owing.sheet("mara").owed) == (4, [])
    assert "owes no roll" in owing.refuses("settle mara 3")
    owing.play("undo")
    assert (owing.points("mara"), owing.sheet("mara").owed[0].dice) == (7, "d100")


def test_no_view_calls_a_settlement_a_correction(owing):
    owing.play("settle mara 35 --rolls 12", "session end")
    assert not any(action.corrected for action in owing.campaign.log())
    assert "Corrections" not in owing.say("recap") and owing.campaign.dice().taken_back == []
    assert [revision.kind for revision in owing.campaign.why(4).revisions] == ["played", "settled"]
    owing.play("amend 4 --save 19 --yes")
    assert [action.action for action in owing.campaign.log() if action.corrected] == [4, 5]


def test_with_no_total_the_ledger_rolls_that_die_and_no_other(owing):
    owing.play("settle mara")
    assert [(die.purpose, die.source) for die in owing.campaign.why(4).dice] == [
        ("location.1", "ledger")
    ]
    assert [owed.roll for owed in owing.sheet("mara").owed] == ["save"]


def test_rolls_after_a_settlement_go_to_what_follows_from_it_and_nowhere_else(mara):
    mara.play("hit mara 1 1 --location later")
    answer = mara.play("settle mara 8 --rolls 20,35")
    assert "Left over: 35" in answer["warnings"][0]
    assert [(owed.roll, owed.dice) for owed in mara.sheet("mara").owed] == [("location", "d100")]


@pytest.mark.parametrize(
    ("played", "settlement", "wounds"),
    [
        ("hit mara later --location none", "mara 4", 9),
        ("hit mara 2d6 --location none", "mara 7", 6),
        ("hit mara 1 later --location none", "mara 3d1", 9),
        ("attack bo mara --damage 2 --location none", "mara 15", 11),
        ("attack bo mara --damage 2 --location none", "bo 15", 11),
    ],
)
def test_a_roll_of_any_kind_can_be_settled(mara, played, settlement, wounds):
    mara.play("rules set dice=table", "add Bo vitality=1 wounds=1", played, f"settle {settlement}")
    assert (mara.points("mara"), mara.sheet("mara").owed) == (wounds, [])
    assert mara.campaign.verify().ok


def test_a_settlement_is_only_asked_about_where_it_kills_in_the_past_or_makes_a_lapse(owing):
    def asked(total, rolls):
        return owing.campaign.settle("Mara", total, rolls=rolls, dry_run=True).consent

    assert asked(35, 2) is None
    owing.play("tick 1h")
    assert (asked(35, 2), asked(35, 20)) == ("wanted", None)
    owing.play("settle mara 35 --rolls 2")
    assert owing.sheet("mara").status == "dead"


def test_rolls_types_damage_in_turn_and_an_empty_one_is_untyped(mara):
    mara.play("rules set dice=table", "hit mara 1d4 1d6+2 1d8 --location none --rolls 2,3,")
    assert (mara.points("mara"), mara.sheet("mara").owed[0].dice) == (8, "d8")
    assert "1. damage d4 2" in prose(mara.say("why 4"))
    mara.play("amend 4 --rolls ,4,1")
    assert mara.points("mara") == 6
    assert "cannot come up on 1d6+2" in mara.refuses("amend 4 --rolls ,2")


def test_a_total_that_no_die_needs_gets_a_warning(mara):
    assert (
        "Left over: 5 and 6" in mara.play("hit mara 1 --location none --rolls 5,6")["warnings"][0]
    )


@pytest.mark.parametrize("total", ["7", "roll"])
def test_a_total_counts_only_for_the_dice_that_it_was_rolled_on(mara, total):
    mara.play(f"hit mara 2d6 --location none --rolls {total}", "amend 3 --damage 1d20+1")
    assert (mara.points("mara"), mara.sheet("mara").owed[0].dice) == (13, "1d20+1")
    assert [die.used for die in mara.campaign.why(3).dice] == [False]
    mara.play("amend 3 --damage 2d6")
    assert mara.points("mara") == 13 - mara.campaign.why(3).dice[0].total


def test_dice_that_come_to_less_than_nothing_do_no_damage(mara):
    assert mara.play("hit mara 1d4-9")["hits"][0]["damage"] == 0


@pytest.mark.parametrize("dice", ["7-1d6", "0-d6", "-2-d4+d8", "-1d6", "+".join(["d6"] * 33)])
def test_printed_dice_parse_back(living, dice):
    living.play(f"roll {dice}", "session end")
    printed = living.campaign.why(2).dice[0].dice
    living.play(f"roll {printed}")
    assert living.campaign.why(4).dice[0].dice == printed
    assert living.campaign.verify().ok and living.campaign.dice().spreads[0].rolls == 2


def test_a_table_whose_die_is_taken_away_plays_verifies_and_imports():
    base = Table("none.db").say("rules show hit-points --toml")
    Path("house.toml").write_text(base.replace('"d20"', '"21-d20"'))
    table = Table("a.db", "house.toml")
    table.play("add Al hp=9", "hit al 1", "session end", "export log.jsonl")
    assert Table("b.db").play("import log.jsonl")["warnings"] == []
