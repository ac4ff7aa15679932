"""Reading the log by sequence number, wherever it is kept."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import chain
from operator import attrgetter

from ledger.store.codec import damaged
from ledger.store.rows import GENESIS, Row, link

BLOCK = 512
_BLOCKS_KEPT = 8

# Given a label, the work done and the work in all. Called often, so it should be cheap.
Progress = Callable[[str, int, int], None]


class Log:
    """Reads in blocks and keeps the last few, since the story runs mostly in the log's order."""

    def __init__(self, fetch: Callable[[int, int], list[Row]], size: int) -> None:
        self.fetch = fetch
        self.size = size
        self._blocks: dict[int, list[Row]] = {}
        self._first_actions: dict[int, int] = {}  # of every block that has been seen

    def between(self, first: int, last: int) -> list[Row]:
        if last > self.size:
            raise damaged(f"it has no event {last}")
        number, start = divmod(first - 1, BLOCK)
        count = last - first + 1
        rows = self._block(number)[start : start + count] if count > 0 else []
        while len(rows) < count:
            number += 1
            rows += self._block(number)[: count - len(rows)]
        return rows

    def row(self, seq: int) -> Row:
        return self.between(seq, seq)[0]

    def blocks(self, first: int = 1) -> Iterator[list[Row]]:
        while first <= self.size:
            rows = self.between(first, min((first - 1) // BLOCK * BLOCK + BLOCK, self.size))
            first += len(rows)
            yield rows

    def forward(self, first: int = 1) -> Iterator[Row]:
        return chain.from_iterable(self.blocks(first))

    def backward(self, last: int | None = None) -> Iterator[Row]:
        last = self.size if last is None else last
        while last > 0:
            rows = self.between((last - 1) // BLOCK * BLOCK + 1, last)
            last -= len(rows)
            yield from reversed(rows)

    def cut(self, size: int) -> "Log":
        """The log as it was when it had this many events."""
        earlier = Log(self.between, size)
        earlier._first_actions = self._first_actions
        return earlier

    def end_of(self, action: int) -> int:
        """The last event of that action or an earlier one, or 0 if there is none."""
        number = (self.size - 1) // BLOCK
        if self._first_action(number) > action:
            number = max(bisect_right(range(number), action, key=self._first_action) - 1, 0)
        rows = self.between(number * BLOCK + 1, min((number + 1) * BLOCK, self.size))
        return number * BLOCK + bisect_right(rows, action, key=attrgetter("action"))

    def grow(self, count: int) -> None:
        self._blocks.pop(self.size // BLOCK, None)
        self.size += count

    def extend(self, rows: list[Row]) -> None:
        """With events that are stored already, and are kept since they will soon be asked for."""
        number, start = divmod(self.size, BLOCK)
        self.grow(len(rows))
        if not start and len(rows) == BLOCK:
            self._keep(number, rows)

    def _first_action(self, number: int) -> int:
        return self._first_actions.get(number) or self._block(number)[0].action

    def _block(self, number: int) -> list[Row]:
        if block := self._blocks.get(number):
            return block
        first, last = number * BLOCK + 1, min((number + 1) * BLOCK, self.size)
        block = self.fetch(first, last)
        if number < 0 or len(block) != last - first + 1:
            raise damaged(f"events are missing between {first} and {last}")
        self._keep(number, block)
        return block

    def _keep(self, number: int, block: list[Row]) -> None:
        if len(self._blocks) >= _BLOCKS_KEPT:
            del self._blocks[next(iter(self._blocks))]
        self._blocks[number], self._first_actions[number] = block, block[0].action


def checked_blocks(log: Log, label: str, progress: Progress | None) -> Iterator[list[Row]]:
    """The whole log, as far as its chain holds. Whatever copies or rebuilds it reads this."""
    previous = GENESIS
    for rows in log.blocks():
        for row in rows:
            if row.hash != link(previous, row):
                raise damaged(f"event {row.seq} does not match its hash")
            previous = row.hash
        yield rows
        if progress:
            progress(label, rows[-1].seq, log.size)


def check_chain(log: Log, progress: Progress | None = None) -> None:
    for _ in checked_blocks(log, "Checking the chain", progress):
        pass
