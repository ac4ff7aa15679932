"""What can be typed next: for the shell, and for the `play` prompt."""

from collections.abc import Callable, Iterable

import click

from ledger.errors import LedgerError

from .app import App

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def _words(ctx: click.Context, kind: str) -> Iterable[str]:
    app = ctx.find_object(App) or App(ctx.find_root().params.get("db"))
    try:
        words: list[str] = getattr(app.campaign.vocabulary(), kind)
    except LedgerError:
        return []
    return words


def offering(kind: str, suffix: str = "") -> Completer:
    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
        """The last of a comma-separated list; a part also by a later word, as `kn` for a knee."""
        before, comma, last = typed.rpartition(",")
        words, start = [word + suffix for word in _words(ctx, kind)], last.casefold()
        fitting = [word for word in words if word.casefold().startswith(start)]
        return [before + comma + w for w in fitting or [w for w in words if f"-{start}" in w]]

    return complete
