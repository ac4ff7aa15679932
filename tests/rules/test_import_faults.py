"""Files as GMs really keep them."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from table_files import NOWHERE, imported, refusal, saved, workbook
from tabletop import Table

FALLS = "".join(
    f"{hashes}{title} (1d3)\n\n1. {a}\n{indent}Hop for 1d3 rounds.\n"
    f"2. {b}\n3. {c}\n   No running.\n\n"
    for hashes, indent, title, a, b, c in [
        ("### ", "   ", "Short", "Heel", "Knee", "Rib"),
        ("", "", "Long", "Killed", "Back", "Lucky"),
    ]
)


def rows(table, *fields):
    return [
        tuple(row[name] for name in fields) if fields[1:] else row[fields[0]]
        for row in table["rows"]
    ]


def test_a_list_ends_with_its_last_items_last_line():
    short, long = imported(FALLS)
    assert rows(short, "label") + rows(long, "label") == [
        "Heel",
        "Knee",
        "Rib",
        "Killed",
        "Back",
        "Lucky",
    ]
    assert rows(short, "note") == rows(long, "note") == ["Hop for 1d3 rounds.", None, "No running."]


def test_a_list_is_numbered_as_it_is_shown_and_an_items_own_numbers_are_no_rows():
    [table] = imported(
        "# Knocks (d3)\n\n1. Arm\n   2 rounds stunned\n1. Leg\n   1. Fall\n1. Head\n"
    )
    assert rows(table, "low", "label") == [(1, "Arm"), (2, "Leg"), (3, "Head")]
    assert table["rows"][0]["note"] == "2 rounds stunned"


@pytest.mark.parametrize(
    ("text", "label", "note"),
    [
        ("It opens your arm and you lose 2 points of grip.",) * 2 + (None,),
        ("Stunned 1d4 rounds", "Stunned 1d4 rounds", None),
        ("Take -2 to climb", "Take -2 to climb", None),
        ("Left arm -4 drop it", "Left arm", "-4 drop it"),
        ("Left arm 12 x2", "Left arm", "12 x2"),
        ("**Torn Ear** Deaf for a day.", "Torn Ear", "Deaf for a day."),
        ("**Left** arm", "Left arm", None),
    ],
)
def test_a_line_is_split_only_where_its_name_ends(text, label, note):
    assert rows(imported(f"1-3 {text}\n4 Head")[0], "label", "note")[0] == (label, note)


def test_vowel_signs_stay_in_a_parts_name():
    imported("d4,স্থান\n1-3,কাঁধ\n4,⚔️ Head", "--out out.toml")
    table = Table("new.db", "out.toml")
    assert "কাঁধ" in table.play("add Al hp=9", "hit al 1 --location 3")["text"][1]
    assert table.play("hit al 1 --location 4")["hits"][0]["location"] == "head"


@pytest.mark.parametrize(
    "content",
    [
        "d4,Location\n1-3,<b>Body</b>&nbsp;\n4,**Head**",
        "---\ntags: rules\n---\n\n| dice: 1d4 | Where |\n|-|-|\n|1-3|Body|\n|4|Head|\n^where",
        "Roll,1-3,4\nLocation,Body,Head",
        "<table><tr><th colspan=2>Hits<tr><th>d4<th>Part<tr><td>1-3<td>Body<tr><td>4<td>Head",
        "<table><tr><td>1-3<td><p>Body</p><tr><td>4<td><a href='x'>Head</a></table><!--<table>-->",
        json.dumps(
            {
                "colLabels": ["d4", "Part"],
                "rows": [
                    [{"type": "cell", "roll": {"min": 1, "max": 3}}, "{@item torso|PHB|Body}"],
                    {"type": "row", "row": [4, {"type": "entries", "entries": ["{@i Head}"]}]},
                ],
            }
        ),
    ],
    ids=range(6),
)
def test_markup_and_its_like_are_no_part_of_a_table(content):
    saved(content)
    answer = NOWHERE.play("rules import table --out out.toml")
    [table] = answer["tables"]
    assert (table["die"], rows(table, "high", "label")) == ("d4", [(3, "Body"), (4, "Head")])
    assert "tags" not in table["name"] and "^where" not in json.dumps(answer)


def test_a_cell_that_spans_rows_is_in_each():
    cells = "<tr><td>1<td rowspan=2>Arm<td>Drop it<tr><td>2<td>Broken<tr><td>3-4<td>Leg<td>Fall"
    [table] = imported(f"<table><tr><th>d4<th>Part<th>Effect{cells}</table>")
    assert rows(table, "label", "note") == [("Arm", "Drop it"), ("Arm", "Broken"), ("Leg", "Fall")]


@pytest.mark.parametrize("header", ["Injury", "What"])
def test_a_column_of_grades_is_not_the_names(header):
    [table] = imported(f"1d4 + 1d6,Tier,{header}\n2-5,A,Bruise\n6-10,B,Cracked rib")
    assert (table["die"], rows(table, "label")) == ("1d4+1d6", ["Bruise", "Cracked rib"])


@pytest.mark.parametrize(
    "content", ["1-2: Arm\n3 and 5-6: Leg\n4: Head", 'd6,Part\n1-2,Arm\n"3, 5-6",Leg\n4,Head']
)
def test_a_row_may_have_several_ranges(content):
    [table] = imported(content, "--out out.toml")
    assert sorted(rows(table, "low", "high", "label"))[1:] == [
        (3, 3, "Leg"),
        (4, 4, "Head"),
        (5, 6, "Leg"),
    ]


def test_a_foundry_d66_may_be_one_die_and_its_links_do_not_leak():
    texts = ["Bleed [[/r 1d4]]{a little} @UUID[Item.abc]", "Dead if Con <is low> and [[/r 1d6]] >2"]
    results = [{"range": r, "text": t} for r, t in zip([[1, 7], [8, 66]], texts, strict=True)]
    content = json.dumps({"name": "Ow", "formula": "1d66", "results": results})
    [table] = imported(content, "--as injuries --out out.toml")
    assert rows(table, "label") == ["Bleed a little (a link)", "Dead if Con <is low> and 1d6 >2"]
    campaign = Table("new.db", "out.toml")
    campaign.play("add Al", "injure al --roll 7", "injure al", "session end")
    assert campaign.sheet("al").injuries[0].name == "Bleed a little (a link)"
    assert campaign.campaign.verify().ok


def with_a_damaged_sheet():
    good = [["d6", "Part"], ["1-4", "Body"], ["5-6", "Head"]]
    whole, out = zipfile.ZipFile(io.BytesIO(workbook(good, good))), io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name in whole.namelist():
            data = whole.read(name)
            archive.writestr(name, data.replace(b"</row>", b"") if "sheet3" in name else data)
    return out.getvalue()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("d6,Part\n1-4,Body\n5-6,Head\n\nWeapon,Range\nDart,5/10/20\nAxe,10/15/30", "is a date"),
        ("d6,Part\n1-4,Body\n5-6,Head\n\nRoll,Part\n1-4,Arm\n5-9000,Leg", "No die"),
        (with_a_damaged_sheet(), "cannot be read"),
    ],
    ids=range(3),
)
def test_one_bad_table_or_sheet_does_not_refuse_the_others(content, words):
    saved(content)
    answer = NOWHERE.play("rules import table --out out.toml")
    assert [rows(table, "label") for table in answer["tables"]] == [["Body", "Head"]]
    assert words in " ".join(answer["messages"])


def test_several_tables_go_into_one_ruleset():
    imported("Location,High,Low\nHead,1-3,1\nArm,4-5,2-3\nLeg,6,4-6", "--table all --out out.toml")
    table = Table("places.db", "out.toml")
    table.play("add Al hp=9")
    hits = [table.play(f"hit al 1 --location 3 {flag}")["hits"][0] for flag in ("", "--from low")]
    assert [hit["location"] for hit in hits] == ["head", "arm"]
    imported(FALLS, "--as injuries --table 2,1 --out falls.toml")
    table = Table("falls.db", "falls.toml")
    table.play("add Al", "injure al --table 'Short (1d3)' --roll 1")
    assert table.sheet("al").injuries[0].name == "Heel"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("name: Knocks\nformula: 1d4\nresults:\n  - range:\n      - 1\n", "YAML"),
        ('{"name": "Knocks", "results": ["aaaaaaaaaaaaaaaa"]}', "ids of other files"),
        (b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"\xd0\xcf\x11\xe0", "old Excel"),
    ],
)
def test_a_format_that_is_not_read_is_named_with_what_to_do(content, words):
    said = refusal(content)
    assert words in said and "Hint:" in said


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Name,HP\nWren,N/A", '"N/A"'),
        ('{"name": "Wren"}', "a roster is a spreadsheet"),
        (workbook([["Name", "HP"], ["Wren", 10]]), "a workbook"),
        ("Hero Name,True Name,HP\nWren,Jenny,10", '"hero name" or "true name"'),
        ("Player Name,HP\nSam,10", "no header row"),
    ],
    ids=range(5),
)
def test_a_rosters_refusal_names_its_cause(content, words):
    saved(content)
    assert words in " ".join(Table("new.db", "hit-points").refuses("add --roster table").split())


def test_a_roster_finds_its_names_and_a_script_its_pasted_spaces():
    table = Table("new.db", "hit-points")
    saved("Player Name,Hero Name,HP\nSam,Wren,10")
    Path("script").write_text("add\u00a0Bo\u2009hp=7\n", encoding="utf-8")
    table.play("add --roster table", "run script")
    assert [sheet.name for sheet in table.campaign.status().characters] == ["Wren", "Bo"]


def test_an_empty_column_changes_nothing_and_missing_names_are_pointed_out():
    clean = "d4,Location,Effect\n1-3,Body,Winded\n4,Head,Out cold\n"
    assert imported(clean.replace("\n", ",\n")) == imported(clean)
    for flags, header in (("", "Location"), ("--as injuries", "Injury")):
        [table] = imported(f"d4,{header},Effect\n1-3,,Winded\n4,,Out cold\n", flags)
        assert "named from the column Effect" in " ".join(table["messages"])


def test_a_comment_above_a_list_does_not_make_it_a_web_page():
    [table] = imported("<!--from the blue book-->\nKnocks (d4)\n1-3 Body\n4 Head\n")
    assert rows(table, "label") == ["Body", "Head"]


def test_an_empty_row_in_5etools_json_is_passed_over():
    content = {"colLabels": ["d4", "Part"], "rows": [[], ["1-3", "Body"], ["4", "Head"]]}
    assert rows(imported(json.dumps(content))[0], "label") == ["Body", "Head"]
