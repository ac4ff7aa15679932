"""Waiting for a lock in short spells, so that the wait can be shown and Ctrl-C can end it."""

import time
from collections.abc import Iterator

from ledger.store.log import Progress

PATIENCE = 30  # seconds
_UNREMARKED = 1  # seconds
_PAUSE = 0.02


def attempts(progress: Progress | None) -> Iterator[None]:
    """Yields once for each try, until patience runs out."""
    start = time.monotonic()
    while (waited := time.monotonic() - start) < PATIENCE:
        if progress and waited > _UNREMARKED:
            progress("Busy; waiting", int(waited * 1_000), PATIENCE * 1_000)
        yield
        time.sleep(_PAUSE)
