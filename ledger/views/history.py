"""Everything that ever befell a character, folded on demand."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from ledger.model import outcomes as o
from ledger.model.evolve import evolve, joined
from ledger.model.state import Character
from ledger.model.terms import action_of
from ledger.narration.words import injury_title, lasting_text, passing_text
from ledger.notation.text import spoken
from ledger.story.story import Scene, Story


class PastInjury(Struct):
    """`state` is healing, permanent (only that is left), healed, cured, or ended (by death)."""

    id: str
    location: str | None
    kind: str
    session: int | None
    began_at: int
    temporary: str | None
    permanent: str | None
    state: str
    healed_at: int | None = None
    note: str | None = None
    name: str | None = None
    description: str | None = None
    story: str | None = None
    for_good: bool = False
    lost: bool = False
    backstory: bool = False
    cured_at: int | None = None
    cured_by: str | None = None
    aids: list["PastAid"] = []

    @property
    def title(self) -> str:
        return injury_title(self.name, self.location, self.kind)


class PastAid(Struct):
    text: str
    fitted_at: int
    removed_at: int | None = None


class PastHit(Struct):
    """A shot that had a location, whether or not an injury came of it."""

    id: str
    location: str
    session: int | None
    clock: int
    damage: int
    saved: bool | None = None


class Death(Struct):
    """It is `overruled` if they have lived since, by a ruling or by a treatment."""

    action: int
    session: int | None
    clock: int
    overruled: bool = False
    cause: str | None = None
    revived_at: int | None = None
    revived_by: str | None = None
    story: str | None = None


class Lifetime(Struct):
    name: str
    injuries: list[PastInjury] = []
    hits: list[PastHit] = []
    deaths: list[Death] = []


class Turn(NamedTuple):
    change: o.Change
    before: Character
    after: Character
    clock: int


def turns(scene: Scene, who: str | None = None) -> Iterator[Turn]:
    """Each outcome of a standing action, with its character on either side of it."""
    if scene.entry.undone:
        return
    cast: dict[str, Character] = {}
    for change in scene.outcomes:
        if isinstance(change, o.Added):
            cast[change.who] = joined(change.character)
        elif isinstance(change, o.Change) and who in (None, change.who):
            before = cast.get(change.who) or scene.world.find(change.who)
            if before:
                cast[change.who] = after = evolve(before, change, scene.world.clock)
                yield Turn(change, before, after, scene.world.clock + getattr(change, "at", 0))


class Biographer:
    def __init__(self) -> None:
        self.lives: dict[str, Lifetime] = defaultdict(lambda: Lifetime(""))
        self._injuries: dict[str, PastInjury] = {}
        self._hits: dict[str, PastHit] = {}

    def see(self, scene: Scene, turn: Turn) -> None:
        change, session = turn.change, scene.play.session
        life = self.lives[change.who]
        match change:
            case o.ShotLanded(location=str(location)):
                self._hits[change.shot] = PastHit(
                    change.shot, location, session, turn.clock, change.harm
                )
                life.hits.append(self._hits[change.shot])
            case o.SaveResolved() if change.shot in self._hits:
                self._hits[change.shot].saved = change.passed
            case o.Injured(injury=injury) if injury.kind != "state":
                self._injuries[injury.id] = PastInjury(
                    injury.id,
                    injury.location,
                    injury.kind,
                    session,
                    turn.clock - injury.ago,
                    passing_text(injury) or None,
                    lasting_text(injury) or None,
                    "healing" if injury.healing else "permanent",
                    note=scene.play.note,
                    name=injury.name,
                    description=injury.description,
                    story=injury.story,
                    for_good=bool(injury.permanent),
                    lost=injury.severed,
                    backstory=injury.backstory,
                )
                life.injuries.append(self._injuries[injury.id])
            case o.Died():
                death = Death(scene.entry.action, session, turn.clock, cause=change.cause)
                death.story = getattr(scene.play.command, "story", None)
                life.deaths.append(death)
            case o.Aided() if record := self._injuries.get(change.injury):
                for fitted in record.aids[-1:]:
                    fitted.removed_at = (
                        turn.clock if fitted.removed_at is None else fitted.removed_at
                    )
                if change.aid:
                    record.aids.append(PastAid(change.aid.text, turn.clock))
            case o.StatusChanged() if turn.before.status == "dead" and life.deaths:
                death, command = life.deaths[-1], scene.play.command
                death.overruled, death.revived_at = True, turn.clock
                treatment = spoken(getattr(command, "treatment", None) or "")
                death.revived_by = treatment or getattr(command, "name", None)
                death.story = getattr(command, "story", None) or death.story
        if turn.before.injuries is not turn.after.injuries:
            self._follow(turn)

    def _follow(self, turn: Turn) -> None:
        left = {injury.id: injury for injury in turn.after.injuries}
        for was in turn.before.injuries:
            now, record = left.get(was.id), self._injuries.get(was.id)
            if record and not (now and now.healing):
                died = isinstance(turn.change, o.Died)
                by = turn.change.by if isinstance(turn.change, o.InjuryEnded) else None
                gone = "ended" if died else "cured" if was.permanent or by else "healed"
                record.state = "permanent" if now else gone
                if record.state == "cured":
                    record.cured_at, record.cured_by = turn.clock, by
                if (was.temporary or was.bleeding or not now) and was.healing and not died:
                    record.healed_at = turn.clock


def lifetime_of(story: Story, character: Character) -> Lifetime:
    biographer = Biographer()
    for scene in story.scenes(action_of(character.id)):
        for turn in turns(scene, character.id):
            biographer.see(scene, turn)
    life = biographer.lives[character.id]
    life.name = character.name
    return life
