"""A campaign on a PostgreSQL server."""

from sqlalchemy import URL, Connection, NullPool, create_engine

from ledger.errors import StoreError
from ledger.store.failures import blaming_itself, busy
from ledger.store.log import Progress
from ledger.store.waiting import PATIENCE, attempts

_WRITE_LOCK = 0x1ED6E2


class Postgresql:
    """It keeps nothing in the session, so a pooler may give each transaction another one."""

    def __init__(self, url: URL, progress: Progress | None) -> None:
        bare = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
        self.label = bare.render_as_string()
        self.secrets = (url.password or "", *url.normalized_query.get("password", ()))
        self._progress = progress
        defaults = {"connect_timeout": "10", "client_encoding": "utf8"}
        url = url.set(drivername="postgresql+psycopg", query={**defaults, **url.query})
        try:
            engine = create_engine(
                url, poolclass=NullPool, connect_args={"prepare_threshold": None}
            )
        except ImportError as error:
            raise StoreError(
                "PostgreSQL needs a driver that is not installed.",
                'install the ledger again with its extra: pip install "PATH[postgres]".',
            ) from error
        self.engine = blaming_itself(engine)

    def connect(self, create: bool) -> Connection:
        """Making the database itself is left to the server's owner."""
        return self.engine.connect()

    def begin(self, connection: Connection, write: bool) -> None:
        run = connection.exec_driver_sql
        if not write:
            run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            return
        run("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        run(f"SET LOCAL lock_timeout = '{PATIENCE}s'")
        lock = f"SELECT pg_try_advisory_xact_lock({_WRITE_LOCK})"
        if not any(run(lock).scalar() for _ in attempts(self._progress)):
            raise busy(self.label)

    def let_go(self, connection: Connection) -> None:
        """A reader's snapshot holds up no writer."""
