"""The evidence for an action, or for a sheet."""

from collections.abc import Iterator, Sequence

from ledger.notation.calendar import Dates
from ledger.notation.text import listed
from ledger.story.bookkeeping import Dispute
from ledger.views.trace import Trace
from ledger.views.why import DieOwed, DieRolled, Explanation

from ..terminal import Strong
from .layout import columns, local_time
from .rules import row_cells


def explanation_lines(why: Explanation, dates: Dates) -> Iterator[str]:
    yield Strong(
        f"#{why.action}  {why.command}" + ("" if why.state == "active" else f" [{why.state}]")
    )
    session = f"session {why.session}" if why.session else "between sessions"
    facts = [
        ("Who", listed(why.characters)),
        (
            "Entered",
            f"{local_time(why.at)}, {session}"
            + (f", by {why.entered_by}" if why.entered_by else ""),
        ),
        ("Game time", "" if why.clock is None else dates.moment(why.clock)),
        ("Note", why.note or ""),
    ]
    yield from columns([fact for fact in facts if fact[1]], "  ")
    sections = {
        "Dice": _dice(why),
        "Modifiers": columns([[m.to, f"{m.amount:+}", m.source] for m in why.modifiers]),
        "The table's row, as it stood then": columns([row_cells(row) for row in why.rows]),
        "Outcome": why.outcome,
        "It led to": columns([[f"#{each.action}", each.text] for each in why.led_to]),
        "Revisions": list(_revisions(why)),
        "Disputes": dispute_lines(why.disputes),
    }
    for title, lines in sections.items():
        if lines:
            yield Strong(title)
            yield from (f"  {line}" for line in lines)


def _dice(why: Explanation) -> list[str]:
    """Those that --rolls gives come last, numbered with their places in it."""
    dice: list[DieRolled | DieOwed] = [*why.dice, *why.owed]
    return columns([_die(die) for die in sorted(dice, key=lambda die: die.position or 0)])


def _die(die: DieRolled | DieOwed) -> list[str]:
    what = f"{die.position}. {die.what}" if die.position else die.what
    if isinstance(die, DieOwed):
        return [what, die.dice or "", "", "owed"]
    faces = f" ({', '.join(map(str, die.faces))})" if len(die.faces) > 1 else ""
    by = "rolled by the ledger" if die.source == "ledger" else "rolled at the table"
    by += f", salted with {die.salt}" if die.salt else ""
    return [what, die.dice, f"{die.total}{faces}", by if die.used else f"{by}, not used"]


def _revisions(why: Explanation) -> Iterator[str]:
    if [revision.kind for revision in why.revisions] == ["played"]:
        yield "None: it stands as it was played."
        return
    for revision in why.revisions:
        reason = f": {revision.note}" if revision.note else ""
        yield f"#{revision.action} {revision.kind}, {local_time(revision.at)}{reason}"
        yield from (f"    {line}" for line in revision.text)


def dispute_lines(disputes: Sequence[Dispute]) -> list[str]:
    lines = []
    for dispute in disputes:
        lines.append(f"#{dispute.action} disputed, {local_time(dispute.opened)}: {dispute.note}")
        ending = f"resolved, {local_time(dispute.resolved)}" if dispute.resolved else "still open"
        lines.append(f"    {ending}" + (f": {dispute.resolution}" if dispute.resolution else ""))
        lines += [f"    answered: {dispute.answer}"] if dispute.answer else []
    return lines


def trace_lines(trace: Trace) -> Iterator[str]:
    yield Strong(trace.name)
    yield from columns(
        [
            [
                "" if number else f"{figure.what} {figure.value}",
                f"{' '.join(f'#{action}' for action in cause.actions)} {cause.text}".strip(),
            ]
            for figure in trace.figures
            for number, cause in enumerate(figure.causes)
        ],
        "  ",
    )
