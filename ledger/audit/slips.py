"""Holding the log to the commitments and the slips that players kept."""

from collections.abc import Sequence

from ledger.audit.chain import Chain
from ledger.audit.kept import AskedRoll, Slip
from ledger.audit.session_evidence import SaltedRoll, Sessions
from ledger.audit.verdict import Check
from ledger.errors import Refused
from ledger.notation.dice import same_dice
from ledger.notation.receipts import is_miscopied, parse_receipt
from ledger.notation.text import counted, listed, quoted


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


def check_slip(
    sessions: Sessions, chain: Chain, campaign: str, name: str, slip: Slip, every: Sequence[Slip]
) -> Check:
    """`every` slip counts for a character's salts, since a player may have had two phones."""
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
    drawn = {(each.event.session, each.event.salt): each for each in sessions.salted}
    doubts += (
        _roll(sessions, asked, drawn.get((asked.session, asked.salt)), check)
        for asked in slip.rolls
    )
    salts = {(asked.session, asked.salt) for each in every for asked in each.rolls}
    for place, (seq, _, event) in drawn.items():
        if event.roller in slip.characters and place not in salts:
            told = f"#{event.subject} has a roll of this player's, salted with {quoted(event.salt)}"
            check.fail(seq, f"{told}, that is not on the slip")
    counts = (counted(len(slip.rolls), "roll"), counted(len(slip.receipts), "receipt"))
    check.conclude(f"the log holds to its {listed(counts)}", "; ".join(filter(None, doubts)))
    return check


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


def _roll(
    sessions: Sessions, asked: AskedRoll, drawn: SaltedRoll | None, check: Check
) -> str | None:
    """A doubt, for one that went unanswered."""
    session = sessions.evidence.get(asked.session)
    name = f"{asked.what[:60]} ({asked.dice}, session {asked.session}, salt {quoted(asked.salt)})"
    if drawn is None:
        if asked.total is not None:
            check.fail(None, f"{name} came up {asked.total}, but the log does not hold it")
        elif session and session.abandoned:
            check.fail(None, f"{name} went unanswered, and the seed was then abandoned")
        return f"{name} went unanswered"
    seq, commitment, event = drawn
    for_another = (
        asked.owed and event.purpose != "save" and asked.owed != f"{event.subject}:{event.purpose}"
    )
    if asked.commitment not in (None, commitment):
        check.fail(seq, f"{name} was drawn under another commitment than it was asked under")
    elif for_another or not same_dice(asked.dice, event.rolled.dice):
        check.fail(seq, f"{name} was used for another roll")
    elif asked.total not in (None, event.rolled.total):
        check.fail(seq, f"{name} came up {asked.total}, but the log says {event.rolled.total}")
    elif session and session.salted:
        session.on_a_slip = min(session.on_a_slip + 1, session.salted)
    return None
