"""What an action led to."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from ledger.model import outcomes as o
from ledger.model.terms import action_of
from ledger.narration import shot_lines
from ledger.narration.injury_lines import InjuryChange
from ledger.narration.phrases import phrase
from ledger.narration.spelling import spell
from ledger.narration.words import injury_text
from ledger.story.story import Story
from ledger.views.history import turns


class Consequence(Struct):
    action: int
    text: str


def consequences(story: Story, action: int, most: int | None = None) -> Iterator[Consequence]:
    """Follows the action's injuries, owed saves and aim for as long as any of them lasts.

    With `most`, it looks through only that many actions.
    """
    scenes = story.scenes(action)
    first = list(turns(next(scenes)))
    aiming = {turn.change.who for turn in first if isinstance(turn.change, o.Aimed)}
    followed = {turn.change.who for turn in first}

    def ours(reference: str) -> bool:
        return action_of(reference) == action

    for scene in islice(scenes, most):
        characters = list(filter(None, map(scene.world.find, followed)))
        injuries = [injury for c in characters for injury in c.injuries if ours(injury.id)]
        if not (aiming or injuries or any(ours(d.shot) for c in characters for d in c.owed)):
            return
        said, bled = [], set()
        for change, before, after, _ in turns(scene):
            if isinstance(change, o.AimSpent | o.Aimed) and change.who in aiming:
                aiming.remove(change.who)
                said.append(f"the aim ends with: {spell(scene.play, scene.world)}")
            elif isinstance(change, o.SaveResolved) and ours(change.shot):
                said.append(shot_lines.save(scene.play, change))
            elif isinstance(change, o.Injured) and ours(change.injury.id):
                said.append(change.injury.name or injury_text(change.injury))
            elif isinstance(change, InjuryChange):
                if ours(change.injury):
                    said.append(phrase(scene.world.rules, change, before, after) or "")
            elif isinstance(change, o.Bled | o.StatusChanged | o.Died):
                if isinstance(change, o.Bled) and any(
                    ours(i.id) for i in before.injuries if i.bleeding
                ):
                    bled.add(change.who)
                fatal = isinstance(change, o.Died) and any(
                    ours(i.id) and (i.name or i.location) == change.cause
                    for i in before.injuries
                    if i.fatal_in
                )
                if (fatal or change.who in bled) and (
                    told := phrase(scene.world.rules, change, before, after)
                ):
                    said.append(f"{before.name} {told}")
        if said:
            yield Consequence(scene.entry.action, "; ".join(said))
