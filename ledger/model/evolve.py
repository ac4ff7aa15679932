"""How an outcome changes one character. This decides nothing and refuses nothing."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, get_args

from msgspec.structs import asdict, astuple, replace

from ledger.model import outcomes as o
from ledger.model.state import Character, Injury, OwedRoll, Pool
from ledger.model.terms import Effect

Rule = TypeVar("Rule", bound=Callable[[Character, Any, int], Character])

# By the type of the outcome. Each is given the character, the outcome and the campaign's clock.
RULES: dict[type, Callable[[Character, Any, int], Character]] = {}
_UNTRACKED = Pool(0, 0)


def evolve(character: Character, change: o.Change, clock: int = 0) -> Character:
    return RULES[type(change)](character, change, clock)


def _rule(rule: Rule) -> Rule:
    """For the types that its `change` is annotated with."""
    shape = rule.__annotations__["change"]
    RULES.update(dict.fromkeys(get_args(shape) or [shape], rule))
    return rule


@_rule
def _only_told(character: Character, change: o.OnlyTold, clock: int) -> Character:
    return character


@_rule
def _shot(character: Character, change: o.ShotLanded, clock: int) -> Character:
    if not change.losses:
        return character
    pools = character.pools.copy()
    for name, amount in change.losses.items():
        old = pools.get(name, _UNTRACKED)
        pools[name] = Pool(old.current - amount, old.max, old.rested, old.cut)
    return replace(character, pools=pools, shock=change.shock)


@_rule
def _damaged(character: Character, change: o.Damaged, clock: int) -> Character:
    for name, amount in change.losses.items():
        character = _shift(character, name, -amount)
    return character


@_rule
def _rested(character: Character, change: o.RestBanked, clock: int) -> Character:
    pools = character.pools.copy()
    old = pools.get(change.pool, _UNTRACKED)
    pools[change.pool] = Pool(old.current, old.max, old.rested + change.seconds, old.cut)
    return replace(character, pools=pools)


@_rule
def _healed(character: Character, change: o.Healed, clock: int) -> Character:
    return _shift(character, change.pool, change.amount)


@_rule
def _lost(character: Character, change: o.Bled | o.Spent, clock: int) -> Character:
    return _shift(character, change.pool, -change.amount)


@_rule
def _resized(character: Character, change: o.PoolResized, clock: int) -> Character:
    return _shift(character, change.pool, change.current, change.max, change.cut)


@_rule
def _owing(character: Character, change: o.RollOwed, clock: int) -> Character:
    timed = change.roll.kind in ("period", "deadline")
    owed = OwedRoll(change.action, change.roll, change.save, character.status if timed else None)
    return replace(character, owed=(*character.owed, owed))


@_rule
def _saved(character: Character, change: o.SaveResolved, clock: int) -> Character:
    if not character.owed or change.roll is None:
        return character
    left = (owed for owed in character.owed if not (owed.save and owed.shot == change.shot))
    return replace(character, owed=tuple(left))


@_rule
def _injured(character: Character, change: o.Injured, clock: int) -> Character:
    terms, began = change.injury, change.at - change.injury.ago
    age = -began if began and terms.timed else 0
    injury = Injury(*astuple(terms), age=age, since=clock + character.ahead + began)  # type: ignore[misc]
    injuries = character.injuries + (injury,)  # noqa: RUF005 (unpacking copies them twice)
    return replace(character, injuries=injuries, burden=character.burden.plus(injury))


@_rule
def _resumed(character: Character, change: o.Resumed, clock: int) -> Character:
    """It follows that injury's `Injured`."""
    *others, injury = character.injuries
    fields = asdict(change.progress)
    left_ago = fields.pop("left_ago")
    injury = replace(injury, left_at=None if left_ago is None else clock - left_ago, **fields)
    return replace(character, injuries=(*others, injury))


@_rule
def _staged(character: Character, change: o.Staged, clock: int) -> Character:
    def at_that_stage(injury: Injury) -> Injury:
        effects = (change.effect, *injury.permanent, *filter(None, [change.left]))
        reached = (*injury.reached, change.stage) if change.left else injury.reached
        first = change.left and injury.left_at is None
        left_at = clock + character.ahead + change.at if first else injury.left_at
        return replace(
            injury, effects=effects, stage=change.stage, reached=reached, fatal_in=change.fatal_in,
            age=-change.at, left_at=left_at,
        )  # fmt: skip

    return _alter(character, change.injury, at_that_stage)


@_rule
def _tallied(character: Character, change: o.Tallied, clock: int) -> Character:
    name, amount = change.tally, change.amount
    return _alter(
        character, change.injury, lambda i: replace(i, tallies=_plus(i.tallies, name, amount))
    )


@_rule
def _retimed(character: Character, change: o.Retimed, clock: int) -> Character:
    return _alter(character, change.injury, lambda i: replace(i, lasts=i.lasts + change.seconds))


@_rule
def _stanched(character: Character, change: o.BleedingStopped, clock: int) -> Character:
    return _alter(character, change.injury, lambda i: replace(i, bleeding=0))


@_rule
def _injury_ended(character: Character, change: o.InjuryEnded, clock: int) -> Character:
    return _alter(character, change.injury, lambda i: _ended(i, change.how))


@_rule
def _penalty_faded(character: Character, change: o.PenaltyFaded, clock: int) -> Character:
    return _alter(character, change.injury, lambda i: _faded(i, change.points))


@_rule
def _convalesced(character: Character, change: o.Convalesced, clock: int) -> Character:
    seconds = change.seconds
    return _alter(character, change.injury, lambda i: replace(i, rest_left=i.rest_left + seconds))


@_rule
def _deadline_met(character: Character, change: o.DeadlineMet, clock: int) -> Character:
    return _alter(character, change.injury, lambda i: replace(i, fatal_in=None))


@_rule
def _aided(character: Character, change: o.Aided, clock: int) -> Character:
    return _alter(character, change.injury, lambda i: replace(i, aid=change.aid))


@_rule
def _status_changed(character: Character, change: o.StatusChanged, clock: int) -> Character:
    """The tick's TimePassed follows, and brings `dying_for` up to the time since the change."""
    dying_for = -change.at if change.status == "dying" else 0
    return replace(character, standing=change.status, dying_for=dying_for, died_at=None)


@_rule
def _died(character: Character, change: o.Died, clock: int) -> Character:
    dead = aged(character, change.at)
    for injury in (each for each in dead.injuries if each.urgent):
        dead = _alter(dead, injury.id, _at_death)
    died_at = clock + character.ahead + change.at
    return replace(dead, standing="dead", died_at=died_at, dying_for=0, owed=(), timers={})


@_rule
def _revealed(character: Character, change: o.Revealed, clock: int) -> Character:
    if not (secret := change.secret):
        return replace(character, secret=False)
    for injury in (each for each in character.injuries if each.secret == secret):
        character = _alter(character, injury.id, lambda i: replace(i, secret=None))
    owed = (
        replace(each, roll=replace(each.roll, secret=None)) if each.roll.secret == secret else each
        for each in character.owed
    )
    return replace(character, owed=tuple(owed))


@_rule
def _aimed(character: Character, change: o.Aimed, clock: int) -> Character:
    return replace(character, aim=change.aim)


@_rule
def _aim_spent(character: Character, change: o.AimSpent, clock: int) -> Character:
    return replace(character, aim=None)


@_rule
def _counted(character: Character, change: o.Counted, clock: int) -> Character:
    return replace(character, counters=_plus(character.counters, change.counter, change.amount))


@_rule
def _timer_moved(character: Character, change: o.TimerMoved, clock: int) -> Character:
    return replace(character, timers=_plus(character.timers, change.timer, change.seconds))


@_rule
def _time_made_up(character: Character, change: o.TimeMadeUp, clock: int) -> Character:
    return aged(character, change.seconds)


@_rule
def _time_apart(character: Character, change: o.TimeApart, clock: int) -> Character:
    return replace(aged(character, change.seconds), ahead=character.ahead + change.seconds)


@_rule
def _edited(character: Character, change: o.Edited, clock: int) -> Character:
    armour = character.armour | change.armour
    return replace(
        character,
        name=change.name or character.name,
        npc=character.npc if change.npc is None else change.npc,
        elsewhere=character.elsewhere if change.elsewhere is None else change.elsewhere,
        pools={} if change.elsewhere else character.pools,
        body=change.body or character.body,
        stats=character.stats | change.stats,
        lists={k: words for k, words in (character.lists | change.lists).items() if words},
        armour={part: points for part, points in armour.items() if points},
    )


def joined(new: o.Newcomer, clock: int = 0) -> Character:
    pools = {name: Pool(*astuple(pool)) for name, pool in new.pools.items()}
    return Character(
        new.id, new.name, new.npc, new.body, new.stats, new.armour, pools, lists=new.lists,
        elsewhere=new.elsewhere, secret=new.secret, standing=new.standing, dying_for=new.dying_for,
        died_at=None if new.dead_for is None else clock - new.dead_for, counters=new.counters,
        shock=new.shock,
    )  # fmt: skip


def returned(character: Character, clock: int) -> Character:
    """The campaign's time went on catching up with them while they were off the board."""
    ahead = max((character.left_at or 0) + character.ahead - clock, 0)
    return replace(character, left_at=None, ahead=ahead)


def overtaken(character: Character, seconds: int) -> Character:
    """After the campaign's time. They live through only what lies past their own clock."""
    if not (ahead := character.ahead):
        return aged(character, seconds)
    return aged(replace(character, ahead=max(ahead - seconds, 0)), max(seconds - ahead, 0))


def aged(character: Character, seconds: int) -> Character:
    if character.standing == "dead":
        return character
    if character.standing == "dying":
        character = replace(character, dying_for=character.dying_for + seconds)
    if character.owed:
        character = replace(character, owed=tuple(_waiting(character, seconds)))
    if not character.burden.timed:
        return character
    older, left = list(character.injuries), character.burden.timed
    for index in reversed(range(len(older))):
        if older[index].timed:
            older[index] = replace(older[index], age=older[index].age + seconds)
            if not (left := left - 1):
                break
    return replace(character, injuries=tuple(older))


def _waiting(character: Character, seconds: int) -> Iterator[OwedRoll]:
    status = character.status
    for owed in character.owed:
        yield replace(owed, waited=owed.waited + seconds) if owed.while_ == status else owed


def _shift(character: Character, name: str, current: int, most: int = 0, cut: int = 0) -> Character:
    pools = character.pools.copy()
    old = pools.get(name, _UNTRACKED)
    pools[name] = Pool(old.current + current, old.max + most, old.rested, old.cut + cut)
    return replace(character, pools=pools)


def _plus(numbers: dict[str, int], name: str, amount: int) -> dict[str, int]:
    changed = numbers | {name: numbers.get(name, 0) + amount}
    return {key: number for key, number in changed.items() if number}


def _alter(character: Character, which: str, how: Callable[[Injury], Injury]) -> Character:
    """An injury with no effect left passes out of the state, into the lifetime record."""
    injuries = character.injuries
    for index in reversed(range(len(injuries))):
        if injuries[index].id == which:
            break
    else:
        return character
    burden, injury = character.burden.plus(injuries[index], -1), how(injuries[index])
    if injury.healing:
        injury = injury if injury.timed else replace(injury, age=0)
    elif injury.permanent:
        injury = _scar(injury, injury.permanent)
    else:
        return replace(character, injuries=injuries[:index] + injuries[index + 1 :], burden=burden)
    altered = (*injuries[:index], injury, *injuries[index + 1 :])
    return replace(character, injuries=altered, burden=burden.plus(injury))


def _scar(injury: Injury, effects: tuple[Effect, ...]) -> Injury:
    """With these effects, and no timers. What an affliction has left outlasts its cures."""
    return replace(
        injury, effects=effects, fade_every=0, bleeding=0, lasts=0, clots=False, convalescence=0,
        rest_left=0, fatal_in=None, unrolled=None, age=0, faded=0, until=None, recoverable=True,
        on_end=(), timer=None, course=None, stage=0, reached=(), tallies={}, shown=(),
        cured_by=() if injury.course else injury.cured_by,
    )  # fmt: skip


def _at_death(injury: Injury) -> Injury:
    return replace(injury, bleeding=0, fatal_in=None)


def _ended(injury: Injury, how: str) -> Injury:
    if how == "expired":
        effects = tuple(effect for effect in injury.effects if effect.ends != "span")
        bleeding = 0 if injury.clots else injury.bleeding
        return replace(injury, effects=effects, lasts=0, bleeding=bleeding)
    return _scar(injury, () if how == "cured" else injury.permanent)


def _faded(injury: Injury, points: int) -> Injury:
    others = tuple(effect for effect in injury.effects if effect.ends != "fade")
    if left := {scope: n + points for scope, n in injury.fading.items() if n + points < 0}:
        return replace(injury, effects=(*others, Effect("fade", left)), faded=injury.faded + points)
    return replace(injury, effects=others, fade_every=0, faded=0)
