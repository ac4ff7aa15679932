"""A rule that the GM calls by name, such as a check against panic."""

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.details import read_details
from ledger.deciding.interpreter.steps import apply
from ledger.errors import Refused
from ledger.model.commands import Call
from ledger.notation.text import listed, nearest, quoted, slug


@decider.register
def decide_call(call: Call, draft: Draft) -> None:
    character, rules = draft.living(call.target), {slug(r.name): r for r in draft.rules.called}
    if not (rule := rules.get(call.rule)):
        raise Refused(
            f"{draft.rules.name} has no rule to call that is named {quoted(call.rule)}.",
            nearest(call.rule, rules) or f"it has {listed(rules) or 'none'}.",
            "unknown-name",
            "rule",
        )
    context = RuleContext(draft, character.id).afresh()
    read_details(context.under(rule.name), rule.inputs, call.details)
    apply(context, [rule])
