"""Listening, until Ctrl-C."""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import idna
import uvicorn

from ledger.actions.unit_of_work import UnitOfWork
from ledger.errors import Refused
from ledger.notation.text import counted, quoted
from ledger.server.calls import CommandBox, Site
from ledger.server.dispatch import Server
from ledger.server.guard import Guard
from ledger.server.invitations import party_keys
from ledger.server.keys import GM, TABLE
from ledger.store.database import Database
from ledger.store.failures import NoCampaign
from ledger.store.in_use import being_served
from ledger.store.remembered import Remembered

_EVERYWHERE = ("0.0.0.0", "::")


class Listening(NamedTuple):
    """`links` is where the players' links lead."""

    url: str
    links: str
    gm: str
    table: str | None
    players: dict[str, str]
    warnings: list[str]


def serve(
    db: str | None,
    host: str,
    port: int,
    public_url: str | None,
    new_keys: bool,
    box: CommandBox,
    ready: Callable[[Listening], None],
) -> None:
    public, site = _origin(public_url) if public_url else None, Site(db, Database(db), box)
    with _bound(host, port) as listener, being_served(site.database.server.path):
        port, warnings = listener.getsockname()[1], list[str]()
        players = _open(site, new_keys, warnings)
        own = "127.0.0.1" if host in _EVERYWHERE else f"[{host}]" if ":" in host else host
        url = f"http://{own}:{port}"
        site.links = public or (f"http://{_local_address()}:{port}" if host in _EVERYWHERE else url)
        names = [host, socket.gethostname(), f"{socket.gethostname()}.local"]
        server = Server(
            site, Guard(map(_as_browsers_send, names), public, port), lambda: running.should_exit
        )
        config = uvicorn.Config(
            server.app,
            access_log=False,
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        running = uvicorn.Server(config)

        async def run() -> None:
            watching = asyncio.create_task(server.streams.watch())
            keys = site.keys.by_name
            asyncio.get_running_loop().call_soon(
                ready, Listening(url, site.links, keys[GM], keys.get(TABLE), players, warnings)
            )
            await running.serve([listener])
            await watching

        with suppress(KeyboardInterrupt):
            asyncio.run(run())


def _open(site: Site, new_keys: bool, warnings: list[str]) -> dict[str, str]:
    """Each player character's key, by their name. With no campaign yet, there are none."""
    with suppress(NoCampaign), UnitOfWork(site.database, None).hold() as txn:
        if damaged := Remembered(txn.tables, "key").damaged():
            warnings.append(
                f"The stored key of {counted(len(damaged), 'link')} was damaged, and is replaced. "
                "Send a new link to whoever finds that theirs has stopped."
            )
        for name in damaged:
            site.keys.withdraw(txn.tables, name)
        site.keys.load(txn.tables)
        for name in list(site.keys.by_name) if new_keys else ():
            site.keys.revoke(txn.tables, name)
        return party_keys(site, txn)
    return {}


def _bound(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(
                f"Port {port} is in use, perhaps by another Injury Ledger.",
                "stop that, or give another “Port”; 0 picks a free one.",
            ) from error
        raise Refused(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _origin(url: str) -> str:
    parts = urlsplit(url.strip().lower())
    if parts.scheme != "https" or not parts.hostname or parts.path.strip("/"):
        raise Refused(
            f"“Public url” is your proxy's address, with no path, not {quoted(url)}.",
            "write it as https://game.example.org.",
        )
    name, colon, port = parts.netloc.removesuffix(":443").partition(":")
    if not (name := _as_browsers_send(name)).isascii():
        raise Refused(
            f"{quoted(url)} has a name that no browser could ask for.", input="public_url"
        )
    return f"https://{name}{colon}{port}"


def _as_browsers_send(name: str) -> str:
    with suppress(idna.IDNAError):
        return name if name.isascii() else idna.encode(name, uts46=True).decode()
    return name


def _local_address() -> str:
    """The one that faces the network. Choosing a route sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()
