"""Undo and redo. They switch between recorded revisions, and so never decide or roll."""

from itertools import islice
from typing import Literal

from ledger.errors import Refused
from ledger.history import steps
from ledger.model.records import Rewound
from ledger.notation.text import counted, whole
from ledger.projections.marks import step_text
from ledger.projections.results import Result
from ledger.writing.desk import Desk
from ledger.writing.pen import Pen

_MOST_NAMED = 10


def undo(desk: Desk, count: int, last_session: bool, note: str | None) -> Result:
    log, count = desk.story.log, whole(count, "--steps", low=1)
    if not last_session:
        moves = list(islice(steps.undoable(log), count))
        _check_enough("undo", len(moves), count)
        return _record(desk, "undo", steps.joined(moves), count, False, note)
    if count != 1:
        raise Refused("--last-session and --steps each say how far to go.", "give one.")
    session = desk.story.book.session(None)
    move = steps.back_to(log, session.first)
    if not move.switches:
        raise Refused(
            f"Things already stand as they did when session {session.number} began.",
            "`undo --steps N` goes further back.",
        )
    return _record(desk, "undo", move, 1, True, note)


def redo(desk: Desk, count: int, note: str | None) -> Result:
    count = whole(count, "--steps", low=1)
    moves = list(islice(steps.redoable(desk.story.log), count))
    _check_enough("redo", len(moves), count)
    return _record(desk, "redo", steps.joined(moves), count, False, note)


def _check_enough(verb: str, available: int, wanted: int) -> None:
    if not available:
        hint = "new play or a correction ends what can be redone." if verb == "redo" else None
        raise Refused(f"There is nothing to {verb}.", hint)
    if available < wanted:
        raise Refused(f"Only {counted(available, 'step')} can be {verb}ne, not {wanted}.")


def _record(
    desk: Desk,
    verb: Literal["undo", "redo"],
    move: steps.Move,
    count: int,
    as_one: bool,
    note: str | None,
) -> Result:
    pen = Pen(desk.tables, desk.story)
    session = pen.sitting.session
    named = [("Undid", step) for step in move.undone] + [("Redid", step) for step in move.redone]
    text = [
        f"{did} #{step}: {step_text(desk.tables, desk.story, step)}"
        for did, step in named[:_MOST_NAMED]
    ]
    if len(named) > _MOST_NAMED:
        text.append(f"and {len(named) - _MOST_NAMED:,} more")
    pen.note(Rewound(verb, move.switches, move.undone, move.redone, count, as_one, session, note))
    pen.commit()
    return Result(pen.action, verb, session, text, undone=[*move.undone], redone=[*move.redone])
