"""Working out a formula, in exact fractions. A test is 1 if it holds and 0 if it does not."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, cast

from ledger import limits
from ledger.errors import Refused
from ledger.notation.damage import amounts_in
from ledger.notation.dice import Dice, parse_dice
from ledger.notation.formulas import ARITHMETIC, Node, parse_formula
from ledger.notation.text import quoted

Amount = int | Fraction
Meaning = Amount | str | tuple[str, ...]

# How many arguments each takes; None is two or more.
FUNCTIONS = {"min": None, "max": None, "floor": 1, "ceil": 1, "abs": 1, "dice": 2, "hits": 3}
FUNCTIONS |= {"has": 1, "injured": 1, "gives": 1, "tally": 1, "amount": 2}
ROLLING, ASKING = ("dice", "hits"), ("has", "injured", "gives", "tally")

_ON_NUMBERS: dict[str, Callable[..., Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": lambda a, b: Fraction(a) / b,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "min": min, "max": max, "floor": math.floor, "ceil": math.ceil, "abs": abs,
}  # fmt: skip


class Counting(NamedTuple):
    """Of so many `dice`, of which those that reach the `target` are counted: how many have been
    `rolled` so far, and how many of those were `hits`."""

    dice: int
    target: int
    rolled: int
    hits: int


class Context(Protocol):
    def meaning(self, name: str) -> Meaning: ...

    def answer(self, question: str, word: str) -> int: ...

    def roll(self, dice: Dice, counting: Counting | None = None) -> int: ...


def evaluate(node: Node, context: Context) -> Meaning:
    """A branch that is not taken rolls no dice."""
    op, args = node.op, node.args
    match op:
        case "number" | "word":
            literal: Meaning = node.value
            return literal
        case "name":
            return context.meaning(node.value)
        case "dice":
            return context.roll(node.value)
        case "not":
            return not evaluate(args[0], context)
        case "and":
            return bool(evaluate(args[0], context) and evaluate(args[1], context))
        case "or":
            return bool(evaluate(args[0], context) or evaluate(args[1], context))
        case "if":
            return evaluate(args[0 if evaluate(args[1], context) else 2], context)
    if op in ARITHMETIC:
        return _in_turn(node, context)
    values = [evaluate(arg, context) for arg in args]
    if op in ("==", "!="):
        return (values[0] == values[1]) == (op == "==")
    if op in ("in", "not in"):
        return (values[0] in _entries(values[1])) == (op == "in")
    if op == "call":
        op = node.value
        check_call(op, len(values))
    if op in ASKING:
        return context.answer(op, str(values[0]))
    if op == "amount":
        return amount_of(_entries(values[0]).get(str(values[1]), "0"), context)
    numbers = [number(value) for value in values]
    if op in ROLLING:
        return _rolled(context, *map(math.floor, numbers))
    return number(_ON_NUMBERS[op](*numbers))


def amount_of(text: str, context: Context) -> int:
    """A number, or dice that are rolled."""
    return int(text) if text.isdigit() else context.roll(parse_dice(text))


def _entries(value: Meaning) -> dict[str, str]:
    return amounts_in(value) if isinstance(value, tuple) else {}


def _in_turn(node: Node, context: Context) -> Amount:
    """From the left, in a loop, however many terms there are."""
    terms = []
    while node.op in ARITHMETIC:
        terms.append((node.op, node.args[1]))
        node = node.args[0]
    result = number(evaluate(node, context))
    for op, term in reversed(terms):
        amount = number(evaluate(term, context))
        if op == "/" and not amount:
            raise Refused("It divides by zero.")
        result = number(_ON_NUMBERS[op](result, amount))
    return result


def constant(node: Node) -> Amount:
    """Refuses a formula that has a name or dice in it."""
    if any(
        each.op in ("name", "dice") or each.value in (*ROLLING, *ASKING) for each in node.walk()
    ):
        raise Refused("It is not a constant.")
    return number(evaluate(node, cast("Context", None)))


class _Numbers(NamedTuple):
    names: Mapping[str, int]

    def meaning(self, name: str) -> int:
        return self.names[name]


def worked_out(formula: str, names: Mapping[str, int]) -> int:
    """One of the ledger's own, which has nothing but those names in it. It is rounded down."""
    return math.floor(number(evaluate(parse_formula(formula), cast("Context", _Numbers(names)))))


def check_call(name: str, count: int) -> None:
    if name not in FUNCTIONS:
        raise Refused(f"There is no function {quoted(name)}; there are {', '.join(FUNCTIONS)}.")
    if count != (FUNCTIONS[name] or max(count, 2)):
        raise Refused(f"{name} takes {FUNCTIONS[name] or 'two or more'} in its brackets.")


def number(value: Meaning) -> Amount:
    if isinstance(value, str | tuple):
        raise Refused(f"{quoted(value)} is not a number.")
    if abs(value.numerator) > limits.RESULT or value.denominator > limits.RESULT:
        raise Refused(f"A number in it runs past {limits.RESULT:,}.")
    return value


def _rolled(context: Context, count: int, sides: int, target: int | None = None) -> int:
    """With a target, each die is rolled by itself, and those that reach it are counted."""
    if count < 1:
        return 0
    together = parse_dice(f"{count}d{max(sides, 0)}")
    if target is None:
        return context.roll(together)
    die, hits = parse_dice(f"d{sides}"), 0
    for rolled in range(count):
        hits += context.roll(die, Counting(count, target, rolled, hits)) >= target
    return hits
