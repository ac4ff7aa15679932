"""An action's revisions, as the log holds them."""

from itertools import takewhile
from typing import NamedTuple

from ledger.model.records import Corrected, Revision
from ledger.store import codec
from ledger.store.rows import Row
from ledger.store.tables import Tables


class Version(NamedTuple):
    """`cause` is the correction that wrote it, unless it was simply played."""

    row: Row
    revision: Revision
    cause: Corrected | None


def versions_of(tables: Tables, action: int) -> list[Version]:
    versions = []
    for row in tables.revisions_of(action):
        play, *outcomes = codec.decode_all(_run(tables, row))
        closing = codec.decode(tables.closing(row.action))
        cause = closing if isinstance(closing, Corrected) else None
        versions.append(Version(row, Revision(play, outcomes), cause))
    return versions


def _run(tables: Tables, first: Row) -> list[Row]:
    rows, key = tables.log.forward(first.seq), (first.action, first.subject)
    return list(takewhile(lambda row: (row.action, row.subject) == key, rows))
