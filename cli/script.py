"""Commands given as lines of text, for `run`, `play` and `demo`."""

import io
import re
import shlex
from dataclasses import replace

import click

from ledger.errors import Refused

from .app import App

_COMMENT = {True: re.compile(r"\s*#"), False: re.compile(r"\s*#\s")}


def words_of(line: str, comments: bool = True) -> list[str]:
    """As a shell splits them: a # starts a comment only at the start of a word.

    Without `comments`, a # needs a space after it to start one, so that `why #7` can be typed.
    """
    source = io.StringIO(line)
    lexer = shlex.shlex(source, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.whitespace = "".join({char for char in line if char.isspace()})
    words: list[str] = []
    try:
        while not _COMMENT[comments or not words].match(line, source.tell()):
            if (word := lexer.get_token()) is None:
                break
            words.append(word)
    except ValueError as error:
        raise Refused(f"{error}.", 'put a name such as "O\'Neil" in double quotes.') from error
    return words[1:] if words[:1] == ["injury-ledger"] else words


def perform(app: App, words: list[str]) -> None:
    """Each line has an App of its own, so that its --json or --yes ends with it."""
    root = click.get_current_context().find_root().command
    assert isinstance(root, click.Group)
    if words[0].startswith("-"):
        raise click.UsageError("A line starts with its command, and stays in this campaign.")
    line_app = replace(app, nested=True)
    try:
        with click.Context(root, info_name="injury-ledger", obj=line_app) as outer:
            name, command, rest = root.resolve_command(outer, words)
            assert command
            with command.make_context(name, rest, parent=outer) as inner:
                command.invoke(inner)
    except click.exceptions.Exit:
        pass
    finally:
        app.writing = line_app.writing
