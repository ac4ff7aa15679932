"""The passing of time.

Each character's time is cut where something about them changes, and every stretch between is
worked out at once: so a century costs what an hour does, and the cutting of ticks never matters.
"""

import heapq
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ledger.deciding.draft import Draft
from ledger.deciding.interpreter import stretches
from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.reactions import is_watched, may_react, react
from ledger.deciding.interpreter.scope import blaming_rule
from ledger.deciding.interpreter.stages import go_on
from ledger.deciding.interpreter.steps import take_steps
from ledger.deciding.interpreter.timers import Slot, forgiving, running, stop, unhindered
from ledger.deciding.interpreter.vitals import die
from ledger.model import outcomes as o
from ledger.model.state import Character, Injury
from ledger.model.terms import action_of, index_of

_WORK_OF_A_STRETCH = 100


def pass_time(draft: Draft, paces: Mapping[str, int], start: int, end: int) -> None:
    """Times count from the action's start, by the campaign's clock. One who is ahead lives only
    through what lies past their own. A pace is the rest that each second counts for.

    Dice are rolled in the order of their moments, and at one moment in the order of the board.
    """
    waiting: list[tuple[int, int, int, int, Iterator[int]]] = []
    for who, pace in paces.items():
        if (ahead := draft[who].ahead) and ahead >= end:
            continue
        life = _live(draft, who, max(start - ahead, 0) if ahead else start, end - ahead, pace)
        if (moment := next(life, None)) is not None:
            heapq.heappush(waiting, (moment + ahead, action_of(who), index_of(who), ahead, life))
    while waiting:
        _, action, index, ahead, life = heapq.heappop(waiting)
        if (moment := next(life, None)) is not None:
            heapq.heappush(waiting, (moment + ahead, action, index, ahead, life))


def next_moment(character: Character, slots: list[Slot], now: int, pace: int) -> int | None:
    """When the first of their timers falls due, or an injury's runs out."""
    due = [at for injury in character.injuries if injury.timed for at in _ends(injury)]
    for slot in slots:
        if speed := _speed(character, slot, pace):
            due.append(now + stretches.ceil(character.timers[slot.key], speed))
    return min(due, default=None)


def _live(draft: Draft, who: str, now: int, end: int, pace: int) -> Iterator[int]:
    """Yields each moment at which the rules may need a die, before they do."""
    character = draft[who]
    due: list[Slot] = []
    reacting = may_react(draft.rules, character)
    stepwise = reacting and is_watched(draft.rules, character)
    while character.standing != "dead":
        if reacting:
            yield now
            _take_timers(RuleContext(draft, who, at=now, shared=True), due, pace)
        if reacting or character.burden.timed:
            _end_what_ends(draft, who, now)
            if reacting:
                react(RuleContext(draft, who, at=now, shared=True))
            character = draft[who]
        if now == end or character.standing == "dead":
            return
        slots, until = unhindered(draft.rules, character, running(draft.rules, character)), end
        if slots or character.burden.timed:
            until = (
                end if (at := next_moment(character, slots, now, pace)) is None else min(at, end)
            )
        if character.failing:
            then = stretches.fail(draft, character, now, until, stepwise)
        else:
            then = stretches.rest(draft, character, now, until, pace, stepwise) if pace else until
        if reacting:
            with blaming_rule(slots[0].timer.name if slots else "time", character.name):
                draft.budget.spend(_WORK_OF_A_STRETCH + 5 * len(character.injuries))
        due = _run_timers(draft, character, slots, then - now, pace) if slots else []
        now, character = then, draft[who]


def _speed(character: Character, slot: Slot, pace: int) -> int:
    return 1 if not slot.timer.resting else 0 if character.failing else pace


def _run_timers(
    draft: Draft, character: Character, slots: list[Slot], seconds: int, pace: int
) -> list[Slot]:
    """Those that have fallen due, which are left as they were until they are taken."""
    due = []
    for slot in slots if draft[character.id].standing != "dead" else ():
        passed = seconds * _speed(character, slot, pace)
        if passed >= character.timers[slot.key]:
            due.append(slot)
        elif passed:
            draft.emit(o.TimerMoved(character.id, slot.key, -passed))
    return due


def _take_timers(context: RuleContext, due: list[Slot], pace: int) -> None:
    if due:
        react(context)
    for slot in due:
        if not (left := context.character.timers.get(slot.key)):
            continue
        if not unhindered(context.draft.rules, context.character, [slot]):
            if left > 1:  # It is due as soon as it may go on.
                context.draft.emit(o.TimerMoved(context.who, slot.key, 1 - left))
        else:
            stop(context, slot.key)
            own = slot.context(context)
            if context.draft.rules.format > 2:
                own.names["resting"] = bool(pace) and not own.character.failing
            with forgiving(slot.carried), suppress(Owed), slot.attributed(own):
                if slot.carried and slot.key == slot.carried.stage_timer:
                    go_on(own, slot.carried)
                else:
                    take_steps(own, slot.timer.steps)
            react(context)


def _end_what_ends(draft: Draft, who: str, now: int) -> None:
    """Deadlines come first."""
    for injury in draft[who].injuries:
        if injury.fatal_in and injury.age + now >= injury.fatal_in:
            stretches.fade(draft, who, now - 1)
            with draft.as_part_of(who, injury.secret):
                die(draft, who, now, injury.name or injury.location)
    if draft[who].standing == "dead":
        return
    stretches.fade(draft, who, now)
    for injury in draft[who].injuries:
        if injury.lasts and injury.age + now >= injury.lasts:
            draft.emit(o.InjuryEnded(who, injury.id, "expired", now))


def _ends(injury: Injury) -> list[int]:
    """When, counted from the tick's start, its timed effects run out."""
    ends = [age for age in (injury.lasts, injury.fatal_in) if age]
    if injury.fading:
        ends.append((injury.faded - min(injury.fading.values())) * injury.fade_every)
    return [end - injury.age for end in ends]
