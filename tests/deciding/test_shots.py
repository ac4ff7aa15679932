"""What can be said of a hit beyond its damage, and amending one of its shots."""

from pathlib import Path

import pytest
from tabletop import Table, prose


@pytest.fixture
def pair(tmp_path):
    """Actions 2 and 3 add them."""
    table = Table(tmp_path / "pair.db", "hit-points")
    table.play("add Mara hp=30 armour=2", "add Bo hp=30 armour=2 armour.head=1")
    return table


def left(table):
    return table.points("mara", "hp"), table.points("bo", "hp")


def test_half_comes_before_armour_and_is_rounded_down(pair):
    assert "Bo takes 9 halved, less 2 armour = 2" in pair.say(
        "hit mara,bo 9 --location 12,12 --half bo"
    )
    assert left(pair) == (23, 28)
    assert "not a target" in pair.refuses("hit mara 9 --half bo")


@pytest.mark.parametrize(("armour", "hp"), [(0, 25), (4, 29)])
def test_given_armour_stands_for_all_of_the_targets_own(pair, armour, hp):
    pair.play(f"hit bo 5 --location head --armour {armour}")
    assert pair.points("bo", "hp") == hp


def test_a_bonus_is_added_to_a_save_whenever_it_is_made(mara):
    assert mara.play("hit mara 6 --location 35 --save 12 --save-bonus 2")["hits"][0]["save"][
        "passed"
    ]
    mara.play("hit mara 1 --location 35 --save later --save-bonus 2")
    assert mara.play("save mara 4 --bonus 3")["save"]["total"] == 4 + 4 - 2 + 2 + 3


@pytest.mark.parametrize("flag", ["--armour 1", "--save-bonus 1"])
def test_a_flag_that_the_rules_have_no_use_for_is_refused(living, flag):
    living.play("add Vera")
    assert "no use for" in living.refuses(f"hit vera 1 {flag}")


@pytest.mark.parametrize(
    ("amendment", "hp"),
    [
        ("--damage 4", (24, 28)),
        ("--damage 1d4+3 --rolls 5", (24, 27)),
        ("--half bo", (24, 28)),
        ("--armour 0", (24, 22)),
        ("--location head", (24, 25)),
        ("--target mara", (18, 30)),
    ],
)
def test_one_victim_of_a_grenade_is_amended_alone(pair, amendment, hp):
    pair.play("hit mara,bo 8 --location 12,12", f"amend 4.2 {amendment}")
    assert left(pair) == hp and pair.campaign.verify().ok


def test_one_shot_of_a_burst_is_amended_alone(mara):
    mara.play("add Bo vitality=9 wounds=9", "hit bo 1 2 3 --location none", "amend 4.2 --damage 5")
    assert mara.campaign.why(4).command == "hit Bo 1 5 3 --location none,none,none"
    mara.play("amend 4.3 --critical")
    assert (mara.points("bo", "vitality"), mara.points("bo")) == (3, 6)


def test_a_shot_set_apart_stays_so_until_the_same_input_is_amended_for_all(pair):
    pair.play("hit mara,bo 8 --location 12,12", "amend 4.2 --damage 4", "amend 4 --armour 0")
    assert left(pair) == (22, 26)
    assert "now follows" in pair.play("amend 4 --damage 6")["warnings"][0]
    pair.play("amend 4.2 --damage 1", "amend 4.2 --unset damage")
    assert left(pair) == (24, 24)


@pytest.mark.parametrize(
    ("line", "why"),
    [("4.3 --damage 1", "4.1 and 4.2"), ("4.2 --by mara", "whole action"), ("2.1 hp=3", "no hit")],
)
def test_what_is_not_one_shots_own_says_so(pair, line, why):
    pair.play("hit mara,bo 8 --location 12,12")
    assert why in pair.refuses(f"amend {line}")


def test_a_correction_that_kills_or_changes_the_number_of_shots_is_asked_about(mara):
    mara.play("add Bo vitality=0 wounds=9", "hit mara,bo 8 --location none")
    doubled = mara.campaign.amend(4, damage="8,4", dry_run=True)
    assert doubled.consent == "wanted" and "`amend 4.2 --damage N`" in doubled.warnings[0]
    fatal = mara.campaign.amend("4.2", damage=30, dry_run=True)
    assert (fatal.consent, fatal.warnings) == ("wanted", ["Bo would be dead."])
    assert mara.campaign.amend(4, damage=7, dry_run=True).consent is None


def test_a_shot_with_no_location_still_bleeds(pair):
    pair.play("hit mara 3 --location none --bleed 2", "tick 2m")
    assert pair.points("mara", "hp") == 23
    assert "no injury that could bleed" in pair.play("hit bo 2 --bleed 1")["warnings"][0]


def test_arithmetic_is_shown_even_where_it_comes_back_to_where_it_began():
    base = Table("none.db").say("rules show hit-points --toml")
    Path("house.toml").write_text(base.replace("to_hit = -6", "multiplier = 2"))
    table = Table("a.db", "house.toml")
    table.play("add Al hp=20 armour=3")
    assert "takes 6 less 3 armour, x2 = 6" in table.say("hit al 6 --location head")
    assert "-3 less 3 armour damage for shot 3.1 +3 x2" in prose(table.say("why 3"))


@pytest.mark.parametrize(
    ("rules", "status"), [("hit-points", "stable"), ("living-and-dying", "ok")]
)
@pytest.mark.parametrize("away", [False, True])
def test_nobody_stays_dying_under_rules_that_have_no_dying(mara, rules, status, away):
    mara.play("hit mara 15 --location none")
    adoption = f"rules adopt {rules}"
    mara.play(*(["dismiss mara", adoption, "recall mara"] if away else [adoption]), "tick 1y")
    assert mara.sheet("mara").status == status
    mara.play("edit mara hp=5")
    assert mara.sheet("mara").status == "ok"
