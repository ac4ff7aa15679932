"""Every way that an action can fall."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from ledger.deciding.decide import decide
from ledger.deciding.draft import Draft
from ledger.model.commands import Command
from ledger.model.records import Rolled
from ledger.model.world import World
from ledger.notation.dice import Dice

# For a purpose and its dice, totals to try, each with the number of ways that it stands for.
Faces = Callable[[str, Dice], dict[int, int]]


def every_roll(
    world: World,
    command: Command,
    rolls: dict[str, Rolled],
    faces: Faces = lambda purpose, dice: dice.ways(),
    chance: Fraction = Fraction(1),
) -> Iterator[tuple[Fraction, Draft]]:
    """Branches only on the dice that the rules come to ask for."""
    wanted: list[tuple[str, Dice]] = []
    draft = decide(
        world, 0, command, rolls, lambda purpose, dice, _: wanted.append((purpose, dice))
    )
    if not wanted:
        yield chance, draft
        return
    purpose, dice = wanted[0]
    ways = faces(purpose, dice)
    share = chance / sum(ways.values())
    for total, count in ways.items():
        thrown = rolls | {purpose: Rolled(dice.text, total)}
        yield from every_roll(world, command, thrown, faces, share * count)
