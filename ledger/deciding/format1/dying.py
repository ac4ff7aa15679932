"""[dying]: below 0 a character loses points each round, and dies at a fixed number."""

from ledger.deciding.interpreter.scope import number_for
from ledger.model.state import Character
from ledger.rules.schema import Ruleset


def is_fatal(rules: Ruleset, character: Character, points: int) -> bool:
    return points < least_alive(rules, character, points)


def least_alive(rules: Ruleset, character: Character, points: int) -> int:
    """`points`; or if they would be dead with so few, the fewest with which they would live."""
    if not rules.dying:
        return points
    return max(points, number_for(rules, character, rules.dying.dead_at) + 1)


def loss_per_round(rules: Ruleset, character: Character) -> int:
    if not rules.dying or character.standing != "dying":
        return 0
    return number_for(rules, character, rules.dying.loss_per_round)
