"""What has just happened, for the board."""

from msgspec import Struct

from ledger.actions.unit_of_work import Transaction
from ledger.narration.bookkeeping_lines import mark_text
from ledger.sharing.players_story import is_kept_from_players
from ledger.store import codec
from ledger.story.story import Story
from ledger.views.log import Action, action_in
from ledger.views.meanwhile import revised_by, summary_of

_SHOWN = 5
_LOOKED_AT = 20


class Happening(Struct):
    """Its first line is its headline. One that is `played` is of the story, and correctable.
    The players cannot see one that is a `secret`, and it may be there `to_reveal`."""

    action: int
    text: list[str]
    played: bool
    entered_by: str | None = None
    secret: bool = False
    to_reveal: bool = False


def latest(txn: Transaction) -> list[Happening]:
    """The latest first. What was undone is told only by its undoing, and what was corrected is
    told in full only by its latest correction."""
    story, found, in_full = txn.story, list[Happening](), set[int]()
    for action in range(story.tip.action, max(story.tip.action - _LOOKED_AT, 0), -1):
        if (entry := story.entry(action)) is None:
            correction = story.book.corrections.get(action)
            if not (correction and correction.undone):
                found.append(Happening(action, _bookkeeping(txn, action, in_full), False))
                in_full.add(revised_by(story, action) or 0)
        elif not entry.undone:
            told = action_in(txn.tables, story, scene := next(story.scenes(action)))
            secret = is_kept_from_players(story, scene)
            own = told.state == "active" and _is_to_be_revealed(story, action)
            if told.state != "void":
                text = _placed(txn, told, brief=action in in_full)
                found.append(Happening(action, text, True, told.entered_by, secret, own))
        if len(found) == _SHOWN:
            break
    return found


def _is_to_be_revealed(story: Story, action: int) -> bool:
    """Hidden characters are revealed from the board, by name."""
    return any(map(story.secrets.cover, story.secrets.made_by(action)))


def _placed(txn: Transaction, told: Action, brief: bool) -> list[str]:
    """One that was put into the past must not read as if it had just happened. The GM is told of
    a session that someone else's entry opened."""
    text = told.text[:1] if brief else told.text
    if told.action not in txn.story.book.inserted:
        began = told.entered_by and told.session and txn.story.book.session(told.session).first
        return text + [f"Session {told.session} begins with this"] * (began == told.action)
    where = f"in session {told.session}" if told.session else "between sessions"
    return [f"Added later, {where}:", *text]


def _bookkeeping(txn: Transaction, action: int, in_full: set[int]) -> list[str]:
    """What a correction changed is told as it now stands, unless it is told `in_full` already."""
    tables, story = txn.tables, txn.story
    if not (changed := revised_by(story, action)):
        return [summary_of(tables, story, action)]
    done = mark_text(codec.decode(tables.closing(action)))
    if changed in in_full:
        return [done]
    return [f"{done}, which is now:", *action_in(tables, story, next(story.scenes(changed))).text]
