"""Contesting an action, and recording how that ended. Neither changes the story."""

from ledger.actions.batch import EventBatch
from ledger.actions.unit_of_work import Transaction
from ledger.errors import Refused
from ledger.model.records import Disputed, Resolved
from ledger.narration.bookkeeping_lines import mark_text
from ledger.notation.text import free_text
from ledger.story.lookup import check_exists
from ledger.views.results import Result


def dispute(txn: Transaction, action: int, note: str, by: str | None = None) -> Result:
    check_exists(txn.story, action)
    if action in txn.story.book.contested:
        raise Refused(f"#{action} is in dispute already.", "resolve that first.").offering(
            "resolve", action=action, note=...
        )
    if not note.strip():
        raise Refused("The note is the point of it, and cannot be empty.")
    said = free_text(f"{txn.story.world.name_of(by)}: {note}" if by else note)
    return _record(txn, "dispute", Disputed(action, said, txn.story.book.latest.session, by), said)


def resolve(txn: Transaction, action: int, note: str | None, answer: str | None) -> Result:
    if action not in txn.story.book.contested:
        raise Refused(f"#{action} has no open dispute.", "see the list of disputes.").offering(
            "disputes"
        )
    note, answer = (free_text(text) if text and text.strip() else None for text in (note, answer))
    if not (note or answer):
        raise Refused(
            "The answer or the note is the point of it, so one of them cannot be empty.",
            input="answer",
        )
    event = Resolved(action, note or "", txn.story.book.latest.session, answer)
    return _record(txn, "resolve", event, answer or note or "")


def _record(txn: Transaction, kind: str, event: Disputed | Resolved, said: str) -> Result:
    batch = EventBatch(txn.tables, txn.story)
    batch.note(event)
    batch.commit()
    return Result(batch.action, kind, event.session, [f"{mark_text(event)}: {said}"])
