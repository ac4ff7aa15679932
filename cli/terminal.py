"""Printing. Every line passes through here, so users' text can never act on a terminal."""

import io
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

import click

from ledger.errors import LedgerError
from ledger.notation.text import UNPRINTABLE

_COLOURS = {
    "red": r"crippled|destroyed|dead|dies|dying|bleeding|bleeds|FAILED|critical",
    "yellow": r"Owed|owes|unconscious|lapsed|[Dd]isputed|unverifiable|for good|Permanent",
    "green": r"passed|has healed|stops bleeding|stable",
}


class Strong(str):
    """A line to print in bold."""


class Verbatim(str):
    """A line to print as it is, but for control characters."""


def width() -> int:
    return max(min(shutil.get_terminal_size().columns, 100), 40)


def harmless(text: str) -> str:
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def say(lines: Iterable[str], err: bool = False) -> None:
    coloured = (sys.stderr if err else sys.stdout).isatty() and not os.environ.get("NO_COLOR")
    room, shown = width(), []
    for line in lines:
        if isinstance(line, Verbatim):
            shown.append("\t".join(map(harmless, line.rstrip("\r").split("\t"))))
            continue
        for row in _wrapped(harmless(line), room):
            shown.append(_painted(row, isinstance(line, Strong)) if coloured else row)
    if shown:
        click.echo("\n".join(shown), err=err)


def _wrapped(line: str, room: int) -> list[str]:
    """A line wraps under its last column, and a receipt or a path is never split."""
    if len(line) <= room:
        return [line.rstrip()]
    columns = [gap.end() for gap in re.finditer(r"^ +| {2,}", line) if gap.end() <= room * 0.55]
    indent = " " * (columns[-1] + 2 * (len(columns) == 1) if columns else 2)
    return textwrap.wrap(
        line, room, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _painted(row: str, bold: bool) -> str:
    if bold:
        return click.style(row, bold=True)
    pattern = "|".join(rf"(?P<{colour}>\b(?:{words})\b)" for colour, words in _COLOURS.items())
    return re.sub(pattern, lambda match: click.style(match[0], fg=match.lastgroup), row)


def complain(error: LedgerError, wrote_nothing: bool) -> None:
    """Wrapped only for a terminal, so that elsewhere a message can be searched for whole."""
    first, *rest = error.message.split("\n  ")
    lines = [f"Error: {first}", *(f"  {line}" for line in rest)]
    if wrote_nothing and rest:
        lines.append("Nothing was recorded.")
    elif wrote_nothing:
        lines[0] += " Nothing was recorded."
    lines += [f"Hint: {error.hint}"] if error.hint else []
    say(lines if sys.stderr.isatty() else map(Verbatim, lines), err=True)


def complain_of_usage(error: click.ClickException) -> None:
    said = io.StringIO()
    error.show(said)
    click.echo("\n".join(map(harmless, said.getvalue().split("\n"))), err=True, nl=False)


class ProgressBar:
    """Shows only on a terminal, and only for work large enough to be waited for."""

    LEAST = 5_000

    def __init__(self) -> None:
        self._open = ExitStack()
        self._bar: Any = None
        self._label = ""
        self._percent = 0

    def __call__(self, label: str, done: int, total: int) -> None:
        if total < self.LEAST:
            return
        if label != self._label:
            self.close()
            bar = click.progressbar(length=100, label=f"{label:<18}", file=sys.stderr)
            self._bar, self._label, self._percent = self._open.enter_context(bar), label, 0
        if (percent := done * 100 // total) > self._percent:
            self._bar.update(percent - self._percent)
            self._percent = percent

    def close(self, finished: bool = True) -> None:
        if self._label and finished:
            self._bar.update(100 - self._percent)
        self._open.close()
        self._label = ""
