"""[save]: a shot's injury lands only if a save against it fails."""

from ledger.deciding.draft import Draft
from ledger.deciding.interpreter.location_injuries import inflict
from ledger.deciding.interpreter.scope import Scope
from ledger.model.commands import Hit
from ledger.model.outcomes import SaveResolved, ShotLanded
from ledger.model.terms import InjuryTerms, NeededRoll, PendingSave, index_of
from ledger.notation.dice import parse_dice
from ledger.notation.text import spoken
from ledger.rules.schema import Row, SaveRule


def call_for_save(
    draft: Draft, save: SaveRule, hit: Hit, landed: ShotLanded, row: Row, injury: InjuryTerms
) -> None:
    rules, who, shot = draft.rules, landed.who, index_of(landed.shot)
    modifiers = (
        (save.stat, Scope(rules, draft[who]).stat(save.stat)),
        (row.part, row.save),
        ("bonus", hit.save_bonus),
    )
    pending = PendingSave(
        save.name,
        save.die,
        dc=save.dc + landed.losses.get(rules.life, landed.harm),
        modifiers=tuple(modifier for modifier in modifiers if modifier[1]),
        naturals=bool(rules.number(save.naturals)),
        injury=injury,
        at_once=row.at_once,
    )
    need = save_roll(who, pending, f"save.{shot}", shot)
    if not make_save(draft, pending, need):
        draft.owe(need, pending)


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
