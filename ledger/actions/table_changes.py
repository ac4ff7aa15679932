"""What a correction or an undo asks of the table, where hit points are kept elsewhere."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.model.outcomes import LeftToTheTable, Outcome
from ledger.narration.table_totals import changes_to_apply
from ledger.story.story import Story


class Revised(NamedTuple):
    """An action's outcomes, before and after. One that is new goes `before` another."""

    action: int
    was: Sequence[Outcome]
    now: Sequence[Outcome]
    before: int | None = None


def table_changes(story: Story, revised: Sequence[Revised]) -> list[str]:
    """The whole of the story since counts, for a later rest may have made it all good."""
    ours = [r for r in revised if any(isinstance(o, LeftToTheTable) for o in (*r.was, *r.now))]
    if not ours:
        return []
    first = min((each.before or each.action for each in ours), key=story.place)
    actions = {each.action for each in revised}
    ours += (
        Revised(entry.action, outcomes, outcomes)
        for entry, _, outcomes, _ in story.scenes(first)
        if entry.action not in actions and not entry.undone
    )
    ours.sort(key=lambda each: (story.place(each.before or each.action), not each.before))
    was, now = ([o for each in ours for o in getattr(each, side)] for side in ("was", "now"))
    return [*changes_to_apply(story.world, was, now)]
