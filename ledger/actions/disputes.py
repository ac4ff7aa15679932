"""Contesting an action, and recording how that ended. Neither changes the story."""

from ledger.actions.batch import EventBatch
from ledger.actions.unit_of_work import Transaction
from ledger.errors import Refused
from ledger.model.records import Disputed, Resolved
from ledger.narration.bookkeeping_lines import mark_text
from ledger.notation.text import free_text
from ledger.story.lookup import check_exists
from ledger.views.results import Result


def dispute(txn: Transaction, action: int, note: str) -> Result:
    check_exists(txn.story, action)
    if action in txn.story.book.contested:
        raise Refused(f"#{action} is in dispute already.", "resolve that first.").offering(
            "resolve", action=action, note=...
        )
    return _record(txn, "dispute", Disputed(action, _said(note), txn.story.book.latest.session))


def resolve(txn: Transaction, action: int, note: str) -> Result:
    if action not in txn.story.book.contested:
        raise Refused(f"#{action} has no open dispute.", "see the list of disputes.").offering(
            "disputes"
        )
    return _record(txn, "resolve", Resolved(action, _said(note), txn.story.book.latest.session))


def _said(note: str) -> str:
    if not note.strip():
        raise Refused("The note is the point of it, and cannot be empty.")
    return free_text(note)


def _record(txn: Transaction, kind: str, event: Disputed | Resolved) -> Result:
    batch = EventBatch(txn.tables, txn.story)
    batch.note(event)
    batch.commit()
    return Result(batch.action, kind, event.session, [f"{mark_text(event)}: {event.note}"])
