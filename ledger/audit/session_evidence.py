"""Each session's dice: how they were rolled, what was taken back, and what that proves."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import astuple

from ledger.audit.command_shape import Entered
from ledger.audit.verdict import ChangedRoll, SessionEvidence
from ledger.model import records as r
from ledger.narration.words import roll_name, roll_text
from ledger.notation.text import counted, quoted
from ledger.store import codec
from ledger.store.log import Log


class SaltedRoll(NamedTuple):
    seq: int
    commitment: str
    event: r.DiceSalted


class Sessions:
    """`seeds` maps each revealed seed to its session. `resealed` holds, for a session, the first
    die that came from another seed than the one that it began with. `on_slips` has the session and
    the salt of each roll that a slip has borne out."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.evidence: dict[int, SessionEvidence] = {}
        self.salted: list[SaltedRoll] = []
        self.on_slips: set[tuple[int, str]] = set()
        self.seeds: dict[str, int] = {}
        self.resealed: dict[int, int] = {}
        self._waiting = {r.DiceDrawn: 0, r.DiceSalted: 0}
        self._taken_back: dict[tuple[int, str, r.Rolled], tuple[int, str]] = {}

    def see(self, seq: int, event: r.Event | None) -> None:
        if isinstance(event, r.SessionStarted):
            self.evidence[event.session] = SessionEvidence(event.session, event.commitment)
        if isinstance(event, r.RollOffered):
            text = f"#{event.subject} {roll_text(event.rolled)}: a player's, not in effect"
            number = event.session or next(reversed(self.evidence), 0)
            self._taken_back[event.subject, event.purpose, event.rolled] = number, text
        session = self.evidence.get(getattr(event, "session", None) or 0)
        if session is None:
            return
        match event:
            case r.WordGiven():
                session.words.append(event.word)
            case r.DiceDrawn() | r.DiceSalted():
                self._draw(seq, event, session)
            case r.SeedAbandoned():
                session.abandoned = True
                session.later_commitments.append(event.commitment)
                self._waiting = dict.fromkeys(self._waiting, 0)
            case r.SessionEnded():
                session.open, self.seeds[event.seed] = False, event.session
                session.sealed, session.salted = self._waiting.values()
                session.unverifiable -= session.sealed + session.salted
                self._waiting = dict.fromkeys(self._waiting, 0)

    def see_switches(self, by: int, event: r.Event) -> dict[int, r.Play | None]:
        """Returns what each action was before that command switched it."""
        was = {}
        if isinstance(event, (r.Corrected, r.Rewound)):
            how = "undone" if isinstance(event, r.Rewound) else "replaced or struck"
            for action, old, new in map(astuple, event.switches):
                was[action] = self._play(old)
                self._switch(action, was[action], self._play(new), f"{how} in #{by}")
        return was

    def see_command(self, command: Entered, open_session: int | None) -> None:
        was = self.see_switches(command.rows[0].action, command.events[-1])
        for action, (_, (play, _)) in command.written.items():
            if session := self.evidence.get(open_session or play.session or 0):
                before = was.get(action)
                for need in play.needed:
                    if (rolled := r.fitting(play.rolls, need)) and not rolled.faces:
                        session.typed += not before or before.rolls.get(need.purpose) != rolled
                if open_session and play.engine not in session.engines:
                    session.engines.append(play.engine)

    def conclude(self, changed: Iterable[tuple[int, ChangedRoll]] | None) -> list[SessionEvidence]:
        """Where it is not known which salted rolls have `changed`, none is vouched for."""
        for number, roll in changed or ():
            self.evidence[number].changed_after.append(roll)
        for number, salt in self.on_slips:
            session = self.evidence[number]
            if session.on_a_slip < session.salted:
                session.on_a_slip += 1
                stands = all(each.salt != salt for each in session.changed_after)
                session.vouched += stands and changed is not None
        for number, text in self._taken_back.values():
            if number in self.evidence:
                self.evidence[number].taken_back.append(text)
        for session in self.evidence.values():
            session.claim = " ".join(text for _, text in claims(session))
        return list(self.evidence.values())

    def _draw(self, seq: int, event: r.DiceDrawn | r.DiceSalted, session: SessionEvidence) -> None:
        """A salt that is given again, after an undo, makes the same roll."""
        if not (isinstance(event, r.DiceSalted) and event.salt in session.salts):
            session.unverifiable += 1
            self._waiting[type(event)] += 1
        if session.abandoned:
            self.resealed.setdefault(session.session, seq)
        if isinstance(event, r.DiceSalted):
            session.salts += [event.salt] * (event.salt not in session.salts)
            commitment = [session.commitment, *session.later_commitments][-1]
            self.salted.append(SaltedRoll(seq, commitment, event))

    def _play(self, span: r.Span | None) -> r.Play | None:
        return codec.revision_in(self.log.between(*span)).play if span else None

    def _switch(self, action: int, was: r.Play | None, now: r.Play | None, how: str) -> None:
        standing = {(purpose, now.rolls[purpose]) for purpose in now.used} if now else set()
        for purpose, rolled in standing:
            self._taken_back.pop((action, purpose, rolled), None)
        for purpose, need in was.used.items() if was else ():
            if was and (purpose, rolled := was.rolls[purpose]) not in standing:
                salted = any(each.seq == rolled.drew for each in self.salted)
                by = "salted" if salted else "the ledger's" if rolled.faces else "typed"
                text = f"#{action} {roll_name(need)}, {roll_text(rolled)} ({by}): {how}"
                number = was.session or next(reversed(self.evidence), 0)
                self._taken_back[action, purpose, rolled] = number, text


def claims(session: SessionEvidence) -> list[tuple[int, str]]:
    """What can be said of its dice, weakest first, each with its rank in that order."""
    drawn = session.salted + session.sealed + session.unverifiable
    kept, last = not session.abandoned, quoted("".join(session.words[-1:]))
    vouched = counted(
        session.vouched, "other salted roll" if session.changed_after else "salted roll"
    )
    said = {
        "Its seed was abandoned, so the GM could have chosen its dice.": session.abandoned,
        "Without the commitment that you were shown, nothing proves that the seed came first.": (
            drawn and kept and not session.confirmed
        ),
        "It is still open, so the ledger's dice cannot be checked yet.": (
            drawn and kept and session.open
        ),
        "No player gave a word, so the GM could have picked a seed for the sealed dice.": (
            session.sealed and not session.words
        ),
        f"If the GM chose the last word, {last}, they could have chosen the sealed dice.": (
            session.sealed and session.words
        ),
        "Nothing proves that a typed roll was really rolled.": session.typed,
        "A salted roll proves something only to the player who chose its salt.": (
            session.salted > session.on_a_slip
        ),
        f"The GM could not choose the {vouched} on the slip.": (
            session.vouched and kept and session.confirmed
        ),
    }
    return [(rank, text) for rank, (text, holds) in enumerate(said.items()) if holds]
