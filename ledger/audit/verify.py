"""Every check, on a campaign or on an export alone."""

from collections.abc import Callable, Iterable, Iterator

import msgspec

from ledger.audit.chain import Chain
from ledger.audit.kept import Kept
from ledger.audit.sessions import claims
from ledger.audit.slips import check_commitment, check_slip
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


def verify_campaign(tables: Tables, kept: Kept, progress: Progress | None) -> Verdict:
    rows = _watched(tables.scan(), progress, lambda count: (count, tables.log.size))
    verdict, story = _verify(rows, tables.log.fetch, kept, progress)
    verdict.checks.append(_caches(tables, story))
    return _judged(verdict)


def verify_copy(tables: Tables, progress: Progress | None) -> Verdict:
    """A backup's log alone, since its caches are not copied."""
    return _judged(_verify(tables.scan(), tables.log.fetch, Kept(), progress)[0])


def verify_export(export: Export, kept: Kept, progress: Progress | None) -> Verdict:
    rows = _watched(export.scan(), progress, lambda count: (export.read_so_far, export.size))
    return _judged(_verify(rows, export.fetch, kept, progress)[0])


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
    kept: Kept,
    progress: Progress | None,
) -> tuple[Verdict, Story | None]:
    """The story comes too, if the whole log could be played."""
    slips = [slip for _, slip in kept.slips]
    on_slips = (parse_receipt(receipt) for slip in slips for receipt in slip.receipts)
    chain = Chain(rows, [*kept.receipts, *on_slips])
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
    campaign, sessions = walk.dice.campaign, walk.sessions
    held = chain.against(kept.receipts, campaign or None)
    held += (check_slip(sessions, chain, campaign, *slip, slips) for slip in kept.slips)
    held = held or [Check("receipts", "unverifiable", "none was given")]
    held += (check_commitment(sessions, commitment) for commitment in kept.commitments)
    checks = [chain.check, *held, *walk.dice.conclude(cut), outcomes.check]
    after = None if chain.vouched is None else chain.events - chain.vouched
    unchecked = sorted({action for actions in outcomes.unchecked.values() for action in actions})
    verdict = Verdict(True, chain.events, None, after, "", checks, unchecked, walk.unreadable)
    verdict.sessions = sessions.conclude()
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
    if not failed:
        verdict.claim += _weakest(verdict)
    if not failed and verdict.unreadable:
        verdict.claim += " Its outcomes were not all checked: part of it is from a newer release."
    elif not failed and verdict.unchecked:
        verdict.claim += (
            f" The outcomes of {counted(len(verdict.unchecked), 'action')} went unchecked, "
            "because the log says that another release decided them."
        )
    return verdict


def _weakest(verdict: Verdict) -> str:
    """The last line claims no more than the weakest session allows."""
    ranked = [(*claim, each.session) for each in verdict.sessions for claim in claims(each)[:1]]
    told = ""
    if ranked:
        rank, text, number = min(ranked, key=lambda each: (each[0], -each[2]))
        others = sum(each[0] == rank for each in ranked) - 1
        more = f" The same goes for {counted(others, 'other session')}." if others else ""
        told = f" Session {number}: {text}{more}"
    if taken := sum(len(each.taken_back) for each in verdict.sessions):
        told += f" Rolls taken back or replaced: {taken:,}."
    if any("went unanswered" in check.detail for check in verdict.checks):
        told += " A roll on a slip went unanswered."
    return told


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
