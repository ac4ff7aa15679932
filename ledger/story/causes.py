"""Whether an action, or an injury that it gave, is in the story."""

from collections.abc import Iterator

from ledger.model.outcomes import Injured, RollOwed, SaveResolved
from ledger.model.records import Revision


def holds(revisions: Iterator[Revision], reference: str) -> bool:
    """`revisions` run from its own action on, since a later `save` may give the injury."""
    first = next(revisions)
    if "." not in reference:
        return first.play.state == "active"
    if any(
        isinstance(e, RollOwed) and e.save and e.save.injury.id == reference for e in first.outcomes
    ):
        first = next((each for each in revisions if _saves(each, reference)), first)
    return any(isinstance(e, Injured) and e.injury.id == reference for e in first.outcomes)


def _saves(revision: Revision, shot: str) -> bool:
    saves = (each for each in revision.outcomes if isinstance(each, SaveResolved))
    return any(save.shot == shot and save.roll is not None for save in saves)
