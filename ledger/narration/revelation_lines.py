"""The lines that tell `reveal`."""

from collections.abc import Sequence

from ledger.model import outcomes as o
from ledger.model.commands import Reveal
from ledger.model.terms import action_of
from ledger.model.world import World
from ledger.narration.words import injury_label
from ledger.notation.text import listed


def revelation_deed(world: World, reveal: Reveal) -> str:
    if reveal.of and (held := _holder(world, reveal.of)):
        return f"{held} is revealed"
    if reveal.of:
        return f"The secret of #{action_of(reveal.of)} is revealed"
    names = listed(map(world.name_of, reveal.targets), most=6)
    return f"{names} {'are' if reveal.targets[1:] else 'is'} revealed"


def _holder(world: World, secret: str) -> str | None:
    """Where it is one of several that a character came with, their action's number says little."""
    theirs = (each for each in world.board.values() if action_of(each.id) == action_of(secret))
    held = ((each, i) for each in theirs for i in each.injuries if i.secret == secret)
    return next((f"A secret of {each.name}'s, {injury_label(i)}," for each, i in held), None)


def revelation_lines(world: World, reveal: Reveal, outcomes: Sequence[o.Outcome]) -> list[str]:
    """And what of it they still have."""
    revealed = [each for each in outcomes if isinstance(each, o.Revealed)]
    if not reveal.of:
        return [revelation_deed(world, Reveal(tuple(each.who for each in revealed)))]
    lines = [revelation_deed(world, reveal)]
    for each in revealed:
        character = world.board[each.who]
        had = [
            injury_label(i) for i in character.injuries if each.secret and i.secret == each.secret
        ]
        lines += [f"{character.name}: {listed(had)}"] * bool(had)
    return lines
