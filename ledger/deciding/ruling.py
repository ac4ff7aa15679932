"""The GM's word."""

from ledger.deciding.draft import ONE_OF_TWO, Draft
from ledger.deciding.injuries import if_any, inflict, injury_from, nonzero
from ledger.deciding.vitals import set_status, standing
from ledger.errors import Refused
from ledger.model.commands import Ruling
from ledger.model.outcomes import Healed
from ledger.model.state import Character, Effects, Injury
from ledger.notation.dice import parse_dice
from ledger.notation.text import is_whole
from ledger.rules.places import row_named, row_rolled, rows_of, tables_of
from ledger.rules.schema import Row


def decide_ruling(draft: Draft, ruling: Ruling) -> None:
    effects = if_any(
        Effects(
            nonzero(ruling.penalties), nonzero(ruling.abilities), ruling.conditions, ruling.movement
        )
    )
    _check(draft, ruling, effects)
    if ruling.alive:
        _revive(draft, draft[ruling.target])
    character = draft.living(ruling.target)
    row = _row(draft, character, ruling.location) if ruling.location else None
    shot = f"{draft.action}.1"
    if ruling.crippled and row:
        injury = injury_from(draft.rules, row, shot, damage=0)
        if ruling.healed:
            injury = Injury(shot, injury.kind, row.part, permanent=injury.permanent)
        inflict(draft, character.id, injury, () if ruling.healed else row.at_once)
    else:
        injury = Injury(
            shot,
            "ruling",
            row.part if row else None,
            temporary=None if ruling.permanent else effects,
            permanent=effects if ruling.permanent else None,
            bleeding=ruling.bleed,
            lasts=ruling.lasts,
            clots=bool(ruling.lasts),
        )
        inflict(draft, character.id, injury)
    if ruling.dead:
        set_status(draft, character.id, "dead")


def _check(draft: Draft, ruling: Ruling, effects: Effects | None) -> None:
    draft.needs(draft.rules.save, "--crippled", ruling.crippled)
    if ruling.dead and ruling.alive:
        raise Refused("--dead and --alive contradict each other.", ONE_OF_TWO)
    if ruling.permanent and ruling.lasts:
        raise Refused("--permanent and --for contradict each other.", ONE_OF_TWO)
    if ruling.healed and not ruling.crippled:
        raise Refused("--healed is for an old crippling.", "add --crippled and --location.")
    if ruling.crippled and not ruling.location:
        raise Refused("--crippled needs a part.", "add --location PART.")
    if ruling.crippled and (effects or ruling.bleed or ruling.permanent or ruling.lasts):
        raise Refused(
            "--crippled gives the table's own row, and takes no other effect.",
            "record the rest as a second ruling.",
        )
    if not (effects or ruling.bleed or ruling.crippled or ruling.dead or ruling.alive):
        raise Refused(
            "The ruling has no effect.",
            "give --penalty, --ability, --condition, --movement, --bleed, --dead or --alive.",
        )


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
