"""What is remembered beside the log. No export or backup holds any of it."""

from typing import Literal

from sqlalchemy import delete, insert, select

from ledger.store.schema import serving
from ledger.store.tables import Tables

Kind = Literal["key", "answer", "handed", "webhook", "posted"]


class Remembered:
    def __init__(self, tables: Tables, kind: Kind) -> None:
        self._tables = tables
        self._run = tables.connection.execute
        self._kind = kind
        self._ours = serving.c.kind == kind

    def all(self) -> dict[str, str]:
        return {row.name: row.value for row in self._run(select(serving).where(self._ours))}

    def get(self, name: str) -> str | None:
        return self._run(select(serving.c.value).where(self._ours, serving.c.name == name)).scalar()

    def put(self, name: str, value: str) -> None:
        self.forget(name)
        row = {"kind": self._kind, "name": name, "value": value, "seq": self._tables.log.size}
        self._run(insert(serving), row)

    def forget(self, name: str) -> None:
        self._run(delete(serving).where(self._ours, serving.c.name == name))

    def forget_older_than(self, events: int) -> None:
        self._run(delete(serving).where(self._ours, serving.c.seq < self._tables.log.size - events))
