"""What others wrote while someone was being asked a question."""

from ledger.model.records import Corrected
from ledger.narration.bookkeeping_lines import command_text
from ledger.notation.text import counted
from ledger.store import codec
from ledger.store.tables import Tables
from ledger.story.story import Story
from ledger.views.log import action_in

_MOST_TOLD = 8


def written_since(tables: Tables, story: Story, position: int) -> list[str]:
    """A line for each command since the log had that many events, or for the latest few."""
    if position > story.tip.seq:
        return ["The campaign was restored from an earlier copy"]
    if position == story.tip.seq:
        return []
    actions = range(story.log.row(max(position, 0) + 1).action, story.tip.action + 1)
    told = [f"#{action} {_summary(tables, story, action)}" for action in actions[-_MOST_TOLD:]]
    earlier = len(actions) - len(told)
    return [f"{counted(earlier, 'action')}, and then:", *told] if earlier else told


def _summary(tables: Tables, story: Story, action: int) -> str:
    entry = story.entry(action)
    if entry and not entry.undone:
        return action_in(tables, story, next(story.scenes(action))).summary
    given = command_text(tables, story, action)
    match codec.decode(tables.closing(action)):
        case Corrected(verb="amend" | "settle", targets=[changed]):
            return f"{given}, which is now: {_summary(tables, story, changed)}"
        case _:
            return given
