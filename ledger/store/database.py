"""Opening a database: checked, upgraded where it is behind, and created only on request."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, inspect

from ledger.errors import StoreError
from ledger.notation.files import Place, journal_of
from ledger.notation.saving import check_not_a_journal
from ledger.store import schema
from ledger.store.appending import filling
from ledger.store.codec import NONSENSE, UPGRADE, NewerRelease
from ledger.store.connect import Server
from ledger.store.failures import Busy, ReadOnly, broken_file
from ledger.store.log import Progress, check_chain
from ledger.store.tables import Tables, file_faults


class Database:
    def __init__(self, location: Place | None, progress: Progress | None = None) -> None:
        self.server = Server(location, progress)

    @contextmanager
    def open(self, write: bool, upgrade: bool = True) -> Iterator[Tables]:
        """The log's own table never changes shape, so a campaign that is behind can be read."""
        with self._suspecting_damage():
            with self.server.transaction(write) as connection:
                names, revision = self._look(connection)
                if write and revision != schema.REVISION:
                    self._upgrade(connection, revision)
                    names, revision = self._look(connection)
                if revision == schema.REVISION or not upgrade:
                    yield from self._used(connection, "caches" in names, write)
                    return
            with suppress(ReadOnly), self.open(write=True):
                pass
            with self.open(write=False, upgrade=False) as tables:
                yield tables

    @contextmanager
    def create(self) -> Iterator[Tables]:
        """An empty file or database will do, such as an interrupted `init` leaves behind."""
        from ledger.store.upgrade import migrate

        path = self.server.path
        taken = StoreError(
            f"{self.server.label} already exists, and is never overwritten.",
            "choose another place with --db. To restore over it, add --replace to `import`.",
        )
        existed = path is not None and _size(path) is not None
        if path and _size(path) and not _size(journal_of(path)):
            raise taken
        if path:
            check_not_a_journal(self.server.label, path)
        try:
            with self.server.transaction(write=True, create=True) as connection:
                names = set(inspect(connection).get_table_names())
                if names if path else names & {"alembic_version", *schema.metadata.tables}:
                    raise taken
                migrate(connection)
                with filling(connection):
                    yield from self._used(connection, cached=True, write=True)
        finally:
            if path and not existed and _size(path) == 0:
                path.unlink()

    def wait_for_writers(self) -> None:
        """Nobody is writing to a campaign that is missing, or too damaged to open."""
        try:
            with self.server.transaction(write=True):
                pass
        except Busy:
            raise
        except (StoreError, UnicodeDecodeError):
            pass

    def _used(self, connection: Connection, cached: bool, write: bool) -> Iterator[Tables]:
        tables = Tables(connection, cached)
        if not write:
            self.server.let_go(connection)
        yield tables
        if write:
            tables.flush()

    @contextmanager
    def _suspecting_damage(self) -> Iterator[None]:
        """One flipped bit can look like anything, even the work of a newer release."""
        try:
            yield
        except (NewerRelease, *NONSENSE):
            self._check_sound()
            raise

    def _check_sound(self) -> None:
        try:
            with self.server.transaction(write=False) as connection:
                if faults := file_faults(connection):
                    raise broken_file(self.server.label, faults[0])
                tables = Tables(connection, cached=False)
                self.server.let_go(connection)
                check_chain(tables.log)
        except UnicodeDecodeError as error:  # in SQLite's own message, which quotes the damage
            raise broken_file(self.server.label, "its tables cannot be read") from error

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
                raise NewerRelease(f"{self.server.label} is from a newer release.", UPGRADE)
        return names, str(revision)

    def _upgrade(self, connection: Connection, revision: str) -> None:
        from ledger.store.upgrade import copy_aside, migrate

        # A write that changes nothing finds a read-only campaign out before it is copied.
        connection.exec_driver_sql("DELETE FROM alembic_version WHERE 1 = 0")
        if self.server.path:
            copy_aside(self.server.path, revision)
        migrate(connection)


def _size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except OSError:
        return None
