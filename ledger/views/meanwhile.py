"""What others wrote while someone was being asked a question."""

from ledger.model.records import Rewound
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
    if (changed := revised_by(story, action)) and not on_a_screen():
        return f"{given}, which is now: {summary_of(tables, story, changed)}"
    rewound = codec.decode(tables.closing(action))
    if isinstance(rewound, Rewound) and on_a_screen():
        first, *others = (rewound.undone if rewound.verb == "undo" else rewound.redone) or (0,)
        if first and not others:
            return f"{given}: {command_text(tables, story, first)}"
    return given


def revised_by(story: Story, action: int) -> int | None:
    """The action of the story that this one amended or settled, if it did."""
    correction = story.book.corrections.get(action)
    if not correction or correction.verb not in ("amend", "settle"):
        return None
    entry = story.entry(correction.targets[0])
    return entry.action if entry and not entry.undone else None
