"""The log, a replay, the sessions and a lifetime."""

from collections.abc import Iterator, Sequence

from ledger.model.terms import action_of
from ledger.notation.calendar import Dates
from ledger.notation.text import counted, spoken
from ledger.views.fates import life_of
from ledger.views.history import Lifetime, PastInjury, Record
from ledger.views.log import Action, SessionSummary

from ..terminal import Strong, Verbatim
from .layout import columns, local_time


def _tags(action: Action) -> str:
    tags = {
        action.state: action.state in ("undone", "void"),
        "recomputed" if action.recomputed else "corrected": (
            action.corrected and action.state == "active"
        ),
        "disputed": action.disputed,
    }
    return "".join(f" [{tag}]" for tag, applies in tags.items() if applies)


def log_lines(actions: Sequence[Action]) -> Iterator[str]:
    session = None
    room = max((len(str(action.action)) for action in actions), default=0)
    for action in actions:
        if action.session != session:
            session = action.session
            yield Strong(f"Session {session}" if session else "Between sessions")
        yield f"#{action.action:<{room}}  {action.summary}{_tags(action)}"
        if action.note:
            yield f"{'':<{room + 3}}Note: {action.note}"
    if not actions:
        yield "No actions."


def replay_scenes(
    session: SessionSummary, actions: Sequence[Action], dates: Dates
) -> Iterator[list[str]]:
    yield [Strong(_heading(session))]
    clock = None
    for action in actions:
        label = f"#{action.action}  "
        scene = (
            [] if action.clock in (clock, None) else ["", f"[{dates.moment(action.clock or 0)}]"]
        )
        rest = [*action.text[1:], *([f"Note: {action.note}"] if action.note else [])]
        clock = action.clock
        headline = Strong(label + action.text[0] + _tags(action))
        yield [*scene, headline, *(" " * len(label) + line for line in rest)]
    if not actions:
        yield ["Nothing of it stands in the story."]


def session_lines(sessions: Sequence[SessionSummary]) -> list[str]:
    lines: list[str] = []
    for each in sessions:
        lines.append(Strong(_heading(each) + (" (open)" if each.open else "")))
        sealed = [each.commitment, *each.later_commitments]
        for number, commitment in enumerate(sealed, 1):
            given_up = number < len(sealed) or (each.abandoned and number == 1)
            lines.append(f"  {'Abandoned ' if given_up else 'Commitment'}  {commitment}")
        if each.words:
            lines.append(f"  Words       {' / '.join(each.words)}")
        if each.receipt:
            lines.append(Verbatim(f"  Receipt     {each.receipt}"))
    return lines or ["No session has been played yet."]


def _heading(session: SessionSummary) -> str:
    title = f": {session.title}" if session.title else ""
    return f"Session {session.session}{title}, {local_time(session.started)}"


def lifetime_lines(life: Lifetime, dates: Dates) -> Iterator[str]:
    injuries = len(life.injuries)
    tally = "1 injury" if injuries == 1 else f"{injuries} injuries"
    hits = f", {counted(len(life.hits), 'located hit')}" if life.hits else ""
    yield Strong(f"{life.name}: {tally}{hits}")
    injured = {injury.id for injury in life.injuries}
    entries = [
        (i.began_at, action_of(i.id), _row(i.id, dates.day(i.began_at), i.title, i, dates))
        for i in life.injuries
    ]
    entries += [
        (h.clock, action_of(h.id), _row(h.id, dates.day(h.clock), spoken(h.location), h, dates))
        for h in life.hits
        if h.id not in injured
    ]
    entries += [
        (d.clock, d.action, _row(f"#{d.action}", dates.day(d.clock), "", d, dates))
        for d in life.deaths
    ]
    rows = [row for *_, row in sorted(entries, key=lambda entry: entry[:2])]
    if any(injury.name or injury.story for injury in life.injuries):
        rows = [[id, when, ": ".join(filter(None, rest))] for id, when, *rest in rows]
    yield from columns(rows, "  ")


def _row(id: str, when: str, title: str, record: Record, dates: Dates) -> list[str]:
    old = isinstance(record, PastInjury) and record.backstory
    session = f", session {record.session}" if record.session and not old else ""
    session = f", in {record.campaign}" if record.campaign else session
    return [id, when + session, title, "; ".join(life_of(record, dates))]
