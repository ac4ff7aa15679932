"""A stretch of time in which nothing about a character changes but their pools."""

from bisect import bisect_left

from ledger.deciding.draft import Draft
from ledger.deciding.vitals import after_loss, bearable, number_for, restore, settle_loss, stat
from ledger.model import outcomes as o
from ledger.model.state import Character
from ledger.model.terms import Status
from ledger.notation.spans import MINUTE, parse_span


def fade(draft: Draft, who: str, now: int) -> None:
    for injury in draft[who].injuries:
        if injury.fading and (due := (injury.age + now) // injury.fade_every - injury.faded) > 0:
            draft.emit(o.PenaltyFaded(who, injury.id, due, now))


def fail(draft: Draft, character: Character, now: int, until: int, stepwise: bool) -> int:
    """Bleeding and dying, as far as `until` or the first change of status.

    `stepwise` stops at the first loss instead, for rules that react to one.
    """
    rules, who = draft.rules, character.id
    if rules.life not in character.pools:
        return until
    dying = rules.dying if character.standing == "dying" else None
    per_round = number_for(rules, character, dying.loss_per_round) if dying else 0

    def beats(age: int, every: int, then: int) -> int:
        return (age + then) // every - (age + now) // every

    def losses(then: int) -> tuple[int, int]:
        bled = sum(i.bleeding * beats(i.age, MINUTE, then) for i in character.injuries)
        ebbed = per_round * beats(character.dying_for, rules.round_seconds, then)
        return bearable(rules, character, rules.life, bled), ebbed

    def status(then: int) -> Status:
        lost = sum(losses(then))
        left = character.pools[rules.life].current - lost
        return after_loss(rules, character, left) if lost else character.standing

    def turns(then: int) -> bool:
        return any(losses(then)) if stepwise else status(then) != character.standing

    # Doubling finds the change in a few steps when it is near, however long the tick.
    reach = MINUTE
    while now + reach < until and not turns(now + reach):
        reach *= 2
    moments = range(now + 1, min(until, now + reach))
    then = now + 1 + bisect_left(moments, True, key=turns)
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


def rest(
    draft: Draft, character: Character, now: int, until: int, pace: int, stepwise: bool
) -> int:
    """Rest, as far as `until` or the first change of status or end of an injury."""
    rules, who = draft.rules, character.id
    rates = {}
    needs = [injury.rest_left for injury in character.injuries if injury.rest_left]
    for rule in rules.pools:
        pool = character.pools.get(rule.name)
        if not (rule.rest and pool and pool.current < pool.max):
            continue
        per = stat(rules, character, rule.rest.per) if rule.rest.per else 1
        amount, every = (
            number_for(rules, character, rule.rest.amount) * per,
            parse_span(rule.rest.every, rules.round_seconds),
        )
        if amount > 0:
            rates[rule.name] = amount, every
            if stepwise:
                needs.append(every - pool.rested)
            elif rule.name == rules.life:
                goal = min(points for points in (0, 1, pool.max) if points > pool.current)
                needs.append(ceil(goal - pool.current, amount) * every - pool.rested)
    then = min([until, *(now + max(ceil(need, pace), 1) for need in needs)])
    rested = (then - now) * pace
    for name, (amount, every) in rates.items():
        periods, banked = divmod(character.pools[name].rested + rested, every)
        restore(draft, who, name, periods * amount, then)
        pool = draft[who].pools[name]
        if pool.current < pool.max and banked != pool.rested:
            draft.emit(o.RestBanked(who, name, banked - pool.rested))
    for injury in draft[who].injuries:
        if injury.rest_left > rested:
            draft.emit(o.Convalesced(who, injury.id, -rested))
        elif injury.rest_left:
            draft.emit(o.InjuryEnded(who, injury.id, "healed", then))
    return then


def ceil(amount: int, step: int) -> int:
    return -(-amount // step)
