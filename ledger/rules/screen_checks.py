"""What a ruleset's [screen] must hold to."""

from collections.abc import Iterator

from ledger.notation.text import is_whole, quoted, slug
from ledger.rules.faults import known
from ledger.rules.looks import UNDECLARED
from ledger.rules.schema import Counter, Look, PoolRule, Ruleset

_MOST_PIPS = 20


def screen_faults(rules: Ruleset) -> Iterator[str]:
    screen = rules.screen
    for name, look in screen.numbers.items():
        names = [*rules.numbers, *rules.stats, *UNDECLARED]
        yield from known("screen.numbers", name, names, "pool, counter or stat")
        yield from (f"screen.numbers.{name}: {fault}" for fault in _look(rules, name, look))
    for name in screen.types:
        yield from known("screen.types", name, list(rules.damage_types), "damage type")
    for name in screen.quick:
        yield from known("screen.quick", name, [*rules.numbers, *rules.stats], "counter or stat")
    for name in screen.asks:
        yield from known("screen.asks", name, list(rules.options), "option")
    treatments = [slug(each.name) for each in rules.treatments]
    for name in screen.for_players:
        yield from known("screen.for_players", name, treatments, "treatment")
    grades = {check.name: [each.name for each in check.grades] for check in rules.checks}
    for name, check in screen.checks.items():
        yield from known("screen.checks", name, list(grades), "check")
        for grade in check.passes if name in grades else ():
            yield from known(f"screen.checks.{name}", grade, grades[name], "grade")
    for name, spent in screen.spends.items():
        yield from known("screen.spends", name, treatments, "treatment")
        yield from known(f"screen.spends.{name}", spent, list(rules.numbers), "pool or counter")


def _look(rules: Ruleset, name: str, look: Look) -> Iterator[str]:
    rule = rules.numbers.get(name)
    whole_counter = rule if isinstance(rule, Counter) and not rule.per_part else None
    if look.shown_as == "bar" and not isinstance(rule, PoolRule):
        yield "only a pool can be a bar."
    if look.shown_as == "extra" and not whole_counter:
        yield "only a counter of the whole character can be extra."
    if look.shown_as == "pips" and not (whole_counter and whole_counter.max <= _MOST_PIPS):
        yield f"pips are for a counter of the whole character, whose max is {_MOST_PIPS} or less."
    if look.choices and (name not in rules.stats or rules.stat_rules[name].is_list):
        yield "choices are for a stat that is a number."
    for value in (value for value in look.choices if not is_whole(value)):
        yield f"the choice {quoted(value)} is not a whole number."
