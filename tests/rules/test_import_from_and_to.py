"""A range of rolls that is written in two columns."""

import pytest
from table_files import imported, workbook

ROWS = [(1, 1, "Eye"), (2, 40, "Fin"), (41, 41, "Tail"), (42, 99, "Shell"), (100, 100, "Beak")]


def csv(rows):
    return "\n".join(",".join("" if cell is None else str(cell) for cell in row) for row in rows)


def markdown(rows):
    first, *rest = (f"|{line.replace(',', '|')}|" for line in csv(rows).splitlines())
    return "\n".join([first, "|-|-|-|", *rest])


def read(content):
    [table] = imported(content)
    return [(row["low"], row["high"], row["label"]) for row in table["rows"]]


@pytest.mark.parametrize("form", [csv, markdown, workbook])
def test_an_empty_to_is_the_same_as_from(form):
    rows = [[low, None if low == high else high, part] for low, high, part in ROWS]
    assert read(form([["From", "To", "Location"], *rows])) == ROWS


@pytest.mark.parametrize("header", ["From,To", "Min,Max", "Low,High", ","])
def test_two_columns_are_one_range_whatever_they_are_called(header):
    assert read(csv([[header, "Location"], *ROWS])) == ROWS


def test_to_may_stand_before_from():
    rows = [[high, low, part] for low, high, part in ROWS]
    assert read(csv([["To", "From", "Location"], *rows])) == ROWS


@pytest.mark.parametrize(
    ("last_rows", "ranges"),
    [
        ("51,00,Shell", [(51, 100, "Shell")]),
        ("51,0,Shell", [(51, 100, "Shell")]),
        ("51,99,Shell\n00,,Beak", [(51, 99, "Shell"), (100, 100, "Beak")]),
    ],
)
def test_the_00_of_a_d100_is_100_even_where_a_spreadsheet_has_made_it_0(last_rows, ranges):
    assert read(f"From,To,Location\n01,50,Fin\n{last_rows}") == [(1, 50, "Fin"), *ranges]
