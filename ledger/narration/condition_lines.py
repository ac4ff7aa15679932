"""The lines that tell `condition`."""

from collections.abc import Iterator, Sequence

from ledger.model import outcomes as o
from ledger.model.commands import Condition
from ledger.model.records import Play
from ledger.model.world import World
from ledger.narration.time_lines import by_character
from ledger.narration.words import how_long
from ledger.notation.text import listed


def condition_deed(condition: Condition, world: World, cast: Sequence[str]) -> str:
    who = listed(map(world.name_of, cast), most=6)
    lasts = f", for {how_long(condition.lasts, world)}" if condition.lasts else ""
    no_longer = "no longer " * condition.end
    return f"{who} {'are' if cast[1:] else 'is'} {no_longer}{condition.word}{lasts}"


def condition_lines(world: World, play: Play, outcomes: Sequence[o.Outcome]) -> Iterator[str]:
    """Whom it reached; and then its dice, and whatever the rules made of it."""
    condition = play.command
    assert isinstance(condition, Condition)
    own = [each for each in outcomes if _is_its_own(world, condition.word, each)]
    yield condition_deed(condition, world, [*dict.fromkeys(getattr(e, "who", "") for e in own)])
    yield from by_character(world, play, outcomes, told=own)


def _is_its_own(world: World, word: str, outcome: o.Outcome) -> bool:
    if isinstance(outcome, o.InjuryEnded):
        ended = world.board[outcome.who].injury(outcome.injury)
        return bool(ended and ended.kind == "condition" and ended.name == word)
    return isinstance(outcome, o.Injured) and outcome.injury.kind == "condition"
