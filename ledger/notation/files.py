"""Reading the files that users hand over."""

from os import PathLike
from pathlib import Path

from ledger import limits
from ledger.errors import Refused

Place = str | PathLike[str]


def read_bytes(path: Place) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > limits.FILE_BYTES:
        raise Refused(f"{path} is larger than the limit of {limits.FILE_BYTES // 10**6} MB.")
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
