"""CSV and TSV as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Callable
from typing import NamedTuple

from ledger.errors import Refused

SEPARATORS = "\t;,|"
_NAMES_ITS_SEPARATOR = re.compile(r'"?sep=.?"?[\t;,|]*\r?\n', re.IGNORECASE)  # a line for Excel


class Line(NamedTuple):
    number: int
    cells: list[str]


def split_on(text: str, separator: str) -> list[Line]:
    """The rows that hold anything, each with the line where it starts."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    lines, number = [], 1
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            if any(cells) and not (number == 1 and _NAMES_ITS_SEPARATOR.match(text)):
                lines.append(Line(number, cells))
            number = reader.line_num + 1
    except csv.Error as error:
        raise Refused(f"Line {number} cannot be read: {error}.") from error
    return lines


def split_sheet(text: str, sense: Callable[[list[Line]], int]) -> list[Line]:
    """Takes the separator that makes most `sense`; a title row would mislead `csv.Sniffer`."""
    return max((split_on(text, separator) for separator in SEPARATORS), key=sense)
