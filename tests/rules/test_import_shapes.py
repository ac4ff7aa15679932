"""Any table, in any shape that is read and among other things, reads back the same."""

import csv
import html
import io
import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st
from table_files import NOWHERE, saved, workbook

TITLES = ["Short fall", "Maul", "Where it lands"]
LABELS = ["Head", "Left arm", "Lose 2 fingers", "কাঁধ", "Café au lait", "Ribs, cracked", "Eye & ear"]
NOTES = [
    "",
    "Hop for 1d3 rounds.",
    "-2 to climb",
    "Dead if Con <5 or damage >9",
    "Take 1d6*2 or 1d4*3",
]
PROSE = ["If you fall, roll 2d6 and see below.", "Splints cost Cr1,000 each.", "Ask the GM."]


@st.composite
def tables(draw, title):
    sides = draw(st.sampled_from([4, 6, 8, 12, 20, 100]))
    cuts = sorted(draw(st.sets(st.integers(1, sides - 1), min_size=1, max_size=5)))
    spans = zip([0, *cuts], [*cuts, sides], strict=True)
    words = st.sampled_from(LABELS), st.sampled_from(NOTES)
    return title, f"d{sides}", [(low + 1, high, *map(draw, words)) for low, high in spans]


def cells(table):
    _, die, rows = table
    rolls = (f"{low}-{high}" if low < high else str(low) for low, high, *_ in rows)
    return [
        [die, "Location", "Effect"],
        *([r, *row[2:]] for r, row in zip(rolls, rows, strict=True)),
    ]


def pipes(table, rows):
    first, *rest = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([f"## {table[0]}", "", first, "|---" * len(rows[0]) + "|", *rest])


def page(table):
    rows = ("<tr>" + "".join(f"<td><i>{html.escape(c)}</i>" for c in row) for row in cells(table))
    return "\n".join([f"<h2>{table[0]}</h2>", '<table class="wide">', *rows, "</table>"])


def sheet(table, separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([[table[0]], *cells(table)])
    return out.getvalue()


def listing(table, row):
    return "\n".join([f"## {table[0]} ({table[1]})", "", *(row(*c) for c in cells(table)[1:])])


def foundry(table):
    results = [
        {"range": [low, high], "name": label, "description": f"<p>{note}</p>"}
        for low, high, label, note in table[2]
    ]
    return {"name": table[0], "formula": f"1{table[1]}", "results": results}


def fivetools(table):
    header, *rows = cells(table)
    return {"caption": table[0], "colLabels": [f"{{@dice {header[0]}}}", *header[1:]], "rows": rows}


TEXT = {
    "pipes": lambda t: pipes(t, cells(t)),
    "pipes under an empty header": lambda t: pipes(t, [["", "", ""], *cells(t)]),
    "pipes, sideways": lambda t: pipes(t, list(zip(*cells(t), strict=True))),
    "bold names": lambda t: pipes(
        t, [[t[1], "Location"], *([r, f"**{name}.** {note}"] for r, name, note in cells(t)[1:])]
    ),
    "bullets": lambda t: listing(t, lambda roll, name, note: f"- {roll}: {name}\n  {note}"),
    "pasted": lambda t: listing(t, lambda roll, name, note: f"{roll} {name}\t{note}"),
    "html": page,
    "commas": lambda t: sheet(t, ","),
    "semicolons": lambda t: sheet(t, ";"),
    "tabs": lambda t: sheet(t, "\t"),
}
WHOLE = {
    "xlsx": lambda many: workbook(*([[t[0]], *cells(t)] for t in many)),
    "foundry": lambda many: json.dumps(list(map(foundry, many))),
    "5etools": lambda many: json.dumps({"data": [{"entries": list(map(fivetools, many))}]}),
}


def told_of(said, number):
    named = re.findall(r"[Ll]ines? (?:outside any table: )?((?:\d+(?:-\d+)?(?:, | and )?)+)", said)
    spans = (span.split("-") for span in re.findall(r"[\d-]+", " ".join(named)))
    return any(int(span[0]) <= number <= int(span[-1]) for span in spans)


@settings(max_examples=300)
@given(
    st.sampled_from([*TEXT, *WHOLE]),
    st.integers(1, 3).flatmap(lambda count: st.tuples(*map(tables, TITLES[:count]))),
    st.lists(st.sampled_from(["", *PROSE]), min_size=4, max_size=4),
)
def test_it_reads_back_the_same_and_no_line_is_lost(shape, written, prose):
    if shape in WHOLE:
        content = WHOLE[shape](written)
    else:
        around = {"html": "<p>{}</p>", "commas": '"{}"'}.get(shape, "{}")
        prose = [around.format(text) if text else "" for text in prose]
        parts = (f"{text}\n\n{TEXT[shape](t)}\n\n" for text, t in zip(prose, written, strict=False))
        content = "".join(parts) + prose[-1]
    saved(content)
    answer = NOWHERE.play("rules import table")
    read = [
        (
            t["name"].split(" (")[0],
            t["die"],
            [(r["low"], r["high"], r["label"], r["note"] or "") for r in t["rows"]],
        )
        for t in answer["tables"]
    ]
    assert read == list(written)
    said = " ".join(text for each in (answer, *answer["tables"]) for text in each["messages"])
    for number, line in enumerate(content.splitlines() if shape in TEXT else (), 1):
        if any(text in line for text in PROSE):
            assert told_of(said, number), said
