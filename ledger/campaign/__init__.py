"""The one door, for the command line and for other programs.

Its methods are grouped in modules as the manual groups the commands. Each imports what only it
needs when it is called, because start-up is most of what a command costs.
"""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Self

from ledger.actions import sessions
from ledger.actions.transaction import Store
from ledger.campaign.correcting import Correcting
from ledger.campaign.keeping import Keeping
from ledger.campaign.looking import Looking
from ledger.campaign.odds import Odds
from ledger.campaign.playing import Playing
from ledger.notation.files import Place
from ledger.store.database import Database
from ledger.store.log import Progress


class Campaign(Playing, Looking, Odds, Correcting, Keeping):
    """One campaign's log. It holds no connection between calls, so there is nothing to close."""

    @classmethod
    def open(cls, db: Place | None = None, *, progress: Progress | None = None) -> Self:
        """Opens a file or a `postgresql://` URL: else INJURY_LEDGER_DB, else ./campaign.db."""
        campaign = cls(Store(Database(db), progress))
        with campaign._store.tables():
            return campaign

    @classmethod
    def create(
        cls,
        db: Place | None = None,
        *,
        rules: Place,
        title: str | None = None,
        options: Mapping[str, object] | None = None,
        note: str | None = None,
    ) -> Self:
        """Starts a campaign under a built-in ruleset or a ruleset file. Nothing is overwritten."""
        sessions.found(Database(db), title, rules, options or {}, note)
        return cls.open(db)

    @classmethod
    def from_export(
        cls, export: Place, db: Place | None = None, *, progress: Progress | None = None
    ) -> Self:
        """Verifies an export, and makes a new campaign of it."""
        from ledger.actions.transfer import restore_export

        restore_export(Database(db), export, progress)
        return cls.open(db, progress=progress)

    @property
    def location(self) -> str:
        """The path, or the URL without its password."""
        return self._store.database.server.label

    @property
    def events(self) -> int:
        """How long the log is. It grows with every write, so it tells when to look again."""
        with self._store.transaction() as txn:
            return txn.story.tip.seq

    def transaction(self) -> AbstractContextManager[None]:
        """Everything inside the `with` lands together or not at all. Other writers wait."""
        return self._store.hold()
