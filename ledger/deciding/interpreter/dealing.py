"""Damage that a rule deals. It is a shot with no location, and the same rules follow it."""

from msgspec.structs import replace

from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.damage import adjusted, costed, of_types
from ledger.deciding.interpreter.numbers import as_told
from ledger.deciding.interpreter.scope import Scope, fits
from ledger.deciding.interpreter.shot import follow
from ledger.deciding.interpreter.vitals import settle_loss
from ledger.model.outcomes import Damaged, LeftToTheTable, ShotLanded
from ledger.notation.arithmetic import amount_of
from ledger.notation.damage import amounts_in
from ledger.rules.schema import Formula


def deal(context: RuleContext, formula: Formula, type: str | None) -> None:
    """Raises Owed. Where they have no pool to take it, it is left to the table."""
    draft, who, rules, rule = context.draft, context.who, context.draft.rules, context.rule
    with context.blamed():
        parts = _parts(
            context.scope(what=f"{rule.removesuffix(' damage')} damage"), formula, type or ""
        )
    character, landed = context.character, of_types(ShotLanded(who, ""), parts)
    if not (damage := landed.damage) or character.status == "dead":
        return
    if rules.life not in character.pools or not fits(rules, character):
        for type, amount in (each for each in parts if each[1]):
            told = as_told(context, formula, amount)
            draft.emit(LeftToTheTable(who, "takes", told, type or None, context.at))
        return
    own, first = context.afresh(type=parts[0][0]).under(rule), len(draft.outcomes)
    landed = adjusted(own, costed(rules, character, landed, armour=0))
    dealt = Damaged(who, rule, damage, landed.losses, landed.damage_type, landed.adjusted, own.at)
    draft.emit(replace(dealt, parts=landed.parts), first)
    if rules.life in landed.losses and own.character.standing != "dead":
        settle_loss(draft, who, own.at)
    with draft.openly(who):
        follow(own, landed, None)


def _parts(scope: Scope, formula: Formula, type: str) -> list[tuple[str, int]]:
    """The name of a list deals each of its amounts, in its order."""
    if not ((stat := scope.rules.stat_rules.get(str(formula))) and stat.is_list):
        return [(type, max(scope.whole(formula), 0))]
    amounts = amounts_in(scope.character.lists.get(str(formula), ()))
    return [(each, max(amount_of(amount, scope), 0)) for each, amount in amounts.items()]
