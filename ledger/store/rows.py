"""An event as it is stored, and the chain of hashes that runs through the log."""

from datetime import UTC, datetime
from hashlib import sha256

from msgspec import Struct

GENESIS = "0" * 64


class Row(Struct, gc=False, forbid_unknown_fields=True):
    seq: int
    action: int
    subject: int | None
    type: str
    version: int
    at: str
    body: str
    hash: str = ""


def stamp(moment: datetime) -> str:
    """As `at` holds it, so that times compare as text."""
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def link(previous: str, row: Row) -> str:
    subject = "" if row.subject is None else row.subject
    text = f"{previous}\n{row.seq}\n{row.action}\n{subject}\n{row.type}\n{row.version}\n{row.at}\n"
    return sha256(f"{text}{row.body}".encode()).hexdigest()
