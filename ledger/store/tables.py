"""Every query on the log, its seeds and its cache."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from operator import iadd
from typing import Any

from sqlalchemy import (
    BigInteger,
    Connection,
    bindparam,
    delete,
    func,
    insert,
    inspect,
    literal,
    select,
)

from ledger.errors import StoreError
from ledger.model.seeds import opens
from ledger.store import appending, columns
from ledger.store.codec import PLAYS, damaged
from ledger.store.failures import blame
from ledger.store.log import BLOCK, Log
from ledger.store.rows import Columns, Row
from ledger.store.schema import caches, events, seeds, serving

HEAD = "head"  # the page of the cache that vouches for the others
_BATCH = 4_000
_EVERY_COLUMN = tuple(events.c.keys())


class Tables:
    """The log as long as it was when this was made, and the cache's head as it was then.

    The log only grows, and the head holds the other pages' checksums. So a reader sees one
    moment for as long as it likes, and needs no lock for it.
    """

    def __init__(self, connection: Connection, cached: bool) -> None:
        self.connection = connection
        self._cached = cached
        self._unwritten: list[Row] = []
        self._is_file = connection.dialect.name == "sqlite"
        self.log = Log(self.fetch, connection.scalar(select(func.max(events.c.seq))) or 0)
        self.head = self.page(HEAD)

    @property
    def can_remember(self) -> bool:
        """A read-only campaign from before `serve` has no table for that."""
        return inspect(self.connection).has_table(serving.name)

    def scan(self) -> Iterator[Sequence[Row | str]]:
        """In blocks, every event that is there, gaps or no gaps; or what is wrong with it."""
        first, size = self._next_from(-sys.maxsize), self.log.size
        while first <= size:
            last = min(first + BLOCK - 1, size)
            try:
                block: Sequence[Row | str] = self.fetch(first, last)
            except StoreError:
                block = list(self._one_by_one(first, last))
            yield block
            first = last + 1 if block or last == size else max(self._next_from(last), last + 1)

    def share_read(self, events: int) -> tuple[int, int]:
        return events, self.log.size

    def hash_at(self, seq: int) -> str | None:
        return next((row.hash for row in self.fetch(seq, seq)), None)

    def append(self, rows: Collection[Row]) -> None:
        self.log.grow(len(rows))
        self._unwritten += rows
        if len(self._unwritten) >= _BATCH:
            self.flush()

    def flush(self) -> None:
        if self._unwritten:
            write = appending.into_file if self._is_file else appending.onto_server
            with self._cursor() as cursor:
                write(cursor, self._unwritten)
            self._unwritten = []

    def closing(self, action: int) -> Row:
        """The last event that a command wrote, which says what kind of command it was."""
        self.flush()
        last = select(func.max(events.c.seq)).where(events.c.action == action)
        return self.log.row(self.connection.scalar(last) or 0)

    def revisions_of(self, action: int) -> list[Row]:
        """The event that opens each, oldest first."""
        return list(self._where(f"subject = {action:d} AND {_of_types(PLAYS)}"))

    def bookkeeping(self, *types: str) -> Iterator[Row]:
        return self._where(f"subject IS NULL AND {_of_types(types)}")

    def lasting_bookkeeping(self, upto: int) -> Iterator[Row]:
        """All that a story of so many events needs. Most of it is dice, and of those only the
        last matters, for its counter."""
        drawn = "type = 'dice_drawn'"
        last = f"SELECT max(seq) FROM events WHERE subject IS NULL AND {drawn} AND seq <= {upto:d}"
        self.flush()
        seq = self.connection.exec_driver_sql(last).scalar() or 0
        return self._where(f"subject IS NULL AND NOT ({drawn} AND seq < {seq:d})", upto)

    def scattered(self, seqs: Sequence[int]) -> Iterator[Row]:
        """Events from anywhere in the log, asked for in its order."""
        return map(Row, *self._picked(_EVERY_COLUMN, seqs))

    def played(self, first: int, last: int) -> Columns:
        found = Columns(*self._columns(columns.FOR_A_FOLD, "TRUE", first, last))
        if len(found.types) != last - first + 1:
            raise damaged(f"events are missing between {first} and {last}")
        return found

    def secret(self, commitment: str) -> str | None:
        query = select(seeds.c.secret).where(seeds.c.commitment == commitment)
        secret = self.connection.execute(query).scalar()
        return secret if opens(str(secret), commitment) else None

    def secrets(self, sound: bool = True) -> dict[str, str]:
        """The seeds that open their commitments; or else those that are damaged."""
        rows = (
            (str(row.commitment), str(row.secret)) for row in self.connection.execute(select(seeds))
        )
        return {name: secret for name, secret in rows if opens(secret, name) == sound}

    def keep_secrets(self, secrets: Mapping[str, str]) -> None:
        for commitment, secret in secrets.items():
            self.connection.execute(insert(seeds), {"commitment": commitment, "secret": secret})

    def forget_secret(self, commitment: str) -> None:
        self.connection.execute(delete(seeds).where(seeds.c.commitment == commitment))

    def page(self, key: str) -> bytes | None:
        if not self._cached:
            return None
        # The cast keeps a page that has been damaged into text from failing as bad UTF-8.
        body = self.connection.scalar(
            select(caches.c.body.cast(caches.c.body.type)).where(caches.c.key == key)
        )
        return body if isinstance(body, bytes) else None

    def write_pages(self, pages: Mapping[str, bytes], only: bool) -> None:
        if not self._cached:
            caches.create(self.connection)
            self._cached = True
        rows = [{"key": key, "body": body} for key, body in pages.items()]
        if only:
            self.connection.execute(delete(caches))
        else:
            gone = delete(caches).where(caches.c.key == bindparam("gone"))
            self.connection.execute(gone, [{"gone": row["key"]} for row in rows])
        self.connection.execute(insert(caches), rows)
        self.head = pages.get(HEAD, self.head)

    def fetch(self, first: int, last: int) -> list[Row]:
        return list(map(Row, *self._columns(_EVERY_COLUMN, "TRUE", first, last)))

    def picked(self, seqs: Sequence[int]) -> Columns:
        """The same as `scattered`, for a fold."""
        return Columns(*self._picked(("version", "type", "body"), seqs))

    def _picked(self, names: tuple[str, ...], seqs: Sequence[int]) -> list[list[Any]]:
        found: list[list[Any]] = [[] for _ in names]
        for start in range(0, len(seqs), _BATCH):
            chosen = seqs[start : start + _BATCH]
            among = f"seq IN ({', '.join(map(str, chosen))})"
            found = list(map(iadd, found, self._columns(names, among, chosen[0], chosen[-1])))
        return found

    def _where(self, condition: str, upto: int | None = None) -> Iterator[Row]:
        """In batches, so that no read is long, and none is left open if the reader stops early."""
        first, size = 1, upto or self.log.size
        while first <= size:
            rows = list(map(Row, *self._columns(_EVERY_COLUMN, condition, first, size, _BATCH)))
            yield from rows
            first = max(rows[-1].seq, first) + 1 if len(rows) == _BATCH else size + 1

    def _columns(
        self, names: tuple[str, ...], condition: str, first: int, last: int, most: int | None = None
    ) -> list[list[Any]]:
        self.flush()
        with self._cursor() as cursor:
            cursor.execute(columns.query(names, condition, self._is_file, most), (first, last))
            return columns.split(names, cursor.fetchall()[0], first)

    @contextmanager
    def _cursor(self) -> Iterator[Any]:
        """The driver's own, for the statements that whole logs go through."""
        try:
            with closing(self.connection.connection.cursor()) as cursor:
                yield cursor
        except self.connection.dialect.loaded_dbapi.Error as error:
            blame(error, self.connection.engine)
            raise

    def _next_from(self, seq: int) -> int:
        later = events.c.seq >= literal(seq, BigInteger)
        found = self.connection.scalar(select(func.min(events.c.seq)).where(later))
        return self.log.size + 1 if found is None else int(found)

    def _one_by_one(self, first: int, last: int) -> Iterator[Row | str]:
        for seq in range(first, last + 1):
            try:
                yield from self.fetch(seq, seq)
            except StoreError:
                yield "it holds the wrong kind of value"


def file_faults(connection: Connection) -> list[str]:
    """What SQLite finds wrong with its own pages and indexes. A server looks after its own."""
    if connection.dialect.name != "sqlite":
        return []
    found = connection.exec_driver_sql("PRAGMA integrity_check(5)").scalars()
    return [" ".join(str(fault).split()) for fault in found if fault != "ok"]


def _of_types(types: Iterable[str]) -> str:
    """They are the codec's own names, never a user's text."""
    return f"type IN ({', '.join(map(repr, types))})"
