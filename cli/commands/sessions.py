"""Sessions."""

from typing import Any

from ..app import App
from ..flags import POST, argument, option
from ..verbs import Verbs, verb


@verb(
    "start",
    'session start "The embassy job"',
    "writes",
    argument("title", required=False),
    option("--number", type=int, metavar="N", help="For a table that has played before."),
    POST,
)
def start(app: App, post: bool, **inputs: Any) -> None:
    """Open a session, and seal its dice. --post sends its commitment."""
    if post and app.campaign.post_is_unfinished("commitment"):
        app.show(app.post("commitment"), lambda: ["The session was open already."])
        return
    result = app.campaign.start_session(**inputs)
    app.writing = False  # It has begun, whatever becomes of the post.
    try:
        result.warnings += [f"{app.campaign.post('commitment').text}."] if post else []
    finally:
        app.report(result)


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
