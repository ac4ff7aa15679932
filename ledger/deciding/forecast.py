"""What time will do. Forecasts run the code that will decide the ticks, and roll nothing."""

from contextlib import suppress

from ledger.deciding.draft import Draft
from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.passing_time import pass_time
from ledger.deciding.interpreter.scope import Budget
from ledger.deciding.interpreter.steps import give_first_aid
from ledger.deciding.interpreter.timers import running
from ledger.errors import Refused
from ledger.model import outcomes as o
from ledger.model.state import Character
from ledger.model.world import World
from ledger.notation.durations import parse_duration
from ledger.notation.spans import LONGEST
from ledger.rules.schema import Ruleset

_WORK = 50_000


def decline(world: World, character: Character) -> tuple[int | None, int | None]:
    """The seconds until a character who is left alone collapses, and until they die."""
    failing = character.failing or _is_worn_each_round(world.rules, character)
    if not (failing or character.doomed):
        return None, None
    future = _future(world, character, treated=False).outcomes
    falls = (at for at in map(_fall, future) if at is not None)
    death = next((e.at for e in future if isinstance(e, o.Died)), None)
    return next(falls, death) if character.status == "ok" and failing else None, death


def _fall(outcome: o.Outcome) -> int | None:
    """When it puts them down, if it does."""
    match outcome:
        case o.StatusChanged() if outcome.status != "ok":
            return outcome.at
        case o.Injured() if any(each.unconscious for each in outcome.injury.effects):
            return outcome.at
    return None


def _is_worn_each_round(rules: Ruleset, character: Character) -> bool:
    """As by bleeding, in a game whose own rules say what that does."""
    for slot in (each for each in running(rules, character) if not each.carried):
        with suppress(Refused):  # Its period is a formula.
            if parse_duration(slot.timer.every, rules.round_seconds) == rules.round_seconds:
                return True
    return False


def needs_a_cure(character: Character, death: int | None) -> bool:
    """Whether first aid would be no help against a death in so many seconds."""
    ends = (i.fatal_in - i.age for i in character.injuries if i.lingering and i.fatal_in)
    return death is not None and ((character.doomed and not character.failing) or death in ends)


def healing_times(world: World, character: Character) -> dict[str, int]:
    """The seconds until each injury has healed, given first aid now, any cure in time, and rest."""
    if character.status == "dead" or not any(injury.healing for injury in character.injuries):
        return {}
    future = _future(world, character.reprieved, treated=True)
    never = {injury.id for injury in future[character.id].injuries if injury.healing}
    return {
        event.injury: event.at
        for event in future.outcomes
        if isinstance(event, o.InjuryEnded | o.PenaltyFaded | o.BleedingStopped)
        if event.injury not in never
    }


def _future(world: World, character: Character, treated: bool) -> Draft:
    draft = Draft(world)
    draft.changed[character.id] = character
    draft.reacted_to[character.id], draft.budget = character, Budget(_WORK)
    with suppress(
        Refused
    ):  # it looks as far as it can, and a rule that fails is for a tick to tell
        if treated and character.failing:
            give_first_aid(RuleContext(draft, character.id))
        pass_time(draft, {character.id: 1}, 0, character.ahead + LONGEST)
    return draft
