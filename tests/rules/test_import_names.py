"""Where an injury's name ends, and what must not be lost from its row in silence."""

import io
import json

import pytest
from openpyxl import Workbook
from table_files import NOWHERE, imported, refusal, saved
from tabletop import Table

INJURIES = "--as injuries"


def read(content, *fields):
    [table] = imported(content, INJURIES)
    return [tuple(row[name] for name in fields or ("label", "note")) for row in table["rows"]]


def messages(content, flags=INJURIES):
    saved(content)
    answer = NOWHERE.play(f"rules import table {flags}")
    return " ".join([*answer["messages"], *answer["tables"][0]["messages"]])


def foundry(*texts, formula="", ranges=None):
    ranges = ranges or [[n, n] for n in range(1, len(texts) + 1)]
    results = [{"range": r, "text": text} for r, text in zip(ranges, texts, strict=True)]
    return json.dumps({"name": "Knocks", "formula": formula, "results": results})


def in_a_cell(cell):
    return f"<table><tr><td>d2<td>Injury<tr><td>1<td>{cell}<tr><td>2<td>Limp</table>"


def book(rows, merged=()):
    made, data = Workbook(), io.BytesIO()
    for row in rows:
        made.active.append(row)
    for cells in merged:
        made.active.merge_cells(cells)
    made.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "cell",
    [
        "Torn Ear: You hear little.",
        "Torn Ear — You hear little.",
        "Torn Ear. You hear little.",
        '<strong style="color: #000">Torn Ear</strong>&nbsp;You hear little.',
        '<span style="font-size:11pt;font-weight:700">Torn Ear</span> You hear little.',
        "<b>INJURY: </b>Torn Ear<br><b>You</b> hear little.",
        "Injury: Torn Ear. You hear little.",
    ],
)
def test_a_name_ends_where_its_sentence_begins(cell):
    assert read(in_a_cell(cell))[0] == ("Torn Ear", "You hear little.")
    assert read(foundry(cell, "Limp"))[0] == ("Torn Ear", "You hear little.")


@pytest.mark.parametrize("name", ["Broken: left arm", "Head - Skull fracture", "St. Elm's dance"])
def test_a_name_in_two_parts_is_whole(name):
    assert read(in_a_cell(name))[0] == (name, None)


def test_marked_up_titles_and_headers_are_plain_text_in_json():
    [table] = imported(
        "## **Pits**\n\n| d2 | *Injury* |\n|-|-|\n| 1 | _Cut_ |\n| 2 | Lame |", INJURIES
    )
    assert (table["name"], table["rows"][0]["label"]) == ("Pits", "Cut")


def test_a_row_with_no_name_is_no_second_injury():
    content = "d3,Injury,Care\n1,Lost hand,Easy\n2,,Hard\n3,Dead,Hard"
    assert read(content, "label") == [("Lost hand",), ("Dead",)]
    assert "Line 3 names no injury" in messages(content)
    assert "a gap" in refusal(content, f"{INJURIES} --out out.toml")


def test_excels_line_about_its_separator_is_no_title():
    assert imported("sep=;\nd2;Injury\n1;Cut\n2;Limp", INJURIES)[0]["name"] == "table"


def test_the_column_of_names_is_not_said_to_be_prose():
    assert "prose" not in messages("roll,title,description\n1,Cut,It stings.\n2,Limp,You hop.")


def test_a_merged_cell_is_in_each_of_its_rows():
    rows = [
        ["d3", "Injury", "Heals", "Effect"],
        [1, "Cut", "3 days", "Stings."],
        [None] * 3 + ["Red."],
    ]
    rows += [[2, "Gut", "Permanent"], [3, "Throat"]]
    assert read(book(rows, ["A2:A3", "B2:B3", "C2:C3", "C4:C5"]), "label", "effects", "note") == [
        ("Cut", "for 3 days", "Stings. Red."),
        ("Gut", "for good", None),
        ("Throat", "for good", None),
    ]


def test_a_formula_that_was_never_worked_out_is_named():
    said = messages(book([["d2", "Injury", "Heals"], [1, "Gut", '=2*7&" days"'], [2, "Cut", "1d"]]))
    assert "formulas with no saved value" in said and "C2 (Gut)" in said


@pytest.mark.parametrize("indent", ["", "        "])
def test_a_last_row_that_wraps_does_not_name_the_next_table(indent):
    clubs = (
        f"CLUBS\n\nd2\n1.      A tap.\n2.      A crash, felt until the end\n{indent}of the day.\n"
    )
    first, second = imported(f"{clubs}\n\nKNIVES\n\nd2\n1.    A nick.\n2.    A gash.\n", INJURIES)
    assert first["rows"][1]["label"] == "A crash, felt until the end of the day."
    assert second["name"] == "KNIVES"


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("@UUID[Compendium.x.conditions.Item.XgEqL1kFApUbl5Z2]", "(a link)"),
        ("@UUID[Compendium.x.conditions.Item.Blinded]", "Blinded"),
        ("[[/r 1d4 # days]]", "1d4"),
        ("[[/save con 15]]", "DC 15 con"),
        ("@Check[fortitude|dc:20|basic]", "DC 20 fortitude"),
        ("@Damage[2d6[bleed]]", "2d6 bleed"),
    ],
)
def test_foundrys_markup_shows_what_a_player_would_see(marked, shown):
    content = foundry(f"<p>Cut</p><p>Take {marked} now</p>", "Limp")
    assert read(content)[0] == ("Cut", f"Take {shown} now")
    assert ("a link has no label" in messages(content)) == (shown == "(a link)")


@pytest.mark.parametrize(
    ("tag", "shown"),
    [
        ("{@quickref difficult terrain||3}", "difficult terrain"),
        ("{@quickref Cover||3||half cover}", "half cover"),
        ("{@adventure Chapter 2|X|2}", "Chapter 2"),
        ("{@footnote scarred|see below|Scars}", "scarred"),
        ("{@hit 2} {@hit -1} {@chance 25} {@dc 15}", "+2 -1 25% DC 15"),
    ],
)
@pytest.mark.parametrize(
    "labels", [{"colLabels": ["d2", "Injury"]}, {"colLabelRows": [["d2", "Injury"]]}]
)
def test_a_5etools_tag_shows_its_text(tag, shown, labels):
    table = labels | {"rows": [["1", f"{{@b Cut.}} See {tag}"], ["2", "Limp"]]}
    assert read(json.dumps({"table": [table]}))[0] == ("Cut", f"See {shown}")


@pytest.mark.parametrize("digits", ["১২৩৪", "١٢٣٤", "१२३४"])
def test_rolls_may_be_in_any_scripts_digits(digits):
    a, b, c, d = digits
    [table] = imported(f"| D{d} | অঙ্গ |\n|-|-|\n| {a}-{b} | পা |\n| {c}-{d} | হাত |", INJURIES)
    assert (table["die"], [row["high"] for row in table["rows"]]) == ("d4", [2, 4])


def test_ranges_past_the_die_are_its_end_rows():
    ranges = [[-99, 0], [1, 10], [11, 999]]
    imported(
        foundry("Luck", "Cut", "Gash", formula="1d20", ranges=ranges), f"{INJURIES} --out o.toml"
    )
    table = Table("t.db", "o.toml")
    table.play("add Al", "injure al --roll 20", "injure al --roll 1 --modifier -3")
    assert [each.name for each in table.sheet("al").injuries] == ["Gash", "Luck"]
    [places] = imported(foundry("Leg", "Head", formula="1d20", ranges=ranges[1:]), "--out p.toml")
    assert places["rows"][1]["high"] == 20


def test_rows_that_fill_a_larger_die_are_not_taken_for_open_ends():
    content = foundry("Cut", "Gash", formula="1d20", ranges=[[1, 50], [51, 100]])
    assert "cannot be rolled on d20" in refusal(content, f"{INJURIES} --out out.toml")


def test_weights_alone_make_a_die_and_a_journals_table_is_read():
    weights = {"a": {"name": "Cut", "weight": "3"}, "b": {"name": "Limp", "weight": 1}}
    assert read(json.dumps({"items": weights}), "label", "high") == [("Cut", 3), ("Limp", 4)]
    for journal in (
        {"content": in_a_cell("Cut")},
        {"pages": [{"text": {"content": in_a_cell("Cut")}}]},
    ):
        assert read(json.dumps({"name": "Notes"} | journal), "label") == [("Cut",), ("Limp",)]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"name": "Rat", "type": "npc", "system": {}, "items": []}', "add --from table"),
        ('{"calendars": []}', "calendar set table"),
        ('{"name": "Notes", "pages": []}', "a Foundry journal"),
        ('{"size": 3}', "is JSON"),
        ("type: npc\nitems:\n  - name: ''\n", "is YAML"),
    ],
)
def test_a_file_with_no_table_is_refused_as_what_it_is(content, words):
    assert words in " ".join(refusal(content).split())
