"""The names that a formula may use besides those that its ruleset declares."""

from collections.abc import Iterator

from ledger.notation.arithmetic import ASKING, Meaning
from ledger.notation.formulas import parse_formula
from ledger.rules.schema import Formula, Ruleset

OF_A_CHARACTER = ("status", "standing", "npc", "armour", "part", "vital", "elsewhere")
_OF_A_SHOT = ("damage", "critical", "type", "against", "save_bonus")
# By where the formula is. A table or a check may be reached from anywhere.
GIVEN = {
    "damage": _OF_A_SHOT,
    "shot": (*_OF_A_SHOT, "excess", "down"),
    "change": ("typed",),
    "heal": ("amount",),
    "treatment": ("dead_for",),
    "check": (*_OF_A_SHOT, "excess", "down", "roll", "total", "target"),
}
# What each is where there is no such event.
OF_AN_EVENT: dict[str, Meaning] = {name: 0 for names in GIVEN.values() for name in names}
OF_AN_EVENT["type"] = ""


def questions_in(rules: Ruleset, formula: Formula | None) -> Iterator[tuple[str, str]]:
    """Each `has` and `injured`, with its word, in a formula and in the values that it names."""
    waiting, seen = [formula], set[str]()
    while waiting:
        text = waiting.pop()
        for node in parse_formula(text).walk() if isinstance(text, str) else ():
            if node.op == "call" and node.value in ASKING and node.args[0].op == "word":
                yield node.value, node.args[0].value
            elif node.op == "name" and node.value in rules.values and node.value not in seen:
                seen.add(node.value)
                waiting.append(rules.values[node.value])
