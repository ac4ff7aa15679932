"""Reading the files that users hand over, and writing the ones that they ask for."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ledger import limits
from ledger.errors import Refused

Place = str | os.PathLike[str]


def read_bytes(path: Place, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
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
    try:
        with Path(path).open("rb") as file:
            return file.read(15) == b"SQLite format 3"
    except OSError:
        return False


@contextmanager
def new_file(path: Place, overwrite: bool, database: bool = False) -> Iterator[Path]:
    """Yields a scratch path beside the target, which takes its place only once it is whole."""
    target = Path(path).absolute()
    scratch = target.with_name(f".{os.urandom(6).hex()}.part")

    def check() -> None:
        if target.exists() and not target.is_file():
            raise Refused(f"{path} is not a plain file.", "give a file's name.")
        if not database and is_database(target):
            raise Refused(f"{path} is a campaign or another database, and is never overwritten.")
        if target.exists() and not overwrite:
            raise Refused(f"{path} already exists.", "choose another name, or add --yes.")

    try:
        check()
        scratch.touch(exist_ok=False)
        try:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            check()
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from error
