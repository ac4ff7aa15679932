"""Events as release 1.0.0 wrote them, and what they are in today's shapes."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model import terms as t
from ledger.model.records import Play, Revision


class Effects(t.Fact, frozen=True):
    penalties: dict[str, int] = {}
    abilities: dict[str, int] = {}
    conditions: tuple[str, ...] = ()
    movement: float = 1.0
    useless: tuple[str, ...] = ()

    def ending(self, ends: t.Ending) -> t.Effect:
        return t.Effect(
            ends, self.penalties, self.abilities, self.conditions, self.movement, self.useless
        )


class Injury(t.Fact, frozen=True):
    id: str
    kind: Literal["crippled", "hurt", "destroyed", "ruling"]
    location: str | None = None
    temporary: Effects | None = None
    permanent: Effects | None = None
    fading: dict[str, int] = {}
    fade_every: int = 0
    bleeding: int = 0
    lasts: int = 0
    clots: bool = False
    convalescence: int = 0
    rest_left: int = 0

    def upcast(self) -> t.InjuryTerms:
        effects = []
        if self.temporary:
            ends: t.Ending = "span" if self.lasts else "full" if self.convalescence else "recover"
            effects.append(self.temporary.ending(ends))
        if self.permanent:
            effects.append(self.permanent.ending("never"))
        if self.fading:
            effects.append(t.Effect("fade", self.fading))
        return t.InjuryTerms(
            self.id, self.kind, self.location, tuple(effects), self.fade_every, self.bleeding,
            self.lasts, self.clots, self.convalescence, self.rest_left,
        )  # fmt: skip


class Injured(t.Fact, frozen=True):
    who: str
    injury: Injury

    def upcast(self) -> o.Injured:
        return o.Injured(self.who, self.injury.upcast())


class Stakes(t.Fact, frozen=True):
    name: str
    die: str
    dc: int
    modifiers: t.Modifiers
    naturals: bool
    injury: Injury
    at_once: tuple[str, ...] = ()

    def upcast(self) -> t.PendingSave:
        injury = self.injury.upcast()
        return t.PendingSave(
            self.name, self.die, self.dc, self.modifiers, self.naturals, injury, self.at_once
        )


class Owed(t.Fact, frozen=True):
    shot: str
    roll: Literal["attack", "damage", "location", "save"]
    stakes: Stakes | None = None


class RollOwed(t.Fact, frozen=True):
    who: str
    owed: Owed

    def upcast(self) -> o.RollOwed:
        shot, stakes = self.owed.shot, self.owed.stakes
        roll = t.NeededRoll("", self.owed.roll, shot=t.index_of(shot))
        return o.RollOwed(self.who, t.action_of(shot), roll, stakes.upcast() if stakes else None)


def as_recorded(outcomes: Sequence[o.Outcome], play: Play) -> list[o.Outcome]:
    """Outcomes, less what the release that wrote `play` did not yet record."""
    if play.engine > 1:
        return list(outcomes)
    return [
        replace(each, roll=t.NeededRoll("", each.roll.kind, shot=each.roll.shot))
        if isinstance(each, o.RollOwed)
        else each
        for each in outcomes
    ]


def revision_of(play: Play, outcomes: list[o.Outcome]) -> Revision:
    """Engine 1 did not say which rolls it needed, but it had few, and its outcomes show them."""
    if play.engine == 1 and play.state == "active":
        needed = {roll.purpose: roll for roll in _needed(play, outcomes)}
        play = replace(play, needed=tuple(needed.values()))
    return Revision(play, outcomes)


def _needed(play: Play, outcomes: Sequence[o.Outcome]) -> Iterator[t.NeededRoll]:
    command, by = play.command, getattr(play.command, "by", None)

    def need(purpose: str, about: str | None, roller: str | None, rolled: bool) -> t.NeededRoll:
        kind, _, shot = purpose.partition(".")
        dice = play.rolls[purpose].dice if rolled and purpose in play.rolls else None
        return t.NeededRoll(purpose, kind, dice, kind, about, roller, int(shot or 0))

    if isinstance(command, c.Roll):
        yield need("roll", by, by, rolled=True)
    volleys = {s.number: s.volley for s in command.shots()} if isinstance(command, c.Hit) else {}
    for each in outcomes:
        match each:
            case o.AttackResolved():
                yield need("attack", each.who, by, each.roll is not None)
            case o.SaveResolved():
                purpose = f"save.{t.index_of(each.shot)}" if volleys else "save"
                yield need(purpose, each.who, each.who, each.roll is not None)
            case o.RollOwed() if each.roll.kind == "location":
                yield need(f"location.{each.roll.shot}", each.who, by, rolled=False)
            case o.ShotLanded() if isinstance(command, c.Hit):
                number = t.index_of(each.shot)
                if not command.damage[volleys[number] - 1].isdigit():
                    yield need(f"damage.{volleys[number]}", None, by, each.damage is not None)
                if each.face is not None:
                    yield need(f"location.{number}", each.who, by, rolled=True)
