"""The names that a formula may use besides those that its ruleset declares."""

from collections.abc import Iterator

from ledger.notation.arithmetic import ASKING, Meaning
from ledger.notation.formulas import parse_formula
from ledger.rules.schema import Formula, Ruleset

OF_A_CHARACTER = ("status", "standing", "npc", "armour", "part", "vital", "elsewhere")
_OF_A_SHOT = ("damage", "critical", "type", "against", "save_bonus", "nonlethal", "bypass")
OF_AN_INJURY = ("kind", "days_left")
# A file of an earlier format may mean something of its own by these.
SINCE_FORMAT_3 = ("nonlethal", "bypass", "resting", "condition", *OF_AN_INJURY)
# By where the formula is. A table or a check may be reached from anywhere.
GIVEN = {
    "armour": _OF_A_SHOT,
    "damage": _OF_A_SHOT,
    "sum": _OF_A_SHOT,
    "pool": ("damage", "excess"),
    "condition": ("condition",),
    "timer": ("resting",),
    "again": ("critical",),
    "shot": (*_OF_A_SHOT, "excess", "down"),
    "change": ("typed",),
    "heal": ("amount",),
    "treatment": ("dead_for",),
    "check": (*_OF_A_SHOT, "excess", "down", "roll", "total", "target"),
}
# What each is where there is no such event.
OF_AN_EVENT: dict[str, Meaning] = {name: 0 for names in GIVEN.values() for name in names}
OF_AN_EVENT |= {"type": "", "condition": "", "kind": "", "days_left": 0}


def is_of_an_event(rules: Ruleset, name: str) -> bool:
    return name in OF_AN_EVENT and (rules.format > 2 or name not in SINCE_FORMAT_3)


def questions_in(rules: Ruleset, formula: Formula | None) -> Iterator[tuple[str, str]]:
    """Each question, such as `has`, with its word: in a formula and the values it names."""
    waiting, seen = [formula], set[str]()
    while waiting:
        text = waiting.pop()
        for node in parse_formula(text).walk() if isinstance(text, str) else ():
            if node.op == "call" and node.value in ASKING and node.args[0].op == "word":
                yield node.value, node.args[0].value
            elif node.op == "name" and node.value in rules.values and node.value not in seen:
                seen.add(node.value)
                waiting.append(rules.values[node.value])
