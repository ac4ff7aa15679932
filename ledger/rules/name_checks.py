"""What conditions, tallies, inputs and the bestiary must hold to."""

from collections.abc import Iterator

from ledger.notation.spans import ROUND
from ledger.notation.text import key, quoted
from ledger.rules.bestiary import bestiaries
from ledger.rules.faults import known, span_faults
from ledger.rules.formula_names import OF_A_CHARACTER, is_of_an_event
from ledger.rules.schema import Ruleset
from ledger.rules.walking import details_in, injuries_in


def name_faults(rules: Ruleset) -> Iterator[str]:
    yield from known("bestiary", rules.bestiary, bestiaries(), "bestiary")
    for condition in rules.conditions:
        place = f"condition {quoted(condition.name)}"
        if condition.name != key(condition.name):
            yield f"{place}: write it in lower case."
        if condition.lasts:
            yield from span_faults(f"{place}, lasts", condition.lasts, ROUND)
    keepers = [(row.injury, row.tallies) for row in injuries_in(rules)]
    keepers += ((each.name, each.tallies) for each in rules.tables)
    keepers += ((each.name, each.tallies) for each in rules.afflictions)
    for keeper, tallies in keepers:
        for name in tallies:
            yield from known(f"{quoted(keeper)}, tallies", name, rules.tally_names, "tally")
    taken = {*rules.numbers, *rules.stats, *rules.options, *rules.values, *rules.tally_names}
    for owner, name, detail in details_in(rules):
        place = f"{owner}, inputs.{name}"
        ours = name in OF_A_CHARACTER or is_of_an_event(rules, name)
        if name in taken or ours or not name.isidentifier() or name != key(name):
            yield f"{place}: an input is one lower-case word, and one that is not taken."
        if detail.is_a_word and detail.default not in (None, "", *detail.choices):
            yield f"{place}: its default is one of its choices, or empty."
