"""Fractions as people write them: 2, 0.5 or 1/3."""

import re
from fractions import Fraction

from ledger.errors import Refused
from ledger.notation.text import quoted

_RATIO = re.compile(r"\d{1,6}(/[1-9]\d{0,5})?|\d{0,6}\.\d{1,20}", re.ASCII)


def parse_ratio(value: object, what: str = "A fraction") -> Fraction:
    """Exact, so that a third of 30 is 10 and not a hair under."""
    text = str(value).strip()
    if not _RATIO.fullmatch(text):
        raise Refused(f"{what} must be a number such as 2, 0.5 or 1/3, not {quoted(value)}.")
    return Fraction(text)
