"""One transaction on a campaign, with its story loaded."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ledger.errors import Refused
from ledger.store.codec import NONSENSE, damaged
from ledger.store.database import Database
from ledger.store.log import Progress
from ledger.store.tables import Tables
from ledger.story.cache import load_story, save_story
from ledger.story.rebuild import rebuild
from ledger.story.story import Story


@dataclass
class Transaction:
    tables: Tables
    story: Story
    afresh: bool


class UnitOfWork:
    """Opens a transaction for each call, unless one is being held. One that only reads has the
    story as it is `shown`."""

    def __init__(
        self,
        database: Database,
        progress: Progress | None,
        shown: Callable[[Story], Story] | None = None,
    ) -> None:
        self._shown = shown
        self.database = database
        self.progress = progress
        self._held: Transaction | None = None

    @contextmanager
    def transaction(self, write: bool = False, afresh: bool = False) -> Iterator[Transaction]:
        if self._held:
            if afresh:
                self._held.story = rebuild(self._held.tables, progress=self.progress)
                self._held.afresh = True
            yield self._held
            return
        with self._suspecting_forgery(write), self.database.open(write) as tables:
            if afresh:
                txn = Transaction(tables, rebuild(tables, progress=self.progress), afresh=True)
            else:
                txn = Transaction(tables, *load_story(tables, self.progress))
            txn.story.progress = self.progress
            if self._shown and not write:
                txn.story = self._shown(txn.story)
            yield txn
            if write:
                save_story(tables, txn.story, txn.afresh)

    @contextmanager
    def tables(self) -> Iterator[Tables]:
        """For work on the log itself, which must go on even where no story can be made of it."""
        self._check_free()
        with self.database.open(write=False) as tables:
            yield tables

    @contextmanager
    def hold(self, write: bool = True) -> Iterator[Transaction]:
        self._check_free()
        with self.transaction(write) as self._held:
            try:
                yield self._held
            finally:
                self._held = None

    @contextmanager
    def _suspecting_forgery(self, write: bool) -> Iterator[None]:
        """`import --anyway` can let in a log whose chain holds, and which yet makes no sense.

        A write is let be, since the error may be that of a program inside `Campaign.transaction`.
        """
        try:
            yield
        except NONSENSE as error:
            from ledger.audit.kept import Kept
            from ledger.audit.verify import verify_log

            if not write:
                with self.database.open(write=False) as tables:
                    verdict, _ = verify_log(tables, Kept(), self.progress)
                if verdict.first_bad_event:
                    raise damaged(f"event {verdict.first_bad_event} does not verify") from error
            raise

    def _check_free(self) -> None:
        if self._held:
            raise Refused("That cannot be done inside a run or a transaction.", "do it afterwards.")
