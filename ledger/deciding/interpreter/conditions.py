"""What the ruleset says that a condition does. It joins the terms of whatever gives it."""

from math import prod

from msgspec.structs import replace

from ledger.model.state import Character
from ledger.model.terms import Effect, InjuryTerms
from ledger.notation.text import key
from ledger.rules.schema import ConditionRule, Ruleset


def condition_called(rules: Ruleset, word: str) -> ConditionRule | None:
    return next((each for each in rules.conditions if each.name == key(word)), None)


def with_conditions(rules: Ruleset, effect: Effect) -> Effect:
    found: dict[str, ConditionRule] = {}
    words = [*effect.conditions] if rules.conditions else []
    for word in words:
        if (rule := condition_called(rules, word)) and rule.name not in found:
            found[rule.name] = rule
            words += (each for each in rule.conditions if each not in map(key, words))
    if not found:
        return effect
    out = {name for name, rule in found.items() if rule.unconscious}
    penalties = dict(effect.penalties)
    for scope, points in (item for rule in found.values() for item in rule.penalties.items()):
        penalties[scope] = penalties.get(scope, 0) + points
    return replace(
        effect,
        penalties=penalties,
        conditions=tuple(word for word in words if key(word) not in out),
        movement=prod((rule.movement for rule in found.values()), start=effect.movement),
        unconscious=effect.unconscious or bool(out),
    )


def spared_from(rules: Ruleset, character: Character) -> set[str]:
    lists = (name for name, stat in rules.stat_rules.items() if stat.spares)
    return {word for name in lists for word in character.lists.get(name, ())}


def under_the_rules(rules: Ruleset, terms: InjuryTerms) -> InjuryTerms:
    if not rules.conditions:
        return terms
    return replace(terms, effects=tuple(with_conditions(rules, each) for each in terms.effects))
