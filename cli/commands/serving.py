"""The live screens."""

from functools import partial
from typing import TYPE_CHECKING

import click

from ledger.errors import Refused

from ..app import App
from ..flags import option
from ..terminal import Strong, Verbatim
from ..verbs import verb

if TYPE_CHECKING:
    from ledger.server.running import Listening

PORT = 8710


@verb(
    "serve",
    "serve\nserve --share\nserve --public-url https://game.example.org",
    "looks",
    option("--host", metavar="H", help="The address to listen on; this computer alone by default."),
    option(
        "--port",
        type=click.IntRange(0, 65_535),
        default=PORT,
        metavar="N",
        help=f"{PORT} by default; 0 picks a free one.",
    ),
    option(
        "--share", is_flag=True, help="Listen on the local network too, for the players' phones."
    ),
    option(
        "--public-url", metavar="URL", help="Where your own HTTPS proxy is, for playing online."
    ),
    option("--new-keys", is_flag=True, help="Revoke every link, the GM's too."),
)
def serve(
    app: App, host: str | None, port: int, share: bool, public_url: str | None, new_keys: bool
) -> None:
    """Run the GM's screen and the players' phones, in a browser."""
    if app.held is not None or app.nested:
        raise Refused("`serve` cannot be used from here.")
    if host and share:
        raise Refused("--host and --share each say where to listen.", "give one.")
    listen(app, host or ("0.0.0.0" if share else "127.0.0.1"), port, public_url, new_keys)


def listen(
    app: App, host: str, port: int, public_url: str | None = None, new_keys: bool = False
) -> None:
    from ledger.server import running

    from ..box import Box

    root = click.get_current_context().find_root().command
    running.serve(app.db, host, port, public_url, new_keys, Box(root), partial(_announce, app))


def _announce(app: App, at: "Listening") -> None:
    link = f"{at.url}/gm#{at.gm}"
    phones = f"The players' links lead to {at.links}. They are under Party."
    if at.links == at.url and "127.0.0.1" in at.url:
        phones = "Only this computer can reach it. For the players' phones, add --share."
    app.show(
        {"url": at.url, "keys": {"gm": at.gm, "table": at.table, "players": at.players}},
        lambda: [
            Strong("The GM's screen. Keep this link to yourself:"),
            Verbatim(link),
            phones,
            "Ctrl-C stops it.",
        ],
        at.warnings,
    )
    if app.interactive and not app.json:
        import os
        import sys
        import threading
        import webbrowser

        # With no display, the browser would be one that takes over this terminal.
        if (
            sys.platform != "linux"
            or os.environ.get("DISPLAY")
            or os.environ.get("WAYLAND_DISPLAY")
        ):
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
