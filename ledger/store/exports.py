"""The export format: JSON Lines, one event a line and nothing else."""

from bisect import bisect_left
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import BinaryIO, cast

import msgspec

from ledger import limits
from ledger.errors import Refused
from ledger.notation.files import Place, is_database, located
from ledger.store.log import BLOCK
from ledger.store.rows import Row

_READ = msgspec.json.Decoder(Row).decode
_NOT_AN_EVENT = (ValueError, msgspec.DecodeError, RecursionError)
_CHUNK = 2**15  # bytes


def lines_of(rows: Iterable[Row]) -> bytes:
    return msgspec.json.Encoder().encode_lines(rows)


class Export:
    """Lines end at the byte \\n alone: a note may hold any other kind of line break."""

    def __init__(self, file: BinaryIO, size: int) -> None:
        self._file = file
        self.size = size
        self.read_so_far = 0
        self._chunks: list[tuple[int, int]] = []  # the events before each, and its first byte

    def scan(self) -> Iterator[Sequence[Row | str]]:
        """In blocks, each event or what is wrong with its line. `fetch` reads no further."""
        events = chain.from_iterable(self._noted())
        while block := list(islice(events, BLOCK)):
            yield block

    def fetch(self, first: int, last: int) -> list[Row]:
        before, start = self._chunks[bisect_left(self._chunks, (first,)) - 1]
        events = chain.from_iterable(events for events, _ in self._read_from(start))
        return cast("list[Row]", list(islice(events, first - 1 - before, last - before)))

    def share_read(self, events: int) -> tuple[int, int]:
        return self.read_so_far, self.size

    def _noted(self) -> Iterator[Sequence[Row | str]]:
        self.read_so_far, self._chunks, count = 0, [], 0
        for events, end in self._read_from(0):
            self._chunks.append((count, self.read_so_far))
            self.read_so_far, count = end, count + len(events)
            yield events

    def _read_from(self, start: int) -> Iterator[tuple[Sequence[Row | str], int]]:
        """The events in each chunk of whole lines, and where it ends."""
        file, number = self._file, 1
        file.seek(start)
        while chunk := file.read(_CHUNK) + file.readline(limits.EVENT_BYTES):
            lines, start = chunk.removesuffix(b"\n").split(b"\n"), start + len(chunk)
            if len(lines[-1]) >= limits.EVENT_BYTES:
                too_long = f"is over the limit of {limits.EVENT_BYTES // 10**6} MB"
                events = _events(lines[:-1], number)
                yield [*events, f"line {number + len(lines) - 1} {too_long}"], start
                return
            yield _events(lines, number), start
            number += len(lines)
            file.seek(start)


def _events(lines: list[bytes], number: int) -> Sequence[Row | str]:
    """`number` is that of the first line."""
    try:
        return list(map(_READ, lines))
    except _NOT_AN_EVENT:
        bare = (line.removeprefix(BOM_UTF8).strip() for line in lines)
        return [_event(*each) for each in enumerate(bare, number) if each[1]]


def _event(number: int, line: bytes) -> Row | str:
    try:
        return _READ(line)
    except _NOT_AN_EVENT as error:
        return f"line {number} is not an event ({error})"


@contextmanager
def open_export(path: Place) -> Iterator[Export]:
    if is_database(path):
        raise Refused(f"{path} is a database, not an export.", "open it as a campaign.").offering(
            None, db=path
        )
    try:
        with located(path).open("rb") as file:
            yield Export(file, located(path).stat().st_size)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror or error}.") from error
