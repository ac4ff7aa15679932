"""What is left to the table, added up: all that an action asks, or what a correction changes."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ledger.model.outcomes import LeftToTheTable, Outcome
from ledger.model.world import World
from ledger.narration.words import number_name, points_of
from ledger.notation.voice import on_a_screen, plainly


def to_apply(change: LeftToTheTable) -> str:
    amount, pool = plainly(str(change.amount)), number_name(change.of or "")
    points = (
        points_of(change.amount, change.of or "")
        if isinstance(change.amount, int)
        else f"{amount} {pool}"
    )
    return {
        "takes": " ".join(filter(None, ["takes", amount, change.of, "damage"])),
        "gains": f"regains {points}",
        "loses": f"loses {points}",
        "becomes": f"has {points}",
        "fills": f"regains all {pool}",
    }[change.how]


def totals_to_apply(world: World, outcomes: list[Outcome]) -> Iterator[str]:
    """At the terminal, only where there are several amounts to add up."""
    told = sum(isinstance(each, LeftToTheTable) for each in outcomes)
    if told and (on_a_screen() or len(_counted(world, outcomes)) < told):
        yield from changes_to_apply(world, [], outcomes)


def changes_to_apply(world: World, was: Iterable[Outcome], now: Iterable[Outcome]) -> Iterator[str]:
    """No amount can undo the filling of a pool, since only the table knows what it held."""
    before, difference = _counted(world, was), _counted(world, now)
    refilled = {_pool_of(world, each) for each in difference - before if _sets_anew(each)}
    unfilled = {_pool_of(world, each) for each in before - difference if _sets_anew(each)}
    difference.subtract({e: n for e, n in before.items() if _pool_of(world, e) not in refilled})
    for change, count in difference.items():
        name, pool = world.name_of(change.who), _pool_of(world, change)
        if count < 0 and not _adds_up(change):
            yield f"Put right at the table: it is no longer so that {name} {to_apply(change)}."
        elif count and pool not in unfilled - refilled:
            yield f"Apply at the table: {name} {_amounting_to(change, count)}."


def _amounting_to(change: LeftToTheTable, count: int) -> str:
    if count < 0 and change.how == "takes":
        damage = " ".join(filter(None, [str(-count), change.of, "damage"]))
        return f"gets back what they lost to {damage}"
    how = change.how if count > 0 else "gains" if change.how == "loses" else "loses"
    told = to_apply(replace(change, how=how, amount=abs(count)) if _adds_up(change) else change)
    return told + ", before any resistance" * bool(change.how == "takes" and change.of)


def _pool_of(world: World, change: LeftToTheTable) -> tuple[str, str | None]:
    return change.who, world.rules.life if change.how == "takes" else change.of


def _sets_anew(change: LeftToTheTable) -> bool:
    return change.how == "fills" or (change.how == "becomes" and isinstance(change.amount, int))


def _adds_up(change: LeftToTheTable) -> bool:
    return isinstance(change.amount, int) and change.how in ("takes", "gains", "loses")


def _counted(world: World, outcomes: Iterable[Outcome]) -> Counter[LeftToTheTable]:
    """Whatever fills a pool, or sets it, does away with the changes to it that came before."""
    counts = Counter[LeftToTheTable]()
    for each in (each for each in outcomes if isinstance(each, LeftToTheTable)):
        if _sets_anew(each):
            pool = _pool_of(world, each)
            counts = Counter({e: n for e, n in counts.items() if _pool_of(world, e) != pool})
        if _adds_up(each):
            counts[replace(each, amount=0, at=0)] += int(each.amount)
        else:
            counts[replace(each, at=0)] += 1
    return counts
