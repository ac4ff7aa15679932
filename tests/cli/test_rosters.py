from pathlib import Path

import pytest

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
