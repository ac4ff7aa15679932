"""How an outcome changes one character. This decides nothing and refuses nothing."""

from collections.abc import Callable
from typing import assert_never

from msgspec.structs import astuple, replace

from ledger.model import outcomes as o
from ledger.model.state import Character, Injury, OwedRoll, Pool
from ledger.model.terms import Effect

_UNTRACKED = Pool(0, 0)


def evolve(character: Character, change: o.Change, clock: int = 0) -> Character:
    """The commonest outcomes come first, because a rebuild spends most of its time here."""
    match change:
        case o.ShotLanded():
            for pool, amount in change.losses.items():
                character = _shift(character, pool, -amount)
            if change.shock != character.shock and change.losses:
                return replace(character, shock=change.shock)
            return character
        case o.AttackResolved() | o.Staggered() | o.PassedOver() | o.RollMade() | o.TableRolled():
            return character
        case o.Healed():
            return _shift(character, change.pool, change.amount)
        case o.RestBanked():
            return _shift(character, change.pool, rested=change.seconds)
        case o.SaveResolved():
            if not character.owed or change.roll is None:
                return character
            left = (owed for owed in character.owed if not (owed.save and owed.shot == change.shot))
            return replace(character, owed=tuple(left))
        case o.Injured():
            terms, began = change.injury, change.at - change.injury.ago
            age = -began if terms.timed else 0
            injury = Injury(*astuple(terms), age=age, since=clock + began)  # type: ignore[misc]
            return replace(character, injuries=(*character.injuries, injury))
        case o.StatusChanged():
            # The tick's TimePassed follows, and brings this up to the time since the change.
            dying_for = -change.at if change.status == "dying" else 0
            return replace(character, standing=change.status, dying_for=dying_for, died_at=None)
        case o.Bled():
            return _shift(character, change.pool, -change.amount)
        case o.Aimed():
            return replace(character, aim=change.aim)
        case o.AimSpent():
            return replace(character, aim=None)
        case o.BleedingStopped():
            return _alter(character, change.injury, lambda i: replace(i, bleeding=0))
        case o.InjuryEnded():
            return _alter(character, change.injury, lambda i: _ended(i, change.how))
        case o.PenaltyFaded():
            return _alter(character, change.injury, lambda i: _faded(i, change.points))
        case o.Died():
            dead = _alter(aged(character, change.at), None, _at_death)
            died_at = clock + change.at
            return replace(dead, standing="dead", died_at=died_at, dying_for=0, owed=(), timers={})
        case o.RollOwed():
            owed = OwedRoll(change.action, change.roll, change.save)
            return replace(character, owed=(*character.owed, owed))
        case o.Convalesced():
            seconds = change.seconds
            return _alter(
                character, change.injury, lambda i: replace(i, rest_left=i.rest_left + seconds)
            )
        case o.DeadlineMet():
            return _alter(character, change.injury, lambda i: replace(i, fatal_in=None))
        case o.Aided():
            return _alter(character, change.injury, lambda i: replace(i, aid=change.aid))
        case o.Checked() | o.Warned():
            return character
        case o.Spent():
            return _shift(character, change.pool, -change.amount)
        case o.Counted():
            counters = _plus(character.counters, change.counter, change.amount)
            return replace(character, counters=counters)
        case o.TimerMoved():
            return replace(character, timers=_plus(character.timers, change.timer, change.seconds))
        case o.TimeMadeUp():
            return aged(character, change.seconds)
        case o.PoolResized():
            return _shift(character, change.pool, change.current, change.max)
        case o.Edited():
            armour = character.armour | change.armour
            return replace(
                character,
                name=change.name or character.name,
                npc=character.npc if change.npc is None else change.npc,
                body=change.body or character.body,
                stats=character.stats | change.stats,
                lists={k: words for k, words in (character.lists | change.lists).items() if words},
                armour={part: points for part, points in armour.items() if points},
            )
        case _:
            assert_never(change)


def joined(new: o.Newcomer) -> Character:
    pools = {name: Pool(pool.current, pool.max) for name, pool in new.pools.items()}
    return Character(
        new.id, new.name, new.npc, new.body, new.stats, new.armour, pools, lists=new.lists
    )


def aged(character: Character, seconds: int) -> Character:
    if character.standing == "dead":
        return character
    if character.standing == "dying":
        character = replace(character, dying_for=character.dying_for + seconds)
    for injury in character.injuries:
        if injury.timed:
            older = (replace(i, age=i.age + seconds) if i.timed else i for i in character.injuries)
            return replace(character, injuries=tuple(older))
    return character


def _shift(
    character: Character, name: str, current: int = 0, most: int = 0, rested: int = 0
) -> Character:
    old = character.pools.get(name, _UNTRACKED)
    new = Pool(old.current + current, old.max + most, old.rested + rested)
    return replace(character, pools={**character.pools, name: new})


def _plus(numbers: dict[str, int], name: str, amount: int) -> dict[str, int]:
    changed = numbers | {name: numbers.get(name, 0) + amount}
    return {key: number for key, number in changed.items() if number}


def _alter(character: Character, which: str | None, how: Callable[[Injury], Injury]) -> Character:
    """An injury with no effect left passes out of the state, into the lifetime record."""
    injuries = []
    for injury in character.injuries:
        if which is None or which == injury.id:
            injury = how(injury)
            if not injury.healing:
                if not injury.permanent:
                    continue
                injury = _scar(injury, injury.permanent)
            elif not injury.timed:
                injury = replace(injury, age=0)
        injuries.append(injury)
    return replace(character, injuries=tuple(injuries))


def _scar(injury: Injury, effects: tuple[Effect, ...]) -> Injury:
    """With these effects, and no timers."""
    return replace(
        injury, effects=effects, fade_every=0, bleeding=0, lasts=0, clots=False, convalescence=0,
        rest_left=0, fatal_in=None, unrolled=None, age=0, faded=0, until=None, recoverable=True,
        on_end=(), timer=None,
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
