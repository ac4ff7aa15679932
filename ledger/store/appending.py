"""Writing many events at once, in each driver's quickest way."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from msgspec.structs import astuple
from sqlalchemy import Connection

from ledger.store.rows import Row

_PER_INSERT = 100
_MARKS = f"({', '.join('?' * len(Row.__struct_fields__))})"


def into_file(cursor: Any, rows: Sequence[Row]) -> None:
    for start in range(0, len(rows), _PER_INSERT):
        some = rows[start : start + _PER_INSERT]
        statement = f"INSERT INTO events VALUES {', '.join([_MARKS] * len(some))}"
        cursor.execute(statement, list(chain.from_iterable(map(astuple, some))))


def onto_server(cursor: Any, rows: Sequence[Row]) -> None:
    with cursor.copy("COPY events FROM STDIN") as copy:
        for row in rows:
            copy.write_row(astuple(row))


@contextmanager
def filling(connection: Connection) -> Iterator[None]:
    """For a new file, in the transaction that makes it. Its guards go on last, since asking them
    about each event takes half as long again as writing it."""
    run, guards = connection.exec_driver_sql, []
    if connection.dialect.name == "sqlite":
        guards = list(run("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"))
    for name, _ in guards:
        run(f"DROP TRIGGER {name}")
    yield
    for _, definition in guards:
        run(definition)
