"""An event-sourced injury record for tabletop campaigns.

The names in `__all__` are the public API. They load on first use, so that the command line can
answer --help without importing a database library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ledger.errors import LedgerError, Refused, StoreError

if TYPE_CHECKING:
    from ledger.actions.proposals import Proposal
    from ledger.campaign import Campaign
    from ledger.views.results import Result
    from ledger.views.sheet import Board, Sheet

__all__ = [
    "Board",
    "Campaign",
    "LedgerError",
    "Proposal",
    "Refused",
    "Result",
    "Sheet",
    "StoreError",
]

_HOMES = {
    "Campaign": "ledger.campaign",
    "Proposal": "ledger.actions.proposals",
    "Result": "ledger.views.results",
    "Board": "ledger.views.sheet",
    "Sheet": "ledger.views.sheet",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'ledger' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
