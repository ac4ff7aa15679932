"""The export format: JSON Lines, one event a line and nothing else."""

from array import array
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO

import msgspec

from ledger import limits
from ledger.errors import Refused
from ledger.notation.files import Place, is_database, located
from ledger.store.log import BLOCK
from ledger.store.rows import Row

_READ = msgspec.json.Decoder(Row).decode


def lines_of(rows: Iterable[Row]) -> bytes:
    return msgspec.json.Encoder().encode_lines(rows)


class Export:
    """Lines end at the byte \\n alone: a note may hold any other kind of line break."""

    def __init__(self, file: BinaryIO, size: int) -> None:
        self._file = file
        self.size = size
        self.read_so_far = 0
        self._starts = array("q")

    def scan(self) -> Iterator[Sequence[Row | str]]:
        """In blocks, each event or what is wrong with its line. `fetch` reads no further."""
        self.read_so_far, self._starts = self._file.seek(0), array("q")
        lines = self._lines()
        while block := list(islice(lines, BLOCK)):
            yield block
            self._file.seek(self.read_so_far)

    def fetch(self, first: int, last: int) -> list[Row]:
        self._file.seek(self._starts[first - 1])
        rows: list[Row] = []
        while len(rows) <= last - first and (line := self._file.readline(limits.EVENT_BYTES)):
            if text := _bare(line):
                rows.append(_READ(text))
        return rows

    def share_read(self, events: int) -> tuple[int, int]:
        return self.read_so_far, self.size

    def _lines(self) -> Iterator[Row | str]:
        number = 0
        while line := self._file.readline(limits.EVENT_BYTES + 1):
            number, start = number + 1, self.read_so_far
            self.read_so_far += len(line)
            if len(line) > limits.EVENT_BYTES:
                yield f"line {number} is over the limit of {limits.EVENT_BYTES // 10**6} MB"
                return
            if text := _bare(line):
                self._starts.append(start)
                try:
                    yield _READ(text)
                except (ValueError, msgspec.DecodeError, RecursionError) as error:
                    yield f"line {number} is not an event ({error})"


def _bare(line: bytes) -> bytes:
    return line.removeprefix(BOM_UTF8).strip()


@contextmanager
def open_export(path: Place) -> Iterator[Export]:
    if is_database(path):
        raise Refused(f"{path} is a database, not an export.", "open it with --db.")
    try:
        with located(path).open("rb") as file:
            yield Export(file, located(path).stat().st_size)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror or error}.") from error
