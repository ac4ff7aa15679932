"""What plain first aid does in every game."""

from ledger.deciding.draft import Draft
from ledger.deciding.interpreter.vitals import set_status
from ledger.model.outcomes import BleedingStopped, DeadlineMet, InjuryEnded
from ledger.model.state import Injury
from ledger.rules.schema import FIRST_AID


def see_to_all(draft: Draft, who: str, bleeding: bool = True, at: int = 0) -> None:
    character = draft[who]
    for injury in character.injuries:
        see_to(draft, who, injury, bleeding, at)
    if character.standing == "dying":
        set_status(draft, who, "stable", at)


def see_to(draft: Draft, who: str, injury: Injury, bleeding: bool = True, at: int = 0) -> None:
    if FIRST_AID in injury.cured_by and injury.healing:
        draft.emit(InjuryEnded(who, injury.id, "healed", at))
        return
    if injury.bleeding and bleeding:
        draft.emit(BleedingStopped(who, injury.id, at))
    if injury.mortal:
        draft.emit(DeadlineMet(who, injury.id, at))
