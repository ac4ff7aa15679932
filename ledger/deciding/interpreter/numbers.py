"""Changing a pool, its maximum, a counter or a tally, within its bounds."""

from ledger import limits
from ledger.deciding.draft import Draft
from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.scope import Scope, blaming_rule, fits
from ledger.deciding.interpreter.vitals import bearable, clear_rest_if_full, restore, settle_loss
from ledger.model.outcomes import Counted, LeftToTheTable, PoolResized, Spent, Tallied
from ledger.model.state import Character, Pool, pool_key
from ledger.notation.formulas import parse_formula
from ledger.rules.places import parts_of
from ledger.rules.schema import Counter, Formula


def change_number(context: RuleContext, name: str, formula: Formula, by: bool) -> None:
    """`by` that amount, or else to it. A new maximum only caps its pool, and never fills it."""
    draft, who = context.draft, context.who
    stem, _, which = name.partition(".")
    if (injury := context.in_hand) and (name in injury.tallies or name in draft.rules.tally_names):
        amount, now = context.whole(formula), injury.tallies.get(name, 0)
        if (change := max(amount + now if by else amount, 0) - now) and injury.healing:
            draft.emit(Tallied(who, injury.id, name, change))
        return
    with context.blamed():
        key = context.scope().key_of(stem)
    amount, rule = context.whole(formula), draft.rules.numbers[stem]
    if isinstance(rule, Counter):
        now = context.character.counters.get(key, 0)
        set_counter(
            draft, who, key, min(max(amount + now if by else amount, 0), rule.max), context.at
        )
        if draft.rules.has_caps:
            fit_caps(draft, who)
        return
    if context.character.elsewhere:
        _leave_to_the_table(context, name, formula, amount, by)
    if not (pool := context.character.pools.get(key)):
        return
    now = pool.max if which == "max" else pool.current
    wanted = amount + now if by else amount
    if abs(wanted) > limits.RESULT:
        raise context.failure(f"It takes {name} past {limits.RESULT:,}.")
    if which == "max":
        resize(draft, who, key, min(pool.current, max(wanted, 0)), max(wanted, 0) + pool.cut)
    elif wanted > now:
        restore(draft, who, key, wanted - now, context.at)
    elif lost := bearable(draft.rules, context.character, key, now - wanted):
        draft.emit(Spent(who, key, lost, context.at))
        if key == draft.rules.life:
            settle_loss(draft, who, context.at)


def _leave_to_the_table(
    context: RuleContext, name: str, formula: Formula, amount: int, by: bool
) -> None:
    who, told = context.who, as_told(context, formula, abs(amount) if by else amount)
    if by and amount:
        context.draft.emit(
            LeftToTheTable(who, "gains" if amount > 0 else "loses", told, name, context.at)
        )
    elif formula == f"{name}.max" and not by:
        context.draft.emit(LeftToTheTable(who, "fills", 0, name, context.at))
    elif not by and amount != context.whole(name):
        context.draft.emit(LeftToTheTable(who, "becomes", told, name, context.at))


def as_told(context: RuleContext, formula: Formula, amount: int) -> int | str:
    """Only the table can work out a formula that hangs on a pool which is kept elsewhere."""
    if not (context.character.elsewhere and isinstance(formula, str)):
        return amount
    read = {str(node.value).partition(".")[0] for node in parse_formula(formula).walk()}
    unknown = (pool.name for pool in context.draft.rules.pools if pool.max is None)
    return amount if read.isdisjoint(unknown) else formula.removeprefix("-")


def set_counter(draft: Draft, who: str, key: str, count: int, at: int = 0) -> None:
    if amount := count - draft[who].counters.get(key, 0):
        draft.emit(Counted(who, key, amount, at))


def resize(draft: Draft, who: str, key: str, current: int | None, most: int) -> bool:
    """`most` is before any cap. With no `current`, the pool rises along with its maximum. Whether
    anything changed."""
    old = draft[who].pools.get(key, Pool(0, 0))
    cut = min(old.cut, most)
    current = old.current + max(most - old.full, 0) if current is None else current
    return _resize(draft, who, key, min(current, most - cut), most - cut, cut)


def fit_caps(draft: Draft, who: str) -> None:
    """A cap lowers a maximum, and heals nothing when it lifts."""
    rules, character = draft.rules, draft[who]
    for key, pool in character.pools.items():
        name, _, part = key.partition(".")
        cap, most = getattr(rules.numbers.get(name), "cap", None), pool.full
        if cap is not None and fits(rules, character):
            with blaming_rule(f"{name}.cap", character.name):
                scope = Scope(rules, character, part or None, draft.budget)
                most = min(max(scope.whole(cap), 0), most)
        if most != pool.max:
            _resize(draft, who, key, min(pool.current, most), most, pool.full - most)


def _resize(draft: Draft, who: str, key: str, current: int, most: int, cut: int) -> bool:
    old = draft[who].pools.get(key, Pool(0, 0))
    if key in draft[who].pools and (current, most, cut) == (old.current, old.max, old.cut):
        return False
    draft.emit(PoolResized(who, key, current - old.current, most - old.max, cut - old.cut))
    clear_rest_if_full(draft, who, key)
    return True


def maxima(draft: Draft, character: Character) -> dict[str, int]:
    """Of the pools whose maximum is a formula."""
    rules, found = draft.rules, {}
    for pool in (each for each in rules.pools if each.max is not None and not character.elsewhere):
        for part in parts_of(rules, character.body) if pool.per_part else [None]:
            scope = Scope(rules, character, part, draft.budget)
            with blaming_rule(f"{pool.name}.max", character.name):
                found[pool_key(pool.name, part)] = max(scope.whole(pool.max or 0), 0)
    return found
