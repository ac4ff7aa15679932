"""A character's sheet, and the whole board."""

from collections.abc import Iterable
from contextlib import suppress
from math import prod

from msgspec import Struct

from ledger.deciding.forecast import decline, healing_times, needs_a_cure
from ledger.deciding.interpreter.scope import Scope
from ledger.deciding.interpreter.timers import running
from ledger.deciding.interpreter.vitals import is_whole, standing_effects
from ledger.deciding.moot import still_owed
from ledger.errors import Refused
from ledger.model.evolve import returned
from ledger.model.state import Character, Injury, OwedRoll
from ledger.model.terms import action_of, index_of
from ledger.model.world import World
from ledger.narration.words import added, injury_title, lasting_text, passing_text, short_name
from ledger.notation.text import spoken
from ledger.rules.afflictions import timer_at
from ledger.rules.places import table_for
from ledger.rules.schema import Ruleset
from ledger.story.story import Story


class Level(Struct):
    current: int
    max: int


class OwedView(Struct):
    """`roll` is its kind, and `what` says it in words."""

    action: int
    roll: str
    dice: str | None
    what: str
    id: str

    @property
    def name(self) -> str:
        return short_name(self.roll, self.what)


class HeldAim(Struct):
    to_hit: int
    threat: int
    location: str | None


class TimerView(Struct):
    """For one that counts only `resting` time, `due_at` supposes rest from now on."""

    name: str
    part: str | None
    due_at: int
    resting: bool


class InjuryView(Struct):
    """`temporary` and `permanent` say in words what will pass and what will stay.

    While the dice of its duration are owed, `unrolled` holds them. One that ends
    `by_the_rules` waits for a test or a step of theirs, and not for `recover`. First aid does
    not stop the deadline of one that is `lingering`. A running affliction is at a `stage` of so
    many `stages`, and what comes `next` does so `next_at`, unless it `awaits` a rest or a roll.
    What it has left for good dates from `left_at`.
    """

    id: str
    location: str | None
    kind: str
    penalties: dict[str, int]
    permanent_penalties: dict[str, int]
    bleeding: int
    temporary: str | None
    permanent: str | None
    heals_at: int | None
    name: str | None
    description: str | None
    story: str | None
    since: int
    healing: bool
    for_good: bool
    lost: bool
    lost_parts: list[str]
    fatal_at: int | None
    aid: str | None
    cured_by: list[str]
    unrolled: str | None
    by_the_rules: bool
    lingering: bool = False
    stage: int | None = None
    stages: int | None = None
    next: str | None = None
    next_at: int | None = None
    secret: bool = False
    left_at: int | None = None
    awaits: str | None = None

    @property
    def lasting_since(self) -> int:
        return self.since if self.left_at is None else self.left_at

    @property
    def lasting_title(self) -> str:
        """What stays of an affliction is not the affliction."""
        return f"marked by {self.title}" if self.kind == "affliction" else self.title

    @property
    def passing(self) -> bool:
        return self.healing or self.fatal

    @property
    def title(self) -> str:
        return injury_title(self.name, self.location, self.kind)

    @property
    def fatal(self) -> bool:
        """One with nothing else to it has a deadline whose dice are owed. Players are not told
        that of a foe, whose numbers have been emptied."""
        bare = not (self.healing or self.for_good) and self.bleeding is not None
        return self.fatal_at is not None or bare


class Sheet(Struct):
    """Times are readings of their own `clock`, which is so many seconds `ahead` of the campaign's.
    `collapses_at` and `dies_at` suppose that nobody helps, and it `needs_a_cure` if first aid would
    not do. Of their conditions, those that were `given` by that verb each have their end, if it is
    set. Those `given_in_secret` have their ids, and one that they have openly may be
    `also_in_secret`. A pool's maximum may be `lowered` by so much."""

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
    counters: dict[str, int]
    lists: dict[str, list[str]]
    timers: list[TimerView]
    shock: int
    ahead: int = 0
    given: dict[str, int | None] = {}
    needs_a_cure: bool = False
    elsewhere: bool = False
    secret: bool = False
    given_in_secret: dict[str, str] = {}
    also_in_secret: list[str] = []
    lowered: dict[str, int] = {}


class Board(Struct):
    title: str
    clock: int
    session: int | None
    characters: list[Sheet]
    date: dict[str, int] | None = None


def in_order_added(story: Story, characters: Iterable[Character]) -> list[Character]:
    return sorted(characters, key=lambda c: (story.place(action_of(c.id)), index_of(c.id)))


def board_of(story: Story, world: World, session: int | None, everyone: bool = False) -> Board:
    characters = (world.everyone() if everyone else world.board).values()
    sheets = [sheet_of(world, character) for character in in_order_added(story, characters)]
    date = world.dates.date(world.clock)
    return Board(story.title, world.clock, session, sheets, date._asdict() if date else None)


def sheet_of(world: World, character: Character) -> Sheet:
    rules, aim = world.rules, character.aim
    ahead = (character if character.left_at is None else returned(character, world.clock)).ahead
    clock = world.clock + ahead
    effects = character.effects + [effect for _, effect in standing_effects(rules, character)]
    paces = [effect.movement for effect in effects]
    heals = {id: clock + at for id, at in healing_times(world, character).items()}
    collapse, death = decline(world, character)
    given = (
        [i for i in character.injuries if i.kind == "condition"] if character.burden.secrets else []
    )
    hidden = {each.name or "" for each in given if world.hides(each)}
    return Sheet(
        name=character.name,
        id=character.id,
        npc=character.npc,
        dismissed=character.id not in world.board,
        clock=clock,
        status=character.status,
        died_at=character.died_at,
        body=character.body or rules.bodies[0],
        stats=_stats(rules, character),
        armour={part or "all": points for part, points in character.armour.items()},
        pools={name: Level(pool.current, pool.max) for name, pool in character.pools.items()},
        penalties=added(effect.penalties for effect in effects),
        permanent_penalties=added(e.penalties for e in character.effects if e.ends == "never"),
        abilities=added(effect.abilities for effect in effects),
        movement=min(paces, default=1.0) if rules.movement == "worst" else prod(paces, start=1.0),
        bleeding=character.bleeding,
        collapses_at=None if collapse is None else clock + collapse,
        dies_at=None if death is None else clock + death,
        conditions=sorted({name for effect in effects for name in effect.conditions}),
        useless=sorted({part for effect in effects for part in effect.useless}),
        aim=HeldAim(aim.to_hit, aim.threat, aim.location) if aim else None,
        owed=[owed_view(rules, character, owed) for owed in still_owed(rules, character)],
        injuries=[
            _as_it_stands(world, character, injury, clock, heals.get(injury.id))
            for injury in character.injuries
            if injury.kind != "condition"
        ],
        counters=shown_counters(rules, character),
        lists={name: list(words) for name, words in character.lists.items()},
        timers=_timers(rules, character, clock),
        shock=character.shock if character.shock and not is_whole(rules, character) else 0,
        ahead=ahead,
        given={
            word: clock + each.lasts - each.age if each.lasts else None
            for word, each in character.conditions.items()
        },
        needs_a_cure=needs_a_cure(character, death),
        elsewhere=character.elsewhere,
        lowered={name: pool.cut for name, pool in character.pools.items() if pool.cut},
        secret=world.hides(character),
        given_in_secret={each.name or "": each.id for each in given if world.hides(each)},
        also_in_secret=sorted(
            hidden & {each.name or "" for each in given if not world.hides(each)}
        ),
    )


def _stats(rules: Ruleset, character: Character) -> dict[str, int]:
    stats, scope = {}, Scope(rules, character)
    for name, rule in rules.stat_rules.items():
        with suppress(Refused):
            if name in character.stats or rule.default is not None:
                stats[name] = scope.stat(name)
    return stats | character.stats


def shown_counters(rules: Ruleset, character: Character) -> dict[str, int]:
    shown = [counter.name for counter in rules.counters if counter.shown]
    counts = sorted(character.counters.items())
    return {key: n for name in shown for key, n in counts if key.partition(".")[0] == name}


def _timers(rules: Ruleset, character: Character, clock: int) -> list[TimerView]:
    return [
        TimerView(s.timer.name, s.part, clock + character.timers[s.key], s.timer.resting)
        for s in running(rules, character)
        if s.timer.shown
    ]


def _as_it_stands(
    world: World, character: Character, injury: Injury, clock: int, heals_at: int | None
) -> InjuryView:
    view, course, rules = injury_view(injury, clock, heals_at), injury.course, world.rules
    view.secret = world.hides(injury)
    if not course:
        return view
    view.stage, view.stages = injury.stage, len(course.stages)
    notes = [course.note, course.stages[injury.stage - 1].note if injury.stage else ""]
    view.description = " ".join(filter(None, notes)) or None
    if left := character.timers.get(injury.stage_timer):
        view.next_at = clock + left
    if left := character.timers.get(injury.course_timer):
        view.heals_at = view.heals_at or clock + left
    if not injury.stage:
        view.next = "shows"
    elif course.save and course.save.after:
        view.next, view.awaits = "a save", f"each {spoken(course.save.after)} rest"
    elif timer_at(course, injury.stage) and course.save:
        view.next = "a save"
        with suppress(Refused):
            view.next += f" against {Scope(rules, character).whole(course.save.target)}"
    elif timer_at(course, injury.stage):
        view.next = f"stage {injury.stage + 1}" if injury.stage < len(course.stages) else "ends"
    return view


def injury_view(injury: Injury, clock: int, heals_at: int | None = None) -> InjuryView:
    return InjuryView(
        injury.id,
        injury.location,
        injury.kind,
        added(effect.penalties for effect in injury.in_force),
        added(effect.penalties for effect in injury.in_force if effect.ends == "never"),
        injury.bleeding,
        passing_text(injury) or None,
        lasting_text(injury) or None,
        heals_at,
        injury.name,
        injury.description,
        injury.story,
        injury.since,
        bool(injury.temporary or injury.bleeding),
        bool(injury.permanent),
        injury.severed,
        [part for effect in injury.permanent for part in effect.useless],
        clock + injury.fatal_in - injury.age if injury.fatal_in else None,
        injury.aid.text if injury.aid else None,
        list(injury.cured_by),
        injury.unrolled,
        bool(injury.until) or injury.recoverable is False,
        injury.lingering,
        left_at=injury.left_at,
    )


def owed_view(rules: Ruleset, character: Character, owed: OwedRoll) -> OwedView:
    """Engine 1 did not record an owed roll's dice, so the rules are asked."""
    roll, dice = owed.roll, owed.dice
    if not roll.purpose and roll.kind == "location" and rules.location_tables:
        dice = table_for(rules, character.body, None).die
    elif not roll.purpose and roll.kind == "attack" and rules.attack:
        dice = rules.attack.die
    return OwedView(owed.action, roll.kind, dice, roll.what or roll.kind, owed.id)
