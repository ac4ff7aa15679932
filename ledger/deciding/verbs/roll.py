"""A roll for anything else, on the record."""

from ledger.deciding.draft import Draft, decider
from ledger.model.commands import Roll
from ledger.model.terms import NeededRoll
from ledger.notation.dice import parse_dice


@decider.register
def decide_roll(roll: Roll, draft: Draft) -> None:
    who = draft[roll.by].id if roll.by else None
    draft.grading["roll"] = lambda total: None
    need = NeededRoll(
        "roll", "roll", parse_dice(roll.dice).text, "roll", who, who, secret=draft.secret
    )
    if draft.roll(need) is None and roll.can_be_owed:
        draft.owe(need)
