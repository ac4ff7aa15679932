"""Every way that an action can fall."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from ledger.deciding.decide import decide
from ledger.deciding.draft import Draft
from ledger.model.commands import Command
from ledger.model.records import Throw
from ledger.model.world import World
from ledger.notation.dice import Dice

# For a purpose and its dice, totals to try, each with the number of ways that it stands for.
Faces = Callable[[str, Dice], dict[int, int]]


def every_fall(
    world: World,
    command: Command,
    throws: dict[str, Throw],
    faces: Faces = lambda purpose, dice: dice.ways(),
    chance: Fraction = Fraction(1),
) -> Iterator[tuple[Fraction, Draft]]:
    """Branches only on the dice that the rules come to ask for."""
    wanted: list[tuple[str, Dice]] = []
    draft = decide(
        world, 0, command, throws, lambda purpose, dice, _: wanted.append((purpose, dice))
    )
    if not wanted:
        yield chance, draft
        return
    purpose, dice = wanted[0]
    ways = faces(purpose, dice)
    share = chance / sum(ways.values())
    for total, count in ways.items():
        thrown = throws | {purpose: Throw(dice.text, total)}
        yield from every_fall(world, command, thrown, faces, share * count)
