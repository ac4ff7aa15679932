"""Whether a campaign's file is being served. Each server holds a lock on an empty file beside it,
which the system lets go however the server ends. SQLite's locks are the same on every system."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path


@contextmanager
def being_served(campaign: Path | None) -> Iterator[None]:
    with ExitStack() as held:
        if campaign:
            held.callback(is_served, campaign)
            with suppress(sqlite3.Error):  # A folder that cannot be written has nothing to fear.
                connection = held.enter_context(closing(sqlite3.connect(_lock_of(campaign))))
                connection.execute("BEGIN")
                connection.execute("SELECT count(*) FROM sqlite_master")
        yield


def is_served(campaign: Path) -> bool:
    """If it is not, the file is cleared away."""
    lock = _lock_of(campaign)
    if not lock.exists():
        return False
    try:
        with closing(sqlite3.connect(lock, timeout=0)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    with suppress(OSError):
        lock.unlink()
    return False


def _lock_of(campaign: Path) -> Path:
    return campaign.with_name(f".{campaign.name}.served")
