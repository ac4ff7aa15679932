"""A character's sheet, and the whole board."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import prod

from msgspec import Struct

from ledger.deciding.care import give_first_aid
from ledger.deciding.draft import Draft
from ledger.deciding.tick import pass_time
from ledger.model import outcomes as o
from ledger.model.state import Character, Effects, Injury, action_of, index_of
from ledger.model.world import World
from ledger.narration.words import lasting_text, passing_text
from ledger.notation.spans import LONGEST
from ledger.rules.schema import Ruleset
from ledger.story.story import Story


class Level(Struct):
    current: int
    max: int


class OwedView(Struct):
    action: int
    roll: str


class HeldAim(Struct):
    to_hit: int
    threat: int
    location: str | None


class InjuryView(Struct):
    """`temporary` and `permanent` say in words what will pass and what will stay."""

    id: str
    location: str | None
    kind: str
    penalties: dict[str, int]
    permanent_penalties: dict[str, int]
    bleeding: int
    temporary: str | None
    permanent: str | None
    heals_at: int | None


class Sheet(Struct):
    """Times are clock readings. `collapses_at` and `dies_at` suppose that nobody helps."""

    name: str
    id: str
    npc: bool
    dismissed: bool
    clock: int
    status: str
    died_at: int | None
    body: str
    stats: dict[str, int]
    armour: dict[str, int]
    pools: dict[str, Level]
    penalties: dict[str, int]
    permanent_penalties: dict[str, int]
    abilities: dict[str, int]
    movement: float
    bleeding: int
    collapses_at: int | None
    dies_at: int | None
    conditions: list[str]
    useless: list[str]
    aim: HeldAim | None
    owed: list[OwedView]
    injuries: list[InjuryView]


class Board(Struct):
    title: str
    clock: int
    session: int | None
    characters: list[Sheet]


def in_order_added(story: Story, characters: Iterable[Character]) -> list[Character]:
    return sorted(characters, key=lambda c: (story.place(action_of(c.id)), index_of(c.id)))


def board_of(story: Story, world: World, session: int | None, everyone: bool = False) -> Board:
    characters = (world.everyone() if everyone else world.board).values()
    sheets = [sheet_of(world, character) for character in in_order_added(story, characters)]
    return Board(story.title, world.clock, session, sheets)


def sheet_of(world: World, character: Character) -> Sheet:
    rules, aim = world.rules, character.aim
    effects = character.effects + fatigue(rules, character)
    paces = [effect.movement for effect in effects]
    heals = _healing_times(world, character)
    collapse, death = decline(world, character)
    return Sheet(
        name=character.name,
        id=character.id,
        npc=character.npc,
        dismissed=character.id not in world.board,
        clock=world.clock,
        status=character.status,
        died_at=character.died_at,
        body=character.body or rules.tables[0].body,
        stats=rules.stats | character.stats,
        armour={part or "all": points for part, points in character.armour.items()},
        pools={name: Level(pool.current, pool.max) for name, pool in character.pools.items()},
        penalties=_added(effect.penalties for effect in effects),
        permanent_penalties=_added(
            i.permanent.penalties for i in character.injuries if i.permanent
        ),
        abilities=_added(effect.abilities for effect in effects),
        movement=min(paces, default=1.0) if rules.movement == "worst" else prod(paces, start=1.0),
        bleeding=character.bleeding,
        collapses_at=None if collapse is None else world.clock + collapse,
        dies_at=None if death is None else world.clock + death,
        conditions=sorted({name for effect in effects for name in effect.conditions}),
        useless=sorted({part for effect in effects for part in effect.useless}),
        aim=HeldAim(aim.to_hit, aim.threat, aim.location) if aim else None,
        owed=[OwedView(action_of(owed.shot), owed.roll) for owed in character.owed],
        injuries=[_injury_view(injury, heals.get(injury.id)) for injury in character.injuries],
    )


def fatigue(rules: Ruleset, character: Character) -> list[Effects]:
    """Any loss from the last pool tires; the others only when they are empty."""
    rule = rules.fatigue
    tired = any(
        pool.current < pool.max if name == rules.life else pool.current == 0 < pool.max
        for name, pool in character.pools.items()
    )
    if rule and tired and rules.number(rule.enabled):
        return [Effects(abilities=rule.abilities, conditions=(rule.condition,))]
    return []


def decline(world: World, character: Character) -> tuple[int | None, int | None]:
    """The seconds until a character who is left alone collapses, and until they die."""
    if not character.failing:
        return None, None
    future = _future(world, character, treated=False)
    falls = (e.at for e in future if isinstance(e, o.StatusChanged) and e.status != "ok")
    death = next((e.at for e in future if isinstance(e, o.Died)), None)
    return next(falls, death) if character.status == "ok" else None, death


def _future(world: World, character: Character, treated: bool) -> list[o.Outcome]:
    """Forecasts come from the code that will decide the ticks, so the two cannot disagree."""
    draft = Draft(world)
    draft.changed[character.id] = character
    if treated:
        give_first_aid(draft, character)
    pass_time(draft, character.id, LONGEST, pace=1)
    if not treated:
        return draft.outcomes
    never = {injury.id for injury in draft[character.id].injuries if injury.healing}
    return [e for e in draft.outcomes if getattr(e, "injury", None) not in never]


def _healing_times(world: World, character: Character) -> dict[str, int]:
    if character.status == "dead" or not any(injury.healing for injury in character.injuries):
        return {}
    return {
        event.injury: world.clock + event.at
        for event in _future(world, character, treated=True)
        if isinstance(event, o.InjuryEnded | o.PenaltyFaded | o.BleedingStopped)
    }


def _injury_view(injury: Injury, heals_at: int | None) -> InjuryView:
    return InjuryView(
        injury.id,
        injury.location,
        injury.kind,
        _added(part.penalties for part in injury.effects),
        dict(injury.permanent.penalties) if injury.permanent else {},
        injury.bleeding,
        passing_text(injury) or None,
        lasting_text(injury) or None,
        heals_at,
    )


def _added(maps: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for numbers in maps:
        total.update(numbers)
    return {name: number for name, number in total.items() if number}
