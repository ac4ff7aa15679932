"""The passing of time.

Each character's time is cut where something about them changes, and every stretch between is
worked out at once: so a century costs what an hour does, and the cutting of ticks never matters.
"""

from bisect import bisect_left

from ledger.deciding.draft import Draft, decider
from ledger.deciding.durations import seconds_of
from ledger.deciding.vitals import after_loss, bearable, die, restore, settle_loss, stat
from ledger.model import outcomes as o
from ledger.model.commands import Tick
from ledger.model.state import Character, Injury
from ledger.model.terms import NeededRoll, Status
from ledger.notation.spans import MINUTE, parse_span


@decider.register
def decide_tick(tick: Tick, draft: Draft) -> None:
    span = seconds_of(draft, tick.span, NeededRoll("span", "span", what="length of the tick"))
    if span is None:
        return
    for who in sorted(draft.world.board):
        resting = not tick.no_rest and who not in tick.active
        pace = 2 if who in tick.care else 1
        pass_time(draft, who, 0, span, pace if resting else 0)
    draft.outcomes.append(o.TimePassed(span))


def pass_time(draft: Draft, who: str, now: int, end: int, pace: int) -> None:
    """Times count from the action's start. `pace` is the rest that each second counts for."""
    while True:
        for injury in draft[who].injuries:
            if injury.fatal_in and injury.age + now >= injury.fatal_in:
                _fade(draft, who, now - 1)
                die(draft, who, now, injury.name or injury.location)
        if draft[who].standing == "dead":
            return
        _fade(draft, who, now)
        for injury in draft[who].injuries:
            if injury.lasts and injury.age + now >= injury.lasts:
                draft.emit(o.InjuryEnded(who, injury.id, "expired", now))
        if now == end:
            return
        character = draft[who]
        until = min([end, *(at for injury in character.injuries for at in _ends(injury))])
        if character.failing:
            now = _fail(draft, character, now, until)
        else:
            now = _rest(draft, character, now, until, pace) if pace else until


def _ends(injury: Injury) -> list[int]:
    """When, counted from the tick's start, its timed effects run out."""
    ends = [age for age in (injury.lasts, injury.fatal_in) if age]
    if injury.fading:
        ends.append((injury.faded - min(injury.fading.values())) * injury.fade_every)
    return [end - injury.age for end in ends]


def _fade(draft: Draft, who: str, now: int) -> None:
    for injury in draft[who].injuries:
        if injury.fading and (due := (injury.age + now) // injury.fade_every - injury.faded) > 0:
            draft.emit(o.PenaltyFaded(who, injury.id, due, now))


def _fail(draft: Draft, character: Character, now: int, until: int) -> int:
    """Bleeding and dying, as far as `until` or the first change of status."""
    rules, who = draft.rules, character.id
    if rules.life not in character.pools:
        return until
    dying = rules.dying if character.standing == "dying" else None
    per_round = rules.number(dying.loss_per_round) if dying else 0

    def beats(age: int, every: int, then: int) -> int:
        return (age + then) // every - (age + now) // every

    def losses(then: int) -> tuple[int, int]:
        bled = sum(i.bleeding * beats(i.age, MINUTE, then) for i in character.injuries)
        ebbed = per_round * beats(character.dying_for, rules.round_seconds, then)
        return bearable(rules, character, rules.life, bled), ebbed

    def status(then: int) -> Status:
        lost = sum(losses(then))
        left = character.pools[rules.life].current - lost
        return after_loss(rules, left) if lost else character.standing

    # Doubling finds the change in a few steps when it is near, however long the tick.
    reach = MINUTE
    while now + reach < until and status(now + reach) == character.standing:
        reach *= 2
    moments = range(now + 1, min(until, now + reach))
    then = now + 1 + bisect_left(moments, True, key=lambda t: status(t) != character.standing)
    if status(then) == "dead":
        _fade(draft, who, then - 1)
    bled, ebbed = losses(then)
    if bled:
        draft.emit(o.Bled(who, rules.life, bled, then))
    if ebbed:
        draft.emit(o.Bled(who, rules.life, ebbed, then, "dying"))
    if bled or ebbed:
        settle_loss(draft, who, then)
    return then


def _rest(draft: Draft, character: Character, now: int, until: int, pace: int) -> int:
    """Rest, as far as `until` or the first change of status or end of an injury."""
    rules, who = draft.rules, character.id
    rates = {}
    needs = [injury.rest_left for injury in character.injuries if injury.rest_left]
    for rule in rules.pools:
        pool = character.pools.get(rule.name)
        if not (rule.rest and pool and pool.current < pool.max):
            continue
        per = stat(rules, character, rule.rest.per) if rule.rest.per else 1
        amount, every = rules.number(rule.rest.amount) * per, parse_span(rule.rest.every)
        if amount > 0:
            rates[rule.name] = amount, every
            if rule.name == rules.life:
                goal = min(points for points in (0, 1, pool.max) if points > pool.current)
                needs.append(_ceil(goal - pool.current, amount) * every - pool.rested)
    then = min([until, *(now + max(_ceil(need, pace), 1) for need in needs)])
    rest = (then - now) * pace
    for name, (amount, every) in rates.items():
        periods, banked = divmod(character.pools[name].rested + rest, every)
        restore(draft, who, name, periods * amount, then)
        pool = draft[who].pools[name]
        if pool.current < pool.max and banked != pool.rested:
            draft.emit(o.RestBanked(who, name, banked - pool.rested))
    for injury in draft[who].injuries:
        if injury.rest_left > rest:
            draft.emit(o.Convalesced(who, injury.id, -rest))
        elif injury.rest_left:
            draft.emit(o.InjuryEnded(who, injury.id, "healed", then))
    return then


def _ceil(amount: int, step: int) -> int:
    return -(-amount // step)
