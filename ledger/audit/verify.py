"""Every check, on a campaign or on an export alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import msgspec

from ledger.audit.chain import Chain
from ledger.audit.verdict import Check, Verdict
from ledger.audit.walk import Walk
from ledger.notation.receipts import parse_receipt
from ledger.notation.text import counted
from ledger.store.exports import Export
from ledger.store.log import BLOCK, Log, Progress
from ledger.store.rows import Row
from ledger.store.tables import Tables
from ledger.story.cache import HEAD, is_foreign, stored_head
from ledger.story.pages import PageCache
from ledger.story.story import Story

_HARMLESS = "`rebuild` mends that"


def verify_campaign(tables: Tables, receipts: Sequence[str], progress: Progress | None) -> Verdict:
    rows = _watched(tables.scan(), progress, lambda count: (count, tables.log.size))
    verdict, story = _verify(rows, tables.log.fetch, receipts, progress)
    verdict.checks.append(_caches(tables, story))
    return _judged(verdict)


def verify_export(export: Export, receipts: Sequence[str], progress: Progress | None) -> Verdict:
    rows = _watched(export.scan(), progress, lambda count: (export.read_so_far, export.size))
    return _judged(_verify(rows, export.fetch, receipts, progress)[0])


def _watched(
    rows: Iterable[Row | str], progress: Progress | None, share: Callable[[int], tuple[int, int]]
) -> Iterator[Row | str]:
    for count, row in enumerate(rows, 1):
        if progress and not count % BLOCK:
            progress("Checking the chain", *share(count))
        yield row


def _verify(
    rows: Iterable[Row | str],
    fetch: Callable[[int, int], list[Row]],
    receipts: Sequence[str],
    progress: Progress | None,
) -> tuple[Verdict, Story | None]:
    """The story comes too, if the whole log could be played."""
    typed = [receipts] if isinstance(receipts, str) else receipts
    chain = Chain(rows, [parse_receipt(receipt) for receipt in typed])
    log = Log(fetch, chain.readable)
    if 0 < chain.readable < chain.events:
        # The break may have cut the last action short, and that is no fault of the action's.
        torn = log.row(log.size).action
        log = log.cut(next((row.seq for row in log.backward() if row.action != torn), 0))
    walk = Walk(log, progress)
    outcomes, whole = walk.outcomes, 0 < walk.outcomes.reached == chain.events
    cut = (
        None if 0 < log.size == chain.events else f"nothing after event {log.size} could be checked"
    )
    unfollowed = None if whole else f"nothing after event {outcomes.reached} could be checked"
    outcomes.conclude("; ".join(filter(None, [walk.stopped, unfollowed])))
    by_receipt, vouched = chain.against_receipts(walk.dice.campaign or None)
    checks = [chain.check, *by_receipt, *walk.dice.conclude(cut), outcomes.check]
    after = None if vouched is None else chain.events - vouched
    unchecked = sorted({action for actions in outcomes.unchecked.values() for action in actions})
    verdict = Verdict(True, chain.events, None, after, "", checks, unchecked, walk.unreadable)
    return verdict, outcomes.story if whole else None


def _judged(verdict: Verdict) -> Verdict:
    failed = [check for check in verdict.checks if check.status == "failed"]
    places = [fault.event for check in failed for fault in check.faults if fault.event]
    verdict.ok, verdict.first_bad_event = not failed, min(places, default=None)
    after = verdict.after_last_receipt
    if failed:
        first = f" The first bad event is {min(places)}." if places else ""
        verdict.claim = f"{counted(len(failed), 'check')} failed.{first}"
    elif after is None:
        verdict.claim = (
            "The log is internally consistent, and no more than that: "
            "without a receipt, a history that was rewritten whole would look the same."
        )
    else:
        verdict.claim = f"Nothing up to the last receipt has changed. Events after it: {after:,}."
    if not failed and verdict.unreadable:
        verdict.claim += " Its outcomes were not all checked: part of it is from a newer release."
    elif not failed and verdict.unchecked:
        verdict.claim += (
            f" The outcomes of {counted(len(verdict.unchecked), 'action')} went unchecked, "
            "because the log says that another release decided them."
        )
    return verdict


def _caches(tables: Tables, replayed: Story | None) -> Check:
    check, page = Check("caches"), tables.page(HEAD)
    if replayed is None:
        check.conclude("", "there is no whole replay to compare them with")
    elif page is None or is_foreign(page):
        check.conclude("", "this release has stored none; the next action will")
    elif (head := stored_head(tables)) is None:
        check.fail(None, f"the cache is damaged, or is of another log; {_HARMLESS}")
    else:
        due, stored = replayed.pages.changed(), PageCache(head.sums, tables.page)
        fresh = replayed.head()
        head.sums = fresh.sums
        if head != fresh:
            check.fail(None, f"the cached present differs from a replay; {_HARMLESS}")
        for key in sorted({*due, *stored.sums}):
            body = stored.stored(key)
            if (body is None and key in stored.sums) or _content(body) != _content(due.get(key)):
                check.fail(None, f"the cached page {key} differs from a replay; {_HARMLESS}")
        check.conclude("equal to a replay")
    return check


def _content(page: bytes | None) -> object:
    """A page that has been emptied equals one that was never written."""
    return (page and msgspec.msgpack.decode(page)) or None
