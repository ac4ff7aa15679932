"""Whether a dying character lives, if nobody helps."""

from collections import defaultdict, deque
from contextlib import suppress
from fractions import Fraction

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ledger.deciding.draft import Draft
from ledger.deciding.forecast import decline
from ledger.deciding.interpreter.passing_time import next_moment
from ledger.deciding.interpreter.timers import running
from ledger.errors import Refused
from ledger.model.commands import Tick
from ledger.model.state import Character
from ledger.model.world import Snapshot, World
from ledger.notation.spans import LONGEST
from ledger.odds.every_roll import every_roll

_MOST_TRIES = 20_000
_MOST_GLANCES = 30
_NEGLIGIBLE = Fraction(1, 10**9)


class SurvivalOdds(Struct):
    """`undecided` is what is left where the checks could go on for ever."""

    target: str
    lives: float
    dies: float
    undecided: float


def survival_odds(world: World, who: str) -> SurvivalOdds:
    """Follows every state that they could be in, from one check to the next."""
    first = Draft(world).living(who).reprieved
    if not first.failing:
        raise Refused(f"{first.name} is neither dying nor bleeding.")
    if any(owed.roll.holds or owed.roll.kind == "deadline" for owed in first.owed):
        raise Refused(f"{first.name} owes a roll that bears on it.", "settle it first.").offering(
            "settle", target=first.name
        )
    ends: dict[bool, Fraction] = defaultdict(Fraction)
    states, tries = {b"": (first, Fraction(1))}, 0
    while states and tries < _MOST_TRIES and 1 - sum(ends.values()) > _NEGLIGIBLE:
        following: dict[bytes, tuple[Character, Fraction]] = {}
        for character, chance in states.values():
            for share, after, lives in _next(world, character):
                tries += 1
                if lives is not None:
                    ends[lives] += chance * share
                    continue
                key = msgspec.msgpack.encode(after.timeless, order="deterministic")
                following[key] = after, following.get(key, (after, 0))[1] + chance * share
        states = following
    undecided = 1 - ends[True] - ends[False]
    return SurvivalOdds(first.name, float(ends[True]), float(ends[False]), float(undecided))


def nearness_of_death(world: World, character: Character) -> tuple[int, float] | None:
    """The fewest seconds in which they could die unaided, and the chance that they last past then.

    It looks only a few checks ahead. None for one who is in no danger.
    """
    if not character.failing or character.status == "dead":
        return None
    character = character.reprieved
    certain = decline(world, character)[1]
    ends: dict[int, Fraction] = defaultdict(Fraction)
    if certain is not None:
        ends[certain] = Fraction(1)
    states = deque([(0, Fraction(1), character)])
    with suppress(Refused):
        for _ in range(_MOST_GLANCES):
            if not states or states[0][0] >= min(ends, default=LONGEST):
                break
            waited, chance, then = states.popleft()
            if wait := _wait(world, then):
                for share, after, lives in _next(world, then):
                    if lives is False:
                        ends[waited + wait] += chance * share
                    elif lives is None:
                        states.append((waited + wait, chance * share, after))
    soonest = min(ends, default=LONGEST)
    return soonest, float(max(1 - ends[soonest], Fraction(0)))


def _wait(world: World, character: Character) -> int | None:
    """The seconds until their next timer, if one is running."""
    slots = [slot for slot in running(world.rules, character) if not slot.timer.resting]
    return (next_moment(character, slots, 0, pace=0) or 1) if slots else None


def _next(world: World, character: Character) -> list[tuple[Fraction, Character, bool | None]]:
    """Each state after their next timer, its chance, and whether they live if that is known."""
    if not (wait := _wait(world, character)):
        return [(Fraction(1), character, decline(world, character)[1] is None)]
    start = Snapshot(world.rules, world.clock, {character.id: replace(character, ahead=0)})
    alone, found = World(start, world.archive, world.stands, world.secrets), []
    for chance, draft in every_roll(alone, Tick(wait), {}, leaving=()):
        later = alone.copy()
        later.fold(draft.outcomes)
        after = later.board[character.id]
        lives = False if after.status == "dead" else None if after.failing else True
        found.append((chance, after, lives))
    return found
