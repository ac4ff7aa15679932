"""Fractions as people write them: 2, 0.5 or 1/3."""

import re
from decimal import Decimal
from fractions import Fraction
from math import isclose

from ledger.errors import Refused
from ledger.notation.text import quoted

_RATIO = re.compile(r"\d{1,6}(/[1-9]\d{0,5})?|\d{0,6}\.\d{1,20}", re.ASCII)


def parse_ratio(value: object, what: str = "A fraction") -> Fraction:
    """Exact, so that a third of 30 is 10 and not a hair under."""
    text = str(value).strip()
    if not _RATIO.fullmatch(text):
        raise Refused(f"{what} must be a number such as 2, 0.5 or 1/3, not {quoted(value)}.")
    return Fraction(text)


def ratio_text(value: float) -> str:
    """As a fraction if it is a plain one, and always readable back by `parse_ratio`."""
    share = Fraction(value).limit_denominator(1024)
    return str(share) if isclose(share, value) else f"{Decimal(repr(value)):f}"[:22]
