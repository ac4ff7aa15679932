"""Commands given as lines of text, for `run`, `play` and `demo`."""

import re
from dataclasses import replace

import click

from ledger.errors import Refused

from .app import App

_COMMENT = {True: re.compile(r"\s*#"), False: re.compile(r"\s*#\s")}
_PIECE = re.compile(r"""'([^']*)'|"((?:\\.|[^"\\])*)"|((?:\\.?|[^\s'"\\])+)""", re.DOTALL)
_WORD = re.compile(rf"\s*((?:{_PIECE.pattern})++)(?!\S)", re.DOTALL)
_ESCAPED = re.compile(r"""\\([\s'"#\\])""")
_ESCAPED_IN_QUOTES = re.compile(r"""\\(["\\])""")
_NETWORK_PATH = re.compile(r'^("?)\\\\(?=\w)')


def words_of(line: str, comments: bool = True) -> list[str]:
    """As a shell splits them: a # starts a comment only at the start of a word.

    Without `comments`, a # needs a space after it to start one, so that `why #7` can be typed.
    A backslash escapes only a quote, a space, a # or itself, so a Windows path can be typed.
    """
    words: list[str] = []
    place, end = 0, len(line.rstrip())
    while place < end and not _COMMENT[comments or not words].match(line, place):
        if not (word := _WORD.match(line, place)):
            raise Refused("No closing quotation.", 'put a name such as "O\'Neil" in double quotes.')
        typed = _NETWORK_PATH.sub(r"\1\\\\\\\\", word[1])
        words.append(_PIECE.sub(_unquoted, typed))
        place = word.end()
    return words[1:] if words[:1] == ["injury-ledger"] else words


def _unquoted(piece: re.Match[str]) -> str:
    single, double, bare = piece.groups("")
    return single + _ESCAPED_IN_QUOTES.sub(r"\1", double) + _ESCAPED.sub(r"\1", bare)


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
