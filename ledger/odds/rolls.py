"""Every way that an action's dice can come up."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from ledger.deciding.decide import decide
from ledger.deciding.draft import Draft
from ledger.model.commands import Command
from ledger.model.records import Play, Rolled, fitting
from ledger.model.world import World
from ledger.notation.dice import Dice, parse_dice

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
    draft = decide(world, 0, Play(command, rolls))
    need = next((n for n in draft.needed.values() if n.dice and not fitting(rolls, n)), None)
    if need is None or need.dice is None:
        yield chance, draft
        return
    ways = faces(need.purpose, parse_dice(need.dice))
    share = chance / sum(ways.values())
    for total, count in ways.items():
        rolled = rolls | {need.purpose: Rolled(need.dice, total)}
        yield from every_roll(world, command, rolled, faces, share * count)
