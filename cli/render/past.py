"""The log, a replay, the sessions and a lifetime."""

from collections.abc import Iterator, Sequence

from ledger.model.terms import action_of
from ledger.notation.spans import clock_text
from ledger.notation.text import counted, spoken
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


def replay_scenes(session: SessionSummary, actions: Sequence[Action]) -> Iterator[list[str]]:
    yield [Strong(_heading(session))]
    clock = None
    for action in actions:
        label = f"#{action.action}  "
        scene = [] if action.clock == clock else ["", f"[{clock_text(action.clock or 0)}]"]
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
        lines.append(f"  Commitment  {each.commitment}")
        if each.receipt:
            lines.append(Verbatim(f"  Receipt     {each.receipt}"))
    return lines or ["No session has been played yet."]


def _heading(session: SessionSummary) -> str:
    title = f": {session.title}" if session.title else ""
    return f"Session {session.session}{title}, {local_time(session.started)}"


def lifetime_lines(life: Lifetime) -> Iterator[str]:
    injuries = len(life.injuries)
    tally = "1 injury" if injuries == 1 else f"{injuries} injuries"
    yield Strong(f"{life.name}: {tally}, {counted(len(life.hits), 'located hit')}")
    injured = {injury.id for injury in life.injuries}
    entries = [(i.began_at, action_of(i.id), _injury(i)) for i in life.injuries]
    entries += [(h.clock, action_of(h.id), _hit(h)) for h in life.hits if h.id not in injured]
    entries += [(death.clock, death.action, _death(death)) for death in life.deaths]
    yield from columns([row for *_, row in sorted(entries, key=lambda entry: entry[:2])], "  ")


def _death(death: Death) -> list[str]:
    told = "died, until a ruling overruled it" if death.overruled else "died"
    return [f"#{death.action}", _when(death.clock, death.session), "", told]


def _when(clock: int, session: int | None) -> str:
    return clock_text(clock).partition(",")[0] + (f", session {session}" if session else "")


def _injury(injury: PastInjury) -> list[str]:
    unhealed = "not healed" if injury.state == "healing" else "until death"
    healed = unhealed if injury.healed_at is None else f"healed {clock_text(injury.healed_at)}"
    stays = "since cured" if injury.state == "cured" else "for good"
    told = [
        injury.temporary and f"{injury.temporary}; {healed}",
        injury.permanent and f"{injury.permanent} {stays}",
        injury.note and f"note: {injury.note}",
    ]
    where = spoken(injury.location or injury.kind)
    return [injury.id, _when(injury.began_at, injury.session), where, "; ".join(filter(None, told))]


def _hit(hit: PastHit) -> list[str]:
    told = f"{hit.damage} damage" + (", saved" if hit.saved else "")
    return [hit.id, _when(hit.clock, hit.session), spoken(hit.location), told]
