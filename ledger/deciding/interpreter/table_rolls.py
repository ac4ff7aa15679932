"""Finding the row of an injury table, by a roll or by a number."""

from msgspec.structs import replace

from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.model.outcomes import TableRolled
from ledger.notation.dice import parse_dice
from ledger.rules.injury_tables import row_for
from ledger.rules.schema import Row, Table


def find_row(
    context: RuleContext,
    table: Table,
    modifier: int = 0,
    total: int | None = None,
    purpose: str | None = None,
) -> Row:
    """Raises Owed. `purpose` is for a roll that has a flag of its own."""
    draft = context.draft
    modifier += context.whole(table.modifier)
    if total is None:
        need = context.need("injury", table.name, f"injury ({table.name})")
        need = need.on(parse_dice(table.die).text)
        need = replace(need, purpose=purpose, kind=purpose) if purpose else need
        total, purpose = draft.roll(need), need.purpose
        if total is None:
            draft.grading[purpose] = lambda total: row_for(table, total + modifier).roll
            draft.owe(need)
            raise Owed
    draft.budget.spend(len(table.rows))
    row = row_for(table, total + modifier)
    result = row.injury or f"roll on {row.roll_on}"
    draft.emit(TableRolled(context.who, table.name, result, total, modifier, purpose, context.at))
    return row
