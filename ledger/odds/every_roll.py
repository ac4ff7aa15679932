"""Every way that an action's dice can come up."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import comb

from ledger import limits
from ledger.deciding.decide import decide
from ledger.deciding.draft import Draft
from ledger.errors import Refused
from ledger.model.commands import Command
from ledger.model.records import Play, Rolled, fitting
from ledger.model.world import World
from ledger.notation.arithmetic import Counting
from ledger.notation.dice import parse_dice

# How long something will take makes no difference to the moment at which it begins.
SPANS = ("duration", "deadline", "period")
_WORK_OF_A_TRY = 100
_FEW_DICE = 4


def every_roll(
    world: World,
    command: Command,
    rolls: dict[str, Rolled],
    leaving: tuple[str, ...] = SPANS,
) -> Iterator[tuple[Fraction, Draft]]:
    """Branches only on the dice that the rules come to ask for, `leaving` some kinds owed."""
    waiting, tried = [(Fraction(1), rolls)], 0
    while waiting:
        chance, rolls = waiting.pop()
        draft = decide(world, 0, Play(command, rolls))
        needs = (n for n in draft.needed.values() if n.dice and n.kind not in leaving)
        need = next((each for each in needs if not fitting(rolls, each)), None)
        if need is None or need.dice is None:
            yield chance, draft
            continue
        if counting := draft.counting.get(need.purpose):
            ways = _hits_first(parse_dice(need.dice).sides[0], counting)
        else:
            ways = one_of_each(need.dice, draft.grading.get(need.purpose))
        many = max(len(draft.needed) - _FEW_DICE, 0)
        tried += len(ways) * (1 + many + draft.budget.spent // _WORK_OF_A_TRY)
        check_ways(tried // 2)
        share = chance / ways.total()
        for total, count in reversed(ways.items()):
            waiting.append((share * count, rolls | {need.purpose: Rolled(need.dice, total)}))


def _hits_first(sides: int, counting: Counting) -> Counter[int]:
    """Only the number of hits matters, so each is tried once, with its hits before its misses."""
    dice, target, rolled, hits = counting
    good = min(max(sides - target + 1, 0), sides)
    ways = [comb(dice, n) * good**n * (sides - good) ** (dice - n) for n in range(hits, dice + 1)]
    if hits < rolled or sides == 1:
        return Counter([1])
    return +Counter({1: ways[0], sides: sum(ways[1:])})


def check_ways(ways: int) -> None:
    if ways > limits.OUTCOMES:
        raise Refused(
            f"Those dice can come up in too many ways, past the limit of {limits.OUTCOMES:,}.",
            "try fewer dice, or a fixed damage.",
        )


def one_of_each(dice: str, grade: Callable[[int], object] | None) -> Counter[int]:
    """In how many ways each total comes up. Totals that come to the same are counted as one."""
    ways = parse_dice(dice).ways()
    if grade is None:
        return ways
    first, merged = dict[object, int](), Counter[int]()
    for total, count in ways.items():
        merged[first.setdefault(grade(total), total)] += count
    return merged
