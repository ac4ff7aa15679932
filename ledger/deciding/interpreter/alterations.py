"""The steps that alter what a character already has: an injury, or a list."""

from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.scope import Undeclared
from ledger.model.outcomes import Edited, InjuryEnded, Retimed
from ledger.model.state import Injury
from ledger.notation.text import key, slug


def end(context: RuleContext, name: str | None) -> None:
    """Those of that name, or else the one in hand."""
    here, which = context.scope().is_here, None if name else _in_hand(context).id
    for injury in context.character.injuries:
        named = name and key(injury.name or "") == key(name) and here(injury.location)
        if injury.healing and (named or injury.id == which):
            context.draft.emit(InjuryEnded(context.who, injury.id, "healed", context.at))


def regrow(context: RuleContext) -> None:
    for injury in context.character.injuries:
        if injury.severed:
            cured = InjuryEnded(context.who, injury.id, "cured", context.at, slug(context.rule))
            context.draft.emit(cured)


def retime(context: RuleContext, span: str) -> None:
    """Raises Owed. It does nothing to an injury that has no span running."""
    injury = _in_hand(context)
    if not (injury.lasts and context.character.injury(injury.id)):
        return
    left = context.seconds(span, "effect", context.rule, "time left to heal")
    if left is None:
        raise Owed
    if not left:
        context.draft.emit(InjuryEnded(context.who, injury.id, "expired", context.at))
    elif change := left - (injury.lasts - injury.age):
        context.draft.emit(Retimed(context.who, injury.id, change))


def drop(context: RuleContext, name: str, type: str | None) -> None:
    had, gone = context.character.lists.get(name, ()), type or context.names.get("type")
    if (left := tuple(each for each in had if each.partition(":")[0] != gone)) != had:
        context.draft.emit(Edited(context.who, lists={name: left}))


def _in_hand(context: RuleContext) -> Injury:
    if injury := context.in_hand:
        return injury
    raise context.failure("It has no injury in hand.", sort=Undeclared)
