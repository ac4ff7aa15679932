"""The steps that repeat others. Each gives the context for every turn, as that turn comes."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger import limits
from ledger.deciding.interpreter.context import RuleContext
from ledger.notation.damage import amounts_in
from ledger.rules.schema import Formula


def each_of(context: RuleContext, among: Formula) -> Iterator[RuleContext]:
    """The types in a list, in its order; or each unhealed injury that passes, oldest first."""
    own, names = context.under(context.rule), context.names
    if (stat := context.draft.rules.stat_rules.get(str(among))) and stat.is_list:
        outer = names.get("type", "")
        try:
            for names["type"] in amounts_in(context.character.lists.get(str(among), ())):
                yield replace(own, entry=str(names["type"]))
        finally:
            names["type"] = outer
        return
    for injury in context.character.injuries:
        now = context.character.injury(injury.id)
        if now and now.healing and (turn := replace(own, injury=now)).holds(among):
            yield turn


def while_it_holds(context: RuleContext, test: Formula) -> Iterator[RuleContext]:
    own = context.under(context.rule)
    for turn in range(limits.REPEATS + 1):
        if not own.holds(test):
            return
        if turn < limits.REPEATS:
            yield own
    raise context.failure(f"It repeats more than {limits.REPEATS} times.")
