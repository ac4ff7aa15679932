"""What the parts of `Campaign` share."""

from collections.abc import Callable
from typing import TypedDict

from ledger.projections.results import Result
from ledger.writing.desk import Access, Ask, Confirm, Desk, Terms


class Care(TypedDict, total=False):
    """Taken by every correction and every action."""

    note: str | None
    dry_run: bool
    confirm: Confirm | None


class Manner(Care, total=False):
    """Taken by every action."""

    before: int | None
    ask: Ask | None


class Door:
    def __init__(self, access: Access) -> None:
        self._access = access

    def _write(self, work: Callable[[Desk, Terms], Result], manner: Care) -> Result:
        return self._access.write(work, Terms(**manner))
