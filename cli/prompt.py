"""The `play` prompt: the same commands, without starting a process for each."""

import textwrap
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click
from click.shell_completion import ShellComplete
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle

from ledger.errors import LedgerError, Refused
from ledger.notation.text import as_word

from .app import App
from .render.board import status_line
from .script import perform, words_of
from .terminal import Strong, complain, complain_of_usage, harmless, say, width

_REFRESH = 1.0
_PROMPT = ("bold", "> ")


class Words(Completer):
    """Asks click, so that the prompt completes exactly what the shell does."""

    def __init__(self, app: App, root: click.Command) -> None:
        self._shell = ShellComplete(root, {"obj": app}, "injury-ledger", "")

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        before, typed = _last_word(document.text_before_cursor)
        with suppress(Refused, click.ClickException):
            for item in self._shell.get_completions(words_of(before, False), typed.lstrip("\"'")):
                if item.type == "plain":
                    word = item.value if item.value.endswith("=") else as_word(item.value) + " "
                    yield Completion(word, -len(typed), item.value, item.help)


def _last_word(line: str) -> tuple[str, str]:
    """The last word starts after the last space that is not inside quotes."""
    for start in reversed(range(len(line))):
        if line[start] == " ":
            with suppress(Refused):
                words_of(line[:start], comments=False)
                return line[:start], line[start + 1 :]
    return "", line


class StatusLine:
    """Sits above the line being typed, and keeps up with other writers."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._text = ""
        self.looked_at = 0.0

    def __call__(self) -> StyleAndTextTuples:
        if get_app().is_done:
            return [_PROMPT]
        if time.monotonic() - self.looked_at >= _REFRESH:
            try:
                self._text = status_line(self._app.campaign.status(), self._app.dates)
            except LedgerError as error:
                self._text = error.message
            self.looked_at = time.monotonic()
        rows = textwrap.wrap(harmless(self._text), width() - 3, break_on_hyphens=False)
        return [*(part for row in rows for part in (("reverse", f" {row} "), ("", "\n"))), _PROMPT]


def _history() -> History:
    path = Path(click.get_app_dir("injury-ledger")) / "history"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


def converse(app: App) -> None:
    root, status = click.get_current_context().find_root(), StatusLine(app)
    title = app.campaign.status().title
    session: PromptSession[str] = PromptSession(
        status,
        history=_history(),
        completer=Words(app, root.command),
        complete_while_typing=False,
        complete_style=CompleteStyle.MULTI_COLUMN,
        reserve_space_for_menu=4,
        refresh_interval=_REFRESH,
    )
    say([Strong(title), "Tab completes, `help` lists the commands, and `quit` or Ctrl-D leaves."])
    while True:
        try:
            status.looked_at, app.writing = 0.0, False
            match words_of(session.prompt(), comments=False):
                case []:
                    pass
                case ["quit" | "exit" | "q"]:
                    return
                case ["help" | "?" | "--help"]:
                    click.echo(root.get_help())
                case ["help", *verb]:
                    perform(app, [*verb, "--help"])
                case words:
                    perform(app, words)
        except EOFError:
            return
        except KeyboardInterrupt:
            if app.writing:
                say(["", "Interrupted. An action lands whole or not at all; `log` shows which."])
        except click.Abort:
            say(["", "Nothing was recorded."])
        except click.ClickException as error:
            complain_of_usage(error)
        except LedgerError as error:
            complain(error, wrote_nothing=app.writing and isinstance(error, Refused))
        finally:
            app.bar.close(finished=False)
