"""Taking a log past its checks, alone or with a helper."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from ledger.audit.chain import Chain
from ledger.audit.helper import start_helper
from ledger.audit.outcomes import Decided
from ledger.audit.source import Source, commands
from ledger.audit.walk import Walk
from ledger.notation.receipts import Receipt
from ledger.store.log import Log, Progress
from ledger.store.rows import Row

Copy = Callable[[list[Row]], object]
# Of the log, for a helper to decide, so that both finish together. Copying takes time as well.
_HELPERS_SHARE, _HELPERS_SHARE_OF_A_COPY = 0.78, 0.85


def walk_through(
    source: Source,
    receipts: Sequence[Receipt],
    progress: Progress | None,
    copy: Copy | None,
    shared: str | None,
) -> tuple[Chain, Walk]:
    """The same result with a helper as without: where it does not vouch for its part, the log is
    read again. `shared` is where a helper may read the same log."""
    share = _HELPERS_SHARE_OF_A_COPY if copy else _HELPERS_SHARE
    if helper := start_helper(source, shared, share):
        with closing(helper):
            chain, walk, left = _walked(source, receipts, progress, copy, helper.mark)
            done = helper.answer() if left and left.seq <= chain.sound else None
        if done and left and (done.seq, done.hash) == (left.seq, left.hash):
            walk.outcomes.include(done)
            return chain, walk
        copy = None
    return _walked(source, receipts, progress, copy)[:2]


def _walked(
    source: Source,
    receipts: Sequence[Receipt],
    progress: Progress | None,
    copy: Copy | None,
    mark: int = 0,
) -> tuple[Chain, Walk, Decided | None]:
    """Nothing is decided until `share_read` reaches the mark. The last result says where."""
    chain, log = Chain(receipts), Log(source.fetch, 0)
    walk, left = Walk(log), None
    walk.outcomes.deciding = not mark

    def blocks() -> Iterator[list[Row]]:
        nonlocal left
        for block in chain.follow(source.scan()):
            done, total = source.share_read(chain.events)
            if done >= mark and not walk.outcomes.deciding:
                walk.outcomes.deciding, left = True, walk.outcomes.so_far()
            if copy and not chain.check.faults:
                copy(block)
            if progress:
                progress("Verifying", done, total)
            yield block

    for rows in commands(blocks(), chain, log):
        walk.see(rows)
    return chain, walk, left
