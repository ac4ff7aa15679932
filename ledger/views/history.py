"""Everything that ever befell a character, folded on demand."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ledger.model import outcomes as o
from ledger.model.evolve import evolve, joined, returned
from ledger.model.past import OldDeath, OldHit
from ledger.model.state import Character, Injury
from ledger.model.terms import InjuryTerms, secret_of
from ledger.narration.words import injury_title, lasting_text, passing_text
from ledger.notation.text import spoken
from ledger.story.index import Index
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
    npc: bool = False
    worst_stage: int | None = None
    secret: bool = False
    campaign: str | None = None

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
    note: str | None = None
    npc: bool = False
    campaign: str | None = None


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
    note: str | None = None
    npc: bool = False
    campaign: str | None = None


Record = PastInjury | PastHit | Death


class Lifetime(Struct):
    """Each record says whether they were an `npc` at the time, and names any earlier `campaign`
    that it is from."""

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
            cast[change.who] = joined(change.character, scene.world.clock)
        elif isinstance(change, o.Recalled) and (left := scene.world.find(change.who)):
            cast[change.who] = returned(left, scene.world.clock)
        elif isinstance(change, o.Change) and who in (None, change.who):
            before = cast.get(change.who) or scene.world.find(change.who)
            if before:
                cast[change.who] = after = evolve(before, change, scene.world.clock)
                at = scene.world.clock + before.ahead + getattr(change, "at", 0)
                yield Turn(change, before, after, at)


class Biographer:
    """`changed` collects each character's records as they are made or altered."""

    def __init__(self) -> None:
        self.lives: dict[str, Lifetime] = defaultdict(lambda: Lifetime(""))
        self.changed: dict[str, list[Record]] = defaultdict(list)
        self._injuries: dict[str, PastInjury] = {}
        self._hits: dict[str, PastHit] = {}

    def see(self, scene: Scene, turn: Turn) -> None:
        if record := self._record(scene, turn, self.lives[turn.change.who]):
            self.changed[turn.change.who].append(record)
        if turn.before.injuries is not turn.after.injuries:
            self._follow(turn)

    def _record(self, scene: Scene, turn: Turn, life: Lifetime) -> Record | None:
        change, play, npc = turn.change, scene.play, turn.after.npc
        story = getattr(play.command, "story", None)
        match change:
            case o.ShotLanded(location=str(location)):
                hit = PastHit(change.shot, location, play.session, turn.clock, change.harm)
                hit.note, hit.npc, self._hits[change.shot] = play.note, npc, hit
                life.hits.append(hit)
                return hit
            case o.SaveResolved() if change.shot in self._hits:
                self._hits[change.shot].saved = change.passed
                return self._hits[change.shot]
            case o.Injured(injury=injury) if not injury.is_a_state:
                life.injuries.append(self._begin(scene, turn, injury))
                return life.injuries[-1]
            case o.Died():
                cause = change.cause or cause_of(scene, change)
                life.deaths.append(
                    Death(
                        scene.entry.action,
                        play.session,
                        turn.clock,
                        False,
                        cause,
                        story=story,
                        note=play.note,
                        npc=npc,
                    )
                )
                return life.deaths[-1]
            case o.Staged() if (record := self._injuries.get(change.injury)) and (
                now := turn.after.injury(change.injury)
            ):
                if change.stage > (record.worst_stage or 0):
                    record.worst_stage, record.temporary = change.stage, passing_text(now) or None
                record.permanent, record.for_good = lasting_text(now) or None, bool(now.permanent)
                return record
            case o.Aided() if record := self._injuries.get(change.injury):
                for fitted in (aid for aid in record.aids if aid.removed_at is None):
                    fitted.removed_at = turn.clock
                if change.aid:
                    record.aids.append(PastAid(change.aid.text, turn.clock))
                return record
            case o.Remembered():
                return self._remember(scene, turn, change, life)
            case o.StatusChanged() if turn.before.status == "dead" and life.deaths:
                death = life.deaths[-1]
                death.overruled, death.revived_at = True, turn.clock
                treatment = spoken(getattr(play.command, "treatment", None) or "")
                death.revived_by = treatment or getattr(play.command, "name", None)
                death.story = story or death.story
                return death
        return None

    def _begin(self, scene: Scene, turn: Turn, injury: InjuryTerms) -> PastInjury:
        """One that comes of a later save has its hit's note too."""
        hit = self._hits.get(injury.id)
        notes = dict.fromkeys(filter(None, [hit.note if hit else None, scene.play.note]))
        self._injuries[injury.id] = PastInjury(
            injury.id,
            injury.location,
            injury.kind,
            scene.play.session,
            turn.clock - injury.ago,
            passing_text(replace(injury, shown=())) or None,
            lasting_text(injury) or None,
            "healing" if injury.healing else "permanent",
            note="; ".join(notes) or None,
            name=injury.name,
            description=injury.description,
            story=injury.story,
            for_good=bool(injury.permanent),
            lost=injury.severed,
            backstory=injury.backstory,
            npc=turn.after.npc,
            secret=scene.world.hides(injury),
        )
        return self._injuries[injury.id]

    def _remember(self, scene: Scene, turn: Turn, change: o.Remembered, life: Lifetime) -> Record:
        """The record of an injury that they still have takes the place of the one just begun."""
        fields = shifted(msgspec.to_builtins(change.record), turn.clock) | {"session": None}
        if isinstance(change.record, OldDeath):
            life.deaths.append(msgspec.convert(fields | {"action": scene.entry.action}, Death))
            return life.deaths[-1]
        fields["id"] = change.injury
        if isinstance(change.record, OldHit):
            life.hits.append(msgspec.convert(fields, PastHit))
            return life.hits[-1]
        secret = bool(change.record.secret) and scene.world.secrets.hides(secret_of(change.injury))
        blank = dict.fromkeys(("location", "temporary", "permanent"))
        record = msgspec.convert(blank | fields | {"backstory": True, "secret": secret}, PastInjury)
        if begun := self._injuries.get(change.injury):
            life.injuries.remove(begun)
        life.injuries.append(record)
        self._injuries[change.injury] = record
        return record

    def _follow(self, turn: Turn) -> None:
        for was, now in altered_by(turn):
            record = self._injuries.get(was.id)
            if record and now is not was and not (now and now.healing):
                died = isinstance(turn.change, o.Died)
                by = turn.change.by if isinstance(turn.change, o.InjuryEnded) else None
                record.state = state_after(turn.change, was, now)
                if record.state == "cured":
                    record.cured_at = turn.clock
                record.cured_by = by if by or record.state == "cured" else record.cured_by
                if (was.temporary or was.bleeding or not now) and was.healing and not died:
                    record.healed_at = turn.clock
                self.changed[turn.change.who].append(record)


def shifted(fields: dict[str, Any], seconds: int) -> dict[str, Any]:
    """A record's fields, with each reading of the clock so much later."""
    times = (name for name in fields if name == "clock" or name.endswith("_at"))
    later = {name: fields[name] + seconds for name in times if fields[name] is not None}
    aids = {"aids": [shifted(aid, seconds) for aid in fields["aids"]]} if "aids" in fields else {}
    return fields | later | aids


def state_after(change: o.Change, was: Injury, now: Injury | None) -> str:
    """Of an injury that has nothing left to heal. `now` is what is left of it."""
    if now:
        return "permanent"
    if isinstance(change, o.Died):
        return "ended"
    treated = isinstance(change, o.InjuryEnded) and change.by
    return "cured" if was.permanent or treated else "healed"


def altered_by(turn: Turn) -> Iterator[tuple[Injury, Injury | None]]:
    """The injuries that it may have changed, each with what is left of it."""
    which = getattr(turn.change, "injury", None)
    if which is None:
        left = {injury.id: injury for injury in turn.after.injuries}
        yield from ((was, left.get(was.id)) for was in turn.before.injuries)
    elif isinstance(which, str) and (was := turn.before.injury(which)):
        gone = len(turn.after.injuries) < len(turn.before.injuries)
        yield was, None if gone else turn.after.injury(which)


def cause_of(scene: Scene, death: o.Died) -> str | None:
    """Where no rule named one, it is the last loss before it."""
    for each in reversed(scene.outcomes[: scene.outcomes.index(death)]):
        if isinstance(each, o.ShotLanded) and each.who == death.who:
            return f"a hit to the {spoken(each.location)}" if each.location else "a hit"
        if isinstance(each, o.Damaged) and each.who == death.who:
            return each.rule
        if isinstance(each, o.Bled) and each.who == death.who:
            return "blood loss" if each.cause == "bleeding" else "untreated wounds"
    return "a ruling" if scene.play.command.verb == "ruling" else None


def lifetime_of(story: Story, character: Character, chapters: list[int] | None = None) -> Lifetime:
    """With `chapters`, only what began in those."""
    biographer = Biographer()
    for scene in story.scenes_in(chapters or Index(story).touching([character.id])):
        for turn in turns(scene, character.id):
            biographer.see(scene, turn)
    life = biographer.lives[character.id]
    life.name = character.name
    return life
