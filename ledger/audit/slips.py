"""Holding the log to the commitments, slips and salts that players kept."""

from contextlib import suppress

from ledger.audit.chain import Chain
from ledger.audit.kept import AskedRoll, Kept, Slip
from ledger.audit.session_evidence import SaltedRoll, Sessions
from ledger.audit.verdict import Check
from ledger.audit.walk import TROUBLE
from ledger.errors import Refused
from ledger.narration.words import roll_text
from ledger.notation.dice import same_dice
from ledger.notation.receipts import is_miscopied, parse_receipt
from ledger.notation.text import counted, listed, nearest, quoted
from ledger.store.log import Log
from ledger.story.salted import owed_id, salting_at


def check_commitment(sessions: Sessions, commitment: str) -> Check:
    check = Check(f"commitment {commitment[:8]}")
    if commitment in sessions.seeds:
        raise Refused(
            f"{commitment[:8]}... is the seed of session {sessions.seeds[commitment]}, "
            "not its commitment.",
            "give the one that was printed when the session began.",
            input="commitments",
        )
    number, doubt = _hold_to(sessions, commitment, check)
    check.conclude(f"session {number} began with it", doubt)
    return check


def check_salt(sessions: Sessions, salt: str) -> Check:
    check = Check(f"salt {quoted(salt)}")
    made = [each.event for each in sessions.salted if each.event.salt == salt]
    if not made:
        near = nearest(salt, dict.fromkeys(each.event.salt for each in sessions.salted))
        check.fail(None, "no roll was made with exactly that" + (f"; {near}" if near else ""))
    rolls = (f"#{each.subject}, {roll_text(each.rolled)}" for each in made)
    check.conclude(f"it made {'; '.join(rolls)}")
    return check


def check_slip(
    sessions: Sessions, chain: Chain, campaign: str, name: str, slip: Slip, kept: Kept
) -> Check:
    if campaign and slip.campaign != campaign:
        raise Refused(
            f"The slip {name} is from another campaign, so it shows nothing about this one.",
            input="slips",
        )
    check, doubts = Check(f"slip {name}"), []
    for receipt in chain.against(map(parse_receipt, slip.receipts), campaign or None):
        for fault in receipt.faults if not check.faults else ():
            check.fail(fault.event, f"its {receipt.name} does not hold: {fault.message}")
    later = {each for session in sessions.evidence.values() for each in session.later_commitments}
    for commitment in dict.fromkeys(each.commitment for each in slip.sessions):
        if commitment not in later:
            doubts.append(_hold_to(sessions, commitment, check)[1])
    _words_and_engines(sessions, slip, check)
    drawn = {(each.event.session, each.event.salt): each for each in reversed(sessions.salted)}
    doubts += (
        _roll(sessions, asked, drawn.get((asked.session, asked.salt)), check)
        for asked in slip.rolls
    )
    claimed = {
        (asked.session, asked.salt)
        for _, each in kept.slips
        for asked in each.rolls
        if _was_made(sessions.log, asked, drawn.get((asked.session, asked.salt)))
    }
    _on_no_slip(sessions, slip, kept, claimed, check)
    made = sum(not asked.refused for asked in slip.rolls)
    counts = (counted(made, "roll"), counted(len(slip.receipts), "receipt"))
    since = f", from event {slip.begins:,} on" if slip.begins else ""
    check.conclude(f"the log holds to its {listed(counts)}{since}", "; ".join(filter(None, doubts)))
    return check


def _on_no_slip(
    sessions: Sessions, slip: Slip, kept: Kept, claimed: set[tuple[int, str]], check: Check
) -> None:
    """A player may have lost a slip, or have two. So a roll of theirs that is on none fails only
    if this one's phone was watching as it was made."""
    owned = {(word.session, word.word) for _, each in kept.slips for word in each.elsewhere}
    seen = {parse_receipt(receipt).seq for receipt in slip.receipts} if slip.slip == 1 else set()
    for seq, _, event in sessions.salted:
        place, unclaimed = (event.session, event.salt), sessions.evidence[event.session].unclaimed
        if event.roller not in slip.whose or place in claimed or event.salt in kept.salts:
            continue
        unclaimed += [event.salt] * (event.salt not in unclaimed)
        if place not in owned and _was_watching(sessions.log, slip, seen, seq):
            check.fail(
                seq,
                f"#{event.subject} has a roll of this player's, salted with {quoted(event.salt)}, "
                "that is not on the slip, though its phone was watching. If the player gave that "
                "salt some other way, give it or their other slip too",
            )


def _was_watching(log: Log, slip: Slip, seen: set[int], seq: int) -> bool:
    """Format 1 does not say, but would have receipts from just before that command and after."""
    if any(first < seq <= last for first, last in slip.watching):
        return True
    action = log.row(seq).action
    return bool(seen) and {log.end_of(action - 1), log.end_of(action)} <= seen


def _hold_to(sessions: Sessions, commitment: str, check: Check) -> tuple[int | None, str | None]:
    """The session that began with it, and any doubt that is left."""
    for session in sessions.evidence.values():
        number = session.session
        if is_miscopied(commitment, session.commitment):
            raise Refused(
                f"The commitment {commitment[:8]}... is nearly that of session {number}, so it was "
                "miscopied. That shows nothing either way.",
                "paste it again, whole.",
                input="commitments",
            )
        if commitment in session.later_commitments:
            check.fail(None, f"session {number} began with another seed, and abandoned it for this")
            return number, None
        if commitment == session.commitment:
            session.confirmed = True
            if number in sessions.resealed:
                check.fail(
                    sessions.resealed[number], f"session {number}'s dice came from another seed"
                )
            if session.abandoned:
                return number, f"session {number}'s seed was abandoned, and never revealed"
            return number, f"session {number}'s seed is still sealed" if session.open else None
    check.fail(
        None,
        f"no session began with {commitment[:8]}...: it was swapped, or is of another campaign",
    )
    return None, None


def _words_and_engines(sessions: Sessions, slip: Slip, check: Check) -> None:
    for word in slip.words:
        session = sessions.evidence.get(word.session)
        if not (session and word.word in session.words):
            check.fail(None, f"session {word.session} lacks this player's word {quoted(word.word)}")
    seen: dict[int, set[int]] = {}
    for each in slip.sessions:
        if each.engine and each.session in sessions.evidence:
            seen.setdefault(each.session, set()).add(each.engine)
    for number, engines in seen.items():
        for engine in set(sessions.evidence[number].engines) - engines:
            check.fail(None, f"session {number} claims engine {engine}, which the slip never saw")


def _was_made(log: Log, asked: AskedRoll, drawn: SaltedRoll | None) -> bool:
    """A request that landed unheard may be refused when it is sent again."""
    landed = drawn and asked.owed == _answered(log, drawn)
    return bool(not asked.refused or asked.total is not None or landed)


def _answered(log: Log, drawn: SaltedRoll) -> str:
    """The id of the owed roll that it was drawn for."""
    event = drawn.event
    with suppress(*TROUBLE):
        if made := salting_at(log, drawn.seq).made:
            return owed_id(event.subject, made.play, event.purpose)
    return f"{event.subject}:{event.purpose}"


def _roll(
    sessions: Sessions, asked: AskedRoll, drawn: SaltedRoll | None, check: Check
) -> str | None:
    """A doubt, for one that went unanswered, or was refused for no reason that the log shows."""
    session = sessions.evidence.get(asked.session)
    name = f"{asked.what[:60]} ({asked.dice}, session {asked.session}, salt {quoted(asked.salt)})"
    if not _was_made(sessions.log, asked, drawn):
        return None if drawn else f"{name} was refused: {quoted(asked.told or 'no reason kept')}"
    if drawn is None:
        if asked.total is not None:
            check.fail(None, f"{name} came up {asked.total}, but the log does not hold it")
        elif session and session.abandoned:
            check.fail(None, f"{name} went unanswered, and the seed was then abandoned")
        return f"{name} went unanswered"
    seq, commitment, event = drawn
    for_another = asked.owed and asked.owed != _answered(sessions.log, drawn)
    if asked.commitment not in (None, commitment):
        check.fail(seq, f"{name} was drawn under another commitment than it was asked under")
    elif for_another or not same_dice(asked.dice, event.rolled.dice):
        check.fail(seq, f"{name} was used for another roll")
    elif asked.total not in (None, event.rolled.total):
        check.fail(seq, f"{name} came up {asked.total}, but the log says {event.rolled.total}")
    else:
        sessions.on_slips.add((asked.session, asked.salt))
    return None
