"""What has just happened, for the board."""

from msgspec import Struct

from ledger.actions.unit_of_work import Transaction
from ledger.views.log import action_in
from ledger.views.meanwhile import revised_by, summary_of

_SHOWN = 5
_LOOKED_AT = 20


class Happening(Struct):
    """Its first line is its headline. One that is `played` is of the story, and correctable."""

    action: int
    text: list[str]
    played: bool
    entered_by: str | None = None


def latest(txn: Transaction) -> list[Happening]:
    """The latest first. What was undone is told only by its undoing."""
    story, found = txn.story, list[Happening]()
    for action in range(story.tip.action, max(story.tip.action - _LOOKED_AT, 0), -1):
        if (entry := story.entry(action)) is None:
            found.append(Happening(action, _bookkeeping(txn, action), False))
        elif not entry.undone:
            told = action_in(txn.tables, story, next(story.scenes(action)))
            if told.state != "void":
                found.append(Happening(action, told.text, True, told.entered_by))
        if len(found) == _SHOWN:
            break
    return found


def _bookkeeping(txn: Transaction, action: int) -> list[str]:
    """What a correction changed is told in full, as it now stands."""
    tables, story = txn.tables, txn.story
    told = [summary_of(tables, story, action)]
    if changed := revised_by(story, action):
        told += action_in(tables, story, next(story.scenes(changed))).text
    return told
