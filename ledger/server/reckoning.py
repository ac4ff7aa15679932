"""What a hit would do, while its amount is being typed. Nothing is written, and nothing rolled."""

from typing import Any

from msgspec import Struct

from ledger.actions.plan import Plan, Request, supposing
from ledger.actions.proposals import plan_of, wanted_by
from ledger.errors import Refused
from ledger.notation.text import capital
from ledger.server.calls import Call
from ledger.server.requests import read_request, request_for
from ledger.verbs.playing import VERBS

_HIT = request_for("Reckoned", [VERBS["hit"]])
# Until these are rolled there is no telling how much is lost, or where from.
_BEFORE_THE_DAMAGE = ("damage", "location")


class ToReckon(Struct, forbid_unknown_fields=True):
    """`hit` is what would be sent to make it."""

    hit: dict[str, Any]


class Reckoning(Struct):
    lines: list[str]


def reckon(call: Call, sent: ToReckon) -> Reckoning:
    """A hit's arithmetic as far as it needs no die, or else why it would be refused."""
    try:
        with call.reading() as txn:
            request = Request("hit", read_request(_HIT, sent.hit).inputs())
            return Reckoning(_lines(plan_of(txn, request, supposing({}))))
    except Refused as refusal:
        return Reckoning([capital(refusal.message)])


def _lines(plan: Plan) -> list[str]:
    wanted = wanted_by(plan)
    if first := next((w for w in wanted if w.purpose.startswith(_BEFORE_THE_DAMAGE)), None):
        return [f"First a die: {first.question}, {first.dice}."]
    takes = {f"{shot.target} takes ": f"{shot.target} would take " for shot in plan.preview.hits}
    lines = [
        f"{would}{line.removeprefix(does)}."
        for line in plan.preview.text
        for does, would in takes.items()
        if line.startswith(does)
    ]
    if wanted:
        return [*lines, f"Then a die: {wanted[0].question}, {wanted[0].dice}."]
    for change in plan.changes():
        if change.before and change.after and change.before.status != change.after.status:
            lines.append(f"{change.name} would be {change.after.status}.")
    return lines
