"""The log, a replay, the sessions and a lifetime."""

from collections.abc import Iterator, Sequence

from ledger.model.terms import action_of
from ledger.notation.calendar import Dates
from ledger.notation.text import counted, spoken
from ledger.views.fates import death_text, fate_of
from ledger.views.history import Death, Lifetime, PastHit, PastInjury
from ledger.views.log import Action, SessionSummary

from ..terminal import Strong, Verbatim
from .layout import columns, local_time


def _tags(action: Action) -> str:
    tags = {
        action.state: action.state in ("undone", "void"),
        "corrected": action.corrected and action.state == "active",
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
    entries = [(i.began_at, action_of(i.id), _injury(i, dates)) for i in life.injuries]
    entries += [
        (h.clock, action_of(h.id), _hit(h, dates)) for h in life.hits if h.id not in injured
    ]
    entries += [(death.clock, death.action, _death(death, dates)) for death in life.deaths]
    rows = [row for *_, row in sorted(entries, key=lambda entry: entry[:2])]
    if any(injury.name or injury.story for injury in life.injuries):
        rows = [[id, when, ": ".join(filter(None, rest))] for id, when, *rest in rows]
    yield from columns(rows, "  ")


def _death(death: Death, dates: Dates) -> list[str]:
    told = "; ".join(filter(None, [death_text(death, dates), death.story]))
    return [f"#{death.action}", _when(dates, death.clock, death.session), "", told]


def _when(dates: Dates, clock: int, session: int | None) -> str:
    return dates.day(clock) + (f", session {session}" if session else "")


def _injury(injury: PastInjury, dates: Dates) -> list[str]:
    unhealed = {"healing": "not healed", "ended": "until death"}.get(injury.state)
    lasting = injury.permanent or "a scar" if injury.for_good else None
    told = [
        injury.story and f'"{injury.story}"',
        injury.temporary,
        lasting and (lasting if injury.state == "cured" else f"{lasting} for good"),
        unhealed,
        *fate_of(injury, dates),
        injury.note and f"note: {injury.note}",
    ]
    when = _when(dates, injury.began_at, None if injury.backstory else injury.session)
    return [injury.id, when, injury.title, "; ".join(filter(None, told))]


def _hit(hit: PastHit, dates: Dates) -> list[str]:
    told = f"{hit.damage} damage" + (", saved" if hit.saved else "")
    return [hit.id, _when(dates, hit.clock, hit.session), spoken(hit.location), told]
