"""What is left to the table, added up: all that an action asks, or what a correction changes."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ledger.model.outcomes import LeftToTheTable, Outcome
from ledger.model.world import World
from ledger.narration.words import number_name
from ledger.notation.voice import plainly


def to_apply(change: LeftToTheTable) -> str:
    amount, pool = plainly(str(change.amount)), number_name(change.of or "")
    return {
        "takes": " ".join(filter(None, ["takes", amount, change.of, "damage"])),
        "gains": f"regains {amount} {pool}",
        "loses": f"loses {amount} {pool}",
        "becomes": f"has {amount} {pool}",
        "fills": f"regains all {pool}",
    }[change.how]


def totals_to_apply(world: World, outcomes: list[Outcome]) -> Iterator[str]:
    """Where there are several amounts to add up."""
    if len(_counted(outcomes)) < sum(isinstance(each, LeftToTheTable) for each in outcomes):
        yield from changes_to_apply(world, [], outcomes)


def changes_to_apply(world: World, was: Iterable[Outcome], now: Iterable[Outcome]) -> Iterator[str]:
    difference = _counted(now)
    difference.subtract(_counted(was))
    for change, count in difference.items():
        told = to_apply(replace(change, amount=abs(count)) if _adds_up(change) else change)
        if count:
            how = "Apply at the table" if count > 0 else "Take back at the table"
            yield f"{how}: {world.name_of(change.who)} {told}."


def _adds_up(change: LeftToTheTable) -> bool:
    return isinstance(change.amount, int) and change.how in ("takes", "gains", "loses")


def _counted(outcomes: Iterable[Outcome]) -> Counter[LeftToTheTable]:
    counts = Counter[LeftToTheTable]()
    for each in outcomes:
        if isinstance(each, LeftToTheTable) and _adds_up(each):
            counts[replace(each, amount=0, at=0)] += int(each.amount)
        elif isinstance(each, LeftToTheTable):
            counts[replace(each, at=0)] += 1
    return counts
