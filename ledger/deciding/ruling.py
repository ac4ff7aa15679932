"""The GM's word."""

from ledger.deciding.draft import Draft, decider
from ledger.deciding.injuries import inflict, injury_from, nonzero, telling
from ledger.deciding.vitals import set_status, standing
from ledger.errors import Refused, blaming
from ledger.model.commands import Ruling
from ledger.model.outcomes import Healed
from ledger.model.state import Character
from ledger.model.terms import Effect, Ending, InjuryTerms
from ledger.notation.dice import parse_dice
from ledger.notation.text import is_whole
from ledger.rules.places import row_named, row_rolled, rows_of, tables_of
from ledger.rules.schema import Row


@decider.register
def decide_ruling(ruling: Ruling, draft: Draft) -> None:
    ends: Ending = "never" if ruling.permanent else "span" if ruling.lasts else "recover"
    penalties, abilities = nonzero(ruling.penalties), nonzero(ruling.abilities)
    effects = telling(Effect(ends, penalties, abilities, ruling.conditions, ruling.movement))
    _check(draft, ruling, effects)
    if ruling.alive:
        _revive(draft, draft[ruling.target])
    character = draft.living(ruling.target)
    row = _row(draft, character, ruling.location) if ruling.location else None
    shot = f"{draft.action}.1"
    if ruling.crippled and row:
        injury = injury_from(draft.rules, row, shot, damage=0)
        if ruling.healed:
            injury = InjuryTerms(shot, injury.kind, row.part, injury.permanent)
        inflict(draft, character.id, injury, () if ruling.healed else row.at_once)
    else:
        injury = InjuryTerms(
            shot,
            "ruling",
            row.part if row else None,
            effects,
            bleeding=ruling.bleed,
            lasts=ruling.lasts,
            clots=bool(ruling.lasts),
        )
        inflict(draft, character.id, injury)
    if ruling.dead:
        set_status(draft, character.id, "dead")


def _check(draft: Draft, ruling: Ruling, effects: tuple[Effect, ...]) -> None:
    draft.needs(draft.rules.save, ruling, "crippled")
    for first, second in (("dead", "alive"), ("permanent", "lasts")):
        if ruling.has(first) and ruling.has(second):
            raise ruling.conflict(first, second)
    if ruling.healed and not ruling.crippled:
        raise Refused(
            "--healed is for an old crippling.",
            "add --crippled and --location.",
            "missing",
            "crippled",
        )
    if ruling.crippled and not ruling.location:
        raise Refused("--crippled needs a part.", "add --location PART.", "missing", "location")
    if ruling.crippled and (effects or ruling.bleed or ruling.permanent or ruling.lasts):
        raise Refused(
            "--crippled gives the table's own row, and takes no other effect.",
            "record the rest as a second ruling.",
            "conflict",
            "crippled",
        )
    if not (effects or ruling.bleed or ruling.crippled or ruling.dead or ruling.alive):
        raise Refused(
            "The ruling has no effect.",
            "give --penalty, --ability, --condition, --movement, --bleed, --dead or --alive.",
            "missing",
        )


@blaming("location")
def _row(draft: Draft, character: Character, location: str) -> Row:
    tables = tables_of(draft.rules, character.body)
    if is_whole(location):
        return row_rolled(tables[0], None, parse_dice(tables[0].die).read(location))
    exact = (row for table in tables for row in rows_of(table) if row.part == location)
    return next(exact, None) or row_named(tables[0], None, location)


def _revive(draft: Draft, character: Character) -> None:
    if character.status != "dead":
        raise Refused(f"{character.name} is not dead.")
    rules = draft.rules
    points = character.pools[rules.life].current if rules.life in character.pools else 1
    least = rules.number(rules.dying.dead_at) + 1 if rules.dying else points
    if points < least:
        draft.emit(Healed(character.id, rules.life, least - points))
    set_status(draft, character.id, standing(max(points, least)))
