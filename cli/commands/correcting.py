"""Sessions, undo and corrections."""

from typing import Any

import click

from ..app import App
from ..flags import INPUTS, flags, keyed
from ..verbs import Verbs, action_id, verb

_steps = click.option("--steps", type=int, default=1, metavar="N", help="That many; 1 by default.")
_ids = click.argument("actions", nargs=-1, type=action_id, metavar="[ID]...")


@verb("start", 'session start "The embassy job"', "writes")
@click.argument("title", required=False)
@click.option("--number", type=int, metavar="N", help="For a table that has played before.")
def start(app: App, **inputs: Any) -> None:
    """Open a session, and seal its dice."""
    app.report(app.campaign.start_session(**inputs))


@verb("word", "session word marmalade", "writes")
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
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


@verb("undo", "undo --steps 2", "writes")
@_steps
@click.option("--last-session", is_flag=True, help="Back to when the latest session began.")
def undo(app: App, **inputs: Any) -> None:
    """Take back the latest action or correction. Each undo goes further back."""
    app.report(app.campaign.undo(**inputs))


@verb("redo", "redo", "writes")
@_steps
def redo(app: App, **inputs: Any) -> None:
    """Reverse an undo, until something new is done."""
    app.report(app.campaign.redo(**inputs))


@verb("void", 'void 7 --note "wrong round"', "corrects")
@_ids
@flags("session")
def void(app: App, actions: tuple[int, ...], **inputs: Any) -> None:
    """Strike earlier actions, and keep later play. A session's adds are spared."""
    app.report(app.campaign.void(*actions, **inputs))


@verb("restore", "restore 7", "corrects")
@_ids
@flags("session")
def restore(app: App, actions: tuple[int, ...], **inputs: Any) -> None:
    """Put void actions back."""
    app.report(app.campaign.restore(*actions, **inputs))


@verb(
    "amend",
    'amend 7 --damage 4 --note "she wore her vest"\namend 2 wounds=14\namend 9 --unset critical',
    "corrects",
)
@click.argument("action", type=action_id, metavar="ID")
@keyed("stats", "KEY=N")
@click.option("--unset", multiple=True, metavar="FLAG", help="Take that input away. Repeatable.")
@flags(*(name for name in INPUTS if name != "part"))
def amend(app: App, **inputs: Any) -> None:
    """Change an earlier action, and recompute all that followed.

    It takes the action's own flags, and settles dice that the action owes.
    """
    given = {name: value for name, value in inputs.items() if value not in ((), {})}
    app.report(app.campaign.amend(**given))
