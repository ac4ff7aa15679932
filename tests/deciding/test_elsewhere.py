"""Characters whose hit points are kept in another tool."""

from pathlib import Path

import pytest
from tabletop import Table, prose

AT_THE_TABLE = "(to be applied at the table)"


@pytest.fixture
def ila(tmp_path):
    table = Table(tmp_path / "5e.db", "5e", "--set=dice=table")
    table.play("add Ila hp=Elsewhere level=3")
    return table


def test_they_have_no_pools_and_a_hit_or_a_hit_die_is_refused(ila):
    assert (ila.sheet("ila").pools, ila.sheet("ila").status) == ({}, "ok")
    for line in ("hit ila 5", "treat ila --with hit-die", "edit ila hit_dice=1", "odds hit ila 5"):
        assert "kept elsewhere" in prose(ila.refuses(line))
    assert "so is hit_dice" in ila.refuses("add Bo hp=elsewhere hit_dice=1")


def test_rests_and_cures_work_and_what_they_do_to_pools_is_told(ila):
    ila.play("injure ila --roll 1", "edit ila exhaustion=2")
    rested = ila.play("rest long")
    assert (rested["warnings"], ila.sheet("ila").counters) == ([], {"exhaustion": 1})
    assert f"regains all hp {AT_THE_TABLE}" in rested["text"][1]
    regrown = ila.play("treat ila --with regenerate --rolls 30")["text"]
    assert f"Regains 30 hp {AT_THE_TABLE}" in regrown and ila.sheet("ila").injuries == []
    assert f"Regains 4 hp {AT_THE_TABLE}" in ila.play("heal ila 4")["text"]
    revived = ila.play("ruling ila --dead", "treat ila --with revivify")["text"]
    assert f"Has 1 hp {AT_THE_TABLE}" in revived and ila.sheet("ila").status == "ok"
    assert ila.campaign.verify().ok


def test_bleeding_and_a_stage_s_damage_are_told(marsh):
    marsh.play("edit wren hp=elsewhere", "ruling wren --bleed 2")
    assert f"Takes 2 poison damage {AT_THE_TABLE}" in marsh.play("afflict wren adder")["text"]
    marsh.play("recover wren adder-venom")
    assert marsh.play("tick 3m")["text"][1] == f"Wren: loses 6 hp {AT_THE_TABLE}"


def test_a_formula_that_hangs_on_them_is_told_as_it_is(tmp_path):
    text = Table("none.db").say("rules show hit-points --toml")
    more = '[[treatments]]\nname = "balm"\nsteps = [{ change.hp = "hp.max / 2" }]'
    Path("own.toml").write_text(text + more, encoding="utf-8")
    table = Table(tmp_path / "own.db", "own.toml")
    told = table.play("add Ila hp=elsewhere", "treat ila --with balm")["text"]
    assert told[1] == f"Regains hp.max / 2 hp {AT_THE_TABLE}"


def test_they_can_be_brought_here_and_sent_back_even_while_dying(ila):
    ila.play("edit ila hp=12", "rules set injury_when_down=false", "hit ila 12")
    assert ([*ila.sheet("ila").pools], ila.sheet("ila").status) == (["hp", "hit_dice"], "dying")
    ila.play("edit ila hp=elsewhere", "tick 1m")
    sheet = ila.sheet("ila")
    assert (sheet.pools, sheet.status, sheet.owed, sheet.timers) == ({}, "ok", [], [])


def test_the_option_makes_it_the_usual_thing_for_newcomers_and_rosters(ila):
    Path("party.csv").write_text("Name,level\nCy,2\n")
    ila.play("rules set kept_elsewhere=true", "add Bo", "add Ogre hp=59", "add --roster party.csv")
    board = ila.campaign.status().characters
    assert [each.elsewhere for each in board] == [True, True, False, True]


def test_a_game_that_does_not_allow_it_says_so(spy, ila):
    assert "do not let wounds be kept elsewhere" in spy.refuses(
        "add Al vitality=1 wounds=elsewhere"
    )
    assert "no option" in spy.refuses("rules set kept_elsewhere=true")
    assert "cannot be hit until given" in ila.play("rules adopt cairn")["warnings"][0]


def test_the_table_is_given_totals_and_told_what_a_correction_or_an_undo_changes(marsh):
    marsh.play("edit wren hp=elsewhere", "afflict wren bog --stage 1")
    tick = marsh.play("tick 3d --rolls 1,4,20,1,5")
    assert tick["warnings"] == ["Apply at the table: Wren takes 9 damage."]
    amended = marsh.play(f"amend {tick['action']} --rolls 1,2 --yes")
    assert amended["warnings"] == ["Apply at the table: Wren gets back what they lost to 2 damage."]
    assert marsh.play("undo")["warnings"] == ["Apply at the table: Wren takes 2 damage."]


def test_damage_that_a_rest_then_heals_is_not_asked_of_the_table(ila, serve):
    worm = {"name": "worm", "stages": [{"lasts": "4h"}, {"damage": "2d6", "type": "poison"}]}
    site = serve(ila)
    site.post("gm", "design", design=worm, yes=True)
    ila.play("afflict ila worm")
    assert ila.play("rest long --rolls 9")["warnings"] == [
        "Apply at the table: Ila regains all hp.",
        "Apply at the table: Ila regains all hit_dice.",
    ]
    assert ila.play("amend 5 --rolls 4 --yes")["warnings"] == []
    ila.play("recover ila worm")
    dose = site.post("gm", "afflict?as=gm", target="Ila", affliction="worm", stage=2, rolls=[6])
    assert dose["warnings"] == [
        "Apply at the table: Ila takes 6 poison damage, before any resistance."
    ]


def test_a_correction_and_its_undoing_count_only_what_came_after_the_latest_rest(ila, serve):
    rot = {"name": "rot", "stages": [{"lasts": "1d", "damage": 3}, {"damage": 5}]}
    serve(ila).post("gm", "design", design=rot, yes=True)
    given, rest = ila.act("afflict ila rot"), ila.act("rest long")
    assert ila.play(f"void {given} --yes")["warnings"] == ila.play("undo")["warnings"] == []
    ila.play("tick 1d")
    assert ila.play(f"void {given} --yes")["warnings"] == [
        "Apply at the table: Ila gets back what they lost to 5 damage."
    ]
    assert ila.play("undo")["warnings"] == ["Apply at the table: Ila takes 5 damage."]
    assert ila.play(f"heal ila 2 --before {rest} --yes")["warnings"] == []
    assert ila.play(f"void {rest} --yes")["warnings"] == [
        f"Put right at the table: it is no longer so that Ila regains all {pool}."
        for pool in ("hp", "hit_dice")
    ]
