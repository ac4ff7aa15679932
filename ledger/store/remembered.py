"""What is remembered beside the log. No export or backup holds any of it."""

import re
from typing import Literal
from zlib import crc32

from sqlalchemy import delete, insert, select

from ledger.store.schema import serving
from ledger.store.tables import Tables

Kind = Literal["key", "answer", "handed", "webhook", "posted"]
# No hash chain covers these, so each has a checksum in a row of its own. A key that release 2.0.0
# made has none, and is known only by its shape.
_SECRET: dict[Kind, re.Pattern[str]] = {
    "key": re.compile(r"(gm|table|[0-9.]+) [\w-]{32}", re.ASCII),
    "webhook": re.compile(r"address [!-~]+"),
}


class Remembered:
    def __init__(self, tables: Tables, kind: Kind) -> None:
        self._tables = tables
        self._run = tables.connection.execute
        self._kind = kind
        self._sums = f"{kind} checksum"

    def all(self) -> dict[str, str]:
        """Less any secret that is damaged."""
        kept, damaged = self._rows(self._kind), self.damaged()
        return {name: value for name, value in kept.items() if name not in damaged}

    def damaged(self) -> list[str]:
        if not (shape := _SECRET.get(self._kind)):
            return []
        kept, sums = self._rows(self._kind), self._rows(self._sums)
        return [
            name
            for name in kept | sums
            if not shape.fullmatch(text := f"{name} {kept.get(name)}")
            or sums.get(name, _checksum(text)) != _checksum(text)
        ]

    def get(self, name: str) -> str | None:
        if self._kind in _SECRET:
            return self.all().get(name)
        query = select(serving.c.value).where(serving.c.kind == self._kind, serving.c.name == name)
        return self._run(query).scalar()

    def put(self, name: str, value: str) -> None:
        self.forget(name)
        row = {"kind": self._kind, "name": name, "value": value, "seq": self._tables.log.size}
        self._run(insert(serving), row)
        if self._kind in _SECRET:
            checksum = _checksum(f"{name} {value}")
            self._run(insert(serving), row | {"kind": self._sums, "value": checksum})

    def forget(self, name: str) -> None:
        ours = serving.c.kind.in_([self._kind, self._sums])
        self._run(delete(serving).where(ours, serving.c.name == name))

    def forget_older_than(self, events: int) -> None:
        old = serving.c.seq < self._tables.log.size - events
        self._run(delete(serving).where(serving.c.kind == self._kind, old))

    def _rows(self, kind: str) -> dict[str, str]:
        rows = self._run(select(serving).where(serving.c.kind == kind))
        return {str(row.name): str(row.value) for row in rows}


def _checksum(text: str) -> str:
    return str(crc32(text.encode()))
