"""An event as it is stored, and the chain of hashes that runs through the log."""

from datetime import UTC, datetime
from hashlib import sha256
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

GENESIS = "0" * 64
Integer = Annotated[int, Meta(ge=-(2**31), lt=2**31)]  # what every database's column can hold


class Row(Struct, gc=False, forbid_unknown_fields=True):
    seq: Integer
    action: Integer
    subject: Integer | None
    type: str
    version: Integer
    at: str
    body: str
    hash: str = ""


class Columns(NamedTuple):
    """Some events, in order, as a fold reads them: one list for each column."""

    versions: list[int]
    types: list[str]
    bodies: list[str]


def stamp(moment: datetime) -> str:
    """As `at` holds it, so that times compare as text."""
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def link(previous: str, row: Row) -> str:
    subject = "" if row.subject is None else row.subject
    text = (
        f"{previous}\n{row.seq}\n{row.action}\n{subject}\n"
        f"{row.type}\n{row.version}\n{row.at}\n{row.body}"
    )
    return sha256(text.encode()).hexdigest()
