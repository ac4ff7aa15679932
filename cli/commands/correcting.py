"""Undo, corrections, and settling owed rolls."""

from typing import Any

from ..app import App
from ..flags import SALT, SESSION, amendable, argument, character, flags_of, option
from ..verbs import ROLLS, action_id, action_or_shot, verb

_steps = option("--steps", type=int, default=1, metavar="N", help="That many; 1 by default.")
_ids = argument("actions", nargs=-1, type=action_id, metavar="[ID]...")


@verb(
    "undo",
    "undo --steps 2",
    "writes",
    _steps,
    option("--last-session", is_flag=True, help="Back to when the latest session began."),
)
def undo(app: App, **inputs: Any) -> None:
    """Take back the latest action or correction. Each undo goes further back."""
    app.report(app.campaign.undo(**inputs))


@verb("redo", "redo", "writes", _steps)
def redo(app: App, **inputs: Any) -> None:
    """Reverse an undo, until something new is done."""
    app.report(app.campaign.redo(**inputs))


@verb("void", 'void 7 --note "wrong round"', "corrects", _ids, SESSION)
def void(app: App, actions: tuple[int, ...], **inputs: Any) -> None:
    """Strike earlier actions, and keep later play. A session's adds are spared."""
    app.report(app.campaign.void(*actions, **inputs))


@verb("restore", "restore 7", "corrects", _ids, SESSION)
def restore(app: App, actions: tuple[int, ...], **inputs: Any) -> None:
    """Put void actions back."""
    app.report(app.campaign.restore(*actions, **inputs))


@verb(
    "amend",
    'amend 7 --damage 4 --note "she wore her vest"\namend 7.2 --damage 4\n'
    "amend 2 wounds=14\namend 9 --unset critical",
    "corrects",
    argument("action", type=action_or_shot, metavar="ID[.SHOT]"),
    *amendable(),
    ROLLS,
    option("--unset", multiple=True, metavar="FLAG", help="Take that input away. Repeatable."),
)
def amend(app: App, **inputs: Any) -> None:
    """Change an earlier action, and recompute all that followed.

    It takes the action's own flags. With a shot's number, it changes that shot alone.
    """
    given = {name: value for name, value in inputs.items() if value not in ((), {})}
    app.report(app.campaign.amend(**given))


@verb(
    "settle",
    "settle mara 35 --rolls 12\nsettle ila\nsettle ila --salt gooseberry",
    "corrects",
    character(),
    argument("total", required=False),
    *flags_of("save", ["bonus"]),
    *SALT,
    ROLLS,
)
def settle(app: App, **inputs: Any) -> None:
    """Give a character's oldest owed roll, as if it had been typed then.

    With no TOTAL the ledger rolls. --rolls types the dice that follow from it.
    """
    app.report(app.campaign.settle(**inputs))
