"""What a writing command answers."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.deciding.format1.released import FirstShotResult
from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.records import Revision, Rolled
from ledger.model.world import World
from ledger.narration.actions import tell, title_of
from ledger.notation.dice import parse_dice


class SaveResult(Struct):
    dc: int
    roll: int | None
    total: int | None
    passed: bool | None
    critical_failure: bool | None


class AttackResult(Struct):
    roll: int | None
    total: int | None
    threat_from: int
    result: str | None


class ShotResult(FirstShotResult):
    destroyed: bool
    shock: int
    bleeding: int
    shock_factor: int | None
    bleed_factor: int | None
    at_once: list[str] = []
    injury: str | None = None
    save: SaveResult | None = None
    losses: dict[str, int] = {}


class InjuryGiven(Struct):
    id: str
    name: str | None


class Die(Struct):
    sides: int
    face: int


class Unknown(Struct):
    """What a preview cannot tell, since the ledger rolls `dice` only once it is confirmed.

    Unless it `tried_all` the ways that they can come up, it could do worse than is listed here.
    """

    dice: list[str]
    could_kill: list[str]
    could_maim: list[str]
    tried_all: bool
    text: list[str]


class Result(Struct):
    """`action` is None where nothing was written. `text` tells it for people.

    The fields after `warnings` are filled only by the kinds of action that have them. A
    preview's `consent` is "wanted" where only a person who is there to be asked is asked.
    A correction's `gravest` are the deaths and the lasting injuries that it changes. A
    preview tells what was written `meanwhile`, since whoever is being asked last looked.
    """

    action: int | None
    kind: str
    session: int | None
    text: list[str]
    warnings: list[str] = []
    hits: list[ShotResult] = []
    attack: AttackResult | None = None
    to_hit: int | None = None
    save: SaveResult | None = None
    injury: str | None = None
    injuries: list[InjuryGiven] = []
    at_once: list[str] = []
    clock: int | None = None
    total: int | None = None
    dice: list[Die] = []
    changed: list[int] = []
    lapsed: list[int] = []
    undone: list[int] = []
    redone: list[int] = []
    commitment: str | None = None
    seed: str | None = None
    receipt: str | None = None
    consent: Literal["needed", "wanted"] | None = None
    gravest: list[str] = []
    unknown: Unknown | None = None
    meanwhile: list[str] = []

    def with_roll(self, rolled: Rolled | None) -> "Result":
        """With the one roll that was asked for."""
        if rolled is None:
            return self
        dice = parse_dice(rolled.dice)
        faces = rolled.faces or ([rolled.total - dice.bonus] if dice.weights == (1,) else [])
        shown = [Die(sides, face) for sides, face in zip(dice.sides, faces, strict=False)]
        return replace(self, total=rolled.total, dice=shown)

    def recorded_as(self, action: int, warnings: list[str]) -> "Result":
        return replace(self, action=action, text=[*self.text], warnings=warnings, consent=None)


def result_of(world: World, action: int, revision: Revision) -> Result:
    """`world` is as it stood before the action."""
    play, outcomes = revision
    text = tell(world, action, revision) or [title_of(world, play.command)]
    result = Result(action, play.command.verb, play.session, text)
    result.clock = world.clock if isinstance(play.command, c.Tick | c.Rest) else None
    for outcome in outcomes:
        latest = result.hits[-1] if result.hits else result
        match outcome:
            case o.ShotLanded():
                result.hits.append(_shot(world, outcome))
            case o.SaveResolved(roll=roll):
                failure = None if roll is None else outcome.critical_failure
                latest.save = SaveResult(outcome.dc, roll, outcome.total, outcome.passed, failure)
            case o.Injured() if outcome.injury.kind != "condition":
                latest.injury = latest.injury or outcome.injury.id
                result.injuries.append(InjuryGiven(outcome.injury.id, outcome.injury.name))
            case o.Staggered():
                latest.at_once = list(outcome.at_once)
            case o.AttackResolved(roll=roll, total=total):
                result.attack = AttackResult(roll, total, outcome.threat_from, outcome.result)
            case o.Aimed():
                result.to_hit = outcome.aim.to_hit
            case o.TimePassed():
                result.clock = world.clock + outcome.seconds
    return result.with_roll(play.rolls.get("roll") if isinstance(play.command, c.Roll) else None)


def _shot(world: World, shot: o.ShotLanded) -> ShotResult:
    return ShotResult(
        world.name_of(shot.who),
        shot.damage,
        shot.location,
        shot.losses.get(world.rules.life, 0) if world.rules.life else sum(shot.losses.values()),
        shot.destroyed,
        shot.shock,
        shot.bleeding,
        shot.shock_factor if shot.location else None,
        shot.bleed_factor if shot.location else None,
        losses=shot.losses,
    )
