"""Which verbs and inputs a game has a use for, and the words that they take."""

from collections.abc import Callable

from ledger.errors import Refused
from ledger.notation.damage import type_word
from ledger.notation.formulas import parse_formula
from ledger.notation.text import listed, nearest, quoted, slug
from ledger.rules.afflictions import checks_of, courses_of
from ledger.rules.schema import NamedRest, Ruleset
from ledger.rules.walking import formulas_in, treatment_names


def _mentions(rules: Ruleset, name: str) -> bool:
    trees = (parse_formula(formula) for _, formula in formulas_in(rules) if name in formula)
    return any(node[:2] == ("name", name) for tree in trees for node in tree.walk())


def _has_criticals(rules: Ruleset) -> bool:
    if rules.attack or any(pool.skipped_by_criticals for pool in rules.pools):
        return True
    return any("critical" in table.when for table in rules.tables) or _mentions(rules, "critical")


def direct_pools(rules: Ruleset) -> list[str]:
    return [pool.name for pool in rules.pools if pool.direct]


_OF_A_SHOT: dict[str, Callable[[Ruleset], object]] = {
    "location": lambda rules: rules.location_tables or rules.locate == "named",
    "side": lambda rules: any(table.sides for table in rules.tables),
    "critical": _has_criticals,
    "shock": lambda rules: rules.shock_and_bleed,
    "bleed": lambda rules: rules.shock_and_bleed,
    "armour": lambda rules: rules.has_armour,
    "save": lambda rules: rules.save,
    "save_bonus": lambda rules: rules.save or _mentions(rules, "save_bonus"),
    "type": lambda rules: rules.damage_types,
    "pool": direct_pools,
    "against": lambda rules: _mentions(rules, "against"),
    "nonlethal": lambda rules: rules.format > 2 and _mentions(rules, "nonlethal"),
    "bypass": lambda rules: rules.format > 2 and _mentions(rules, "bypass"),
}
# Under "", whether the verb itself has a use.
USES: dict[str, dict[str, Callable[[Ruleset], object]]] = {
    "hit": _OF_A_SHOT,
    "attack": {"": lambda rules: rules.attack, **_OF_A_SHOT},
    "aim": {
        "": lambda rules: rules.attack or rules.called_shots,
        "threat": lambda rules: rules.attack,
        **dict.fromkeys(("location", "side"), lambda rules: rules.called_shots),
    },
    "miss": {"": lambda rules: rules.attack or rules.called_shots},
    "save": {"": lambda rules: rules.save or checks_of(rules)},
    "add": {"roll_hp": lambda rules: rules.bestiary},
    "call": {"": lambda rules: rules.called},
    "rest": {"": lambda rules: rules.rests},
    "treat": dict.fromkeys(("treatment", "location"), treatment_names),
    "heal": {"": lambda rules: rules.numbers},
    "ruling": dict.fromkeys(("crippled", "healed"), lambda rules: rules.save),
    "afflict": {
        "": lambda rules: rules.afflictions,
        "dc": lambda rules: any(each.save for each in rules.afflictions),
        "critical": lambda rules: any(
            each.critical_stage or each.again for each in courses_of(rules)
        ),
    },
    "injure": {"": lambda rules: rules.injury_tables},
}


def has_use_for(rules: Ruleset, verb: str, name: str = "") -> bool:
    test = USES.get(verb, {}).get(name)
    return test is None or bool(test(rules))


def damage_type(rules: Ruleset, typed: str) -> str:
    if type_word(typed) in rules.damage_types:
        return type_word(typed)
    if slug(typed) not in rules.damage_types:
        hint = (
            nearest(typed, rules.damage_types) or f"it has {listed(rules.damage_types, most=30)}."
        )
        raise Refused(
            f"{rules.name} has no damage type {quoted(typed.strip())}.", hint, "unknown-name"
        )
    return slug(typed)


def rest_named(rules: Ruleset, name: str) -> NamedRest:
    if not rules.rests:
        refusal = Refused(f"{rules.name} names no rests.", "let time pass.", "not-in-these-rules")
        raise refusal.offering("tick", span=...)
    if rest := next((each for each in rules.rests if slug(each.name) == name), None):
        return rest
    hint = f"it has {listed(slug(each.name) for each in rules.rests)}."
    raise Refused(f"{rules.name} has no rest {quoted(name)}.", hint, "unknown-name", "kind")
