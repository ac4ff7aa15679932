"""What the parts of `Campaign` share."""

from collections.abc import Callable
from typing import TypedDict

from ledger.actions.transaction import Ask, Confirm, Store, Terms, Transaction
from ledger.views.results import Result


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
    def __init__(self, access: Store) -> None:
        self._store = access

    def _write(self, work: Callable[[Transaction, Terms], Result], manner: Care) -> Result:
        return self._store.write(work, Terms(**manner))
