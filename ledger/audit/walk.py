"""One pass through the log, for the checks that read its events."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import attrgetter

from ledger.audit.outcomes import OutcomeAudit
from ledger.audit.seeds import DiceAudit
from ledger.audit.sessions import Sessions
from ledger.audit.shape import Broken, Entered, read_event, revisions_in
from ledger.errors import LedgerError
from ledger.model import records as r
from ledger.store.codec import NewerRelease
from ledger.store.log import Log, Progress
from ledger.store.rows import Row

# What a forged log can make the engine trip over; the product's own logs raise none of these.
_NONSENSE = (LookupError, ValueError, TypeError, ArithmeticError, AttributeError, StopIteration)


class Walk:
    """Outcomes are checked as far as the story can be followed. Seeds and dice are checked to the
    end regardless, since a forger can put anything in the way.

    `unreadable` says what is wrong with the first event that could not be read, and `stopped` why
    the story could be followed no further, where that is no failure.
    """

    def __init__(self, log: Log, progress: Progress | None) -> None:
        self.outcomes, self.dice = OutcomeAudit(log), DiceAudit(log)
        self.sessions = Sessions(log)
        self.following = True
        self.unreadable: str | None = None
        self.stopped: str | None = None
        for _, group in groupby(log.forward(), attrgetter("action")):
            rows = list(group)
            with self._guarded(rows[0].seq):
                self._command(rows)
            if progress:
                progress("Checking outcomes", rows[-1].seq, log.size)

    def _command(self, rows: list[Row]) -> None:
        read = [self._read(row) for row in rows]
        events = [event for event in read if event]
        try:
            for row, event in zip(rows, read, strict=True):
                if row.subject is None:
                    self.dice.see(row, event)
                    self.sessions.see(row.seq, event)
            if len(events) < len(rows):
                return
            command = Entered(rows, events, dict(revisions_in(rows, events)))
            for subject, (span, revision) in command.written.items():
                held = self.outcomes.rolls_held_by(subject) if self.following else None
                self.dice.see_play(span[0], subject, revision.play, held)
            self.dice.check_all_spent()
        finally:
            self.dice.end_command()
        if self.following:
            self.outcomes.see(command, self.dice.latest.session)
            self.sessions.see_command(command, self.dice.latest.session)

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

    @contextmanager
    def _guarded(self, seq: int) -> Iterator[None]:
        try:
            yield
            return
        except Broken as broken:
            self.outcomes.check.fail(broken.seq, broken.message)
        except LedgerError as error:
            self.outcomes.check.fail(seq, error.message)
        except _NONSENSE as error:
            self.outcomes.check.fail(seq, f"its action makes no sense here ({error!r})")
        self.following = False
