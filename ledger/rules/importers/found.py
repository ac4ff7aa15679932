"""A table as an importer finds it, and the die that it needs."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from ledger import limits
from ledger.errors import Refused
from ledger.notation.dice import PLAIN_D66, Dice, parse_dice
from ledger.notation.text import UNPRINTABLE, key, listed, quoted
from ledger.rules.checking import coverage
from ledger.rules.ranges import range_text

# Stand for the die's own ends, in a row such as "19+" or "3 or less".
LOWEST, HIGHEST = -(10**9), 10**9
UNNAMED_LINK = "(a link)"
COMMON_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "d66", "2d6", "3d6", "2d10")
_TERM = r"\d{0,3}d(?:\d{1,4}|%)"
_DIE = re.compile(
    rf"(?<![a-z\d]){_TERM}(?: ?\+ ?{_TERM})*(?: ?[+-] ?\d{{1,4}})?(?![a-z\d])", re.I | re.A
)


@dataclass
class FoundRow:
    low: int
    high: int
    label: str
    note: str = ""
    cells: list[tuple[str, str]] = field(default_factory=list)  # a sheet's, under their headers

    def __post_init__(self) -> None:
        """From here on its texts are no more than text, whatever markup they had."""
        self.label, self.note = str(self.label), str(self.note)
        self.cells = [(str(header), str(cell)) for header, cell in self.cells]


@dataclass
class Found:
    """`die` is the one that the file states, if it states one. `lines` are those that it used.
    If it is `modified`, a modifier can take a roll to the rows past its die's ends."""

    name: str
    die: Dice | None
    rows: list[FoundRow]
    messages: list[str] = field(default_factory=list)
    whole: bool = True
    open_ended: bool = False
    lines: set[int] = field(default_factory=set)
    refusal: Refused | None = None
    modified: bool = False

    def __post_init__(self) -> None:
        self.name = str(self.name)

    def leave_out(self, place: str, text: str, footnote: bool = False) -> None:
        self.whole &= footnote
        self.messages.append(f"{place} has no roll, so it is left out: {quoted(text)}.")

    def faults(self, dice: Dice) -> list[str]:
        rows = [(row.low, row.high, row.label) for row in self.rows]
        return list(coverage(dice, rows, self.modified and dice == self.die))


def tidy(text: object) -> str:
    return " ".join(UNPRINTABLE.sub(" ", str(text)).split())


def check_rows(name: str, rows: int) -> None:
    if rows > limits.ROWS:
        raise Refused(f"{name} has more than the limit of {limits.ROWS:,} rows.")


def die_in(*texts: str) -> Dice | None:
    for text in texts:
        for match in _DIE.findall(re.sub(r"\d", lambda digit: str(int(digit[0])), text)):
            with suppress(Refused):
                return parse_dice(match)
    return None


def fitting_die(rows: list[FoundRow]) -> Dice | None:
    """The likeliest die to run from the rows' lowest face to their highest."""
    ends = [end for row in rows for end in (row.low, row.high) if LOWEST < end < HIGHEST]
    low, high = min(ends, default=1), max(ends, default=1)
    open_low, open_high = any(r.low == LOWEST for r in rows), any(r.high == HIGHEST for r in rows)
    for dice in map(parse_dice, COMMON_DICE) if open_low or open_high else ():
        starts = open_low or dice.totals[0] == low
        if starts and (open_high or dice.totals[-1] == high) and {*ends} <= {*dice.totals}:
            return dice
    if (low, high) == (11, 66) and all(end in parse_dice("d66").totals for end in ends):
        return parse_dice("d66")
    several = low > 1 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20)
    if (low, high) == (1, 66):
        return parse_dice(PLAIN_D66)
    with suppress(Refused):
        return parse_dice(f"{low}d{high // low}" if several else f"1d{high - low + 1}{low - 1:+}")
    return None


def settle(found: Found, injuries: bool) -> Dice:
    """Fixes the die and the open-ended rows, and adds what a reader should know to the messages."""
    check_rows(found.name, len(found.rows))
    fitting = fitting_die(found.rows)
    dice = found.die or fitting
    if dice is None:
        raise Refused(f"No die of up to {limits.SIDES:,} sides fits the rolls of {found.name}.")
    if found.die is None:
        found.messages.append(f"The file names no die; {dice.text} fits its rows.")
    elif dice.text == "d66" and found.faults(dice) and not found.faults(parse_dice(PLAIN_D66)):
        found.messages.append("Its rows run from 1 to 66, so its d66 is one die of 66 sides.")
        dice = parse_dice(PLAIN_D66)
    elif fitting and fitting.sides == dice.sides and fitting.totals[0] == 0 < dice.totals[0]:
        found.messages.append(f"Its rows start at 0, so its {dice.text} is read as {fitting.text}.")
        dice = fitting
    found.open_ended = any(row.low == LOWEST for row in found.rows)
    for row in found.rows:
        row.low = min(dice.totals[0], row.high) if row.low == LOWEST else row.low
        row.high = max(dice.totals[-1], row.low) if row.high == HIGHEST else row.high
    if found.die == dice and not (fitting and fitting.text in COMMON_DICE):
        _allow_for_open_ends(found, dice, injuries)
    if unnamed := [row for row in found.rows if UNNAMED_LINK in f"{row.label} {row.note}"]:
        where = listed(range_text(row.low, row.high) for row in unnamed)
        found.messages.append(
            f"On {where}, a link has no label, so the file does not say what it leads to. "
            f"It is shown as {UNNAMED_LINK}."
        )
    found.messages += [fault[0].upper() + fault[1:] for fault in found.faults(dice)]
    labels = {key(row.label): row.label[:40] for row in found.rows}
    repeats = Counter(key(row.label) for row in found.rows)
    for count in sorted(set(repeats.values()) - {1}):
        names = [labels[label] for label, times in repeats.items() if times == count]
        times = "twice" if count == 2 else f"{count} times"
        found.messages.append(
            f"{listed(names)} {'each appear' if names[1:] else 'appears'} {times}."
        )
    return dice


def _allow_for_open_ends(found: Found, dice: Dice, injuries: bool) -> None:
    """Where a tool has no way to write `11+`, people write 11-999."""
    lowest, highest = dice.totals[0], dice.totals[-1]
    past = [row for row in found.rows if row.low < lowest or row.high > highest]
    if not injuries:
        past = [row for row in past if row.low <= highest and row.high >= lowest]
    if past:
        ranges = listed(range_text(row.low, row.high) for row in past)
        fate = "only a modifier reaches the rest" if injuries else "the rest is left out"
        found.messages.append(f"{dice.text} cannot roll all of {ranges}, so {fate}.")
    found.modified = injuries
    for row in () if injuries else past:
        row.low, row.high = max(row.low, lowest), min(row.high, highest)
