"""Every note of the GM's, for the GM's own copy of the page."""

from collections.abc import Iterator

from ledger.model import records as r
from ledger.narration.bookkeeping_lines import mark_text
from ledger.narration.deeds import deed
from ledger.narration.words import state_text
from ledger.sharing.cards import Entry
from ledger.store import codec
from ledger.store.tables import Tables
from ledger.story.story import Scene, Story

_NOTED = (
    r.CampaignStarted, r.SessionStarted, r.WordGiven, r.SessionEnded,
    r.Corrected, r.Rewound, r.Disputed, r.Resolved,
)  # fmt: skip


def note_on(scene: Scene) -> Entry | None:
    entry, play, _, world = scene
    if not play.note:
        return None
    state = "undone" if entry.undone else play.state
    told = deed(play, world) + ("" if state == "active" else f" ({state_text(state)})")
    return Entry(told, f"#{entry.action}", (play.note,))


def notes_beside(tables: Tables, story: Story) -> Iterator[tuple[int, Entry]]:
    """Those of the bookkeeping, such as the reason for an amendment, each with its action."""
    for row in tables.bookkeeping(*(codec.NAMES[kind] for kind in _NOTED)):
        event = codec.decode(row)
        if event.note and not story.entry(row.action):
            correction = story.book.corrections.get(row.action)
            undone = " (undone)" if correction and correction.undone else ""
            yield row.action, Entry(mark_text(event) + undone, f"#{row.action}", (event.note,))
