"""One pass through the log, for the checks that read its events."""

from typing import cast

from msgspec import Struct

from ledger.audit.command_shape import Broken, entered, read_commands, read_event
from ledger.audit.dice_check import DiceAudit
from ledger.audit.excuses import Excuse
from ledger.audit.outcome_check import OutcomeAudit
from ledger.audit.session_evidence import Sessions
from ledger.errors import LedgerError
from ledger.model import records as r
from ledger.store.codec import NONSENSE, NewerRelease, decode_all
from ledger.store.log import Log
from ledger.store.rows import Row

TROUBLE = (Broken, LedgerError, *NONSENSE)


class SoundPart(Struct):
    """A log has no fault up to the event with this hash. The rest is what a skim of it misses:
    `typed` and `engines` are by session."""

    seq: int
    hash: str
    decided: int
    excuses: set[Excuse]
    unchecked: set[int]
    typed: dict[int, int]
    engines: dict[int, list[int]]


class Walk:
    """Outcomes are checked as far as the story can be followed. Seeds and dice are checked to the
    end regardless, since a forger can put anything in the way.

    `unreadable` says what is wrong with the first event that could not be read, and `stopped` why
    the story could be followed no further, where that is no failure.
    """

    def __init__(self, log: Log) -> None:
        self.outcomes, self.dice = OutcomeAudit(log), DiceAudit(log)
        self.sessions = Sessions(log)
        self.following = True
        self.seen = 0
        self.unreadable: str | None = None
        self.stopped: str | None = None

    def see(self, commands: list[list[Row]]) -> None:
        """The events of each. Reading them all before checking any is the quicker way."""
        for rows, read in zip(commands, read_commands(commands), strict=True):
            self.seen = rows[-1].seq
            try:
                self._command(rows, read or [self._read(row) for row in rows])
            except TROUBLE as error:
                self._give_up(rows[0].seq, error)

    def skim(self, commands: list[list[Row]]) -> None:
        """Only the bookkeeping of commands that another walk sees. Nothing that follows can be
        trusted until that walk's result has been included."""
        for rows in commands:
            self.seen = rows[-1].seq
            if rows[0].subject is None or rows[-1].subject is None:
                try:
                    self._bookkeeping([row for row in rows if row.subject is None])
                except TROUBLE as error:
                    self._give_up(rows[0].seq, error)

    def _bookkeeping(self, rows: list[Row]) -> None:
        for row, event in zip(rows, decode_all(rows), strict=True):
            self.dice.see(row, event)
            self.sessions.see(row.seq, event)
            self.sessions.see_switches(row.action, event)
        self.dice.end_command()

    @property
    def faulty(self) -> bool:
        checks = self.outcomes.check, self.dice.seeds, self.dice.dice, self.dice.counter
        return not self.following or any(check.faults for check in checks)

    def so_far(self) -> SoundPart | None:
        outcomes, sessions = self.outcomes, self.sessions.evidence
        if self.faulty or not outcomes.story:
            return None
        typed = {number: each.typed for number, each in sessions.items()}
        engines = {number: each.engines for number, each in sessions.items()}
        tip, excuses = outcomes.story.tip, outcomes.excuses.given
        return SoundPart(
            tip.seq, tip.hash, outcomes.decided, excuses, outcomes.unchecked, typed, engines
        )

    def include(self, skimmed: SoundPart) -> None:
        self.outcomes.decided += skimmed.decided
        self.outcomes.excuses.given |= skimmed.excuses
        self.outcomes.unchecked |= skimmed.unchecked
        for number, typed in skimmed.typed.items():
            session = self.sessions.evidence[number]
            session.typed += typed
            session.engines = list(dict.fromkeys(skimmed.engines[number] + session.engines))

    def _command(self, rows: list[Row], read: list[r.Event | None]) -> None:
        try:
            for index, row in enumerate(rows):
                if row.subject is None:
                    self.dice.see(row, read[index])
                    self.sessions.see(row.seq, read[index])
            if not all(read):
                return
            command = entered(rows, cast("list[r.Event]", read))
            for subject, (span, revision) in command.written.items():
                held = self.outcomes.rolls_held_by(subject) if self.following else None
                self.dice.see_play(span[0], subject, revision.play, held)
            self.dice.check_all_spent()
        finally:
            self.dice.end_command()
        if self.following:
            session = self.dice.latest.session
            self.outcomes.see(command, session)
            self.sessions.see_command(command, session)

    def _read(self, row: Row) -> r.Event | None:
        try:
            return read_event(row)
        except NewerRelease:
            why = f"event {row.seq} is from a newer release ({row.type}, version {row.version})"
            self.stopped = self.stopped or f"{why}, and only a later one can check it"
        except Broken as broken:
            why = f"event {row.seq}: {broken.message}"
            self.outcomes.check.fail(row.seq, broken.message)
        self.unreadable, self.following = self.unreadable or why, False
        return None

    def _give_up(self, seq: int, error: Exception) -> None:
        self.following = False
        if isinstance(error, Broken):
            self.outcomes.check.fail(error.seq, error.message)
        elif isinstance(error, LedgerError):
            self.outcomes.check.fail(seq, error.message)
        else:
            self.outcomes.check.fail(seq, f"its action makes no sense here ({error!r})")
