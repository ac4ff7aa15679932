"""The story that the players get: the same, with every secret taken out of it.

Each view for a player reads this and no other, so none of them need know what a secret is.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model import records as r
from ledger.model.terms import action_of
from ledger.model.world import World
from ledger.sharing.veil import Veil
from ledger.sharing.veiled_actions import untold, veiled
from ledger.sharing.veiled_outcomes import brought_into_sight
from ledger.store import codec
from ledger.story.digest import Digest
from ledger.story.revisions import closing_of
from ledger.story.story import Entry, Scene, Story, Switching


def for_players(story: Story) -> Story:
    """It is for reading, and is out of date once the story has been written to."""
    return PlayersStory(story.whole) if story.book.concealed else story


def is_kept_from_players(story: Story, scene: Scene) -> bool:
    return bool(story.book.concealed) and PlayersStory(story).seen(scene).play.command.conceals


def secrets_in(story: Story, scene: Scene) -> list[int]:
    """The actions whose secrets it gives, treats or carries on, as far as those can be revealed."""
    marked = [each.secret for each in scene.outcomes if isinstance(each, o.Secretly)]
    marked += (each.injury for each in scene.outcomes if isinstance(each, o.InjuryEnded | o.Aided))
    actions = dict.fromkeys([scene.entry.action, *map(action_of, filter(None, marked))])
    return [each for each in actions if story.secrets.made_by(each) and story.stands(str(each))]


class PlayersStory(Story):
    """An action that is a secret is not in it at all, unless it has symptoms. Then it has those
    alone, and a command that `conceals`."""

    def __init__(self, whole: Story, as_it_was_played: bool = False) -> None:
        whole.catch_up()
        vars(self).update(vars(whole), settlements={})
        self._whole, self._as_it_was_played = whole, as_it_was_played
        self._now: World | None = None
        self._worlds: dict[int, World] = {}
        self._seen: dict[r.Span, r.Revision] = {}

    @property
    def whole(self) -> Story:
        return self._whole

    @property
    def world(self) -> World:
        self._now = self._now or self._veil(self._whole.world).seen_world()
        return self._now

    def world_at(self, action: int, after: bool = False) -> World:
        return self._veil(self._whole.world_at(action, after)).seen_world()

    def entry(self, action: int) -> Entry | None:
        entry = self._whole.entry(action)
        return entry if entry and self._is_there(entry, self.revision(entry)) else None

    def revision(self, span: Entry | r.Span) -> r.Revision:
        span = (span.first, span.last) if isinstance(span, Entry) else span
        if span not in self._seen:
            action = self.log.row(span[0]).subject or 0
            self._seen[span] = self._veiled(
                self._before(action), action, self._whole.revision(span)
            )
        return self._seen[span]

    def scenes(self, first: int = 0, last: int | None = None) -> Iterator[Scene]:
        return self._scenes(self._whole.scenes(first, last))

    def scenes_in(self, chapters: Iterable[int]) -> Iterator[Scene]:
        return self._scenes(self._whole.scenes_in(chapters))

    def digests(self) -> list[Digest]:
        return self._whole.digests()

    def as_it_stood(self, action: int) -> Story:
        return PlayersStory(self._whole.as_it_stood(action), as_it_was_played=True)

    def as_seen(self, action: int, revision: r.Revision) -> r.Revision | None:
        seen = self._veiled(self._before(action), action, revision)
        return None if seen.play.command.conceals else seen

    def as_told(self, event: Switching) -> Switching | None:
        """With only the actions in which the players can see what it did."""
        if isinstance(event, r.Corrected):
            switches = (each for each in event.switches if each.action in event.targets)
            targets = tuple(each.action for each in switches if self._shows(each))
            return replace(event, targets=targets) if targets else None
        undone, redone = (
            tuple(filter(self._is_told, each)) for each in (event.undone, event.redone)
        )
        return replace(event, undone=undone, redone=redone) if undone or redone else None

    def seen(self, scene: Scene) -> r.Revision:
        return self._veiled(scene.world, scene.entry.action, r.Revision(scene.play, scene.outcomes))

    def _before(self, action: int) -> World:
        """Its neighbours are likely to be asked for next, so its whole chapter is folded once."""
        if action not in self._worlds:
            scenes = self._whole.scenes_in([self.chapter_of(action)])
            self._worlds = {each.entry.action: each.world.copy() for each in scenes}
        return self._worlds.get(action) or self._whole.world_at(action)

    def _veil(self, world: World) -> Veil:
        return Veil(world, self._as_it_was_played)

    def _scenes(self, scenes: Iterable[Scene]) -> Iterator[Scene]:
        for scene in scenes:
            if self._is_there(scene.entry, seen := self.seen(scene)):
                revealed = brought_into_sight(seen.outcomes)
                yield Scene(scene.entry, *seen, self._veil(scene.world).seen_world(revealed))

    def _is_there(self, entry: Entry, seen: r.Revision) -> bool:
        if entry.undone:
            return not (seen.play.command.conceals or isinstance(seen.play.command, c.Reveal))
        return bool(seen.outcomes) or not seen.play.command.conceals

    def _veiled(self, world: World, action: int, revision: r.Revision) -> r.Revision:
        """One that has no outcomes now is as secret as it was when it had them."""
        veil, play = self._veil(world), revision.play
        if (
            play.state != "active"
            and veiled(veil, action, self._first(action)).play.command.conceals
        ):
            return untold(play)
        return veiled(veil, action, revision)

    def _first(self, action: int) -> r.Revision:
        rows = self.log.between(self.log.end_of(action - 1) + 1, self.log.end_of(action))
        return codec.revision_in([row for row in rows if row.subject == action])

    def _shows(self, switch: r.Switch) -> bool:
        spans = [span for span in (switch.was, switch.now) if span]
        seen = [self.revision(span).play for span in spans]
        if any(play.command.conceals for play in seen):
            return False
        told = [(play.command, play.state, {p: play.rolls[p] for p in play.used}) for play in seen]
        whole = [self._whole.revision(span).play for span in spans]
        has_secret_dice = any(
            len(a.needed) != len(b.needed) for a, b in zip(seen, whole, strict=True)
        )
        return told[:1] != told[1:] or not (has_secret_dice or whole[0].command != whole[1].command)

    def _is_told(self, command: int) -> bool:
        if self._whole.entry(command):
            entry = self.entry(command)
            return entry is not None and not self.revision(entry).play.command.conceals
        event = closing_of(self, command)
        return not isinstance(event, r.Corrected) or self.as_told(event) is not None
