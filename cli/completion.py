"""What can be typed next: for the shell, and for the `play` prompt."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import click

from ledger.errors import LedgerError

from .app import App

if TYPE_CHECKING:
    from ledger.views.vocabulary import Vocabulary

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def vocabulary(ctx: click.Context) -> "Vocabulary | None":
    """None where there is no campaign to ask."""
    app = ctx.find_object(App) or App(ctx.find_root().params.get("db"))
    try:
        return app.campaign.vocabulary()
    except LedgerError:
        return None


def unused(ctx: click.Context, verb: str) -> list[str]:
    """The inputs that the campaign's game has no use for; "" is the verb itself."""
    words = vocabulary(ctx)
    return words.unused.get(verb, []) if words else []


def _words(ctx: click.Context, kind: str) -> Iterable[str]:
    return getattr(vocabulary(ctx), kind, ())


def offering(kind: str, suffix: str = "") -> Completer:
    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
        """The last of a comma-separated list; a part also by a later word, as `kn` for a knee."""
        before, comma, last = typed.rpartition(",")
        words, start = [word + suffix for word in _words(ctx, kind)], last.casefold()
        fitting = [word for word in words if word.casefold().startswith(start)]
        return [before + comma + w for w in fitting or [w for w in words if f"-{start}" in w]]

    return complete
