"""Many commands at once: from a file, at a prompt, or the demo's own."""

import sys
from dataclasses import replace

import click

from ledger import limits
from ledger.errors import LedgerError, Refused
from ledger.notation.text import key, listed, quoted

from ..app import App, Output
from ..flags import argument, option
from ..terminal import Strong
from ..verbs import verb
from .serving import listen


@verb(
    "run",
    "run ambush.txt",
    "looks",
    argument("file", type=click.Path(allow_dash=True)),
    option("--yes", "-y", is_flag=True, help="As if every line had --yes."),
    option("--note", metavar="TEXT", help="The note of every line that has none of its own."),
)
def run(app: App, file: str, note: str | None) -> None:
    """Play a file of commands, one a line, all or nothing.

    A # starts a comment, and - is standard input. It never asks, and prints only once all of it
    has been recorded.
    """
    from ledger.notation.files import as_text, read_bytes, read_within

    from ..script import perform, words_of

    _only_from_the_shell(app, "run")
    if file == "-":
        file = "standard input"
        if sys.stdin is None:
            raise Refused("Standard input is closed.", "pipe the commands in, or give a file.")
        data = read_within(sys.stdin.buffer, file, limits.SCRIPT_BYTES)
    else:
        data = read_bytes(file, limits.SCRIPT_BYTES)
    lines = [line.decode() for line in as_text(data, file).encode().splitlines()]
    app.writing, held = True, list[Output]()
    batch, progress = replace(app, opened=app.campaign, held=held, note=note), app.progress
    with app.campaign.transaction():
        for number, line in enumerate(lines, 1):
            try:
                if words := words_of(line):
                    perform(batch, words)
            except click.ClickException as error:
                raise Refused(f"{file}, line {number}: {error.format_message()}") from error
            except LedgerError as error:
                error.message = f"{file}, line {number}: {error.message}"
                raise
            if progress:
                progress("Running", number, len(lines))
    app.bar.close()
    for output in held:
        output.print()


@verb("play", "play")
def play(app: App) -> None:
    """Give commands at a prompt, with completion and a status line."""
    _only_from_the_shell(app, "play")
    if not app.interactive:
        raise Refused("`play` needs a terminal.", "`run -` reads commands from a pipe.")
    from ..prompt import converse

    converse(app)


@verb(
    "demo",
    "demo\ndemo --rules 5e\ndemo --serve",
    "looks",
    option("--rules", metavar="NAME", help="Which game; see `rules list`."),
    option("--serve", is_flag=True, help="Then show it on the GM's screen."),
)
def demo(app: App, rules: str | None, serve: bool) -> None:
    """Play a short story, in a scratch campaign."""
    import json
    import tempfile
    from importlib.resources import files
    from pathlib import Path

    from ledger.deciding.format1.released import FIRST_GAME

    from ..script import perform, words_of

    demos = {
        each.name.removesuffix(".txt"): each for each in (files("ledger.cli") / "demos").iterdir()
    }
    showcase = demos.pop("screen")
    if rules and key(rules) not in demos:
        raise Refused(
            f"There is no demo of {quoted(rules)}.", f"there is {listed(sorted(demos), 'or')}."
        )
    path = str(Path(tempfile.mkdtemp(prefix="injury-ledger-")) / "demo.db")
    script = (demos[key(rules)] if rules else showcase if serve else demos[FIRST_GAME]).read_text(
        "utf-8"
    )
    held: list[Output] = []
    told: list[str] = []
    for line in script.splitlines():
        if words := words_of(line):
            perform(App(path, app.json, held=held), words)
            told += [f"$ injury-ledger {line}", *held[-1].lines]
            told += (f"Note: {warning}" for warning in held[-1].warnings)
        else:
            told.append(Strong(line.removeprefix("# ")))
    if serve:
        _only_from_the_shell(app, "demo --serve")
        listen(replace(app, db=path), "127.0.0.1", 0)
        return
    ending = ["", "The campaign is yours to explore:", f"injury-ledger --db {path} log"]
    answers = [json.loads(output.json) for output in held if output.json]
    app.show({"db": path, "commands": answers}, lambda: told + ending)


def _only_from_the_shell(app: App, name: str) -> None:
    if app.held is not None or (app.nested and name == "play"):
        raise Refused(f"`{name}` cannot be used from here.")
