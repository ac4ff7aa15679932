"""Timers: each runs for as long as its test holds, and is held while its die is owed."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import NamedTuple

from msgspec.structs import replace

from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.scope import Scope, Undeclared, fits, in_the_past
from ledger.errors import Refused
from ledger.model.outcomes import TimerMoved
from ledger.model.state import Character, Injury, pool_key
from ledger.model.terms import action_of
from ledger.rules.afflictions import timer_at, timer_of_the_whole
from ledger.rules.places import parts_of
from ledger.rules.schema import Ruleset, Timer

_WORK_OF_A_TIMER = 10


class Slot(NamedTuple):
    """A timer of one character: the ruleset's, for one part perhaps, or one that an injury has
    `carried` in with it."""

    key: str
    timer: Timer
    part: str | None
    carried: Injury | None = None

    def context(self, outer: RuleContext) -> RuleContext:
        own = outer.afresh(self.part).under(self.timer.name)
        return replace(own, timer=self.key, injury=self.carried)

    def attributed(self, own: RuleContext) -> AbstractContextManager[None]:
        """What it does is secret if its injury is, or if it runs because of one that is."""
        if self.carried and self.carried.secret:
            return own.part_of(self.carried)
        return own.because_of(self.timer.test)


def slots_of(rules: Ruleset, character: Character) -> Iterator[Slot]:
    parts = parts_of(rules, character.body) if any(t.per_part for t in rules.timers) else []
    for timer in rules.timers if fits(rules, character) else ():
        for part in parts if timer.per_part else [None]:
            yield Slot(pool_key(timer.name, part), timer, part)
    for injury in character.injuries:
        if injury.timer and injury.healing:
            yield Slot(f"{injury.timer.name}/{injury.id}", injury.timer, injury.location, injury)
        elif injury.course:
            if injury.stage and (whole := timer_of_the_whole(injury.course)):
                yield Slot(injury.course_timer, whole, None, injury)
            if staging := timer_at(injury.course, injury.stage):
                yield Slot(injury.stage_timer, staging, None, injury)


def running(rules: Ruleset, character: Character) -> list[Slot]:
    if not character.timers:
        return []
    return [slot for slot in slots_of(rules, character) if slot.key in character.timers]


def unhindered(rules: Ruleset, character: Character, slots: list[Slot]) -> list[Slot]:
    """Those that need not wait for an awaited die. One that only keeps count never waits."""
    for owed in character.owed if rules.awaited else ():
        with suppress(Refused):
            timer = rules.awaited.get(owed.roll.holds or "")
            if timer and Scope(rules, character).of(timer.test):
                return [each for each in slots if not (each.timer.shown or each.carried)]
    return slots


def start_and_stop(context: RuleContext) -> None:
    character, wanted = context.character, []
    for slot in slots_of(context.draft.rules, character):
        with forgiving(slot.carried):
            own = slot.context(context)
            with own.blamed():
                own.draft.budget.spend(_WORK_OF_A_TIMER + len(character.timers) // 10)
            if own.holds(slot.timer.test):
                wanted.append(slot)
    for key in sorted(character.timers.keys() - {slot.key for slot in wanted}):
        stop(context, key)
    held = {owed.roll.holds for owed in character.owed}
    for slot in wanted:
        if slot.key not in character.timers and slot.key not in held:
            with forgiving(slot.carried), slot.attributed(own := slot.context(context)):
                _start(own, slot)


def restart(context: RuleContext, names: Sequence[str]) -> None:
    """They stop, and so start afresh once the steps are done."""
    for slot in running(context.draft.rules, context.character):
        if slot.timer.name in names and context.scope().is_here(slot.part):
            stop(context, slot.key)


def stop(context: RuleContext, key: str) -> None:
    context.draft.emit(TimerMoved(context.who, key, -context.character.timers[key]))


def forgiving(carried: Injury | None) -> AbstractContextManager[None]:
    """An injury keeps its own formulas, and they come to nothing under rules that lack a name."""
    return _carried_by(carried) if carried else nullcontext()


@contextmanager
def _carried_by(injury: Injury) -> Iterator[None]:
    try:
        with suppress(Undeclared):
            yield
    except Refused as refusal:
        in_the_past(refusal, action_of(injury.id), "kept by an injury from when it began")
        raise


def _start(own: RuleContext, slot: Slot) -> None:
    period = own.seconds(slot.timer.every, "period", slot.timer.name, slot.timer.name)
    if period == 0:
        raise own.failure(f"Its period, {slot.timer.every}, comes to no time at all.")
    if period:
        own.draft.emit(TimerMoved(own.who, slot.key, period))
