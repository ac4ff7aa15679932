"""How to give a roll that is owed."""

from ledger.model.commands import Hit
from ledger.model.outcomes import RollOwed
from ledger.model.records import Play
from ledger.narration.words import roll_name
from ledger.notation.text import as_word
from ledger.notation.voice import on_a_screen

_MOST_COMMAS = 12


def how_to_settle(play: Play, name: str, owed: RollOwed) -> str:
    roll, who = owed.roll, as_word(name)
    dice = f" ({roll.dice})" if roll.dice else ""
    if on_a_screen():
        return f"the {roll_name(roll)}{dice}"
    if owed.save:
        return f"the save, with `save {who} FACE`"
    hit = play.command
    if isinstance(hit, Hit) and roll.kind == "damage" and not roll.dice:
        shot = next(shot for shot in hit.shots() if shot.number == roll.shot)
        if hit.damage_of(shot)[1] == f"damage.{shot.volley}" and len(hit.damage) <= _MOST_COMMAS:
            volleys = range(1, len(hit.damage) + 1)
            value = ",".join("N" if volley == shot.volley else "" for volley in volleys)
            return f"the damage, with `settle {who} N` or `amend {owed.action} --damage {value}`"
    return f"the {roll_name(roll)}{dice}, with `settle {who} TOTAL`"
