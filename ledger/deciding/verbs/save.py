"""An owed save against crippling, made now."""

from msgspec.structs import replace

from ledger.deciding.draft import Draft, decider
from ledger.deciding.format1.saves import make_save, save_roll
from ledger.errors import Refused
from ledger.model.commands import Save


@decider.register
def decide_save(save: Save, draft: Draft) -> None:
    """Whoever owes the shot's save makes it, so a save follows its shot to a new target."""
    for character in draft.world.board.values():
        for owed in character.owed:
            if owed.shot == save.shot and owed.save:
                bonus = (("bonus", save.bonus),) if save.bonus else ()
                pending = replace(owed.save, modifiers=owed.save.modifiers + bonus)
                make_save(draft, pending, save_roll(character.id, pending, "save"))
                return
    raise Refused(f"Shot {save.shot} calls for no save at that point.")
