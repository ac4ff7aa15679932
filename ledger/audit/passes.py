"""Taking a log past its checks, alone or with a helper."""

from collections.abc import Callable, Iterator, Sequence

from ledger.audit.chain import Chain
from ledger.audit.helper import Helper
from ledger.audit.outcomes import Decided
from ledger.audit.source import Source, commands
from ledger.audit.walk import Walk
from ledger.notation.receipts import Receipt
from ledger.store.log import Log, Progress
from ledger.store.rows import Row

Copy = Callable[[list[Row]], object]


def walk_through(
    source: Source,
    receipts: Sequence[Receipt],
    progress: Progress | None,
    copy: Copy | None,
    helper: Helper | None,
) -> tuple[Chain, Walk]:
    """The same result with a helper as without: where it does not vouch for its part, the log is
    read again."""
    if helper:
        chain, walk, left = _walked(source, receipts, progress, copy, helper)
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
    helper: Helper | None = None,
) -> tuple[Chain, Walk, Decided | None]:
    """Nothing is decided for as long as the helper takes it. The last result says how far."""
    chain, log = Chain(receipts), Log(source.fetch, 0)
    walk, left = Walk(log), None
    walk.outcomes.deciding = not helper

    def blocks() -> Iterator[list[Row]]:
        nonlocal left
        for block in chain.follow(source.scan()):
            done, total = source.share_read(chain.events)
            if helper and not walk.outcomes.deciding and not helper.takes(done, total):
                walk.outcomes.deciding, left = True, walk.outcomes.so_far()
            if copy and not chain.check.faults:
                copy(block)
            if progress:
                progress("Verifying", done, total)
            yield block

    for rows in commands(blocks(), log):
        # A break may have cut the last action short, and that is no fault of the action's.
        if not rows[-1].seq == chain.readable < chain.events:
            walk.see(rows)
    return chain, walk, left
