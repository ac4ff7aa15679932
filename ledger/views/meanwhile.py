"""What others wrote while someone was being asked a question."""

from ledger.model.records import Corrected, Rewound
from ledger.narration.bookkeeping_lines import command_text
from ledger.notation.text import counted
from ledger.notation.voice import on_a_screen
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
    told = [f"#{action} {summary_of(tables, story, action)}" for action in actions[-_MOST_TOLD:]]
    earlier = len(actions) - len(told)
    return [f"{counted(earlier, 'action')}, and then:", *told] if earlier else told


def summary_of(tables: Tables, story: Story, action: int) -> str:
    entry = story.entry(action)
    if entry and not entry.undone:
        return action_in(tables, story, next(story.scenes(action))).summary
    given = command_text(tables, story, action)
    match codec.decode(tables.closing(action)):
        case Corrected(verb="amend" | "settle", targets=[changed]):
            return f"{given}, which is now: {summary_of(tables, story, changed)}"
        case Rewound(verb=verb) as rewound if on_a_screen():
            first, *others = (rewound.undone if verb == "undo" else rewound.redone) or (0,)
            return (
                given if others or not first else f"{given}: {command_text(tables, story, first)}"
            )
        case _:
            return given
