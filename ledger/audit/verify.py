"""Every check, on a campaign or on an export alone."""

from collections.abc import Iterator

from ledger.audit.caches import check_caches
from ledger.audit.excuses import Excuse
from ledger.audit.helper import Helper, helping
from ledger.audit.kept import Kept
from ledger.audit.passes import walk_through
from ledger.audit.salted_rolls import changed_rolls
from ledger.audit.session_evidence import claims
from ledger.audit.slips import check_commitment, check_salt, check_slip
from ledger.audit.source import Source
from ledger.audit.verdict import Check, Excused, Verdict
from ledger.audit.walk import Walk
from ledger.notation.receipts import parse_receipt
from ledger.notation.text import counted
from ledger.store.log import Progress
from ledger.store.remembered import Remembered
from ledger.store.tables import Tables, file_faults
from ledger.story.story import Story


def verify_campaign(
    tables: Tables, kept: Kept, progress: Progress | None, shared: str | None = None
) -> Verdict:
    """`shared` is where a helper may read the same log."""
    with helping(tables, shared) as helper:
        faults = file_faults(tables.connection)
        verdict, story = _verify(tables, kept, progress, None, helper)
    verdict.checks.append(check_caches(tables, story))
    if faults := [*(f"SQLite says: {fault}" for fault in faults), *_damaged_secrets(tables, story)]:
        verdict.checks.append(file := Check("file"))
        for fault in faults:
            file.fail(None, fault)
        file.fail(None, "if the chain holds, `import --replace` of this very file mends it")
    return _judged(verdict)


def _damaged_secrets(tables: Tables, story: Story | None) -> Iterator[str]:
    """They lie beside the log, where its chain says nothing of them."""
    if seeds := tables.secrets(sound=False):
        yield f"damaged: {counted(len(seeds), 'stored seed')}"
    if story and story.book.latest.open and story.book.latest.commitment in seeds:
        yield "one is the open session's, so its dice so far can never be checked"
    if tables.can_remember and (keys := Remembered(tables, "key").damaged()):
        yield f"damaged: the {'keys' if keys[1:] else 'key'} of {counted(len(keys), 'link')}"
    if tables.can_remember and Remembered(tables, "webhook").damaged():
        yield "damaged: the address of the Discord webhook"


def verify_log(
    source: Source,
    kept: Kept,
    progress: Progress | None,
    copy: Tables | None = None,
    helper: Helper | None = None,
) -> tuple[Verdict, Story | None]:
    """The story comes too, if the chain holds and the whole log could be played. `copy` is
    given the events on the way, for as long as their chain holds."""
    verdict, story = _verify(source, kept, progress, copy, helper)
    return _judged(verdict), story


def _verify(
    source: Source,
    kept: Kept,
    progress: Progress | None,
    copy: Tables | None,
    helper: Helper | None,
) -> tuple[Verdict, Story | None]:
    slips = [slip for _, slip in kept.slips]
    on_slips = (parse_receipt(receipt) for slip in slips for receipt in slip.receipts)
    chain, walk = walk_through(source, [*kept.receipts, *on_slips], progress, copy, helper)
    outcomes, whole = walk.outcomes, 0 < walk.outcomes.reached == chain.events
    seen = walk.seen
    cut = None if 0 < seen == chain.events else f"nothing after event {seen} could be checked"
    unfollowed = None if whole else f"nothing after event {outcomes.reached} could be checked"
    outcomes.conclude("; ".join(filter(None, [walk.stopped, unfollowed])))
    campaign, sessions = walk.dice.campaign, walk.sessions
    held = chain.against(kept.receipts, campaign or None)
    held += (check_slip(sessions, chain, campaign, *slip, kept) for slip in kept.slips)
    held = held or [Check("receipts", "unverifiable", "none was given")]
    held += (check_salt(sessions, salt) for salt in kept.salts)
    held += (check_commitment(sessions, commitment) for commitment in kept.commitments)
    checks = [chain.check, *held, *walk.dice.conclude(cut), outcomes.check]
    after = None if chain.vouched is None else chain.events - chain.vouched
    unchecked = sorted(outcomes.unchecked | {each.action for each in outcomes.excuses.given})
    verdict = Verdict(True, chain.events, None, after, "", checks, unchecked, walk.unreadable)
    story = outcomes.story if whole and chain.check.status != "failed" else None
    changed = [*changed_rolls(story, sessions.salted)] if story and not walk.faulty else None
    verdict.sessions = sessions.conclude(changed)
    verdict.excused, verdict.caveat = _by_reason(outcomes.excuses.given), _caveat(walk)
    return verdict, story


def _by_reason(excuses: set[Excuse]) -> list[Excused]:
    actions: dict[tuple[int, str], list[int]] = {}
    for each in sorted(excuses):
        actions.setdefault((each.engine, each.reason), []).append(each.action)
    return [Excused(engine, reason, some) for (engine, reason), some in actions.items()]


def _caveat(walk: Walk) -> str | None:
    if walk.stopped:
        what = "The log's outcomes were not all checked, because part of it is from a newer release"
    elif unchecked := walk.outcomes.unchecked:
        what = (
            f"The outcomes of {counted(len(unchecked), 'action')} went unchecked, "
            "because the log says that a newer release decided them"
        )
    else:
        return None
    return f"{what}. A forged result would look the same, so upgrade and verify again."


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
        if excused := {action for each in verdict.excused for action in each.actions}:
            verdict.claim += f" Actions that an older release decided otherwise: {len(excused):,}."
        if verdict.caveat:
            verdict.claim = f"{verdict.caveat} {verdict.claim}"
    return verdict


def _weakest(verdict: Verdict) -> str:
    """The verdict claims no more than the weakest session allows."""
    ranked = [(*claim, each.session) for each in verdict.sessions for claim in claims(each)[:1]]
    told = ""
    if ranked:
        rank, text, number = min(ranked, key=lambda each: (each[0], -each[2]))
        others = sum(each[0] == rank for each in ranked) - 1
        more = f" The same goes for {counted(others, 'other session')}." if others else ""
        told = f" Session {number}: {text}{more}"
    if taken := sum(len(each.taken_back) for each in verdict.sessions):
        told += f" Rolls taken back or replaced: {taken:,}."
    if changed := sum(len(each.changed_after) for each in verdict.sessions):
        told += f" Salted rolls that no longer stand as they were made: {changed:,}."
    if unclaimed := sum(len(each.unclaimed) for each in verdict.sessions):
        told += f" Salted rolls that are on no slip given: {unclaimed:,}."
    if any("went unanswered" in check.detail for check in verdict.checks):
        told += " A roll on a slip went unanswered."
    if any(") was refused" in check.detail for check in verdict.checks):
        told += " A roll on a slip was refused, as it is when it is owed no longer."
    return told
