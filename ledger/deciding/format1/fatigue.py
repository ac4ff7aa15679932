"""[fatigue]: a condition that comes of the state of a character's pools."""

from ledger.model.state import Character
from ledger.model.terms import Effect
from ledger.rules.schema import Ruleset


def fatigue_of(rules: Ruleset, character: Character) -> Effect | None:
    rule = rules.fatigue
    if rule and rules.number(rule.enabled) and _is_tired(rules, character):
        return Effect(abilities=rule.abilities, conditions=(rule.condition,))
    return None


def _is_tired(rules: Ruleset, character: Character) -> bool:
    """Any loss from the life pool tires; the other pools only when they are empty."""
    return any(
        pool.current < pool.max if name == rules.life else pool.current == 0 < pool.max
        for name, pool in character.pools.items()
    )
