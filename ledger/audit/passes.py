"""Taking a log past its checks, alone or with a helper."""

from collections.abc import Iterator, Sequence
from itertools import chain as chained

from ledger.audit.chain import Chain
from ledger.audit.helper import Helper
from ledger.audit.source import Source, batches
from ledger.audit.walk import TROUBLE, Walk
from ledger.notation.receipts import Receipt
from ledger.store.folding import RowByRow
from ledger.store.log import Log, Progress
from ledger.store.rows import Row
from ledger.store.tables import Tables
from ledger.story.rebuild import replay


def walk_through(
    source: Source,
    receipts: Sequence[Receipt],
    progress: Progress | None,
    copy: Tables | None,
    helper: Helper | None,
) -> tuple[Chain, Walk]:
    """The same result with a helper as without: where it does not vouch for its part, the log is
    read again."""
    reading = _Reading(source, receipts, progress, copy)
    if not (helper and reading.shared_with(helper)):
        reading = _Reading(source, receipts, progress, copy)
        reading.to_the_end()
    return reading.chain, reading.walk


class _Reading:
    def __init__(
        self,
        source: Source,
        receipts: Sequence[Receipt],
        progress: Progress | None,
        copy: Tables | None,
    ) -> None:
        self._source, self._progress, self._copy = source, progress, copy
        self._log = Log(source.fetch, 0)
        self.chain, self.walk = Chain(receipts), Walk(self._log)
        self._batches = batches(self._blocks(), self._log)

    def to_the_end(self) -> None:
        chain = self.chain
        for commands in self._batches:
            # A break may have cut the last action short, and that is no fault of the action's.
            cut = chain.readable if chain.readable < chain.events else None
            self.walk.see([rows for rows in commands if rows[-1].seq != cut])

    def shared_with(self, helper: Helper) -> bool:
        """Whether the helper vouched for the first part, so that the results are whole."""
        last = self._skim(helper)
        if not (last and self._take_over(last.seq)):
            return False
        self.to_the_end()
        part = helper.answer()
        if not part or (part.seq, part.hash) != (last.seq, last.hash):
            return False
        self.walk.include(part)
        return True

    def _skim(self, helper: Helper) -> Row | None:
        """The last event of the helper's part, if the chain holds so far."""
        last = None
        for commands in self._batches:
            if not helper.task.covers(self._source, self._log):
                self._batches = chained([commands], self._batches)
                break
            self.walk.skim(commands)
            last = commands[-1][-1] if commands else last
        return last if self.walk.following and not self.chain.check.faults else None

    def _take_over(self, upto: int) -> bool:
        """A replay is several times quicker than following the story command by command."""
        stored = self._copy or self._source
        if self._copy:
            self._copy.flush()
        try:
            story = replay(stored if isinstance(stored, Tables) else RowByRow(self._log), upto)
            self.walk.outcomes.go_on_from(story)
        except TROUBLE:
            return False
        return True

    def _blocks(self) -> Iterator[list[Row]]:
        chain, copy = self.chain, self._copy
        for block in chain.follow(self._source.scan()):
            if copy and not chain.check.faults and chain.events > copy.log.size:
                copy.append(block)
            if self._progress:
                self._progress("Verifying", *self._source.share_read(chain.events))
            yield block
