"""One pass through the log, for the checks that read its events."""

from typing import cast

from ledger.audit.outcomes import OutcomeAudit
from ledger.audit.seeds import DiceAudit
from ledger.audit.sessions import Sessions
from ledger.audit.shape import Broken, entered, read_event, read_events
from ledger.errors import LedgerError
from ledger.model import records as r
from ledger.store.codec import NONSENSE, NewerRelease
from ledger.store.log import Log
from ledger.store.rows import Row

_TROUBLE = (Broken, LedgerError, *NONSENSE)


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

    def see(self, rows: list[Row]) -> None:
        """The events of one command."""
        self.seen = rows[-1].seq
        try:
            self._command(rows)
        except _TROUBLE as error:
            self._give_up(rows[0].seq, error)

    def _command(self, rows: list[Row]) -> None:
        read = read_events(rows) or [self._read(row) for row in rows]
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
