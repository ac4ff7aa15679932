"""The totals of --rolls: each for the next die, or for the next of one character's own."""

from collections import defaultdict, deque
from collections.abc import Sequence

from ledger import limits
from ledger.errors import Refused, blaming
from ledger.inputs.form import ANYONE, Form, Several, values_in
from ledger.model.records import Play
from ledger.model.terms import NeededRoll
from ledger.notation.text import whole


def owner_of(need: NeededRoll) -> str:
    return need.roller or need.about or ANYONE


@blaming("rolls")
def queues_in(form: Form, typed: Several) -> dict[str, list[str]]:
    """By whose they are."""
    values, queues = values_in(typed), defaultdict(list)
    if len(values) > limits.ROLLS:
        raise Refused(f"“Rolls” takes up to {limits.ROLLS:,} totals.")
    for value in values:
        name, named, total = value.rpartition("=")
        queues[form.names.one(name.strip()).id if named else ANYONE].append(total.strip())
    if len(queues) > 1 and ANYONE in queues:
        raise Refused("“Rolls” has totals with a name and totals with none.", "name them all.")
    return dict(queues)


def bind_totals(form: Form, old: Play, typed: Several) -> None:
    """In an amendment, the first places are those of the rolls that the action needed."""
    queues = {who: deque(values) for who, values in queues_in(form, typed).items()}
    for need in old.unflagged:
        if queue := queues.get(ANYONE) or queues.get(owner_of(need)):
            form.die(need.purpose, queue.popleft())
    form.queue = {who: [*values] for who, values in queues.items() if values}
    form.spoken_for = {need.purpose for need in old.unflagged}


@blaming("bonus")
def bind_bonus(form: Form, needs: Sequence[NeededRoll], typed: object) -> None:
    """For the one check among those rolls; or of several, for the one that has a bonus."""
    bonus = whole(typed or 0, "“Bonus”")
    if not (bonus or any(need.purpose in form.bonuses for need in needs)):
        return
    checks = [need.purpose for need in needs if need.kind == "check"]
    meant = [each for each in checks if each in form.bonuses] or checks
    if len(meant) != 1:
        raise Refused(f"“Bonus” is for one check, and that has {len(checks) or 'none'}.")
    form.bonuses = {purpose: n for purpose, n in (form.bonuses | {meant[0]: bonus}).items() if n}
