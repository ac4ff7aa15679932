"""Dice notation. It says which dice to roll and adds them up, and never rolls them itself."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from math import comb

from msgspec import Struct
from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refused
from ledger.notation.text import is_whole, quoted

PLAIN_D66 = "1d66+0"  # one die of 66 sides
_TERM = re.compile(r"([+-])(?:(\d*)d(\d+|%)|(\d+))", re.ASCII)
_KEPT = re.compile(r"(\d*d(?:\d+|%))k([hl])(\d*)([+-]\d+)?", re.ASCII)
_TIMES = re.compile(r"(\d*d(?:\d+|%)) *[*x\N{MULTIPLICATION SIGN}] *(\d+)", re.ASCII)
_LONGEST = 10 * limits.DICE  # characters: room for every die to be spelled by itself
_D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


class Dice(Struct, frozen=True, dict=True):
    """`weights` says what each die's face counts for: 1, -1, a multiplier, or 10 for the tens of a
    d66. With `keep`, only that many count: the highest, or if it is negative the lowest."""

    text: str
    sides: tuple[int, ...]
    weights: tuple[int, ...]
    bonus: int = 0
    keep: int = 0

    def total(self, faces: Sequence[int]) -> int:
        if self.keep:
            return self.bonus + sum(sorted(faces, reverse=self.keep > 0)[: abs(self.keep)])
        return self.bonus + sum(w * face for w, face in zip(self.weights, faces, strict=True))

    @cached_property
    def totals(self) -> Sequence[int]:
        """Every total that can come up, lowest first."""
        if self.text == "d66":
            return _D66
        if kept := abs(self.keep):
            return range(self.bonus + kept, self.bonus + kept * self.sides[0] + 1)
        ends = [sorted((w, w * sides)) for w, sides in zip(self.weights, self.sides, strict=True)]
        low, high = (self.bonus + sum(end[side] for end in ends) for side in (0, 1))
        return range(low, high + 1, abs(self.weights[0]))

    def ways(self) -> Counter[int]:
        """In how many ways each total comes up."""
        if self.text == "d66":
            return Counter(_D66)
        if self.keep:
            return Counter({self.bonus + total: n for total, n in self._ways_kept().items()})
        ways = [1]
        for sides in self.sides:
            running = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
            ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
        return Counter(dict(zip(self.totals, ways, strict=True)))

    def _ways_kept(self) -> Counter[int]:
        """Face by face, those that are kept first: how many dice show one so far, and their sum."""
        count, kept, faces = len(self.sides), abs(self.keep), range(1, self.sides[0] + 1)
        states = Counter({(0, 0): 1})
        for face in reversed(faces) if self.keep > 0 else faces:
            states, earlier = Counter(), states
            for (shown, total), ways in earlier.items():
                for more in range(count - shown + 1):
                    added = face * min(more, max(kept - shown, 0))
                    states[shown + more, total + added] += ways * comb(count - shown, more)
        return Counter({total: ways for (shown, total), ways in states.items() if shown == count})

    def read(self, typed: object, what: str | None = None) -> int:
        """The total that the table's dice show. On a d100, `00` is 100."""
        text = str(typed).strip()
        if is_whole(text):
            total = int(text)
            if text in ("00", "000") and total not in self.totals:
                total = 10 ** len(text)
            if total in self.totals:
                return total
        shows = "two digits, each 1 to 6" if self.text == "d66" else self.span
        dice = f"{self.text}, for the {what}" if what else self.text
        raise Refused(f"{quoted(text)} cannot come up on {dice}, which shows {shows}.")

    @property
    def span(self) -> str:
        steps = f", in steps of {self.weights[0]}" if "x" in self.text else ""
        return f"{self.totals[0]} to {self.totals[-1]}{steps}"


@lru_cache(maxsize=256)
def parse_dice(typed: str) -> Dice:
    text = re.sub(r"\s*([+-])\s*", r"\1", typed[: _LONGEST + 1].strip().lower())
    if text in ("d66", "1d66"):
        return Dice("d66", (6, 6), (10, 1))
    if text == PLAIN_D66:
        return Dice(text, (66,), (1,))
    if len(typed) <= limits.NAME and (kept := _KEPT.fullmatch(text)):
        return _keeping(parse_dice(kept[1] + (kept[4] or "")), kept[2], int(kept[3] or 1))
    if len(typed) <= limits.NAME and (multiplied := _TIMES.fullmatch(text)):
        return _multiplied(parse_dice(multiplied[1]), int(multiplied[2]))
    signed = text if text.startswith(("+", "-")) else f"+{text}"
    terms = _TERM.findall(signed)
    if len(typed) > _LONGEST or _TERM.sub("", signed) or not any(term[2] for term in terms):
        raise Refused(
            f"{quoted(typed)} is not dice.", "write them as d20, 2d6+3, 2d20kh1 or 1d10*10."
        )
    sides: list[int] = []
    weights: list[int] = []
    bonus, spelled = 0, ""
    for sign, many, die, number in terms:
        if not die:
            bonus += int(sign + number)
            continue
        count, size = int(many or 1), 100 if die == "%" else int(die)
        if not 1 <= count <= limits.DICE - len(sides) or not 1 <= size <= limits.SIDES:
            raise Refused(
                f"{quoted(typed)} is outside the limit of 1 to {limits.DICE} dice, "
                f"each of 1 to {limits.SIDES:,} sides."
            )
        if size == 66:
            raise Refused("A d66 is read as tens and units, so it is rolled by itself.")
        sides += [size] * count
        weights += [int(f"{sign}1")] * count
        spelled += f"{sign}{count}d{size}"
    if abs(bonus) > limits.NUMBER:
        raise Refused(f"{quoted(typed)} adds more than the limit of {limits.NUMBER:,}.")
    if weights[0] < 0:
        spelled = f"{bonus}{spelled}"
    elif bonus:
        spelled += f"{bonus:+}"
    elif len(sides) == 1:
        spelled = f"d{sides[0]}"
    return Dice(spelled.removeprefix("+"), tuple(sides), tuple(weights), bonus)


def _keeping(dice: Dice, which: str, kept: int) -> Dice:
    count, sides = len(dice.sides), dice.sides[0]
    if dice.text == "d66" or not 0 < kept < count <= limits.DICE_KEPT or sides > limits.SIDES_KEPT:
        raise Refused(
            f"{kept} cannot be kept of {dice.text}.",
            f"keep fewer than are rolled, of up to {limits.DICE_KEPT} dice, "
            f"each of up to {limits.SIDES_KEPT} sides.",
        )
    text = f"{count}d{sides}k{which}{kept}" + (f"{dice.bonus:+}" if dice.bonus else "")
    return replace(dice, text=text, keep=kept if which == "h" else -kept)


def _multiplied(dice: Dice, times: int) -> Dice:
    """It is spelled with an x, since a star in a ruleset's span makes that a formula."""
    if dice.text == "d66" or not 0 < times * dice.totals[-1] <= limits.NUMBER:
        raise Refused(f"{dice.text} cannot be multiplied by {times:,}.")
    text = f"{len(dice.sides)}d{dice.sides[0]}x{times}"
    return dice if times == 1 else Dice(text, dice.sides, (times,) * len(dice.sides))


def same_dice(one: str, other: str) -> bool:
    """However each is spelled."""
    return one == other or parse_dice(one) == parse_dice(other)
