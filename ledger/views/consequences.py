"""What an action led to."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.model import outcomes as o
from ledger.model.terms import action_of
from ledger.narration import shot_lines
from ledger.narration.deeds import named
from ledger.narration.injury_lines import InjuryChange
from ledger.narration.phrases import phrase
from ledger.narration.time_lines import run_together
from ledger.narration.words import injury_text
from ledger.story.index import Index
from ledger.story.story import Scene, Story
from ledger.views.history import Turn, turns


class Consequence(Struct):
    action: int
    text: str


def consequences(story: Story, action: int, party_only: bool = False) -> Iterator[Consequence]:
    """Follows the action's injuries, owed saves and aim for as long as any of them lasts."""

    def known(scene: Scene) -> Iterator[Turn]:
        told = turns(scene._replace(outcomes=run_together(scene.outcomes)))
        return (turn for turn in told if not (party_only and turn.before.npc))

    first = list(known(next(story.scenes(action))))
    aiming = {turn.change.who for turn in first if isinstance(turn.change, o.Aimed)}
    followed = {turn.change.who for turn in first}

    def ours(reference: str) -> bool:
        return action_of(reference) == action

    def later_scenes() -> Iterator[Scene]:
        """What is no longer pressing does nothing but change or end, and the index has those."""
        start, here = story.chapter_of(action), story.place(action)
        yield from (s for s in story.scenes_in([start]) if story.place(s.entry.action) > here)
        index = Index(story)
        altering = set(index.altering_those_of(action))
        for number in index.touching(followed):
            if number > start and (pressing or number in altering):
                yield from story.scenes_in([number])

    pressing = True
    for scene in later_scenes():
        characters = list(filter(None, map(scene.world.find, followed)))
        injuries = [injury for c in characters for injury in c.injuries if ours(injury.id)]
        owing = any(ours(owed.shot) for c in characters for owed in c.owed)
        pressing = bool(aiming) or owing or any(injury.urgent for injury in injuries)
        if not (pressing or injuries):
            return
        said, bled = [], set()
        for change, before, after, _ in known(scene):
            if isinstance(change, o.AimSpent | o.Aimed) and change.who in aiming:
                aiming.remove(change.who)
                said.append(
                    "the aim ends" + f" with: {named(scene.play, scene.world)}" * (not party_only)
                )
            elif isinstance(change, o.SaveResolved) and ours(change.shot):
                said.append(shot_lines.save(scene.world, scene.play, change))
            elif isinstance(change, o.Injured) and ours(change.injury.id):
                said.append(change.injury.name or injury_text(change.injury))
            elif isinstance(change, InjuryChange):
                if ours(change.injury):
                    said.append(phrase(scene.world.rules, change, before, after) or "")
            elif isinstance(change, o.Damaged) and change.rule in (i.name for i in injuries):
                bled.add(change.who)
                said.append(f"{before.name} {phrase(scene.world.rules, change, before, after)}")
            elif isinstance(change, o.Bled | o.StatusChanged | o.Died):
                if isinstance(change, o.Bled) and any(
                    ours(i.id) for i in before.injuries if i.bleeding
                ):
                    bled.add(change.who)
                fatal = isinstance(change, o.Died) and any(
                    ours(i.id) and (i.name or i.location) == change.cause
                    for i in before.injuries
                    if i.fatal_in or i.course
                )
                if (fatal or change.who in bled) and (
                    told := phrase(scene.world.rules, change, before, after)
                ):
                    said.append(f"{before.name} {told}")
        if said:
            yield Consequence(scene.entry.action, "; ".join(said))
