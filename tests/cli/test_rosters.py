from pathlib import Path

import pytest
from tabletop import Table, prose

CLEAN = "name,vitality,wounds,fort,npc\nZoë,10,7/13,4,\nBo,12,12,,yes\n"


def party(table, text):
    Path("party.csv").write_bytes(text.encode())
    table.play("add --roster party.csv")
    sheets = table.campaign.status().characters
    return [(s.name, s.npc, s.stats["fort"], s.pools["wounds"].current) for s in sheets]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";").replace(";4;", ";+4,0;"),
        CLEAN.replace(",", "\t"),
        "Our party, as of May\n\n" + CLEAN.replace("\nBo", "\n,,,,\n\nBo"),
        'NPC ; Fort ; WOUNDS ; Name ; Vitality\nFALSE;"4";7 / 13;Zoë;10\nTRUE;;12;"Bo";12',
        "Character,Player,vitality,wounds,fort,npc,\nZoë,A,10,7/13,4\nBo,B,12,12,0,x,\n",
    ],
    ids=range(7),
)
def test_a_roster_reads_the_same_however_it_was_saved(spy, saved):
    assert party(spy, saved) == [("Zoë", False, 4, 7), ("Bo", True, 0, 12)]


def test_a_guess_at_the_column_of_names_is_told(spy):
    Path("party.csv").write_text("Weapon Name,Vitality,Wounds\nSword,1,1")
    assert 'from the column "weapon name"' in spy.play("add --roster party.csv")["warnings"][0]


def test_unknown_columns_are_named_and_skipped(spy):
    Path("party.csv").write_text("Name,Vitality,Wounds,Frot,Player\nBo,1,1,3,A")
    assert '"Frot" (did you mean fort?) and "Player"' in spy.invoke("add --roster party.csv").stderr
    assert spy.sheet("bo").stats["fort"] == 0


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Cy,ten,9", "whole number"),
        ("Cy,1.5,9", "whole number"),
        ("Cy,,9", "needs vitality"),
        ("Total,22,25", "row of totals"),
        ("bo,1,1", "listed twice"),
        (",1,1", "cannot be empty"),
        ("Cy,1,1,1,,1", "more cells"),
        ("Cy,1,1,1,maybe", "yes or no"),
    ],
)
def test_one_bad_row_refuses_the_file_by_its_line(spy, row, cause):
    Path("party.csv").write_text(f"{CLEAN}\n{row}\n", encoding="utf-8")
    said = spy.refuses("add --roster party.csv")
    assert "line 5: " in said and cause in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no header"),
        (b"name,wounds\n", "has 0"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (b"x" * 2_000_001, "limit of 2 MB"),
    ],
    ids=range(4),
)
def test_a_file_that_is_no_roster_says_why(spy, content, cause):
    Path("party.csv").write_bytes(content)
    assert cause in spy.refuses("add --roster party.csv")


def under(game, text):
    Path("party.csv").write_text(text, encoding="utf-8")
    table = Table("new.db", game)
    return table, " ".join(table.play("add --roster party.csv")["warnings"])


@pytest.mark.parametrize("header", ["HP", "Max HP", "Hit Points", "HEALTH", "hp (max)", "maxHp"])
@pytest.mark.parametrize("game", ["5e", "pf2e", "hit-points"])
def test_a_stat_is_known_by_its_other_names(game, header):
    table, said = under(game, f"Name,{header}\nAda,30")
    assert (table.sheet("ada").pools["hp"].max, said) == (30, "")


@pytest.mark.parametrize("types", ['"fire, cold"', "Fire; Cold", "fire and cold", "fire / cold"])
def test_cells_are_read_as_people_write_them(types):
    rows = f"Ada,30,5d12,{types},16 (+3)\nBo,9,d6,-,8"
    table, _ = under("5e", f"Name,Max HP,Hit Die,Resistances,Constitution\n{rows}")
    ada, bo = table.sheet("ada"), table.sheet("bo")
    assert (ada.stats["hit_die"], ada.lists) == (12, {"resist": ["fire", "cold"]})
    assert (ada.stats["con"], bo.stats["con"], bo.lists) == (3, -1, {})


def test_a_column_that_is_called_a_score_is_one():
    assert under("5e", "Name,HP,Con Score\nAda,9,8")[0].sheet("ada").stats["con"] == -1


@pytest.mark.parametrize("headers", ["HP,Max HP", "Current HP,HP", "HP left,Total hit points"])
def test_what_is_left_of_a_pool_may_have_a_column_of_its_own(headers):
    table, _ = under("5e", f"Name,{headers}\nAda,7,30\nBo,,9")
    pools = [each.pools["hp"] for each in table.campaign.status().characters]
    assert [(pool.current, pool.max) for pool in pools] == [(7, 30), (9, 9)]


def test_a_column_that_only_seemed_to_be_a_stat_is_skipped_with_its_reason():
    table, said = under("5e", "Name,HP,Health,Immunities\nAda,9,poor,sleep")
    assert '"Health"' in said and '"Immunities" (line 2:' in said
    assert table.sheet("ada").lists == {}


def test_a_campaign_under_a_released_game_takes_the_same_headers():
    released = Path(__file__).parents[1] / "games/released/5e.toml"
    ada = under(released, "Name,Health,Constitution\nAda,9,16")[0].sheet("ada")
    assert (ada.pools["hp"].max, ada.stats["con"]) == (9, 3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name,Health,Hit Points\nAda,1,2", '"Health" and "Hit Points", give hp'),
        ("monster,hp,side\nrat,3,npc\nAda,30,pc\nbat,2,npc", "no header row with a Name column"),
        ("monster,hp,side\nrat,3,character\nbat,2,npc", "no header row with a Name column"),
        ("type: npc\nitems:\n  - sort: 0\n    name: ''\n    kind: weapon", "is YAML"),
        ('{"type": "npc", "system": {}, "items": []}', "`add --from party.csv`"),
        ('{"success": true, "data": {"baseHitPoints": 9}}', "a D&D Beyond character"),
    ],
)
def test_what_is_no_roster_is_refused_as_what_it_is(content, cause):
    Path("party.csv").write_text(content)
    assert cause in prose(Table("new.db", "5e").refuses("add --roster party.csv"))


def test_hit_dice_are_a_die_only_where_one_is_written():
    table, said = under("5e", "Name,HP,Hit Dice,Type\nAda,9,5d12,PC\nImp,9,2d4,NPC")
    found = [(each.stats["hit_die"], each.npc) for each in table.campaign.status().characters]
    assert (found, said) == ([(12, False), (4, True)], "")
    Path("party.csv").write_text("Name,HP,Hit Dice\nCy,9,6")
    assert "write it as a die" in table.play("add --roster party.csv")["warnings"][0]


def test_whatever_several_newcomers_bring_is_told_as_whose_it_is(spy):
    Path("party.csv").write_text("Name,Vitality,Wounds,Scars\nAda,1,1,a notch\nBo,1,1,")
    assert spy.play("add --roster party.csv")["text"][-1].startswith("Ada: Injury 2.1: a notch")
