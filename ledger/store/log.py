"""Reading the log by sequence number, wherever it is kept."""

from collections.abc import Callable, Iterator

from ledger.store.codec import damaged
from ledger.store.rows import Row

BLOCK = 512
_BLOCKS_KEPT = 8

# Given a label, the work done and the work in all. Called often, so it should be cheap.
Progress = Callable[[str, int, int], None]


class Log:
    """Reads in blocks and keeps the last few, since the story runs mostly in the log's order."""

    def __init__(
        self, fetch: Callable[[int, int], list[Row]], size: int, block: int = BLOCK
    ) -> None:
        self._length = block
        self.fetch = fetch
        self.size = size
        self._blocks: dict[int, list[Row]] = {}

    def between(self, first: int, last: int) -> list[Row]:
        number, start = divmod(first - 1, self._length)
        count = last - first + 1
        rows = self._block(number)[start : start + count]
        while len(rows) < count:
            if last > self.size:
                raise damaged(f"it has no event {last}")
            number += 1
            rows += self._block(number)[: count - len(rows)]
        return rows

    def row(self, seq: int) -> Row:
        return self.between(seq, seq)[0]

    def forward(self, first: int = 1) -> Iterator[Row]:
        for start in range(first, self.size + 1, self._length):
            yield from self.between(start, min(start + self._length - 1, self.size))

    def backward(self) -> Iterator[Row]:
        for number in reversed(range((self.size + self._length - 1) // self._length)):
            yield from reversed(self._block(number))

    def cut(self, size: int) -> "Log":
        """The log as it was when it had this many events."""
        return Log(self.between, size)

    def grow(self, count: int) -> None:
        self._blocks.pop(self.size // self._length, None)
        self.size += count

    def _block(self, number: int) -> list[Row]:
        if block := self._blocks.get(number):
            return block
        first, last = number * self._length + 1, min((number + 1) * self._length, self.size)
        block = self.fetch(first, last)
        if number < 0 or len(block) != last - first + 1:
            raise damaged(f"events are missing between {first} and {last}")
        if len(self._blocks) >= _BLOCKS_KEPT:
            del self._blocks[next(iter(self._blocks))]
        self._blocks[number] = block
        return block
