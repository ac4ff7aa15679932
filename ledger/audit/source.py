"""A log that is to be checked, wherever it is kept, and reading it command by command."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain as flatten
from itertools import groupby
from operator import attrgetter
from typing import Protocol

from ledger.audit.chain import Chain
from ledger.store.log import Log
from ledger.store.rows import Row


class Source(Protocol):
    """A database or an export. `share_read` is how much has been read, and how much there is."""

    def scan(self) -> Iterator[Sequence[Row | str]]: ...
    def fetch(self, first: int, last: int) -> list[Row]: ...
    def share_read(self, events: int) -> tuple[int, int]: ...


def commands(blocks: Iterable[list[Row]], chain: Chain, log: Log) -> Iterator[list[Row]]:
    """The events of each, from the blocks that the chain passes on. The log grows with them."""

    def logged(block: list[Row]) -> list[Row]:
        log.extend(block)
        return block

    for _, group in groupby(flatten.from_iterable(map(logged, blocks)), attrgetter("action")):
        rows = list(group)
        # A break may have cut the last action short, and that is no fault of the action's.
        if not rows[-1].seq == chain.readable < chain.events:
            yield rows
