"""Reading a formula into a tree. It has no loops, and nothing in it is ever run as code."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from ledger import limits
from ledger.errors import Refused
from ledger.notation.dice import parse_dice
from ledger.notation.spans import SPELLED_UNITS
from ledger.notation.text import quoted

_TOKEN = re.compile(
    r"\s*(?:(?P<dice>[0-9]*d(?:[0-9]+|%)(?:k[hl][0-9]*)?(?![\w.]))"
    r"|(?P<number>[0-9]+(?:\.[0-9]+)?)"
    r"|(?P<word>'[^']*'|\"[^\"]*\")"
    r"|(?P<sign>not in\b|(?:and|or|not|in|if|else)\b|[<>=!]=|[-+*/<>(),=])"
    r"|(?P<name>[^\W\d]\w*(?:\.\w+)?))"
)
# With no space before it, a number belongs to the dice, and so to the total that is typed.
_BONUS = re.compile(r"[+-][0-9]+(?![\w.]|\s*[*/])")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
ARITHMETIC = ("+", "-", "*", "/")
_BINDING = {"if": 1, "or": 2, "and": 3, "+": 6, "-": 6, "*": 7, "/": 7}
_BINDING |= dict.fromkeys(COMPARISONS, 5)
_NOT, _MINUS = 4, 8


class Node(NamedTuple):
    """`op` is an operator, or number, word, dice, name or call; those five have a `value`."""

    op: str
    value: Any = None
    args: tuple["Node", ...] = ()
    size: int = 1
    depth: int = 1

    def walk(self) -> Iterator["Node"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    @property
    def is_one_roll(self) -> bool:
        """Whether it comes to the total of some dice, whichever it chooses."""
        chosen = self.args[::2] if self.op == "if" else ()
        return self.op == "dice" or (bool(chosen) and all(each.is_one_roll for each in chosen))

    def truth(self, known: Mapping[str, bool]) -> bool | None:
        """None where that hangs on more than what is `known`."""
        args = [arg.truth(known) for arg in self.args]
        if self.op in ("and", "or"):
            decisive = self.op == "or"
            return decisive if decisive in args else None if None in args else not decisive
        if self.op == "not":
            return None if args[0] is None else not args[0]
        if self.op == "number":
            return bool(self.value)
        return known.get(self.value) if self.op == "name" else None


@lru_cache(maxsize=4_096, typed=True)
def parse_formula(formula: str | int) -> Node:
    if not isinstance(formula, str):
        return Node("number", int(formula))
    if len(formula) > limits.FORMULA:
        raise Refused(f"A formula can be {limits.FORMULA} characters long: {quoted(formula)}.")
    parser = _Parser(formula)
    tree = parser.expression()
    parser.expect("the end")
    return tree


def span_formula(text: str) -> tuple[str, str] | None:
    """The formula and the unit of `5 * rate minutes`. None for a span with no arithmetic."""
    formula, _, unit = text.strip().rpartition(" ")
    computed = re.search(r"[*/(]", formula) or re.match(r"(?!d[\d%])[^\W\d]", formula)
    computed = computed or re.search(r"[-+] *(?!d[\d%])[^\W\d]", formula)
    return (formula, unit) if computed and re.fullmatch(f"({SPELLED_UNITS})s?", unit) else None


def _tokens(text: str) -> list[Node]:
    tokens, at, end = list[Node](), 0, len(text.rstrip())
    while at < end:
        if not (match := _TOKEN.match(text, at)):
            raise Refused(f"{quoted(text)} cannot be read from {quoted(text[at:].strip())} on.")
        kind, token, at = str(match.lastgroup), match[0].strip(), match.end()
        if kind == "dice":
            loose = not tokens or tokens[-1].op not in ("-", "*", "/")
            if loose and (bonus := _BONUS.match(text, at)):
                token, at = token + bonus[0], bonus.end()
            tokens.append(Node(kind, parse_dice(token)))
        elif kind == "number":
            tokens.append(Node(kind, Fraction(token) if "." in token else int(token)))
        elif kind == "sign":
            tokens.append(Node("==" if token == "=" else token))
        else:
            tokens.append(Node(kind, token.strip("'\"")))
    return tokens


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.left = [Node("the end"), *reversed(_tokens(text))]
        self.open = 0

    def expression(self, least: int = 0) -> Node:
        """As much as binds more tightly than `least`."""
        self.open += 1
        self._check_depth(self.open)
        tree, compared = self._operand(), False
        while (binding := _BINDING.get(self.left[-1].op, 0)) > least:
            op = self.left.pop().op
            if compared and op in COMPARISONS:
                raise Refused(f"{quoted(self.text)} compares three things; join two with `and`.")
            compared, args = op in COMPARISONS, [tree, self.expression(binding)]
            if op == "if":
                self.expect("else")
                args.append(self.expression())
            tree = self._node(op, None, args)
        self.open -= 1
        return tree

    def expect(self, op: str) -> None:
        if self.left[-1].op != op:
            raise self._wanting(op if op == "the end" else f"`{op}`")
        self.left.pop()

    def _operand(self) -> Node:
        if self.left[-1].op not in ("number", "word", "dice", "name", "-", "+", "not", "("):
            raise self._wanting("a number, dice or a name")
        token = self.left.pop()
        if token.op == "(":
            inner = self.expression()
            self.expect(")")
            return inner
        if token.op == "not":
            return self._node("not", None, [self.expression(_NOT)])
        if token.op in ("-", "+"):
            return self._node(token.op, None, [Node("number", 0), self.expression(_MINUS)])
        if token.op != "name" or self.left[-1].op != "(":
            return token
        args: list[Node] = []
        while not args or self.left[-1].op == ",":
            self.left.pop()
            args.append(self.expression())
        self.expect(")")
        return self._node("call", token.value, args)

    def _node(self, op: str, value: object, args: list[Node]) -> Node:
        """A sum of many terms is long, but not deep."""
        flat = op in ARITHMETIC and args[0].op in ARITHMETIC
        depth = max(args[0].depth + (not flat), *(arg.depth + 1 for arg in args[1:]), 2)
        self._check_depth(depth)
        return Node(op, value, tuple(args), 1 + sum(arg.size for arg in args), depth)

    def _check_depth(self, depth: int) -> None:
        if depth > limits.NESTING:
            raise Refused(f"{quoted(self.text)} is nested more than {limits.NESTING} deep.")

    def _wanting(self, what: str) -> Refused:
        token = self.left[-1]
        found = token.op if token.value is None else getattr(token.value, "text", token.value)
        where = "at its end" if token.op == "the end" else f"in place of {found}"
        return Refused(f"{quoted(self.text)} needs {what} {where}.")
