"""Whether a run of rolls is unusual for fair dice, by Pearson's chi-squared test."""

from collections import Counter
from math import erfc, exp, lgamma, log, sqrt

from ledger.notation.dice import Dice

_LEAST_EXPECTED = 5
_FEWEST_ROLLS = 20


def chance_of_worse(dice: Dice, totals: Counter[int]) -> float | None:
    """How often fair dice stray this far or further; None where the rolls are too few to say.

    Neighbouring totals are pooled until each pool expects five rolls, as the test requires.
    """
    if (rolls := totals.total()) < _FEWEST_ROLLS:
        return None
    ways = dice.ways()
    everything = ways.total()
    pools = [[0.0, 0.0]]
    for total in dice.totals:
        if pools[-1][0] >= _LEAST_EXPECTED:
            pools.append([0.0, 0.0])
        pools[-1][0] += rolls * ways[total] / everything
        pools[-1][1] += totals[total]
    if len(pools) > 1 and pools[-1][0] < _LEAST_EXPECTED:
        expected, seen = pools.pop()
        pools[-1] = [pools[-1][0] + expected, pools[-1][1] + seen]
    if len(pools) < 2:
        return None
    return _tail(sum((seen - due) ** 2 / due for due, seen in pools), len(pools) - 1)


def _tail(statistic: float, freedom: int) -> float:
    if statistic <= 0:
        return 1.0
    half, start = statistic / 2, freedom % 2 / 2
    powers = (start + step for step in range(freedom // 2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(series + (erfc(sqrt(half)) if start else 0), 1.0)


def in_words(chance: float | None) -> str:
    if chance is None:
        return "too few rolls to judge"
    if chance >= 0.05:
        return "nothing unusual"
    if chance >= 0.001:
        return f"a little uneven: fair dice do this about 1 time in {round(1 / chance)}"
    return "very uneven: fair dice do this less than 1 time in 1,000"
