"""A campaign in a file."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar, cast
from urllib.parse import quote

from sqlalchemy import Connection, Engine, NullPool, create_engine

from ledger.errors import StoreError
from ledger.notation.files import journal_of
from ledger.store.failures import blaming_itself
from ledger.store.log import Progress
from ledger.store.waiting import attempts

T = TypeVar("T")
_SPELL = 0.1  # seconds for which SQLite itself waits
# In the header of a backup, until it is first written to. No journal can belong to such a file.
_UNPLAYED = 1


class _PatientConnection(sqlite3.Connection):
    progress: Progress | None = None

    def patiently(self, work: Callable[[], T]) -> T:
        for _ in attempts(self.progress):
            try:
                return work()
            except sqlite3.OperationalError as error:
                if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                    raise
        return work()

    def cursor(self, factory: Any = None) -> Any:
        return super().cursor(_PatientCursor)

    def commit(self) -> None:
        self.patiently(super().commit)


class _PatientCursor(sqlite3.Cursor):
    connection: _PatientConnection

    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        execute = super().execute
        return self.connection.patiently(lambda: execute(sql, parameters))


class SqliteFile:
    secrets = ()

    def __init__(self, path: Path, label: str, progress: Progress | None) -> None:
        self.path, self.label = path, label
        self._progress = progress
        self.engine = _engine_for(path)

    def connect(self, create: bool) -> Connection:
        self._check_journal()
        if create:
            sqlite3.connect(_address(self.path, "mode=rwc"), uri=True).close()
        connection = self.engine.connect()
        cast(
            "_PatientConnection", connection.connection.driver_connection
        ).progress = self._progress
        return connection

    def begin(self, connection: Connection, write: bool) -> None:
        run = connection.exec_driver_sql
        if not write:
            run("BEGIN")
            return
        run("PRAGMA synchronous = FULL")
        # A writer that waits to commit shuts new readers out, so it waits for the old ones here.
        run("BEGIN EXCLUSIVE")
        if unplayed := run("PRAGMA user_version").scalar() == _UNPLAYED:
            run("PRAGMA user_version = 0")
        run("COMMIT" if unplayed else "ROLLBACK")
        run("BEGIN IMMEDIATE")

    def let_go(self, connection: Connection) -> None:
        """From here on, a reader holds its lock for one statement at a time."""
        connection.exec_driver_sql("COMMIT")

    def _check_journal(self) -> None:
        """SQLite would take any journal for this file's own, and write it over the file."""
        journal = journal_of(self.path)
        for _ in islice(attempts(None), 10):  # its first writer may be at work
            if not (os.path.exists(journal) and self._is_unplayed()):  # noqa: PTH110
                return
        raise StoreError(
            f"{self.label} is a backup, and {journal.name} is left over from the file that it "
            "replaced. Opening them together would ruin the backup.",
            f"move {journal.name} out of that folder, and try again.",
        )

    def _is_unplayed(self) -> bool:
        untouched = _address(self.path, "mode=ro&immutable=1")
        with suppress(sqlite3.Error), closing(sqlite3.connect(untouched, uri=True)) as connection:
            return bool(connection.execute("PRAGMA user_version").fetchone()[0] == _UNPLAYED)
        return False


@lru_cache(maxsize=8)
def _engine_for(path: Path) -> Engine:
    """It holds no connection, only the statements that it has compiled, which are slow to make."""

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(
            _address(path, "mode=rw"),
            uri=True,
            timeout=_SPELL,
            isolation_level=None,
            factory=_PatientConnection,
        )
        # Damaged text then fails its hash. The driver's error would quote it, secret or not.
        connection.text_factory = lambda data: data.decode(errors="replace")
        return connection

    return blaming_itself(create_engine("sqlite://", creator=connect, poolclass=NullPool))


def mark_as_backup(connection: Connection) -> None:
    connection.exec_driver_sql(f"PRAGMA user_version = {_UNPLAYED}")


def _address(path: Path, options: str) -> str:
    """With no host, which SQLite refuses: a UNC path's server is part of the path."""
    return f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')), '/:')}?{options}"
