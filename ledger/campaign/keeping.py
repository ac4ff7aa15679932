"""Checking a campaign, and keeping it safe."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.campaign.door import Door

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ledger.audit.verdict import Verdict
    from ledger.notation.files import Place
    from ledger.store.log import Progress


class Keeping(Door):
    def rebuild(self) -> int:
        """Throws every projection away and replays the log. Returns how many events it read."""
        with self._store.transaction(write=True, afresh=True) as txn:
            return txn.story.tip.seq

    def verify(self, receipts: Sequence[str] = ()) -> Verdict:
        """Checks the chain, receipts, seeds, dice, outcomes and caches."""
        from ledger.audit.verify import verify_campaign

        with self._store.tables() as tables:
            return verify_campaign(tables, receipts, self._store.progress)

    @staticmethod
    def verify_export(
        export: Place, receipts: Sequence[str] = (), *, progress: Progress | None = None
    ) -> Verdict:
        """The same checks on an export, with no database at hand."""
        from ledger.audit.verify import verify_export
        from ledger.store.exports import open_export

        with open_export(export) as source:
            return verify_export(source, receipts, progress)

    def export(self, path: Place, *, overwrite: bool = False) -> int:
        """Writes the whole log as JSON Lines. Returns how many events it wrote."""
        from ledger.actions.transfer import export

        with self._store.tables() as tables:
            return export(tables, path, overwrite, self._store.progress)

    def backup(self, path: Place, *, overwrite: bool = False) -> int:
        """Writes a consistent SQLite copy. Returns how many events it holds."""
        from ledger.actions.transfer import backup

        with self._store.tables() as tables:
            live = self._store.database.server.path
            return backup(tables, live, path, overwrite, self._store.progress)
