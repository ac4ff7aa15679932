"""A log that is to be checked, wherever it is kept, and reading it command by command."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import Protocol

from ledger.store.log import Log
from ledger.store.rows import Row


class Source(Protocol):
    """A database or an export. `share_read` is how much has been read, and how much there is."""

    def scan(self) -> Iterator[Sequence[Row | str]]: ...
    def fetch(self, first: int, last: int) -> list[Row]: ...
    def share_read(self, events: int) -> tuple[int, int]: ...


def commands(blocks: Iterable[list[Row]], log: Log) -> Iterator[list[Row]]:
    """The events of each. The log grows with the blocks."""

    def logged(block: list[Row]) -> list[Row]:
        log.extend(block)
        return block

    for _, rows in groupby(chain.from_iterable(map(logged, blocks)), attrgetter("action")):
        yield list(rows)
