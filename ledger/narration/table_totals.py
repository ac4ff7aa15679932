"""What is left to the table, added up: all that an action asks, or what a correction changes."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ledger.model.outcomes import LeftToTheTable, Outcome
from ledger.model.world import World
from ledger.narration.words import number_name
from ledger.notation.voice import on_a_screen, plainly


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
    """At the terminal, only where there are several amounts to add up."""
    told = sum(isinstance(each, LeftToTheTable) for each in outcomes)
    if told and (on_a_screen() or len(_counted(world, outcomes)) < told):
        yield from changes_to_apply(world, [], outcomes)


def changes_to_apply(
    world: World, was: Iterable[Outcome], now: Iterable[Outcome], in_the_past: bool = False
) -> Iterator[str]:
    """Only the table knows what has become since of a change `in_the_past`."""
    difference = _counted(world, now)
    difference.subtract(_counted(world, was))
    for change, count in difference.items():
        told = to_apply(replace(change, amount=abs(count)) if _adds_up(change) else change)
        if count:
            how = "Apply at the table" if count > 0 else "Take back at the table"
            raw = ", before any resistance" * bool(change.how == "takes" and change.of)
            since = ", unless they have been healed in full since" * in_the_past
            yield f"{how}: {world.name_of(change.who)} {told}{raw}{since}."


def _adds_up(change: LeftToTheTable) -> bool:
    return isinstance(change.amount, int) and change.how in ("takes", "gains", "loses")


def _counted(world: World, outcomes: Iterable[Outcome]) -> Counter[LeftToTheTable]:
    """Whatever fills a pool, or sets it, does away with the changes to it that came before."""

    def pool_of(change: LeftToTheTable) -> tuple[str, str | None]:
        return change.who, world.rules.life if change.how == "takes" else change.of

    counts = Counter[LeftToTheTable]()
    for each in (each for each in outcomes if isinstance(each, LeftToTheTable)):
        if each.how == "fills" or (each.how == "becomes" and isinstance(each.amount, int)):
            counts = Counter({e: n for e, n in counts.items() if pool_of(e) != pool_of(each)})
        if _adds_up(each):
            counts[replace(each, amount=0, at=0)] += int(each.amount)
        else:
            counts[replace(each, at=0)] += 1
    return counts
