"""Timers: each runs for as long as its test holds, and is held while its die is owed."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import NamedTuple

from msgspec.structs import replace

from ledger.deciding.meanings import Undeclared, fits
from ledger.deciding.occasion import Occasion
from ledger.model.outcomes import TimerMoved
from ledger.model.state import Character, pool_key
from ledger.rules.places import parts_of
from ledger.rules.schema import Ruleset, Timer

_WORK_OF_A_TIMER = 10


class Slot(NamedTuple):
    """A timer of one character: the ruleset's, for one part perhaps, or an injury's own."""

    key: str
    timer: Timer
    part: str | None
    carried: bool = False

    def occasion(self, outer: Occasion) -> Occasion:
        return replace(outer.afresh(self.part).under(self.timer.name), timer=self.key)


def slots_of(rules: Ruleset, character: Character) -> Iterator[Slot]:
    parts = parts_of(rules, character.body) if any(t.per_part for t in rules.timers) else []
    for timer in rules.timers if fits(rules, character) else ():
        for part in parts if timer.per_part else [None]:
            yield Slot(pool_key(timer.name, part), timer, part)
    for injury in character.injuries:
        if injury.timer and injury.healing:
            yield Slot(f"{injury.timer.name}/{injury.id}", injury.timer, injury.location, True)


def running(rules: Ruleset, character: Character) -> list[Slot]:
    if not character.timers:
        return []
    return [slot for slot in slots_of(rules, character) if slot.key in character.timers]


def start_and_stop(occasion: Occasion) -> None:
    character, wanted = occasion.character, []
    for slot in slots_of(occasion.draft.rules, character):
        with forgiving(slot.carried):
            own = slot.occasion(occasion)
            with own.blamed():
                own.draft.budget.spend(_WORK_OF_A_TIMER + len(character.timers) // 10)
            if own.holds(slot.timer.test):
                wanted.append(slot)
    for key in sorted(character.timers.keys() - {slot.key for slot in wanted}):
        stop(occasion, key)
    held = {owed.roll.holds for owed in character.owed}
    for slot in wanted:
        if slot.key not in character.timers and slot.key not in held:
            with forgiving(slot.carried):
                _start(slot.occasion(occasion), slot)


def restart(occasion: Occasion, names: Sequence[str]) -> None:
    """They stop, and so start afresh once the steps are done."""
    for slot in running(occasion.draft.rules, occasion.character):
        if slot.timer.name in names and occasion.meanings().is_here(slot.part):
            stop(occasion, slot.key)


def stop(occasion: Occasion, key: str) -> None:
    occasion.draft.emit(TimerMoved(occasion.who, key, -occasion.character.timers[key]))


def forgiving(carried: bool = True) -> AbstractContextManager[None]:
    """An injury keeps its own formulas, and they come to nothing under rules that lack a name."""
    return suppress(Undeclared) if carried else nullcontext()


def _start(own: Occasion, slot: Slot) -> None:
    period = own.seconds(slot.timer.every, "period", slot.timer.name, slot.timer.name)
    if period == 0:
        raise own.failure(f"Its period, {slot.timer.every}, comes to no time at all.")
    if period:
        own.draft.emit(TimerMoved(own.who, slot.key, period))
