"""What a replay asks of a log. A database answers by queries, and any other log row by row."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from ledger.store.codec import NOTED, PLAYS, WORDED
from ledger.store.log import Log
from ledger.store.rows import Columns, Row


class Foldable(Protocol):
    log: Log

    def lasting_bookkeeping(self, upto: int) -> Iterator[Row]: ...
    def played(self, first: int, last: int) -> Columns: ...
    def picked(self, seqs: Sequence[int]) -> Columns: ...
    def scattered(self, seqs: Sequence[int]) -> Iterator[Row]: ...


class RowByRow:
    def __init__(self, log: Log) -> None:
        self.log = log

    def lasting_bookkeeping(self, upto: int) -> Iterator[Row]:
        return (row for row in self.log.cut(upto).forward() if row.subject is None)

    def played(self, first: int, last: int) -> Columns:
        """As `columns.FOR_A_FOLD` has them."""
        rows = self.log.between(first, last)
        return Columns(
            [row.version for row in rows],
            [row.type if row.subject == row.action else "" for row in rows],
            [_as_id(row) if row.type in PLAYS else row.body for row in rows],
        )

    def picked(self, seqs: Sequence[int]) -> Columns:
        rows = list(map(self.log.row, seqs))
        return Columns([r.version for r in rows], [r.type for r in rows], [r.body for r in rows])

    def scattered(self, seqs: Sequence[int]) -> Iterator[Row]:
        return map(self.log.row, seqs)


def _as_id(play: Row) -> str:
    return str(-play.action if play.type in WORDED or NOTED in play.body else play.action)
