"""How a roll stands in a story: in effect, waiting for the GM, or gone."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from ledger.errors import Refused
from ledger.model.records import Rolled, fitting
from ledger.model.world import World
from ledger.narration.words import state_text
from ledger.story.story import Story
from ledger.views.workings import Working, supposed, working_of


class GivenRoll(NamedTuple):
    """One that was `offered` is on record, though its action may not hold it yet."""

    action: int
    purpose: str
    rolled: Rolled
    offered: bool = False


class Standing(NamedTuple):
    """With no `working`, it is `gone`, and that says why."""

    working: Working | None = None
    waits: bool = False
    gone: str = ""

    def told_in(self, world: World) -> str:
        if not self.working:
            return f"not in effect: {self.gone}"
        return self.working.told_in(world) + (", once the GM accepts it" if self.waits else "")

    def seen_in(self, world: World) -> "Standing":
        return self._replace(working=self.working and self.working.seen_in(world))

    def keeps_to(self, was: "Standing") -> bool:
        """A check of several dice has no result until the last is given. A plain roll is for
        nothing that the ledger knows of, so it is the same roll in any action."""
        now, then = self.working, was.working
        if not (now and then):
            return self == was
        so_far = now.effects[: len(then.effects)] if then.cut_short else now.effects
        now = replace(now, effects=so_far, cut_short=then.cut_short)
        if not (then.upshot or then.against):
            alike = (now.name, now.roller, now.about) == (then.name, then.roller, then.about)
            return alike and (now.id == then.id or now == replace(then, id=now.id))
        return now == then


def standing_of(story: Story, roll: GivenRoll) -> Standing:
    action, purpose, rolled, offered = roll
    entry = story.entry(action)
    if not entry or entry.undone:
        return Standing(gone=f"#{action} is undone")
    play = (revision := story.revision(entry)).play
    if play.state != "active":
        return Standing(gone=f"#{action} is {state_text(play.state)}")
    need = next((each for each in play.needed if each.purpose == purpose), None)
    if not (need and fitting({purpose: rolled}, need)):
        return Standing(gone=f"#{action} no longer calls for it")
    if held := play.rolled_for(need):
        other = f"{'another roll of' if held.faces else 'a typed'} {held.total} took its place"
        return (
            Standing(working_of(action, revision, purpose))
            if held == rolled
            else Standing(gone=other)
        )
    if offered:
        with suppress(Refused):
            would = supposed(story, next(story.whole.scenes(action)), purpose, rolled)
            return Standing(working_of(action, would, purpose), waits=True)
    return Standing(gone="it is owed again")
