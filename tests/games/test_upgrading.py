"""A campaign keeps its rules until it adopts today's file, and then keeps what its GM added."""

import base64
from pathlib import Path

import pytest
from tabletop import Table, prose

RELEASED = Path(__file__).with_name("released")
MINE = base64.b64encode(b"d2,Injury\n1,Thick ear\n2,Squint\n").decode()
SCRIPTS = {
    "5e": """add Ila hp=22 level=3 con=2 resist=fire vulnerable=cold
        add Ogre hp=30 --npc
        heal ila temp=3
        hit ila,ogre 13 --type fire
        edit ila exhaustion=2
        treat ila --with hit-die --rolls 3
        hit ila 12 --type cold --critical --rolls 5
        tick 2r --rolls 14,1
        hit ila 1
        treat ila --with revivify
        treat ila --with lesser-restoration
        rest long
        hit ogre 17
        hit ila 22 --rolls 1
        treat ila --rolls 2
        tick 2h
        treat ila --with regenerate --rolls 19""",
    "d100-locations": """add Ketta con=14 siz=13 endurance=60 armour=1
        hit ketta 7 --location 17 --against 52 --rolls 31,2
        treat ketta --with first-aid --location left-arm --rolls 1
        hit ketta 14 --location 1 --rolls 99
        treat ketta --with surgery --location right-leg
        tick 70d""",
}


def as_a_program_reads(sheet):
    return (
        sheet.status, sheet.pools, sheet.counters, sheet.penalties, sheet.conditions,
        sheet.movement, sheet.injuries, sheet.owed, sheet.timers,
    )  # fmt: skip


@pytest.mark.parametrize("game", SCRIPTS)
def test_a_script_for_the_released_game_does_the_same_under_today_s_file(game):
    old, new = (
        Table(f"{n}.db", r, "--set=dice=table")
        for n, r in enumerate([RELEASED / f"{game}.toml", game])
    )
    for line in SCRIPTS[game].splitlines():
        assert old.play(line)["warnings"] == new.play(line)["warnings"], line
        was, now = ([*map(as_a_program_reads, t.campaign.status().characters)] for t in (old, new))
        assert was == now, line


def test_what_was_logged_under_the_old_file_stands_and_the_preview_says_what_is_new():
    table = Table("t.db", RELEASED / "5e.toml")
    table.play("add Ila hp=9", "ruling ila --condition grappled")
    assert "no stat" in table.refuses("edit ila drain=1")
    preview = prose(table.say("rules adopt 5e --dry-run"))
    for news in (
        "New numbers: drain, con_save",
        "grappled",
        "8 afflictions",
        "a bestiary",
        "edition",
    ):
        assert news in preview
    table.play("rules adopt 5e", "edit ila drain=1")
    sheet = table.sheet("ila")
    assert (sheet.movement, sheet.pools["hp"].max) == (1, 8)
    assert table.campaign.verify().ok


@pytest.mark.parametrize("place", [{"replaces": "lasting injuries"}, {"when": ["down"]}])
def test_an_upload_an_affliction_and_the_options_are_kept(serve, place):
    table = Table("t.db", RELEASED / "5e.toml", "--set=dice=table", "--set=npcs_die=false")
    site = serve(table)
    site.post("gm", "upload", name="mine.csv", data=MINE, yes=True, **place)
    site.post("gm", "design", design={"name": "torpor", "stages": [{}]}, yes=True)
    assert table.play("rules adopt 5e")["warnings"] == []
    rules = table.campaign.rules()
    assert [len(each.rows) for each in rules.tables] == ([2] if "replaces" in place else [12, 2])
    assert (len(rules.afflictions), rules.options["npcs_die"].value) == (8, False)
    table.play("add Ila hp=9", "afflict ila torpor")
    assert table.sheet("ila").owed == []
    assert "left behind" in " ".join(table.play("rules adopt cairn")["warnings"])


def test_so_is_a_table_that_was_imported_onto_the_game():
    Path("mine.csv").write_text("d2,Injury\n1,Thick ear\n2,Squint\n")
    table = Table("t.db")
    table.say(f"rules import mine.csv --as injuries --base {RELEASED / '5e.toml'} --out own.toml")
    table.play("init --rules own.toml", "rules adopt 5e", "add Al hp=9", "hit al 9 --rolls 2")
    assert [each.name for each in table.sheet("al").injuries] == ["Squint"]


def test_an_uploaded_body_stays_the_usual_one_beside_the_new_ones(serve):
    table = Table("t.db", RELEASED / "d100-locations.toml")
    data = base64.b64encode(b"d2,Location\n1,Head\n2,Chest\n").decode()
    serve(table).post("gm", "upload", name="mine.csv", data=data, kind="locations", yes=True)
    table.play("rules adopt d100-locations", "add Al con=9 siz=9")
    assert [*table.sheet("al").pools] == ["hp.head", "hp.chest"]
    assert [each.body for each in table.campaign.rules().tables][1:] == ["quadruped", "winged"]


def test_what_does_not_fit_is_not_dropped_in_silence():
    own = '\n[[afflictions]]\nname = "pox"\nsave = { target = 9, modifier = "grit" }\nstages = [{}]'
    text = (RELEASED / "5e.toml").read_text().replace("[stats]", "[stats]\ngrit = 0")
    Path("own.toml").write_text(text.replace("format = 2", "format = 3") + own)
    assert "does not fit today's 5e" in prose(Table("t.db", "own.toml").refuses("rules adopt 5e"))
