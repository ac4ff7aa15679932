"""Owed rolls that can no longer matter. They stay owed, since a correction may make them matter
again, but nobody is shown them or asked for them."""

from contextlib import suppress

from ledger.deciding.interpreter.scope import Scope
from ledger.deciding.interpreter.timers import slots_of
from ledger.errors import Refused
from ledger.model.state import Character, OwedRoll
from ledger.model.terms import action_of
from ledger.notation.durations import parse_duration
from ledger.rules.schema import Ruleset


def still_owed(rules: Ruleset, character: Character) -> list[OwedRoll]:
    return [owed for owed in character.owed if not _is_moot(rules, character, owed)]


def moot_rolls(rules: Ruleset, character: Character) -> list[OwedRoll]:
    return [owed for owed in character.owed if _is_moot(rules, character, owed)]


def _is_moot(rules: Ruleset, character: Character, owed: OwedRoll) -> bool:
    if owed.roll.kind == "period":
        return _stopped_too_soon(rules, character, owed)
    if owed.roll.kind not in ("duration", "deadline"):
        return False
    injuries = [each for each in character.injuries if action_of(each.id) == owed.action]
    if owed.roll.kind == "duration":
        return not any(each.unrolled for each in injuries)
    return not (owed.waited or any(each.fatal_in == 0 for each in injuries))


def _stopped_too_soon(rules: Ruleset, character: Character, owed: OwedRoll) -> bool:
    """Whether its timer has stopped, before even the lowest roll would have run out."""
    slot = next((each for each in slots_of(rules, character) if each.key == owed.roll.holds), None)
    if slot is None:
        return not owed.waited
    with suppress(Refused):
        test = slot.timer.test
        if test if isinstance(test, bool) else Scope(rules, character, slot.part).of(test):
            return False
        span = parse_duration(slot.timer.every, rules.round_seconds)
        if not isinstance(span, int):
            return owed.waited < span.seconds(span.dice.totals[0], rules.round_seconds)
    return False
