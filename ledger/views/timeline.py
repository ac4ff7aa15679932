"""Every injury and death of the party, laid along the sessions. It reads the index, and from the
log only the events that the index points to."""

from itertools import chain
from typing import Literal

from msgspec import Struct

from ledger.model import outcomes as o
from ledger.model.evolve import evolve, joined
from ledger.model.state import Character
from ledger.model.terms import InjuryTerms, action_of
from ledger.narration.words import injury_label, lasting_text
from ledger.notation.text import spoken
from ledger.store import codec
from ledger.store.tables import Tables
from ledger.story.digest import TurningPoint
from ledger.story.index import Index
from ledger.story.parts import Parts
from ledger.story.story import Story
from ledger.views.history import Turn, altered_by, state_after

Kind = Literal["injury", "affliction", "scar", "death"]
_ENDINGS = {"healed": "healed", "cured": "cured", "ended": "death"}


class Stretch(Struct):
    """Its ends count sessions from 0, with fractions. With no `end` it runs to today."""

    start: float
    end: float | None = None


class Span(Stretch, kw_only=True):
    """An injury from its hit, or a death. `action` began it, and `ended_by` ended it. An injury's
    `state` is as in a lifetime record, and `about` says from when to when. An affliction's
    `stages` are where it came to each, and what it left for good is a scar of its own."""

    id: str
    action: int
    kind: Kind
    label: str
    about: str
    state: str
    ended_by: int | None = None
    stages: list[tuple[float, int]] = []
    secret: bool = False


class Lane(Struct):
    """`stays` are their times on the board, alive and as a player's character."""

    id: str
    name: str
    stays: list[Stretch]
    spans: list[Span]


class Timeline(Struct):
    """`sessions` are each one's number, its title and the action that began it."""

    sessions: list[tuple[int, str, int]]
    lanes: list[Lane]


def timeline_of(tables: Tables, story: Story, gm: bool) -> Timeline:
    """The players see no secret, and nothing of what befell someone who became a foe for good."""
    index, parts = Index(story), Parts(story)
    points = index.turning_points(index.party())
    rows = {row.seq: row for row in tables.scattered(sorted(chain(*points.values())))}
    lanes = []
    for seqs in points.values():
        added, *later = (rows[seq] for seq in seqs)
        life = _Life(parts, codec.decode(added), added.subject or 0)
        for row in later:
            life.see(codec.decode(row), row.subject or 0)
            life.note_if_known()
        lanes.append(life.lane(gm))
    return Timeline([(each.number, each.title or "", each.first) for each in parts.sessions], lanes)


class _Life:
    def __init__(self, parts: Parts, added: o.Added, action: int) -> None:
        self.parts, self.character, self.on_the_board = parts, joined(added.character), True
        early = not parts.sessions or parts.story.place(action)[0] < parts.sessions[0].first
        self.stays = [Stretch(0 if early else parts.position(action))] if self._is_there() else []
        self.spans: dict[str, Span] = {}
        self._worst: dict[str, int] = {}
        self._death: Span | None = None
        self._known = self.character.name, 0

    def lane(self, gm: bool) -> Lane:
        name, count = (self.character.name, len(self.spans)) if gm else self._known
        spans = [each for each in [*self.spans.values()][:count] if gm or not each.secret]
        return Lane(self.character.id, name, self.stays, spans)

    def note_if_known(self) -> None:
        if not self.character.npc:
            self._known = self.character.name, len(self.spans)

    def see(self, point: TurningPoint, action: int) -> None:
        before, was_there = self.character, self._is_there()
        if isinstance(point, o.Dismissed | o.Recalled | o.Added):
            self.on_the_board = not isinstance(point, o.Dismissed)
        else:
            self.character = evolve(before, point)
            self._follow(point, before, action)
        if was_there and not self._is_there():
            self.stays[-1].end = self.parts.position(action)
        elif self._is_there() and not was_there:
            self.stays.append(Stretch(self.parts.position(action)))

    def _is_there(self) -> bool:
        return self.on_the_board and not self.character.npc and self.character.standing != "dead"

    def _follow(self, change: o.Change, before: Character, action: int) -> None:
        match change:
            case o.Injured(injury=injury):
                if not injury.is_a_state:
                    self._begin(injury)
                return
            case o.Died():
                self._death = self._span(f"#{action}", action, "death", "Died", "dead")
            case o.StatusChanged() if self._death:
                self._end(self._death, action, "overruled", "lived again")
                self._death.label, self._death = "Lived again", None
            case o.Staged() if span := self.spans.get(change.injury):
                self._stage(span, change, action)
            case o.Aided(aid=aid) if span := self.spans.get(change.injury):
                fitted = f" · {aid.text} from {self._when(action)}" if aid else ""
                span.label = span.label.partition(" · ")[0] + fitted
        if before.injuries is self.character.injuries:
            return
        for was, now in altered_by(Turn(change, before, self.character, 0)):
            if now is was or (now and now.healing):
                continue
            if was.course and (span := self.spans.get(was.id)):
                cured = getattr(change, "by", None)
                self._end(
                    span, action, "cured" if cured else "healed", "cured" if cured else "over"
                )
            if span := self.spans.get(f"{was.id} left" if was.kind == "affliction" else was.id):
                span.state = state_after(change, was, now)
                if not now:
                    self._end(span, action, span.state, _ENDINGS[span.state])

    def _stage(self, span: Span, change: o.Staged, action: int) -> None:
        here = self.parts.position(action)
        span.stages = [*(each for each in span.stages if each[0] != here), (here, change.stage)]
        worst = self._worst[span.id] = max(change.stage, self._worst.get(span.id, 0))
        span.about = f"{self._when(span.action)}, as far as stage {worst}"
        if change.left and (injury := self.character.injury(change.injury)):
            id, label = f"{injury.id} left", f"{span.label}: {lasting_text(injury) or 'a scar'}"
            if id not in self.spans:
                self._span(id, action, "scar", label, "permanent").about += ", for good"
            self.spans[id].label, self.spans[id].secret = label, span.secret

    def _begin(self, injury: InjuryTerms) -> None:
        kind: Kind = "affliction" if injury.course else "scar" if injury.permanent else "injury"
        state = "healing" if injury.healing else "permanent"
        span = self._span(injury.id, action_of(injury.id), kind, injury_label(injury), state)
        span.secret = self.parts.story.world.hides(injury)
        if injury.backstory:
            span.about = "from before they joined"
        if injury.location and spoken(injury.location) not in span.label.lower():
            span.about = f"{spoken(injury.location)}, {span.about}"
        if injury.permanent:
            span.about += ", for good"

    def _span(self, id: str, action: int, kind: Kind, label: str, state: str) -> Span:
        self.spans[id] = Span(
            self.parts.position(action), id=id, action=action, kind=kind, label=label,
            about=self._when(action), state=state,
        )  # fmt: skip
        return self.spans[id]

    def _end(self, span: Span, action: int, state: str, how: str) -> None:
        span.end, span.ended_by, span.state = self.parts.position(action), action, state
        span.about = f"{span.about.removesuffix(', for good')}; {how}: {self._when(action)}"

    def _when(self, action: int) -> str:
        session = self.parts.session(self.parts.of(action))
        root = self.parts.story.place(action)[0]
        if session is None or root < session.first:
            return "before any session"
        return f"{'after ' if root > (session.last or root) else ''}session {session.number}"
