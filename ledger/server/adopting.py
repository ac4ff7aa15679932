"""A change to the rules in force, made from a screen. The GM is always asked first."""

from collections.abc import Callable

from msgspec.structs import replace

from ledger.actions.plan import Request
from ledger.notation.files import Uploaded
from ledger.rules.schema import Ruleset
from ledger.rules.to_toml import to_toml
from ledger.server.calls import Call
from ledger.server.requests import Writing
from ledger.server.turns import land
from ledger.views.answers import Answer, answer_of

# Gives the new rules, and what the GM is told of them.
Change = Callable[[Ruleset], tuple[Ruleset, list[str]]]


def adopt(call: Call, sent: Writing, change: Change) -> Answer:
    with call.reading() as txn:
        earlier: Answer | None = call.earlier_answer(txn)
        if earlier is not None:
            return earlier
        position = txn.story.tip.seq if sent.position is None else sent.position
        rules, told = change(txn.story.world.rules)
    asked = replace(sent, review=True, position=position)
    file = Uploaded("rules.toml", to_toml(rules).encode())
    request = Request("adopt_rules", {"rules": file}, sent.note)
    return call.once(lambda txn: answer_of(land(call, txn, request, asked, told), False))
