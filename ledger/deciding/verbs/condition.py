"""A passing state, such as being prone. It is an injury that no record keeps."""

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.conditions import condition_called
from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.named_injuries import begin
from ledger.deciding.interpreter.steps import apply, rules_for
from ledger.errors import Refused
from ledger.model.commands import Condition
from ledger.model.outcomes import InjuryEnded
from ledger.model.state import Character, Injury
from ledger.model.terms import Effect, InjuryTerms
from ledger.notation.text import listed
from ledger.rules.schema import ConditionRule


@decider.register
def decide_condition(condition: Condition, draft: Draft) -> None:
    if condition.end and condition.lasts:
        raise condition.conflict("end", "lasts")
    word, targets = condition.word, condition.cast
    rule = condition_called(draft.rules, word) or ConditionRule(word)

    def check(who: str) -> None:
        own = RuleContext(draft, draft.living(who).id, shared=True).afresh(condition=word)
        apply(own, rules_for(own, "condition"))

    able = draft.those_who(targets, draft.__getitem__ if condition.end else check)
    having = {who: each for who in able if (each := _meant(condition, draft[who]))}
    if condition.end and not having:
        names = listed(draft[who].name for who in able)
        given = dict.fromkeys(name for who in able for name in draft[who].conditions)
        raise Refused(
            f"{names} {'were' if able[1:] else 'was'} not given the condition {word}.",
            f"they have {listed(given)}." if given else None,
            "not-allowed",
            "word",
        )
    for who in able:
        if who in having:
            draft.emit(InjuryEnded(who, having[who].id, "healed"))
        if not condition.end:
            lasts = condition.lasts or rule.lasts
            effect = Effect("span" if lasts else "recover", conditions=(word,))
            id = f"{draft.action}.{targets.index(who) + 1}"
            draft.secret = id if condition.secret else None
            draft.claim(id)
            terms = InjuryTerms(id, "condition", effects=(effect,), name=word, until=rule.until)
            begin(RuleContext(draft, who, shared=True), terms, lasts, None)


def _meant(condition: Condition, character: Character) -> Injury | None:
    """They may have it both in secret and openly. Ending it ends a secret one if that is all."""
    given = [i for i in character.injuries if i.kind == "condition" and i.name == condition.word]
    alike = [each for each in given if bool(each.secret) == condition.secret]
    return next(iter(alike or (given if condition.end and not condition.secret else ())), None)
