"""The actions that are about a character, or that have some text in them."""

from collections.abc import Callable, Iterator
from itertools import chain

from ledger import limits
from ledger.errors import Refused
from ledger.model import outcomes as o
from ledger.model.commands import cast_of, written_in
from ledger.notation.text import searchable
from ledger.story.digest import injury_words, topic_of
from ledger.story.index import Index
from ledger.story.story import Scene, Story

Telling = Callable[[Scene], list[str]]
_TOPICS = {
    **dict.fromkeys(("dead", "death", "deaths", "died", "dies"), "death"),
    **dict.fromkeys(("scar", "scars"), "scar"),
}
_TOLD_AS = {"death": "dies", "scar": "for good"}


def involved(scene: Scene) -> set[str]:
    return {*cast_of(scene.play.command), *(getattr(e, "who", "") for e in scene.outcomes)} - {""}


def _of_the_party(scene: Scene) -> Iterator[o.Outcome]:
    for each in scene.outcomes:
        character = scene.world.find(getattr(each, "who", ""))
        if character and not character.npc:
            yield each


class Search:
    """It looks in names, then and now, in injuries, stories and notes, and in the reasons given for
    corrections and disputes. A player finds only what is in their own `telling`."""

    def __init__(
        self, story: Story, text: str | None, who: str | None, telling: Telling | None = None
    ) -> None:
        if text is not None and not 0 < len(searchable(text)) <= limits.NAME:
            raise Refused(f"A search is for 1 to {limits.NAME} characters.", input="find")
        self.story, self.text, self.who, self.telling = story, searchable(text or ""), who, telling
        self.topic = _TOPICS.get(self.text)
        self._remarked = set(self._remarked_on()) if self.text and not telling else set()

    def chapters(self) -> list[int]:
        """All that could hold a match, by the index."""
        found = set(range(self.story.number + 1))
        if not (self.who or self.text):
            return sorted(found)
        index = Index(self.story)
        if self.who:
            found &= {*index.attended_by([self.who])}
        if self.text:
            found &= {
                *index.attended_by(index.ever_named(self.text)),
                *index.altering(index.injuries_called(self.text)),
                *index.saying(self.text),
                *index.having(self.topic),
                *map(self.story.chapter_of, self._remarked),
            }
        return sorted(found)

    def scenes(self, session: int | None = None, undone: bool = False) -> Iterator[Scene]:
        """The index knows nothing of what is `undone`, so with that the whole story is read."""
        if session is not None:
            scenes = self.story.session_scenes(session)
        elif undone or not (self.who or self.text):
            scenes = self.story.scenes()
        else:
            scenes = self.story.scenes_in(self.chapters())
        return (each for each in scenes if (undone or not each.entry.undone) and self.fits(each))

    def fits(self, scene: Scene) -> bool:
        if self.who and self.who not in involved(scene):
            return False
        if not self.text or scene.entry.action in self._remarked:
            return True
        topic = self.topic
        on_topic = topic and any(topic_of(each) == topic for each in _of_the_party(scene))
        if not (on_topic or any(self.text in searchable(words) for words in self._words(scene))):
            return False
        told = self.telling and self._told(scene, self.telling(scene))
        wanted = _TOLD_AS[topic] if topic and on_topic else self.text
        return told is None or any(wanted in searchable(each) for each in told)

    def _words(self, scene: Scene) -> Iterator[str]:
        yield from self._names(scene)
        yield from written_in(scene.play.command)
        yield scene.play.note or ""
        for each in scene.outcomes:
            if isinstance(each, o.Injured):
                yield injury_words(each.injury)
            elif isinstance(
                each, o.InjuryEnded | o.BleedingStopped | o.DeadlineMet | o.Aided | o.Staged
            ):
                character = scene.world.find(each.who)
                if injury := character and character.injury(each.injury):
                    yield injury_words(injury)

    def _names(self, scene: Scene) -> Iterator[str]:
        worlds = scene.world, self.story.world
        found = (world.find(who) for who in involved(scene) for world in worlds)
        added = (each.character for each in scene.outcomes if isinstance(each, o.Added))
        return (each.name for each in chain(found, added) if each)

    def _told(self, scene: Scene, lines: list[str]) -> Iterator[str]:
        """Someone who is named in those lines is also found by their name of today."""
        yield from lines
        for who in involved(scene):
            if any(scene.world.name_of(who) in line for line in lines):
                yield self.story.world.name_of(who)

    def _remarked_on(self) -> Iterator[int]:
        book = self.story.book
        for correction in book.corrections.values():
            if not correction.undone and self.text in searchable(correction.note or ""):
                yield from correction.targets
        for dispute in book.disputes:
            said = (dispute.note, dispute.resolution or "", dispute.answer or "")
            if any(self.text in searchable(each) for each in said):
                yield dispute.action
