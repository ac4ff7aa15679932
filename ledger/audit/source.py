"""A log that is to be checked, wherever it is kept, and reading it command by command."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Protocol

from ledger.store.log import Log
from ledger.store.rows import Row


class Source(Protocol):
    """A database or an export. `share_read` is how much has been read, and how much there is."""

    def scan(self) -> Iterator[Sequence[Row | str]]: ...
    def fetch(self, first: int, last: int) -> list[Row]: ...
    def share_read(self, events: int) -> tuple[int, int]: ...


def batches(blocks: Iterable[list[Row]], log: Log) -> Iterator[list[list[Row]]]:
    """For each block, the events of each command that is now whole. The log grows with them."""
    unfinished: list[Row] = []
    for block in blocks:
        log.extend(block)
        commands = [list(rows) for _, rows in groupby(block, attrgetter("action"))]
        if unfinished and commands and commands[0][0].action == unfinished[0].action:
            unfinished += commands.pop(0)
        if commands:
            *whole, unfinished = [unfinished, *commands] if unfinished else commands
            yield whole
    if unfinished:
        yield [unfinished]
