"""Sheets, the board and the past."""

from typing import Any

import click

from .. import completion
from ..app import App
from ..flags import MOMENT, SESSION, character, option
from ..terminal import say
from ..verbs import verb


@verb(
    "sheet", "sheet mara\nsheet mara --session 3 --as-played", "looks", character("name"), *MOMENT
)
def sheet(app: App, **inputs: Any) -> None:
    """Show one character: what will pass, when, and what will stay."""
    from ..render.sheet import sheet_lines

    found = app.campaign.sheet(**inputs)
    app.show(found, lambda: sheet_lines(found, app.dates))


@verb(
    "status",
    "status",
    "looks",
    option("--all", "everyone", is_flag=True, help="The dismissed too."),
    *MOMENT,
)
def status(app: App, **inputs: Any) -> None:
    """Show the whole board."""
    from ..render.board import board_lines

    board = app.campaign.status(**inputs)
    app.show(board, lambda: board_lines(board, app.dates))


@verb("history", "history mara", "looks", character("name"))
def history(app: App, name: str) -> None:
    """List every injury of a lifetime, healed ones too."""
    from ..render.past import lifetime_lines

    life = app.campaign.history(name)
    app.show(life, lambda: lifetime_lines(life, app.dates))


@verb(
    "log",
    "log --session 3 --character mara\nlog --find knee",
    "looks",
    SESSION,
    option(
        "--character",
        metavar="NAME",
        help="Theirs alone.",
        shell_complete=completion.offering("names"),
    ),
    option("--find", metavar="TEXT", help="With TEXT in a name, an injury, a story or a note."),
    option("--since", metavar="DATE", help="Entered on or after that day, as 2026-03-14."),
    option("--all", "everything", is_flag=True, help="The undone, the void and bookkeeping too."),
)
def log(app: App, **inputs: Any) -> None:
    """List the story's actions, with their ids."""
    from ..render.past import log_lines

    actions = app.campaign.log(**inputs)
    app.show({"actions": actions}, lambda: log_lines(actions))


@verb(
    "replay",
    "replay --session 3 --step",
    "looks",
    SESSION,
    option("--step", is_flag=True, help="Wait for a key after each action; q stops."),
)
def replay(app: App, session: int | None, step: bool) -> None:
    """Tell a session action by action; by default, the latest."""
    from ..render.past import replay_scenes

    actions = app.campaign.replay(session)
    summary = [s for s in app.campaign.sessions() if session in (None, s.session)][-1]
    scenes = list(replay_scenes(summary, actions, app.dates))
    if not (step and app.interactive) or app.json:
        data = {"session": summary.session, "actions": actions}
        app.show(data, lambda: (line for scene in scenes for line in scene))
        return
    say(["Any key shows the next action, and q stops."], err=True)
    for number, scene in enumerate(scenes):
        if number > 1 and click.getchar().lower() == "q":
            return
        say(scene)
