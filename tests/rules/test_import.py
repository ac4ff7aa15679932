import datetime
import io
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table_files import NOWHERE, imported, refusal, saved, workbook
from tabletop import Table

ROWS = [(1, 2, "Left Fin"), (3, 97, "Shell"), (98, 100, "Beak")]
CSV = """d100,Location,Effect
01\u201302,Left Fin,"Swims in circles, -2"
3 - 97,Shell,
98-00,Beak,Mute
"""
MARKDOWN = """# Turtles

| d% | Part |
|:-|-|
| 1-2 | **Left Fin** |
| 3-97 | Shell |
| 98+ | [Beak](x) |
"""
PASTED = """Turtle (d100)

Roll Where To
Hit

1-2 Left Fin -5 Circles

3 to 97: Shell
98-00   Beak   Mute
"""


def foundry(result):
    results = [result(label) | {"range": [low, high], "weight": 1} for low, high, label in ROWS]
    return json.dumps({"name": "Turtle", "formula": "1d100", "results": results})


FILES = {
    "csv": CSV,
    "semicolons": "\ufeffTurtle hits;;\r\n;;\r\nWHERE;ROLL\r\n"
    "Left Fin;1-2\r\n\r\nShell;3-97\r\nBeak;98-100\r\n",
    "from and to": "Location\tFrom\tTo\nLeft Fin\t1\t2\nShell\t3\t97\nBeak\t98\t00\n",
    "no header": "1,2,Left Fin\n3,97,Shell\n98,100,Beak\n",
    "side by side": "d100,Location,d100,Location\n1-2,Left Fin,98-00,Beak\n3-97,Shell,,\n",
    "markdown": MARKDOWN,
    "pasted": PASTED,
    "xlsx": workbook(
        [["Turtle"], [], [None, "Min", "Max", "Part"], *([None, *row] for row in ROWS)]
    ),
    "foundry 11": foundry(lambda label: {"type": 0, "text": f"<p>{label}</p>"}),
    "foundry 12": foundry(lambda label: {"type": "text", "text": f"@UUID[Item.a]{{{label}}}"}),
    "foundry 13": foundry(lambda label: {"type": "document", "name": label, "description": "Ow"}),
    "foundry 13, unnamed": foundry(
        lambda label: {"type": "text", "name": "", "description": label}
    ),
}


@pytest.mark.parametrize("shape", FILES)
def test_every_shape_gives_the_same_table_and_can_be_played_at_once(shape):
    [table] = imported(FILES[shape], "--out out.toml")
    assert (table["die"], [(r["low"], r["high"], r["label"]) for r in table["rows"]]) == (
        "d100",
        ROWS,
    )
    campaign = Table("turtle.db", "out.toml")
    assert campaign.play("add Tia hp=9", "hit tia 2 --location 00")["hits"][0]["location"] == "beak"


@pytest.mark.parametrize("base", ["hit-points", "spycraft", "living-and-dying"])
def test_prose_is_shown_on_a_hit_and_never_guessed_into_numbers(base):
    imported(CSV, f"--out out.toml --base {base}")
    campaign = Table("turtle.db", "out.toml")
    campaign.play(f"add Tia {'vitality=0 wounds=9' if base == 'spycraft' else 'hp=9'}")
    assert "Swims in circles, -2" in campaign.say("hit tia 1 --location 'left fin'")
    assert campaign.sheet("tia").penalties == {}


@pytest.mark.parametrize(
    ("rolls", "die"),
    [
        ("11-16 21-64 65-66", "d66"),
        ("3-9 10-17 18", "3d6"),
        ("0-4 5-8 9", "1d10-1"),
        ("1-3 4-6 7-0", "d10"),
    ],
)
def test_the_die_is_taken_from_the_rows_where_none_is_named(rolls, die):
    [table] = imported(
        "".join(f"{roll};part {n}\n" for n, roll in enumerate(rolls.split())), "--out out.toml"
    )
    assert table["die"] == die and not any("gap" in message for message in table["messages"])


@pytest.mark.parametrize("one", [CSV, MARKDOWN, PASTED], ids=range(3))
def test_several_tables_are_all_listed_and_one_is_picked(one):
    both = one + "\n" + one.replace("Shell", "Hull")
    assert [len(table["rows"]) for table in imported(both)] == [3, 3]
    assert "--table takes 1" in refusal(both, "--out out.toml")
    assert "2 tables" in refusal(both, "--table 3")
    assert imported(both, "--table 2 --out out.toml")[0]["rows"][1]["label"] == "Hull"


@pytest.mark.parametrize(
    "content",
    [
        CSV.replace("01\u201302", "2-Jan"),
        CSV.replace("01\u201302", "2026-01-02"),
        CSV.replace("01\u201302", "46024"),
        workbook([["d6", "Part"], [datetime.date(2026, 1, 2), "Fin"], ["3-6", "Shell"]]),
    ],
    ids=range(4),
)
def test_a_range_turned_into_a_date_is_called_that(content):
    said = refusal(content)
    assert "line 2" in said and "is a date" in said


@pytest.mark.parametrize(
    "content", [CSV, MARKDOWN, FILES["foundry 11"], FILES["from and to"]], ids=range(4)
)
def test_no_row_is_dropped_silently_and_a_gap_is_not_played(content):
    for roll in ("3 - 97", "3-97", "3\t97"):
        content = content.replace(roll, "see below")
    content = content.replace("[3, 97]", "null")
    messages = " ".join(imported(content)[0]["messages"])
    assert "left out" in messages and "can roll 3-97" in messages
    assert "3-97" in refusal(content, "--out out.toml")


def test_an_unreadable_first_row_does_not_shrink_a_guessed_die():
    assert "only guessed" in refusal(
        FILES["from and to"].replace("\t1\t", "\tone\t"), "--out out.toml"
    )


def test_a_slip_in_the_formula_is_reported_and_put_right_in_the_ruleset():
    [table] = imported(FILES["foundry 11"].replace("1d100", "1d101"), "--out out.toml")
    assert "can roll 101" in table["messages"][0]
    assert NOWHERE.play("rules show out.toml")["tables"][0]["die"] == "d100"


def test_repeated_labels_are_pointed_out():
    assert "Shell appears twice." in imported(CSV.replace("Beak", "Shell"))[0]["messages"]


def test_files_past_the_limits_are_refused():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 20_000_001)
    assert "limit of 20 MB" in refusal(packed.getvalue())
    assert "limit of 2 MB" in refusal("x" * 2_000_001)
    assert "20,000 lines" in refusal("1 a\n" * 20_001)
    assert "2,000 rows" in refusal("".join(f"{n},a\n" for n in range(2_001)))


SCRAPS = st.sampled_from(
    [
        *'|,;\t\n-"{}[]+:.',
        "1",
        "00",
        "6",
        "-3",
        "999999",
        "d6",
        "d0",
        "2-Jan",
        "From",
        "To",
        "null",
        "<![",
        "é",
        "\0",
        " ",
    ]
)
RULESET = (Path(__file__).parents[2] / "ledger/rules/builtin/living-and-dying.toml").read_text()


@st.composite
def spoiled(draw, originals):
    data = draw(st.sampled_from([o if isinstance(o, bytes) else o.encode() for o in originals]))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        scrap = "".join(draw(st.lists(SCRAPS, max_size=3))).encode()
        data = data[:start] + scrap + data[start + draw(st.integers(0, 8)) :]
    return data


@settings(max_examples=400)
@given(
    spoiled([f for f in FILES.values() if isinstance(f, str)])
    | st.lists(SCRAPS).map("".join)
    | st.binary()
    | st.builds(lambda n, junk: FILES["xlsx"][:n] + junk, st.integers(4, 4_000), st.binary())
)
def test_no_file_crashes_an_importer_or_gives_an_unsound_ruleset(content):
    saved(content)
    if NOWHERE.invoke("rules import table --table 1 --out out.toml --yes").exit_code == 0:
        assert NOWHERE.play("rules check out.toml")["ok"]


@settings(max_examples=150)
@given(spoiled([RULESET]))
def test_no_file_crashes_the_ruleset_checker(content):
    saved(content)
    assert NOWHERE.invoke("rules check table").exit_code in (0, 1)


@pytest.mark.parametrize(
    "content",
    [
        "Roll,Location,Effect\n1 or 2,Head,Roll to wake\n3-4,Chest,1d4 bleed\n5 thru 6,Leg,Prone",
        "Hit Locations\n1, 2 Head\n3-4 Chest\n5+ Leg",
        "| 1-2 | Head |\n|--|--|\n|3-4|[[Torso|Chest]]|\n|5-6|Leg|",
        "Roll,Part\n1-2,Head\n3-4,Chest\n5-6,Leg\nFrom the blue book,",
        "d6,Hit,Result\n1-2,Head,Stunned\n3-4,Chest,Winded\n5-6,Leg,Prone",
        "Roll,Location,Min Str,To Hit\n1-2,Head,1,2\n3-4,Chest,3,4\n5-6,Leg,5,6",
        "d6,Location\n1-2,Head\n3,Chest\n4,\n5-6,Leg",
        "1 Head     4 Chest\n2 Head     5 Leg\n3 Chest    6 Leg",
    ],
    ids=range(8),
)
def test_untidy_tables_lose_no_row_and_no_face(content):
    imported(content, "--out out.toml")
    [table] = NOWHERE.play("rules show out.toml")["tables"]
    faces = {n: row["part"] for row in table["rows"] for n in range(row["low"], row["high"] + 1)}
    assert list(faces.values()) == ["head", "head", "chest", "chest", "leg", "leg"]


def test_a_doubtful_die_is_asked_for_and_a_stated_one_is_not_shrunk():
    open_ended = "4 or less,Head\n5-16,Chest\n17+,Leg"
    assert "--die" in refusal(open_ended, "--out out.toml")
    assert "11-20" in refusal("d20,Part\n1-3,Leg\n4-10,Arm\n11 and on,Head", "--out out.toml")
    assert "only guessed" in refusal("1 to two,Head\n3-6,Arm\n7-12,Leg", "--out out.toml")
    assert imported(open_ended, "--die 3d6 --out out.toml")[0]["rows"][0]["low"] == 3


def test_each_column_of_rolls_is_a_table_and_a_side_column_names_the_side():
    both = imported("Location,Side,High,Low\nHead,,1-3,1\nArm,Left,4-5,2-3\nArm,Right,6,4-6")
    assert [table["name"] for table in both] == ["table, High", "table, Low"]
    assert [row["part"] for row in both[1]["rows"]] == ["head", "left-arm", "right-arm"]
