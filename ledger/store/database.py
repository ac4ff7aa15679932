"""Opening a database: checked, upgraded where it is behind, and created only on request."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, inspect

from ledger.errors import StoreError
from ledger.notation.files import Place
from ledger.store import schema
from ledger.store.codec import UPGRADE
from ledger.store.connect import Server
from ledger.store.failures import ReadOnly
from ledger.store.tables import Tables


class Database:
    def __init__(self, location: Place | None) -> None:
        self.server = Server(location)

    @contextmanager
    def open(self, write: bool) -> Iterator[Tables]:
        with self.server.transaction(write) as connection:
            names, revision = self._look(connection)
            if write and revision != schema.REVISION:
                self._upgrade(connection, revision)
                names, revision = self._look(connection)
            if revision == schema.REVISION:
                yield from _used(Tables(connection, cached="caches" in names), write)
                return
        # The log's own table never changes shape, so a campaign that cannot be upgraded is read
        # as it is.
        with suppress(ReadOnly), self.open(write=True):
            pass
        with self.server.transaction(write=False) as connection:
            yield Tables(connection, cached=self._look(connection)[1] == schema.REVISION)

    @contextmanager
    def create(self) -> Iterator[Tables]:
        """An empty file or database will do, such as an interrupted `init` leaves behind."""
        from ledger.store.upgrade import migrate

        path = self.server.path
        taken = StoreError(
            f"{self.server.label} already exists, and is never overwritten.",
            "choose another place with --db.",
        )
        existed = path is not None and _size(path) is not None
        if path and _size(path) and not _size(path.with_name(f"{path.name}-journal")):
            raise taken
        try:
            with self.server.transaction(write=True, create=True) as connection:
                names = set(inspect(connection).get_table_names())
                if names if path else names & {"alembic_version", *schema.metadata.tables}:
                    raise taken
                migrate(connection)
                yield from _used(Tables(connection, cached=True), write=True)
        finally:
            if path and not existed and _size(path) == 0:
                path.unlink()

    def _look(self, connection: Connection) -> tuple[list[str], str]:
        names = inspect(connection).get_table_names()
        if not names:
            raise self.server.no_campaign()
        if not {"events", "seeds", "alembic_version"} <= set(names):
            raise StoreError(f"{self.server.label} is a database, but not a campaign.")
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if revision != schema.REVISION:
            from ledger.store.upgrade import is_known

            if not is_known(str(revision)):
                raise StoreError(f"{self.server.label} is from a newer release.", UPGRADE)
        return names, str(revision)

    def _upgrade(self, connection: Connection, revision: str) -> None:
        from ledger.store.upgrade import copy_aside, migrate

        # A write that changes nothing finds a read-only campaign out before it is copied.
        connection.exec_driver_sql("DELETE FROM alembic_version WHERE 1 = 0")
        if self.server.path:
            copy_aside(self.server.path, revision)
        migrate(connection)


def _used(tables: Tables, write: bool) -> Iterator[Tables]:
    yield tables
    if write:
        tables.flush()


def _size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except OSError:
        return None
