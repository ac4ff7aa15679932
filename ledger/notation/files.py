"""Reading the files that users hand over."""

import io
import os
import re
from pathlib import Path
from typing import BinaryIO

from ledger import limits
from ledger.errors import Refused

Place = str | os.PathLike[str]


class Uploaded(os.PathLike[str]):
    """A file that came with a request. It is read from memory, and its name leads nowhere."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data

    def __fspath__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.name


def located(path: Place) -> Path:
    """Windows' shells and the prompt leave a leading ~ as it was typed."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib's raises on `~draft.db`)


def is_file(path: Place) -> bool:
    return os.path.isfile(located(path))  # noqa: PTH113 (pathlib's raises on too long a name)


def journal_of(database: Path) -> Path:
    return database.parent / f"{database.name}-journal"


def read_bytes(path: Place, most: int = limits.FILE_BYTES) -> bytes:
    if isinstance(path, Uploaded):
        return read_within(io.BytesIO(path.data), path, most)
    try:
        with located(path).open("rb") as file:
            return read_within(file, path, most)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from error


def read_within(file: BinaryIO, name: Place, most: int) -> bytes:
    data = file.read(most + 1)
    if len(data) > most:
        raise Refused(f"{name} is larger than the limit of {most // 10**6} MB.")
    return data


def as_text(data: bytes, name: Place) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refused(
            f"{name} is not UTF-8 text (byte {error.start + 1}).",
            'save it as UTF-8; in a spreadsheet, choose "CSV UTF-8".',
        ) from error


def read_text(path: Place) -> str:
    return as_text(read_bytes(path), path)


def is_database(path: Place) -> bool:
    return _start_of(path).startswith(b"SQLite format 3")


def is_export(path: Place) -> bool:
    return bool(re.match(rb'\W*"seq": ?1, ?"action"', _start_of(path)))


def _start_of(path: Place) -> bytes:
    if not is_file(path):  # A pipe would wait, or be used up.
        return b""
    try:
        with located(path).open("rb") as file:
            return file.read(100)
    except OSError:
        return b""
