"""Sessions."""

from typing import Any

from ..app import App
from ..flags import argument, option
from ..verbs import Verbs, verb


@verb(
    "start",
    'session start "The embassy job"',
    "writes",
    argument("title", required=False),
    option("--number", type=int, metavar="N", help="For a table that has played before."),
)
def start(app: App, **inputs: Any) -> None:
    """Open a session, and seal its dice."""
    app.report(app.campaign.start_session(**inputs))


@verb(
    "word",
    "session word marmalade",
    "writes",
    argument("words", nargs=-1, required=True, metavar="TEXT"),
)
def word(app: App, words: tuple[str, ...], note: str | None) -> None:
    """Mix a player's word into the session's dice, before the first roll."""
    app.report(app.campaign.add_word(" ".join(words), note=note))


@verb("end", "session end", "writes")
def end(app: App, note: str | None) -> None:
    """Close the session, reveal its seed and print its receipt."""
    app.report(app.campaign.end_session(note=note))


@verb("list", "session list")
def list_sessions(app: App) -> None:
    """List the sessions."""
    from ..render.past import session_lines

    sessions = app.campaign.sessions()
    app.show({"sessions": sessions}, lambda: session_lines(sessions))


session = Verbs("session", [start, word, end, list_sessions], help="Start, end and list sessions.")
