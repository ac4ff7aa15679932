"""Undo and redo. They switch between recorded revisions, and so never decide or roll."""

from itertools import islice
from typing import Literal

from ledger.actions.batch import EventBatch
from ledger.actions.table_changes import Revised, table_changes
from ledger.actions.unit_of_work import Transaction
from ledger.errors import Refused
from ledger.model.outcomes import Outcome
from ledger.model.records import Rewound, Span
from ledger.narration.bookkeeping_lines import command_text
from ledger.notation.text import counted, whole
from ledger.notation.voice import on_a_screen
from ledger.story.bookkeeping import Session
from ledger.story.moves import Move, back_to, joined, redoable, undoable
from ledger.story.story import Story
from ledger.views.results import Result

_MOST_NAMED = 10


def undo(txn: Transaction, count: int, last_session: bool, note: str | None) -> Result:
    log, count = txn.story.log, whole(count, "“Steps”", low=1)
    if not last_session:
        moves = list(islice(undoable(log), count))
        _check_enough("undo", len(moves), count)
        return _record(txn, "undo", joined(moves), count, False, note)
    if count != 1:
        raise Refused("“Last session” and “Steps” each say how far to go.", "give one.")
    return _record(txn, "undo", back_to_the_sessions_start(txn.story)[1], 1, True, note)


def take_back(txn: Transaction, entered_by: str) -> Result:
    """The latest action, by the player who entered it."""
    return _record(txn, "undo", next(undoable(txn.story.log)), 1, False, None, entered_by)


def back_to_the_sessions_start(story: Story) -> tuple[Session, Move]:
    session = story.book.session(None)
    move = back_to(story.log, session.first)
    if not move.switches:
        raise Refused(
            f"Things already stand as they did when session {session.number} began.",
            "undo action by action to go further back.",
        ).offering("undo", steps=...)
    return session, move


def redo(txn: Transaction, count: int, note: str | None) -> Result:
    count = whole(count, "“Steps”", low=1)
    moves = list(islice(redoable(txn.story.log), count))
    _check_enough("redo", len(moves), count)
    return _record(txn, "redo", joined(moves), count, False, note)


def _check_enough(verb: str, available: int, wanted: int) -> None:
    if not available:
        hint = "new play or a correction ends what can be redone." if verb == "redo" else None
        raise Refused(f"There is nothing to {verb}.", hint)
    if available < wanted:
        raise Refused(f"Only {counted(available, 'action')} can be {verb}ne, not {wanted}.")


def _record(
    txn: Transaction,
    verb: Literal["undo", "redo"],
    move: Move,
    count: int,
    as_one: bool,
    note: str | None,
    entered_by: str | None = None,
) -> Result:
    batch = EventBatch(txn.tables, txn.story)
    session = batch.latest.session
    undone, redone = (
        move.undone[:_MOST_NAMED],
        move.redone[: max(_MOST_NAMED - len(move.undone), 0)],
    )
    # Each action is told while it stands, so that its characters are there to be named.
    text = [f"Undid #{action}: {command_text(txn.tables, txn.story, action)}" for action in undone]
    were_dead = _dead_or_not(txn)
    batch.note(Rewound(verb, *move, count, as_one, session, note, entered_by))
    batch.commit()
    text += [f"Redid #{action}: {command_text(txn.tables, txn.story, action)}" for action in redone]
    if more := len(move.undone) + len(move.redone) - len(text):
        text.append(f"and {more:,} more")
    if text[1:] and on_a_screen():
        done = "Undid" if verb == "undo" else "Redid"
        text = [f"{done} {counted(len(move.undone) + len(move.redone), 'action')}"]
    for who, dead in _dead_or_not(txn).items():
        if dead != were_dead.get(who, dead):
            text.append(f"{txn.story.world.name_of(who)} is {'now' if dead else 'no longer'} dead")
    warnings = _to_apply(txn.story, move)
    return Result(
        batch.action, verb, session, text, warnings, undone=[*move.undone], redone=[*move.redone]
    )


def _to_apply(story: Story, move: Move) -> list[str]:
    """Its revisions are read only where someone's pools are kept elsewhere."""
    if not any(each.elsewhere for each in story.world.board.values()):
        return []

    def outcomes(span: Span | None) -> list[Outcome]:
        return story.revision(span).outcomes if span else []

    # One action may be switched several times in one move.
    was = {each.action: outcomes(each.was) for each in reversed(move.switches)}
    now = {each.action: outcomes(each.now) for each in move.switches}
    return table_changes(story, [Revised(action, was[action], now[action]) for action in now])


def _dead_or_not(txn: Transaction) -> dict[str, bool]:
    return {who: each.status == "dead" for who, each in txn.story.world.board.items()}
