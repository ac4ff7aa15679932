"""Dice that keep some faces or are multiplied, and totals that say whose they are."""

from collections import Counter
from itertools import product

import pytest
from tabletop import HOUR, Table, prose

from ledger.notation.dice import parse_dice


@pytest.fixture
def two_dying(tmp_path):
    """Ann has two successes, and Bob two failures."""
    table = Table(tmp_path / "t.db", "5e", "--set=injury_when_down=false")
    table.play("add Ann hp=20", "add Bob hp=20", "hit ann,bob 25", "tick 2r --rolls 12,3,13,4")
    return table


@pytest.mark.parametrize(
    ("typed", "text", "counts"),
    [
        ("2D20KH1", "2d20kh1", max),
        ("2d8kl", "2d8kl1", min),
        ("4d6kh3 + 2", "4d6kh3+2", lambda faces: sum(faces) - min(faces) + 2),
        ("4d4kl2", "4d4kl2", lambda faces: sum(sorted(faces)[:2])),
        ("d10 * 10", "1d10x10", lambda faces: 10 * sum(faces)),
        ("2d6x3", "2d6x3", lambda faces: 3 * sum(faces)),
    ],
)
def test_every_way_that_they_can_fall_is_counted(typed, text, counts):
    dice = parse_dice(typed)
    falls = [*product(*(range(1, sides + 1) for sides in dice.sides))]
    assert (dice.text, parse_dice(text)) == (text, dice)
    assert [*map(dice.total, falls)] == [*map(counts, falls)]
    assert dice.ways() == Counter(map(counts, falls)) and [*dice.totals] == sorted(dice.ways())


@pytest.mark.usefixtures("seeded_dice")
def test_they_can_be_rolled_typed_and_verified(marsh):
    rolled = marsh.play("roll 2d20kl1 --roll roll")
    assert rolled["total"] == min(die["face"] for die in rolled["dice"])
    assert "shows 1 to 8" in marsh.refuses("hit wren 2d8kh1 --rolls 12")
    assert "in steps of 10" in prose(marsh.refuses("tick '1d10*10 hours' --rolls 3"))
    assert marsh.play("tick '1d10*10 hours' --rolls 30")["clock"] == 30 * HOUR
    marsh.play("condition wren soaked --for '1d10*10 hours' --rolls 20", "roll 2d6*2")
    assert marsh.sheet("wren").given == {"soaked": 50 * HOUR} and marsh.campaign.verify().ok


@pytest.mark.parametrize("dice", ["2d6kh2", "2d6kh0", "11d6kh1", "2d999kl1", "d6*0", "d66*2"])
def test_those_that_make_no_sense_are_refused(marsh, dice):
    assert "cannot be" in marsh.refuses(f"roll {dice}")


def test_a_named_total_goes_to_nobody_else_s_die(two_dying):
    tick = two_dying.play("tick 1r --rolls bob=2,Ann=14 --yes")
    assert [two_dying.sheet(who).status for who in ("ann", "bob")] == ["stable", "dead"]
    assert tick["warnings"] == [] and "(ledger's roll)" in tick["text"][1]
    two_dying.play(f"amend {tick['action']} --rolls bob=20 --yes")
    assert [two_dying.sheet(who).status for who in ("ann", "bob")] == ["stable", "ok"]


def test_a_total_that_its_owner_does_not_need_is_left_over(two_dying):
    tick = two_dying.play("tick 1r --rolls bob=11,bob=20,ann=2 --yes")
    assert tick["warnings"] == ["The rules did not need every total that was typed. Left over: 20."]
    assert "name them all" in two_dying.refuses("tick 1r --rolls ann=14,2")
    assert 'Nobody is called "cy"' in two_dying.refuses("tick 1r --rolls cy=14")


def test_totals_with_no_names_keep_their_order_and_the_answer_says_where_they_went(two_dying):
    tick = two_dying.play("tick 1r --rolls 14,2 --yes")
    assert tick["warnings"][0] == (
        "The totals were taken in turn: 14 for Ann's death save and 2 for Ann's waking (hours). "
        "None was left for Bob's death save. To say whose each is, write Ann=N,Bob=N."
    )
    assert ["ledger's roll" in line for line in tick["text"][1:3]] == [False, True]


def test_no_flag_is_overridden_without_a_word(tmp_path):
    table = Table(tmp_path / "c.db", "cairn")
    table.play("add Fen hp=9 str=9 dex=9 wil=9")
    assert table.play("hit fen 1 --pool dex --armour 2")["warnings"] == [
        "The damage goes straight to dex, so “Armour” did nothing."
    ]
    assert table.play("hit fen 3 --armour 1 --armour=2")["warnings"] == [
        "--armour was given more than once, and only the last counts."
    ]
    assert table.points("fen", "hp") == 8
    assert "9 piercing + 4 fire" in prose(table.refuses("hit fen 9 4 --type cold --type fire"))
