"""Holding an older engine's actions to what that engine decided, where today's differs."""

from collections.abc import Mapping

from msgspec import Struct

from ledger.audit.command_shape import Written
from ledger.audit.old_engines import Case, decided_by
from ledger.model.records import Corrected, Revision
from ledger.model.terms import ENGINE
from ledger.story.recompute import Edit, Recomputation, alike, attempt
from ledger.story.story import Story


class Excuse(Struct, frozen=True, order=True):
    engine: int
    action: int
    reason: str


class Excuses:
    """Those that the log has needed so far."""

    def __init__(self) -> None:
        self.given: set[Excuse] = set()

    def due(self, engine: int, case: Case, logged: Revision) -> Revision:
        """What the log should hold: today's decision, or if it holds another, its engine's."""
        today = attempt(case.world, case.action, case.play)
        if engine >= ENGINE or _agrees(today, logged):
            return today
        then, reasons = decided_by(engine, case)
        self.grant(engine, case.action, reasons, then, logged)
        return then

    def grant(
        self, engine: int, action: int, reasons: list[str], then: Revision, logged: Revision
    ) -> None:
        if _agrees(then, logged):
            self.given.update(Excuse(engine, action, reason) for reason in reasons)


class LoggedRecomputation(Recomputation):
    """A correction as the engine that logged it would make it. An excused revision is folded as it
    was logged, so the actions after it are checked in the story that the table really played."""

    def __init__(
        self,
        story: Story,
        edits: Mapping[int, Edit],
        correction: Corrected,
        written: Mapping[int, Written],
        excuses: Excuses,
    ) -> None:
        super().__init__(story, edits, correction.before)
        self._engine, self._written, self._excuses = correction.engine, written, excuses

    def _again(self, action: int, was: Revision) -> Revision:
        today, engine = super()._again(action, was), self._engine
        logged = self._written[action].revision if action in self._written else was
        if engine >= ENGINE:
            return today
        if _agrees(today, logged):
            return today if action in self._written else was
        case = Case(self.story, self.new, action, was.play, logged.outcomes)
        now, reasons = decided_by(engine, case)
        unaffected, earlier = decided_by(engine, case._replace(world=self.old, logged=was.outcomes))
        if not (reasons or earlier):
            return today
        then = was if alike(now, was) or alike(now, unaffected) else now
        self._excuses.grant(engine, action, reasons or earlier, then, logged)
        return then


def _agrees(decided: Revision, logged: Revision) -> bool:
    """Engine 1 did not list the rolls that it needed."""
    same_rolls = logged.play.engine == 1 or decided.play.needed == logged.play.needed
    return same_rolls and alike(decided, logged)
