"""Connections and transactions, on SQLite or PostgreSQL."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from ledger.errors import StoreError
from ledger.notation.files import Place, is_file, located
from ledger.store.failures import NoCampaign, explain, is_blamed
from ledger.store.log import Progress
from ledger.store.postgresql import Postgresql
from ledger.store.sqlite_file import SqliteFile

# libpq's own notation, or a URL that has lost a slash.
_MEANT_FOR_A_SERVER = re.compile(
    r"(^|\s)(host|hostaddr|dbname|user|password)\s*=|^postgres\S*:.*[:@]", re.IGNORECASE
)


class Server:
    """Where a campaign is kept. No connection outlives its transaction, so none goes stale."""

    def __init__(self, location: Place | None, progress: Progress | None = None) -> None:
        text = os.fspath(location or os.environ.get("INJURY_LEDGER_DB") or "campaign.db")
        is_url = "://" in text or (_MEANT_FOR_A_SERVER.search(text) and not is_file(text))
        url = _parse(text) if is_url else None
        self.location = text
        self.path: Path | None = None
        self._backend: SqliteFile | Postgresql
        if url is None or url.get_backend_name() == "sqlite":
            label = (url.database or "") if url else text
            self.path = _absolute(label)
            self._backend = SqliteFile(self.path, label, progress)
        else:
            self._backend = Postgresql(url, progress)
        self.label, self.let_go = self._backend.label, self._backend.let_go

    @contextmanager
    def transaction(self, write: bool, create: bool = False) -> Iterator[Connection]:
        """A writer takes the lock before it reads, so it can never decide on stale state."""
        backend = self._backend
        if self.path and not create and not is_file(self.path):
            raise self.no_campaign()
        try:
            with backend.connect(create) as connection:
                backend.begin(connection, write)
                yield connection
                connection.commit()
        except (DBAPIError, backend.engine.dialect.loaded_dbapi.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if not is_blamed(cause, backend.engine):
                raise
            raise explain(cause, self.label, backend.secrets) from None

    def no_campaign(self) -> StoreError:
        return NoCampaign(
            f"There is no campaign at {self.label}.",
            "start one with `init --rules NAME`, or point to yours with --db.",
        )


def _absolute(path: str) -> Path:
    """Past any link, since SQLite keeps its journal beside the file itself."""
    try:
        absolute = located(path).absolute()
        return Path(os.path.realpath(absolute)) if os.path.islink(absolute) else absolute  # noqa: PTH114
    except OSError as error:
        raise StoreError(
            f"{path} cannot be found, because the working folder is gone.",
            "change to a folder that exists.",
        ) from error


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
