"""Contesting an action, and recording how that ended. Neither changes the story."""

from ledger.errors import Refused
from ledger.history.lookup import check_exists
from ledger.model.records import Disputed, Resolved
from ledger.notation.text import free_text
from ledger.projections.marks import mark_text
from ledger.projections.results import Result
from ledger.writing.desk import Desk
from ledger.writing.pen import Pen


def dispute(desk: Desk, action: int, note: str) -> Result:
    check_exists(desk.story, action)
    if action in desk.story.book.contested:
        raise Refused(f"#{action} is in dispute already.", f"`resolve {action}` closes that.")
    return _record(desk, "dispute", Disputed(action, _said(note), desk.story.book.sitting.session))


def resolve(desk: Desk, action: int, note: str) -> Result:
    if action not in desk.story.book.contested:
        raise Refused(f"#{action} has no open dispute.", "`disputes` lists them.")
    return _record(desk, "resolve", Resolved(action, _said(note), desk.story.book.sitting.session))


def _said(note: str) -> str:
    if not note.strip():
        raise Refused("The note is the point of it, and cannot be empty.")
    return free_text(note)


def _record(desk: Desk, kind: str, event: Disputed | Resolved) -> Result:
    pen = Pen(desk.tables, desk.story)
    pen.note(event)
    pen.commit()
    return Result(pen.action, kind, event.session, [f"{mark_text(event)}: {event.note}"])
