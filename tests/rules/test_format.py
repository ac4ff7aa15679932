from pathlib import Path

import pytest
from pages import page_at
from tabletop import Table, prose

HOUSE = """
format = 1
name = "house"
called_shots = true
armour = true
stats = { con = 12 }
pools = [{ name = "hp" }]
thresholds = { when = "exceeded" }

[[tables]]
name = "people"
die = "d66"
rows = [
  { roll = "11-36", part = "chest", threshold = { stat = "con", fraction = "1/3" }, vital = true },
  { roll = "41-65", part = "left-arm", multiplier = 0.5, note = "Drop it." },
  { roll = 66, part = "head", multiplier = 3, conditions = ["dazed"], bleed = 1, lasts = "2m" },
  { part = "ear", to_hit = -9, permanent = { hearing = -2 } },
]

[[tables]]
name = "oozes"
body = "ooze"
die = "1d10-1"
rows = [{ roll = "0-8", part = "goo" }, { roll = 9, part = "core" }]
"""


def house(source=HOUSE):
    Path("house.toml").write_text(source)
    table = Table("house.db", "house.toml")
    table.play("add Al hp=50", "add Blob hp=50 body=ooze")
    return table


def test_each_body_has_its_own_die():
    table = house()
    hits = table.play("hit al,blob 1 --location 41,0")["hits"]
    assert [hit["location"] for hit in hits] == ["left-arm", "goo"]
    assert "cannot come up on d66" in table.refuses("hit al 1 --location 17")
    assert "not a part" in table.refuses("hit blob 1 --location chest")


@pytest.mark.parametrize(
    ("flags", "lost"),
    [
        ("--location head", 6),
        ("--location left-arm", 2),
        ("--location none", 7),
        ("--location later", 5),
    ],
)
def test_armour_adds_and_comes_off_before_the_multiplier(flags, lost):
    table = house()
    table.play("edit al armor=2 armour.head=3", f"hit al 7 {flags}")
    assert table.points("al", "hp") == 50 - lost


@pytest.mark.parametrize(
    ("when", "damage", "status"),
    [("exceeded", 4, "ok"), ("exceeded", 5, "dead"), ("reached", 3, "ok"), ("reached", 4, "dead")],
)
def test_a_threshold_is_a_fraction_of_a_stat(when, damage, status):
    table = house(HOUSE.replace("exceeded", when))
    table.play(f"hit al {damage} --location chest")
    assert table.sheet("al").status == status


def test_effects_last_their_span_and_a_note_is_shown():
    table = house()
    assert "Drop it." in table.say("hit al 2 1 --location 41,66")
    table.play("tick 119s")
    assert table.sheet("al").conditions == ["dazed"]
    table.play("tick 1h")
    assert (table.sheet("al").injuries, table.points("al", "hp")) == ([], 44)


def test_a_part_can_be_aimed_at_but_not_rolled_and_is_listed_beside_the_body():
    table = house()
    assert table.play("aim blob --location ear")["to_hit"] == -9
    table.play("hit al 1 --by blob")
    assert table.sheet("al").permanent_penalties == {"hearing": -2}
    assert page_at(table.campaign, 99)["Al"]["elsewhere"] == [["ear", "scar"]]


def test_adopted_rules_apply_from_then_on_whatever_becomes_of_the_file():
    table = house()
    table.play("hit al 2 --location head", "rules set dice=table")
    Path("house.toml").write_text(HOUSE.replace("multiplier = 3", "multiplier = 10"))
    table.play("rules adopt house.toml")
    Path("house.toml").unlink()
    table.play("hit al 2 --location head", "amend 4 --damage 1", "rebuild")
    assert table.points("al", "hp") == 50 - 3 - 20
    assert table.campaign.rules().options["dice"].value == "table"


def test_another_game_keeps_the_scars_and_asks_for_its_own_pools(mara):
    mara.play("hit mara 1 --location 76 --save 2")
    assert "edit NAME hp=N" in prose(mara.invoke("rules adopt hit-points").stderr)
    assert "no hp" in mara.refuses("hit mara 1")
    mara.play("edit mara hp=9", "hit mara 2", "tick 1w")
    assert (mara.sheet("mara").penalties, mara.points("mara", "hp")) == ({"physical": -1}, 9)


@pytest.mark.parametrize("rules", ["spycraft", "living-and-dying", "hit-points", "house.toml"])
def test_a_campaigns_rules_print_as_a_file_that_means_the_same(rules):
    Path("house.toml").write_text(HOUSE)
    table = Table("first.db", rules, "--set", "dice=table")
    Path("again.toml").write_text(table.say("rules show --toml"))
    assert Table("second.db", "again.toml").play("rules show") == table.play("rules show")


def test_check_reports_every_fault_with_its_place():
    faulty = HOUSE.replace('"11-36"', '"11-42"').replace("roll = 66", "roll = 67")
    faulty = faulty.replace("multiplier = 0.5", "multipler = 0.5").replace('"0-8"', '"1-8"')
    faulty = faulty.replace('"con"', '"cons"').replace("bleed = 1", "bleed = 1.5")
    Path("bad.toml").write_text(faulty.replace('"2m"', '"a bit"'))
    result = Table("none.db").invoke("rules check bad.toml")
    assert result.exit_code == 1
    for fault in (
        "rows[2, left-arm].multipler: unknown key; did you mean multiplier?",
        "rows[3, head].bleed: must be a whole number",
        "41-65 (left-arm) overlaps 11-42 (chest) at 41-42",
        "67 cannot be rolled on d66",
        'table "people": a gap: d66 can roll 66',
        'table "oozes": a gap: 1d10-1 can roll 0',
        "did you mean con?",
        'head, lasts: "a bit" is not a span',
    ):
        assert fault in prose(result.stdout)
    assert "8 faults" in Table("none.db").invoke("init --rules bad.toml").stderr


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("format = 99", "upgrade"),
        ("format = ", "not valid TOML"),
        ("", "format: missing"),
        (HOUSE.replace('"exceeded"', '"exceeded", enabled = "gore"'), 'no option "gore"'),
    ],
    ids=range(4),
)
def test_a_file_that_is_no_ruleset_says_why(source, cause):
    Path("bad.toml").write_text(source)
    assert cause in Table("none.db").invoke("init --rules bad.toml").stderr
