"""The save against crippling."""

from ledger.deciding.draft import Draft
from ledger.deciding.injuries import inflict
from ledger.errors import Refused
from ledger.model.commands import Save
from ledger.model.outcomes import SaveResolved
from ledger.model.state import PendingSave
from ledger.notation.dice import parse_dice
from ledger.notation.text import spoken


def decide_save(draft: Draft, save: Save) -> None:
    """Whoever owes the shot's save makes it, so a save follows its shot to a new target."""
    for character in draft.world.board.values():
        for owed in character.owed:
            if owed.shot == save.shot and owed.stakes:
                make_save(draft, character.id, owed.stakes, "save")
                return
    raise Refused(f"Shot {save.shot} calls for no save at that point.")


def make_save(draft: Draft, who: str, stakes: PendingSave, purpose: str) -> bool:
    """Whether the die was there to be read."""
    dice, shot = parse_dice(stakes.die), stakes.injury.id
    where = spoken(stakes.injury.location or "")
    face = draft.roll(purpose, dice, f"{draft[who].name}'s {stakes.name} ({where}, DC {stakes.dc})")
    if face is None:
        draft.emit(SaveResolved(who, shot, stakes.name, stakes.dc, stakes.modifiers))
        return False
    total = face + sum(amount for _, amount in stakes.modifiers)
    lowest, highest = face == dice.totals[0], face == dice.totals[-1]
    passed = highest if stakes.naturals and (lowest or highest) else total >= stakes.dc
    draft.emit(
        SaveResolved(
            who, shot, stakes.name, stakes.dc, stakes.modifiers, face, total, passed,
            critical_failure=lowest and not passed,
        )
    )  # fmt: skip
    if not passed:
        inflict(draft, who, stakes.injury, stakes.at_once)
    return True
