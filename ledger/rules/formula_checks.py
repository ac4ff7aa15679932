"""What can be known to be wrong with a formula before anyone plays."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Literal, get_args

from ledger.errors import Refused
from ledger.notation.arithmetic import ASKING, ROLLING, check_call
from ledger.notation.formulas import Node, parse_formula
from ledger.notation.text import key, nearest, quoted
from ledger.rules.afflictions import checks_of
from ledger.rules.faults import loop_in, readable
from ledger.rules.formula_names import (
    GIVEN,
    OF_A_CHARACTER,
    OF_AN_EVENT,
    OF_AN_INJURY,
    is_of_an_event,
)
from ledger.rules.places import rows_of
from ledger.rules.schema import Ruleset
from ledger.rules.step_kinds import Let
from ledger.rules.walking import (
    Place,
    details_in,
    formulas_in,
    injury_names,
    kinds_among,
    pieces_in,
)

Sort = Literal["number", "word", "list"]
_Status = Literal["ok", "unconscious", "dying", "stable", "dead"]


def formula_faults(rules: Ruleset) -> Iterator[str]:
    reader = _Reader(rules)
    for place, formula in formulas_in(rules):
        yield from readable(place.text, partial(reader.check, place, formula))
    defined = {n: stat.default for n, stat in rules.stat_rules.items()} | rules.values
    defined |= {f"{pool.name}.max": pool.max for pool in rules.pools}
    leads = {name: reader.names_in.get(str(formula), set()) for name, formula in defined.items()}
    if loop := loop_in(leads):
        yield f"values: a loop, since {' needs '.join(loop)}."


class _Reader:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.names_in: dict[str, set[str]] = {}
        rows = [row for table in rules.location_tables for row in rows_of(table)]
        self._declared = {
            *rules.stats,
            *rules.options,
            *rules.values,
            *OF_A_CHARACTER,
            "status.was",
        }
        self._declared |= {n + which for n in rules.numbers for which in ("", ".max", ".was")}
        if rules.format > 2:
            self._declared |= {*rules.tally_names, *OF_AN_INJURY}
            self._declared |= {f"{pool.name}.full" for pool in rules.pools}
            self._declared |= {f"{name}.now" for name in rules.stats}
        self._declared |= {name for row in rows for name in row.values}
        lets = (kind for kind in kinds_among(pieces_in(rules)) if isinstance(kind, Let))
        named = (name for kind in lets for name in kind.names)
        self._let = {name for name in named if not is_of_an_event(rules, name)}
        self._let |= {name for check in checks_of(rules) for name in check.let}
        self._let |= {name for _, name, _ in details_in(rules)}
        self._chosen: dict[str, set[str]] = {}
        for _, name, detail in (each for each in details_in(rules) if each[2].is_a_word):
            self._chosen.setdefault(name, {""}).update(map(str, detail.choices))
        self._injuries = {*map(key, injury_names(rules))}
        self._words: dict[str, Collection[str]] = {"type": ("", *rules.damage_types)}
        self._words |= self._chosen
        self._words |= dict.fromkeys(("status", "status.was", "standing"), get_args(_Status))
        if rows:
            self._words["part"] = {"", *(row.part for row in rows)}

    def check(self, place: Place, formula: str) -> None:
        tree = parse_formula(formula)
        self.names_in[formula] = {node.value for node in tree.walk() if node.op == "name"}
        key, sort = place.text.rpartition(", ")[2], self._sort(place, tree)
        of_a_list = sort == "list" and tree.op == "name" and key in ("each", "damage")
        if sort != "number" and key not in ("if", "while") and not of_a_list:
            raise Refused(f"{quoted(formula)} is not a number.")

    def _sort(self, place: Place, node: Node) -> Sort:
        op, sorts = node.op, [self._sort(place, arg) for arg in node.args]
        if op == "name":
            return self._name(place, node.value)
        if op == "call":
            op = node.value
            check_call(op, len(sorts))
        if op in ("dice", *ROLLING) and not place.dice:
            raise Refused("Dice cannot be rolled here; roll them in a step, with `let`.")
        if op in ("==", "!="):
            self._compared(*node.args)
            self._compared(*reversed(node.args))
        if op == "injured" and node.args[0].op == "word":
            _among(key(node.args[0].value), self._injuries, "injury")
        if op == "tally" and node.args[0].op == "word":
            _among(node.args[0].value, self.rules.tally_names, "tally")
        if op == "/" and node.args[1][:2] == ("number", 0):
            raise Refused("It divides by zero.")
        wanted = _wanted(op, sorts)
        if sorts != wanted:
            raise Refused(
                f"`{op}` takes a {' and a '.join(wanted)}, not a {' and a '.join(sorts)}."
            )
        return "word" if op == "word" else sorts[0] if op == "if" else "number"

    def _name(self, place: Place, name: str) -> Sort:
        rules, stem = self.rules, name.partition(".")[0]
        given = [each for each in GIVEN.get(place.event, ()) if is_of_an_event(rules, each)]
        known = {*self._declared, *given, *["type"] * (rules.format > 2 and place.dice)}
        if name not in known and is_of_an_event(rules, name):
            raise Refused(f"{name} has no value here.")
        _among(name, known | self._let if place.event or place.dice else known, "name")
        if stem in rules.numbers and rules.numbers[stem].per_part and not place.part:
            raise Refused(f"Each part has its own {stem}, and there is no part here.")
        if name in rules.stats:
            return "list" if rules.stat_rules[name].is_list else "number"
        own = stem in rules.numbers or name in rules.options or name in rules.values
        worded = stem in ("status", "standing", "part", *self._chosen) or (
            is_of_an_event(rules, stem) and OF_AN_EVENT[stem] == ""
        )
        return "word" if worded and not own else "number"

    def _compared(self, one: Node, other: Node) -> None:
        if one.op == "name" and other.op == "word" and one.value in self._words:
            _among(other.value, self._words[one.value], one.value.partition(".")[0])


def _wanted(op: str, sorts: list[Sort]) -> list[Sort]:
    if op in ("and", "or", "not"):
        return sorts
    if op == "if":
        return [sorts[0], sorts[1], sorts[0]]
    if op in ("==", "!="):
        return [sorts[0], sorts[0]]
    if op in ("in", "not in"):
        return ["word", "list"]
    if op == "amount":
        return ["list", "word"]
    return ["word" if op in ASKING else "number" for _ in sorts]


def _among(name: str, names: Collection[str], what: str) -> None:
    if name not in names:
        hint = nearest(name, names)
        raise Refused(f"There is no {what} {quoted(name)}" + (f"; {hint}" if hint else "."))
