import json
import re
import tomllib
from pathlib import Path

import pytest
from tabletop import DAY, MISHAPS, Table, prose

NOWHERE = Table("none.db")
SHEET = """d6,Injury,Part,Effect,Penalty,Movement,Conditions,Lost,Heals (days),Fatal in,Cured by
1-2,Winded,,You gasp.,,,,,,,
3,Twisted knee,Left Knee,,"-2 climbing, -1 to stealth",1/2,"lame, sore",no,1d6,,
4,Lose an arm or a hand to the mill wheel,right arm,,,,,yes,Permanent,10 minutes,regrowth or a wish
5,Fever,,,-2 if it rains,slow,,,a while,,
6,Crushed,,,,,,,,Instant,
"""


def imported(text, flags="", name="table.csv"):
    Path(name).write_text(text, encoding="utf-8")
    answer = NOWHERE.play(f"rules import {name} --as injuries --out house.toml --yes {flags}")
    rules = tomllib.loads(Path("house.toml").read_text(encoding="utf-8"))
    return rules, " ".join(answer["tables"][0]["messages"])


def test_each_known_column_is_tracked():
    assert imported(SHEET)[0]["tables"][0]["rows"][:3] == [
        {"roll": "1-2", "injury": "Winded", "note": "You gasp."},
        {
            "roll": "3", "injury": "Twisted knee", "part": "left-knee", "movement": 0.5,
            "penalties": {"climbing": -2, "stealth": -1}, "conditions": ["lame", "sore"],
            "lasts": "1d6 days",
        },
        {
            "roll": "4", "injury": "Lose an arm or a hand to the mill wheel", "part": "right-arm",
            "lost": True, "lasts": "for good", "fatal_in": "10 minutes",
            "cured_by": ["regrowth", "a-wish"],
        },
    ]  # fmt: skip


def test_a_cell_that_cannot_be_read_stays_prose_and_is_reported():
    rules, messages = imported(SHEET)
    fever = rules["tables"][0]["rows"][3]
    assert fever.keys() == {"roll", "injury", "note"}
    for cell in ("-2 if it rains", "slow", "a while"):
        assert cell in fever["note"] and f'"{cell}"' in messages


def test_a_number_with_no_unit_is_never_guessed():
    rules, messages = imported("d2;Result;healingTime\n1;Cut;2\n2;Severed leg;-1\n")
    assert [row.get("lasts") for row in rules["tables"][0]["rows"]] == [None, None]
    assert "with its unit" in messages


@pytest.mark.parametrize(
    "text",
    [
        SHEET.replace("Injury,Part", "INJURY,part"),
        "Our mishaps\n\n" + SHEET.replace("\n3,", "\n\n3,"),
        "\ufeff" + SHEET.replace("\n", "\r\n"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(text):
    assert imported(text)[0]["tables"][0]["rows"] == imported(SHEET)[0]["tables"][0]["rows"]


def test_a_column_can_be_given_its_role():
    text = "d2,What,Mends\n1,Cut,2 days\n2,Gash,1 week\n"
    rules, _ = imported(text, "--column what=name --column Mends=lasts")
    assert rules["tables"][0]["rows"][1] == {"roll": "2", "injury": "Gash", "lasts": "1 week"}
    for flag, cause in (("mend=lasts", "did you mean Mends"), ("Mends=heals", "not a role")):
        refusal = NOWHERE.invoke(f"rules import table.csv --as injuries --column {flag}")
        assert refusal.exit_code == 1 and cause in refusal.stderr


def test_a_long_name_from_foundry_is_kept_whole():
    long = "You lose an arm or a leg, and are lucky that it was not a good deal worse."
    results = [{"range": [1, 1], "text": long}, {"range": [2, 2], "text": "Bruised"}]
    rules, _ = imported(
        json.dumps({"name": "x", "formula": "1d2", "results": results}), name="t.json"
    )
    assert rules["tables"][0]["rows"][0]["injury"] == long


def test_three_commands_lead_from_a_spreadsheet_to_a_character():
    imported(SHEET)
    table = Table("c.db", "house.toml")
    table.play("add Wren", "injure wren --roll 3 --rolls 4")
    sheet = table.sheet("wren")
    assert (sheet.pools, sheet.injuries[0].heals_at) == ({}, 4 * DAY)


def test_with_a_trigger_the_base_has_hit_points():
    rules, _ = imported(SHEET, "--when Critical,down")
    assert (rules["pools"][0]["name"], rules["tables"][-1]["when"]) == ("hp", ["critical", "down"])


def test_without_the_flag_it_imports_as_before_with_a_pointer():
    Path("t.csv").write_text(SHEET)
    (table,) = NOWHERE.play("rules import t.csv")["tables"]
    assert not table["injuries"] and "--as injuries" in table["messages"][-1]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (('roll_on = "fears"', 'roll_on = "fear"'), "did you mean fears"),
        (('lasts = "for good" }', 'roll_on = "mishaps" }'), "a loop"),
        (("2d6 days", "2d6 moons"), "Cracked ribs, lasts"),
        (('injury = "Rattled", ', 'part = "head", '), "needs an injury"),
        (('"Gash"', '"Gash", to_hit = -2'), "to_hit is for a table of locations"),
    ],
)
def test_rules_check_places_each_fault_of_an_injury_table(change, fault):
    Path("bad.toml").write_text(MISHAPS.read_text().replace(*change))
    assert fault in prose(NOWHERE.invoke("rules check bad.toml").stdout)


def test_a_format_1_file_keeps_its_reading_of_dice_with_a_warning():
    text = NOWHERE.say("rules show hit-points --toml").replace("format = 3", "format = 1")
    text = re.sub(r"(?m)^\[screen.*\n(?:[^[\n].*\n)*|^elsewhere.*", "", text)
    Path("old.toml").write_text(text.replace("to_hit = -6", 'movement = 0.5, lasts = "1d6 days"'))
    assert "always 7 d" in NOWHERE.play("rules check old.toml")["warnings"][0]
    table = Table("old.db", "old.toml")
    table.play("add Wren hp=9", "hit wren 1 --location head")
    assert table.sheet("wren").injuries[0].heals_at == 7 * DAY
