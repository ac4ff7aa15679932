"""An injury from a table, with no hit and no damage."""

from contextlib import suppress

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.steps import take_row_of
from ledger.deciding.interpreter.table_rolls import find_row
from ledger.model.commands import Injure
from ledger.rules.injury_tables import injury_table, row_called


@decider.register
def decide_injure(injure: Injure, draft: Draft) -> None:
    who = draft.living(injure.target).id
    if injure.row and injure.modifier:
        raise injure.conflict("row", "modifier", "each say which row")
    part = injure.location
    context = RuleContext(
        draft, who, part=part, named_part=part, story=injure.story, ago=injure.ago
    )
    with suppress(Owed):
        if injure.row:
            table, row = row_called(draft.rules, injure.table, injure.row)
        else:
            table = injury_table(draft.rules, injure.table)
            row = find_row(context.under(table.name), table, injure.modifier, purpose="roll")
        take_row_of(context, table, row)
