"""A span of time that may be rolled: dice, a space, and a unit spelled out."""

import re
from functools import lru_cache
from typing import NamedTuple

from ledger import limits
from ledger.errors import Refused
from ledger.notation.dice import Dice, parse_dice
from ledger.notation.spans import DAY, LONGEST, ROUND, SPELLED_UNITS, parse_span, unit_of
from ledger.notation.text import quoted

_OF_DICE = r"[-+\d d%khl*x\N{MULTIPLICATION SIGN}]"
_ROLLED = re.compile(rf"(?P<dice>{_OF_DICE}*d[\d%]{_OF_DICE}*?) +(?P<unit>{SPELLED_UNITS})s?")
# Reads as dice, and also as days followed by something else.
_TWO_WAYS = re.compile(r"(\d*d\d+)( *)([a-z]+)")
_SHORT_UNITS = ("h", "m", "min", "s", "r")


class RolledSpan(NamedTuple):
    dice: Dice
    unit: str

    def __str__(self) -> str:
        return f"{self.dice.text} {self.unit}s"

    def seconds(self, total: int, round: int = ROUND) -> int:
        """A total of nothing is over at once, but nothing is shorter than a second."""
        return min(max(total * unit_of(self.unit, round), 1), LONGEST)


@lru_cache(maxsize=256)
def parse_duration(typed: str, round: int = ROUND) -> int | RolledSpan:
    """Seconds, or what to roll for them. `1d6h` and `1d 6h` are a day and six hours."""
    text = " ".join(typed[: limits.NAME + 1].lower().split())
    if match := _ROLLED.fullmatch(text):
        rolled = RolledSpan(parse_dice(match["dice"]), match["unit"])
        if not 0 < rolled.dice.totals[-1] * unit_of(rolled.unit, round) <= LONGEST:
            raise Refused(
                f"A span runs from 1 second to {limits.YEARS:,} years, not {quoted(typed)}."
            )
        return rolled
    match = _TWO_WAYS.fullmatch(text)
    if match and (match[2] or match[3] not in _SHORT_UNITS) and (unit := unit_of(match[3], round)):
        raise Refused(
            f"{quoted(typed)} could be dice, or days and then something else.",
            f'dice need a space and the unit spelled out, as in "{match[1]} days"'
            + ("; a fixed span is written as 1d6h." if unit < DAY else "."),
        )
    return parse_span(typed, round)


def is_misread(typed: str) -> bool:
    """Whether a format 1 file, which has no rolled spans, means by it something else."""
    try:
        return isinstance(parse_duration(typed), RolledSpan)
    except Refused:
        return True
