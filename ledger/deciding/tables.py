"""Injury tables: rolled by `injure`, set off by a hit, or named by another table's row."""

from msgspec.structs import replace

from ledger import limits
from ledger.deciding.draft import Draft, decider
from ledger.deciding.giving import Occasion, give
from ledger.errors import Refused
from ledger.model.commands import Injure
from ledger.model.outcomes import TableRolled
from ledger.model.terms import NeededRoll
from ledger.notation.dice import parse_dice
from ledger.notation.text import quoted
from ledger.rules.injury_tables import injury_table, row_called, row_for
from ledger.rules.schema import Row, Table


@decider.register
def decide_injure(injure: Injure, draft: Draft) -> None:
    who = draft.living(injure.target).id
    if injure.row and injure.modifier:
        raise injure.conflict("row", "modifier", "each say which row")
    occasion = Occasion(who, named_part=injure.location, story=injure.story, ago=injure.ago)
    if injure.row:
        table, row = row_called(draft.rules, injure.table, injure.row)
        take_row(draft, occasion, table, row)
    else:
        roll_on(draft, occasion, injury_table(draft.rules, injure.table), injure.modifier, "roll")


def roll_on(
    draft: Draft, occasion: Occasion, table: Table, modifier: int = 0, purpose: str | None = None
) -> bool:
    """False if a roll is owed. `purpose` is for a roll that has a flag of its own."""
    if occasion.depth > limits.DEPTH:
        raise Refused(
            f"The table {quoted(table.name)} is reached through more than {limits.DEPTH} others.",
            cause="rule-failed",
        )
    need = occasion.need(draft, "injury", table.name, f"injury ({table.name})")
    need = need.on(parse_dice(table.die).text)
    need = replace(need, purpose=purpose, kind=purpose) if purpose else need
    total = draft.roll(need)
    if total is None:
        draft.owe(need)
        return False
    row = row_for(table, total + modifier)
    draft.emit(_told(occasion, table, row, need, total, modifier))
    return take_row(draft, occasion, table, row)


def take_row(draft: Draft, occasion: Occasion, table: Table, row: Row) -> bool:
    if row.injury:
        give(draft, occasion, row, source=table.name)
    if row.roll_on and draft[occasion.who].status != "dead":
        return roll_on(draft, occasion.deeper(), injury_table(draft.rules, row.roll_on))
    return True


def _told(
    occasion: Occasion, table: Table, row: Row, need: NeededRoll, total: int, modifier: int
) -> TableRolled:
    result = row.injury or f"roll on {row.roll_on}"
    return TableRolled(occasion.who, table.name, result, total, modifier, need.purpose, occasion.at)
