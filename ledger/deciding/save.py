"""The save against crippling."""

from msgspec.structs import replace

from ledger.deciding.draft import Draft, decider
from ledger.deciding.injuries import inflict
from ledger.errors import Refused
from ledger.model.commands import Save
from ledger.model.outcomes import SaveResolved
from ledger.model.terms import NeededRoll, PendingSave
from ledger.notation.dice import parse_dice
from ledger.notation.text import spoken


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


def save_roll(who: str, save: PendingSave, purpose: str, shot: int = 0) -> NeededRoll:
    what = f"{save.name} ({spoken(save.injury.location or '')}, DC {save.dc})"
    return NeededRoll(purpose, "save", parse_dice(save.die).text, what, who, who, shot)


def make_save(draft: Draft, save: PendingSave, need: NeededRoll) -> bool:
    """Whether the die was there to be read."""
    assert need.about
    who, shot = need.about, save.injury.id
    face = draft.roll(need)
    if face is None:
        draft.grading[need.purpose] = lambda face: _result(save, face)[1]
        draft.emit(SaveResolved(who, shot, save.name, save.dc, save.modifiers))
        return False
    total, passed = _result(save, face)
    draft.emit(
        SaveResolved(
            who, shot, save.name, save.dc, save.modifiers, face, total, passed,
            critical_failure=not passed and face == parse_dice(save.die).totals[0],
        )
    )  # fmt: skip
    if not passed:
        inflict(draft, who, save.injury, save.at_once)
    return True


def _result(save: PendingSave, face: int) -> tuple[int, bool]:
    """The total, and whether it passes."""
    total, totals = (
        face + sum([amount for _, amount in save.modifiers]),
        parse_dice(save.die).totals,
    )
    natural = save.naturals and face in (totals[0], totals[-1])
    return total, face == totals[-1] if natural else total >= save.dc
