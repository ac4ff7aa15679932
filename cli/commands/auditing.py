"""Evidence."""

import re
from typing import TYPE_CHECKING, Any

import click

import ledger
from ledger.notation.text import as_word, key

from ..app import App
from ..flags import POST, SESSION, argument, character, option
from ..verbs import action_id, verb

if TYPE_CHECKING:
    from ledger.views.why import Explanation

_id = argument("action", type=action_id, metavar="ID")


@verb(
    "why",
    "why 7\nwhy mara",
    "looks",
    character("subject", "ID_OR_NAME"),
    option(
        "--character", "by_name", is_flag=True, help="It is a name, though it looks like an id."
    ),
)
def why(app: App, subject: str, by_name: bool) -> None:
    """Show an action's evidence, or trace each number on a sheet."""
    from ..render.why import explanation_lines, trace_lines

    numbered = None if by_name else re.fullmatch(r"#?(-?[0-9]{1,18})(\.[0-9]+)*", subject)
    named = _someone_called(app, subject) if numbered else None
    if numbered and (explanation := _explained(app, int(numbered[1]), unless=named)):
        other = (
            [f"For the character called {named}: why --character {as_word(named)}"] if named else []
        )
        app.show(explanation, lambda: explanation_lines(explanation, app.dates), other)
    else:
        trace = app.campaign.trace(subject)
        app.show(trace, lambda: trace_lines(trace))


def _someone_called(app: App, typed: str) -> str | None:
    try:
        name = app.campaign.sheet(typed).name
    except ledger.Refused:
        return None
    return name if key(name) == key(typed) else None


def _explained(app: App, action: int, unless: str | None) -> "Explanation | None":
    try:
        return app.campaign.why(action)
    except ledger.Refused:
        if unless:
            return None
        raise


@verb("dispute", 'dispute 7 --note "I rolled 17, not 12"', "writes", _id)
def dispute(app: App, action: int, note: str | None) -> None:
    """Contest an action. --note says why."""
    if note is None:
        raise click.UsageError("Missing option '--note'.")
    app.report(app.campaign.dispute(action, note))


@verb(
    "resolve",
    'resolve 7 --answer "The photo shows 12"',
    "writes",
    _id,
    option("--answer", metavar="TEXT", help="For the players to read."),
)
def resolve(app: App, action: int, note: str | None, answer: str | None) -> None:
    """Close a dispute, with an --answer for the players, a --note of your own, or both."""
    if note is None and answer is None:
        raise click.UsageError("Missing option '--answer' or '--note'.")
    app.report(app.campaign.resolve(action, note, answer=answer))


@verb("disputes", "disputes")
def disputes(app: App) -> None:
    """List the disputes, open and resolved."""
    from ..render.why import dispute_lines

    found = app.campaign.disputes()
    app.show({"disputes": found}, lambda: dispute_lines(found) or ["There are no disputes."])


@verb(
    "verify",
    "verify\nverify --file campaign.jsonl --receipt RECEIPT --commitment HASH\n"
    "verify --file campaign.jsonl --slip slip.json",
    "looks",
    option("--file", type=click.Path(), metavar="EXPORT", help="An export; needs no campaign."),
    option("--receipt", "receipts", multiple=True, metavar="RECEIPT", help="Repeatable."),
    option(
        "--commitment",
        "commitments",
        multiple=True,
        metavar="HASH",
        help="One that you were shown as a session began. Repeatable.",
    ),
    option(
        "--slip",
        "slips",
        multiple=True,
        type=click.Path(),
        metavar="FILE",
        help="What a player's phone kept. Repeatable.",
    ),
    option(
        "--salt",
        "salts",
        multiple=True,
        metavar="WORD",
        help="One that you gave. A roll must have been made with exactly that. Repeatable.",
    ),
    option(
        "--session",
        "sessions",
        type=int,
        multiple=True,
        metavar="N",
        help="Show that session's dice. Every one is checked anyway. Repeatable.",
    ),
    option("--all", "everything", is_flag=True, help="Show every session's."),
)
def verify(
    app: App, file: str | None, sessions: tuple[int, ...], everything: bool, **kept: Any
) -> None:
    """Check that the record has not been touched. Exits 1 if a check fails."""
    from ..render.audit import verdict_lines

    if file is None:
        verdict = app.campaign.verify(parallel=True, **kept)
    else:
        verdict = ledger.Campaign.verify_export(file, progress=app.progress, parallel=True, **kept)
    played = {each.session for each in verdict.sessions}
    unknown = [f"There is no session {number}." for number in sessions if number not in played]
    app.show(verdict, lambda: verdict_lines(verdict, played if everything else sessions), unknown)
    if not verdict.ok:
        raise ledger.LedgerError(verdict.claim)


@verb("receipt", "receipt\nreceipt --post", "looks", POST)
def receipt(app: App, post: bool) -> None:
    """Print a receipt for the log as it stands, for the group chat."""
    app.show_file("receipt", app.campaign.receipt(), app.post("receipt") if post else {})


@verb("dice", "dice --session 3", "looks", SESSION)
def dice(app: App, session: int | None) -> None:
    """Chart how the dice have fallen, and list the rolls taken back."""
    from ..render.audit import tally_lines

    tally = app.campaign.dice(session=session)
    app.show(tally, lambda: tally_lines(tally))
