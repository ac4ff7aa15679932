"""Damage that a rule deals. It is a shot with no location, and the same rules follow it."""

from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.damage import adjusted, costed
from ledger.deciding.interpreter.numbers import as_told
from ledger.deciding.interpreter.scope import fits
from ledger.deciding.interpreter.shot import follow
from ledger.deciding.interpreter.vitals import settle_loss
from ledger.model.outcomes import Damaged, LeftToTheTable, ShotLanded
from ledger.rules.schema import Formula


def deal(context: RuleContext, formula: Formula, type: str | None) -> None:
    """Raises Owed. Where they have no pool to take it, it is left to the table."""
    draft, who, rules, rule = context.draft, context.who, context.draft.rules, context.rule
    with context.blamed():
        damage = max(context.scope(what=f"{rule} damage").whole(formula), 0)
    character = context.character
    if not damage or character.status == "dead":
        return
    if rules.life not in character.pools or not fits(rules, character):
        draft.emit(
            LeftToTheTable(who, "takes", as_told(context, formula, damage), type, context.at)
        )
        return
    own, first = context.afresh(type=type or "").under(rule), len(draft.outcomes)
    landed = adjusted(own, costed(rules, character, ShotLanded(who, "", damage), armour=0))
    draft.emit(Damaged(who, rule, damage, landed.losses, type, landed.adjusted, own.at), first)
    if rules.life in landed.losses and own.character.standing != "dead":
        settle_loss(draft, who, own.at)
    with draft.openly(who):
        follow(own, landed, None)
