"""A stretch of time in which nothing about a character changes but their pools."""

from bisect import bisect_left

from ledger.deciding.draft import Draft
from ledger.deciding.format1.dying import loss_per_round
from ledger.deciding.interpreter.scope import Scope, number_for
from ledger.deciding.interpreter.vitals import after_loss, bearable, restore, settle_loss
from ledger.model import outcomes as o
from ledger.model.state import Character
from ledger.model.terms import Status
from ledger.notation.spans import MINUTE


def fade(draft: Draft, who: str, now: int) -> None:
    for injury in draft[who].injuries:
        if injury.fading and (due := (injury.age + now) // injury.fade_every - injury.faded) > 0:
            draft.emit(o.PenaltyFaded(who, injury.id, due, now))


def fail(draft: Draft, character: Character, now: int, until: int, stepwise: bool) -> int:
    """Bleeding and dying, as far as `until` or the first change of status.

    `stepwise` stops at the first loss instead, for rules that react to one.
    """
    rules, who = draft.rules, character.id
    bleeding = [(i.bleeding, i.age + now) for i in character.injuries if i.bleeding]
    if rules.life not in character.pools:
        if character.elsewhere and (lost := _bled(bleeding, until - now)):
            draft.emit(o.LeftToTheTable(who, "loses", lost, rules.life, until))
        return until
    per_round = loss_per_round(rules, character)
    points, dying_for = character.pools[rules.life].current, character.dying_for + now

    def losses(then: int) -> tuple[int, int]:
        bled = _bled(bleeding, then - now)
        ebbed = per_round * ((dying_for % rules.round_seconds + then - now) // rules.round_seconds)
        return bled and bearable(rules, character, rules.life, bled), ebbed

    def status(then: int) -> Status:
        lost = sum(losses(then))
        return after_loss(rules, character, points - lost) if lost else character.standing

    def turns(then: int) -> bool:
        return any(losses(then)) if stepwise else status(then) != character.standing

    # Doubling finds the change in a few steps when it is near, however long the tick.
    reach = MINUTE
    while now + reach < until and not turns(now + reach):
        reach *= 2
    then = min(until, now + reach)
    if turns(then):
        then = now + 1 + bisect_left(range(now + 1, then), True, key=turns)
        if status(then) == "dead":
            fade(draft, who, then - 1)
    bled, ebbed = losses(then)
    if bled:
        draft.emit(o.Bled(who, rules.life, bled, then))
    if ebbed:
        draft.emit(o.Bled(who, rules.life, ebbed, then, "dying"))
    if bled or ebbed:
        settle_loss(draft, who, then)
    return then


def _bled(bleeding: list[tuple[int, int]], seconds: int) -> int:
    """Each injury has its rate, and counts the minutes by its own age."""
    return sum([rate * ((age % MINUTE + seconds) // MINUTE) for rate, age in bleeding])


def rest(
    draft: Draft, character: Character, now: int, until: int, pace: int, stepwise: bool
) -> int:
    """Rest, as far as `until` or the first change of status or end of an injury."""
    rules, who = draft.rules, character.id
    rates, then = [], until
    resting = (
        [each for each in character.injuries if each.rest_left] if character.burden.resting else []
    )
    needs = [injury.rest_left for injury in resting]
    for name, rule, every in rules.resting_pools:
        pool = character.pools.get(name)
        if pool is None or pool.current >= pool.max:
            continue
        per = Scope(rules, character).stat(rule.per) if rule.per else 1
        amount = number_for(rules, character, rule.amount) * per
        if amount > 0:
            rates.append((name, pool, amount, every))
            if stepwise:
                needs.append(every - pool.rested)
            elif name == rules.life:
                goal = 0 if pool.current < 0 else 1 if pool.current == 0 else pool.max
                needs.append(ceil(min(goal, pool.max) - pool.current, amount) * every - pool.rested)
    if needs:
        then = min(until, now + max(ceil(min(needs), pace), 1))
    rested = (then - now) * pace
    for name, pool, amount, every in rates:
        periods, banked = divmod(pool.rested + rested, every)
        if periods:
            restore(draft, who, name, periods * amount, then)
            pool = draft[who].pools[name]
        if pool.current < pool.max and banked != pool.rested:
            draft.emit(o.RestBanked(who, name, banked - pool.rested))
    for injury in draft[who].injuries if resting else ():
        if injury.rest_left > rested:
            draft.emit(o.Convalesced(who, injury.id, -rested))
        elif injury.rest_left:
            draft.emit(o.InjuryEnded(who, injury.id, "healed", then))
    return then


def ceil(amount: int, step: int) -> int:
    return -(-amount // step)
