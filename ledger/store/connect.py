"""Connections and transactions, on SQLite or PostgreSQL."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from ledger.errors import StoreError
from ledger.notation.files import Place
from ledger.store.failures import NoCampaign, explain

PATIENCE = 30  # seconds to wait for another writer
_WRITE_LOCK = 0x1ED6E2


class Server:
    """Where a campaign is kept. No connection outlives its transaction, so none goes stale."""

    def __init__(self, location: Place | None) -> None:
        text = os.fspath(location or os.environ.get("INJURY_LEDGER_DB") or "campaign.db")
        url = _parse(text) if "://" in text else None
        self.path: Path | None = None
        self._secrets: list[str] = []
        self._may_create = False
        if url is None or url.get_backend_name() == "sqlite":
            self.label = (url.database or "") if url else text
            self.path = Path(self.label).expanduser().absolute()
            self._engine = create_engine("sqlite://", creator=self._open_file, poolclass=NullPool)
        else:
            bare = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
            self.label = bare.render_as_string()
            self._secrets = [url.password or "", *url.normalized_query.get("password", ())]
            self._engine = _postgresql(url)

    @contextmanager
    def transaction(self, write: bool, create: bool = False) -> Iterator[Connection]:
        """A writer takes the lock before it reads, so it can never decide on stale state."""
        self._may_create = create
        if self.path and not create and not os.path.isfile(self.path):  # noqa: PTH113
            raise self.no_campaign()
        try:
            with self._engine.connect() as connection:
                for statement in self._opening(write):
                    connection.exec_driver_sql(statement)
                yield connection
                connection.commit()
        except DBAPIError as error:
            raise explain(error.orig, self.label, self._secrets) from None
        except self._engine.dialect.loaded_dbapi.Error as error:
            raise explain(error, self.label, self._secrets) from None

    def no_campaign(self) -> StoreError:
        return NoCampaign(
            f"There is no campaign at {self.label}.",
            "start one with `init --rules NAME`, or point to yours with --db.",
        )

    def _opening(self, write: bool) -> list[str]:
        if self.path:
            return ["PRAGMA synchronous = FULL", "BEGIN IMMEDIATE"] if write else ["BEGIN"]
        if write:
            return [
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED",
                f"SET LOCAL lock_timeout = '{PATIENCE}s'",
                f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})",
            ]
        return ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"]

    def _open_file(self) -> sqlite3.Connection:
        assert self.path
        address = f"{self.path.as_uri()}?mode={'rwc' if self._may_create else 'rw'}"
        return sqlite3.connect(address, uri=True, timeout=PATIENCE, isolation_level=None)


def _parse(text: str) -> URL:
    """No message repeats the URL, since it may hold a password."""
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or ("@" in f"{url.host}{url.database}" and not text.startswith("sqlite")):
        raise StoreError(
            "The database URL cannot be read.",
            "write postgresql://USER:PASSWORD@HOST/NAME, with any @ in the password as %40.",
        )
    if url.get_backend_name() not in ("sqlite", "postgresql", "postgres"):
        raise StoreError(
            f"A campaign cannot be kept in {url.get_backend_name()}.",
            "give a file's path, or a postgresql:// URL.",
        )
    return url


def _postgresql(url: URL) -> Engine:
    defaults = {"connect_timeout": "10", "client_encoding": "utf8"}
    url = url.set(drivername="postgresql+psycopg", query={**defaults, **url.query})
    try:
        return create_engine(url, poolclass=NullPool)
    except ImportError as error:
        raise StoreError(
            "PostgreSQL needs a driver that is not installed.",
            'install the ledger again with its extra: pip install "PATH[postgres]".',
        ) from error
