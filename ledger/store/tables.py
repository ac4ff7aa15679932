"""Every query, within one transaction."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import starmap
from typing import Any

from msgspec.structs import astuple
from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select

from ledger.store.codec import PLAYS
from ledger.store.log import Log
from ledger.store.rows import Row
from ledger.store.schema import caches, events, seeds

_BATCH = 5_000
_IN_RANGE = events.c.seq.between(bindparam("first"), bindparam("last"))
_BETWEEN = select(events).where(_IN_RANGE).order_by(events.c.seq)
_PLAYED = (
    select(*events.c["seq", "action", "type", "version", "body"])
    .where(_IN_RANGE, events.c.subject == events.c.action)
    .order_by(events.c.seq)
)

Lean = tuple[int, int, str, int, str]


class Tables:
    def __init__(self, connection: Connection, cached: bool) -> None:
        self.connection = connection
        self._cached = cached
        self._unwritten: list[Row] = []

    @cached_property
    def log(self) -> Log:
        return Log(self._fetch, self.connection.scalar(select(func.max(events.c.seq))) or 0)

    def scan(self) -> Iterator[Row]:
        """Every event that is there, gaps or no gaps."""
        return self._where()

    def hash_at(self, seq: int) -> str | None:
        return next((row.hash for row in self._fetch(seq, seq)), None)

    def append(self, rows: Collection[Row]) -> None:
        self.log.grow(len(rows))
        self._unwritten += rows
        if len(self._unwritten) >= _BATCH:
            self.flush()

    def flush(self) -> None:
        if self._unwritten:
            # Compiled once and given plain tuples, which halves the time of a large import.
            mark = "?" if self.connection.dialect.paramstyle == "qmark" else "%s"
            statement = f"INSERT INTO events VALUES ({', '.join([mark] * len(events.c))})"
            self.connection.exec_driver_sql(statement, [astuple(row) for row in self._unwritten])
            self._unwritten = []

    def closing(self, action: int) -> Row:
        """The last event that a command wrote, which says what kind of command it was."""
        self.flush()
        last = select(func.max(events.c.seq)).where(events.c.action == action)
        return self.log.row(self.connection.scalar(last) or 0)

    def revisions_of(self, action: int) -> list[Row]:
        """The event that opens each, oldest first."""
        return list(self._where(events.c.subject == action, events.c.type.in_(list(PLAYS))))

    def bookkeeping(self, *types: str) -> Iterator[Row]:
        """Of these types, or of all."""
        chosen = [events.c.type.in_(types)] if types else []
        return self._where(events.c.subject.is_(None), *chosen)

    def played(self, upto: int) -> Iterator[Lean]:
        """The events of first revisions, with only the columns that a fold needs.

        A rebuild takes its pace from this, so it reads the driver's own tuples.
        """
        self.flush()
        for start in range(0, upto, _BATCH):
            bounds = {"first": start + 1, "last": min(start + _BATCH, upto)}
            with self.connection.execute(_PLAYED, bounds) as found:
                assert found.cursor
                rows = found.cursor.fetchall()
            yield from rows

    def count(self) -> int:
        self.flush()
        return self.connection.execute(select(func.count()).select_from(events)).scalar_one()

    def secret(self, commitment: str) -> str | None:
        query = select(seeds.c.secret).where(seeds.c.commitment == commitment)
        return self.connection.execute(query).scalar()

    def secrets(self) -> dict[str, str]:
        return {row.commitment: row.secret for row in self.connection.execute(select(seeds))}

    def keep_secrets(self, secrets: Mapping[str, str]) -> None:
        for commitment, secret in secrets.items():
            self.connection.execute(insert(seeds), {"commitment": commitment, "secret": secret})

    def page(self, key: str) -> bytes | None:
        if not self._cached:
            return None
        # The cast keeps a page that has been damaged into text from failing as bad UTF-8.
        body = self.connection.scalar(
            select(caches.c.body.cast(caches.c.body.type)).where(caches.c.key == key)
        )
        return body if isinstance(body, bytes) else None

    def write_pages(self, pages: Iterable[tuple[str, bytes]], only: bool) -> None:
        if not self._cached:
            caches.create(self.connection)
            self._cached = True
        rows = [{"key": key, "body": body} for key, body in pages]
        if only:
            self.connection.execute(delete(caches))
        else:
            gone = delete(caches).where(caches.c.key == bindparam("gone"))
            self.connection.execute(gone, [{"gone": row["key"]} for row in rows])
        self.connection.execute(insert(caches), rows)

    def _fetch(self, first: int, last: int) -> list[Row]:
        self.flush()
        found = self.connection.execute(_BETWEEN, {"first": first, "last": last})
        return list(starmap(Row, found.all()))

    def _where(self, *conditions: ColumnElement[Any]) -> Iterator[Row]:
        """In batches, so that no cursor is left open if the reader stops early."""
        self.flush()
        query = select(events).where(*conditions).order_by(events.c.seq).limit(_BATCH)
        rows = self.connection.execute(query).all()
        yield from starmap(Row, rows)
        while len(rows) == _BATCH:
            rows = self.connection.execute(query.where(events.c.seq > rows[-1].seq)).all()
            yield from starmap(Row, rows)
