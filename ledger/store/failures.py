"""A driver's errors, as causes and ways out."""

from collections.abc import Iterable

from sqlalchemy import Engine, event

from ledger.errors import StoreError
from ledger.store.codec import RESTORE


class NoCampaign(StoreError):
    pass


class Busy(StoreError):
    pass


class ReadOnly(StoreError):
    """The campaign cannot be written, though it may well be read."""


_READ_ONLY = "{} is read-only.", "it can still be read; to play, allow writing or work on a copy."
_FULL = "There is no room left to write {}: the disk is full.", "free some space and try again."
_BUSY = "{} is busy: something else has held it for too long.", "try again when that has finished."
_DAMAGED = "{} is damaged.", RESTORE
_LOST = (
    "The connection to {} was lost.",
    "an action lands whole or not at all; once it is back, `log` shows which.",
)

_NOT_PERMITTED = "42501"

# SQLite's error names and PostgreSQL's SQLSTATEs, each matched from its start.
_KNOWN = {
    "SQLITE_READONLY": _READ_ONLY,
    "SQLITE_FULL": _FULL,
    "SQLITE_IOERR": ("The disk failed on {}; it may be full.", "check it and try again."),
    "SQLITE_BUSY": _BUSY,
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": ("{} is not a campaign, or is damaged.", RESTORE),
    "SQLITE_CANTOPEN": ("{} cannot be opened.", "check that its folder exists and is yours."),
    "25006": _READ_ONLY,
    "53100": _FULL,
    "55P03": _BUSY,
    "XX00": _DAMAGED,
    "08": _LOST,
    "57P": _LOST,
}


def busy(label: str) -> StoreError:
    return Busy(_BUSY[0].format(label), _BUSY[1])


def broken_file(label: str, fault: str) -> StoreError:
    return StoreError(f"{label} is damaged ({fault}).", _DAMAGED[1])


def blame(error: BaseException, engine: Engine) -> None:
    """A copy has two databases open at once, and a driver's error does not say whose it is."""
    vars(error).setdefault("engine", engine)


def blaming_itself(engine: Engine) -> Engine:
    event.listen(engine, "handle_error", lambda error: blame(error.original_exception, engine))
    return engine


def is_blamed(error: BaseException | None, engine: Engine) -> bool:
    return getattr(error, "engine", engine) is engine


def explain(error: BaseException | None, label: str, secrets: Iterable[str]) -> StoreError:
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    for start, known in _KNOWN.items():
        if code.startswith(start):
            kind = {_READ_ONLY: ReadOnly, _BUSY: Busy}.get(known, StoreError)
            return kind(known[0].format(label), known[1])
    said = str(error).partition("\n")[0][:300]
    for secret in filter(None, secrets):
        said = said.replace(secret, "***")
    if code == _NOT_PERMITTED:
        hint = "connect as the user who owns the campaign, or have that user grant you the right."
        return ReadOnly(f"The server does not allow this on {label}: {said}.", hint)
    if "://" not in label:
        return broken_file(label, said)
    if code:
        return StoreError(f"The server refused work on {label}: {said}.")
    return StoreError(f"The connection to {label} failed or was lost: {said}", _LOST[1])
