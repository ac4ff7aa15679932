"""A check: dice, and the formulas that grade them."""

from msgspec.structs import replace

from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.scope import Undeclared
from ledger.model.outcomes import Checked
from ledger.notation.arithmetic import Counting
from ledger.notation.dice import Dice
from ledger.notation.formulas import parse_formula
from ledger.notation.text import quoted
from ledger.rules.schema import Check


def check_called(context: RuleContext, name: str) -> Check:
    check = next((each for each in context.draft.rules.checks if each.name == name), None)
    if check is None:
        raise context.failure(f"There is no check {quoted(name)}.", sort=Undeclared)
    return check


def make_check(context: RuleContext, check: Check, particulars: str = "", bonus: int = 0) -> str:
    """Its grade. Whoever is asked for its dice is told the `particulars`. Raises Owed."""
    draft, name = context.draft, check.name
    # Its own names end with it, so nothing but its grade can depend on the roll.
    own = replace(context.under(name), names=dict(context.names))
    modifier = own.whole(check.modifier) + bonus
    target = None if check.target is None else own.whole(check.target)
    purposes: list[str] = []

    def grade(roll: int) -> str:
        own.names.update(roll=roll, total=roll + modifier, target=target or 0)
        return _grade(own, check)

    def roll(dice: Dice, counting: Counting | None) -> int:
        nonlocal modifier
        need = own.need("check", name, f"{name} ({particulars})" if particulars else name).on(
            dice.text
        )
        purposes.append(need.purpose)
        total, modifier = draft.roll(need), modifier + draft.bonuses.get(need.purpose, 0)
        if total is not None:
            return total
        if counting:
            draft.counting[need.purpose] = counting
        elif parse_formula(check.roll).is_one_roll:
            draft.grading[need.purpose] = grade
        draft.owe(need)
        raise Owed

    with own.blamed():
        rolled = own.scope_rolling(roll).whole(check.roll)
    result, told = grade(rolled), f"{name} ({context.entry})" if context.entry else name
    draft.emit(Checked(own.who, told, rolled, result, modifier, target, tuple(purposes), own.at))
    return result


def _grade(own: RuleContext, check: Check) -> str:
    for name, formula in check.let.items():
        own.names[name] = own.whole(formula)
    return next((each for each in check.grades if own.holds(each.test)), check.grades[-1]).name
