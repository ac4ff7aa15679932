"""What each older engine decided otherwise than today's.

Each entry turns today's decision into the old one, and leaves any other action alone. The log must
then match that decision in full, so an entry excuses its one difference and nothing beside it.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.records import Play, Revision, Rolled
from ledger.model.terms import NeededRoll
from ledger.model.world import World
from ledger.notation.dice import parse_dice
from ledger.notation.text import is_whole
from ledger.rules.places import part_named, parts_of
from ledger.rules.schema import ATTACK_BONUS, FORMAT, Ruleset
from ledger.story.recompute import attempt, set_aside
from ledger.story.story import Story

# The newest format of ruleset that each older engine could read.
_FORMAT_READ_BY = {1: 1, 2: 2}


class Case(NamedTuple):
    """An action to decide in a world, and the outcomes that the log gives it there. The `story` is
    as it stood before the command that is being checked."""

    story: Story
    world: World
    action: int
    play: Play
    logged: list[o.Outcome]


Decide = Callable[[Case], Revision]


class OldWay(NamedTuple):
    """`engine` is the last that had it. `decide` is given the way to decide without this entry."""

    engine: int
    reason: str
    decide: Callable[[Decide, Case], Revision]


def decided_by(engine: int, case: Case) -> tuple[Revision, list[str]]:
    """The engine's decision, and the reason for each way in which that is not today's."""
    decide: Decide = _today
    revision, reasons = decide(case), []
    for way in OLD_WAYS:
        if engine <= way.engine and _could_read(engine, case):
            decide = partial(way.decide, decide)
            without, revision = revision, decide(case)
            if revision != without:
                reasons.append(way.reason)
    return revision, reasons


def _today(case: Case) -> Revision:
    return attempt(case.world, case.action, case.play)


def _could_read(engine: int, case: Case) -> bool:
    command = case.play.command
    adopted = command.rules if isinstance(command, c.AdoptRules) else None
    newest = _FORMAT_READ_BY.get(engine, FORMAT)
    return all(rules.format <= newest for rules in (case.world.rules, adopted) if rules)


def _under(rules: Ruleset, case: Case) -> Case:
    world = case.world.copy()
    world.rules = rules
    return case._replace(world=world)


def _typed_total_counts_for_other_dice(decide: Decide, case: Case) -> Revision:
    """One total can call for the next, as an attack does for its damage."""
    play, reused = case.play, dict[str, Rolled]()
    while True:
        decided, outcomes = decide(case._replace(play=replace(play, rolls=play.rolls | reused)))
        found = {need.purpose: fit for need in decided.needed if (fit := _refitted(play, need))}
        if found == reused:
            return Revision(replace(decided, rolls=play.rolls), outcomes)
        reused = found


def _refitted(play: Play, need: NeededRoll) -> Rolled | None:
    """A total that was typed for other dice, as if it were for these, if they can show it."""
    typed = play.rolls.get(need.purpose)
    if not typed or typed.faces or not need.dice or play.rolled_for(need):
        return None
    return Rolled(need.dice, typed.total) if typed.total in parse_dice(need.dice).totals else None


def _shot_with_no_location_does_not_bleed(decide: Decide, case: Case) -> Revision:
    play, outcomes = decide(case)
    nowhere, kept = set(), list[o.Outcome]()
    for outcome in outcomes:
        if isinstance(outcome, o.ShotLanded) and outcome.location is None:
            nowhere.add(outcome.shot)
            kept.append(replace(outcome, bleeding=0))
        elif not (isinstance(outcome, o.Injured) and outcome.injury.id in nowhere):
            kept.append(outcome)
    return Revision(play, kept)


def _status_is_kept_under_new_rules(decide: Decide, case: Case) -> Revision:
    play, outcomes = decide(case)
    command = play.command
    if isinstance(command, c.AdoptRules) or (isinstance(command, c.Recall) and not command.rested):
        outcomes = [each for each in outcomes if not isinstance(each, o.StatusChanged)]
    return Revision(play, outcomes)


def _ruling_needs_a_part_of_the_table(decide: Decide, case: Case) -> Revision:
    revision, ruling, rules = decide(case), case.play.command, case.world.rules
    if not isinstance(ruling, c.Ruling) or revision.play.state != "active":
        return revision
    part, body = ruling.location, case.world.board[ruling.target].body
    if part and not is_whole(part) and part_named(rules, body, part) not in parts_of(rules, body):
        return set_aside(case.play, "lapsed", "The location table has no such part.")
    return revision


def _attack_stats_must_be_declared(decide: Decide, case: Case) -> Revision:
    """Today it is the rules' attack die that lets any character have them."""
    if isinstance(case.play.command, c.Add | c.Edit):
        return decide(_under(replace(case.world.rules, attack=None), case))
    return decide(case)


def _attack_bonus_is_not_added(decide: Decide, case: Case) -> Revision:
    """Today it is added unless the rules declare a stat of that name."""
    if isinstance(case.play.command, c.Attack):
        rules = case.world.rules
        return decide(_under(replace(rules, stats={ATTACK_BONUS: 0} | rules.stats), case))
    return decide(case)


def _death_stops_the_timer_of_a_permanent_injury(decide: Decide, case: Case) -> Revision:
    """The state does not say who was once dead, so the log says which of these timers still ran.
    Nothing ends with one, since its injury has only permanent effects."""
    if not isinstance(case.play.command, c.Tick):
        return decide(case)
    ended = {each.injury for each in case.logged if isinstance(each, o.InjuryEnded)}
    world = case.world.copy()
    for who, character in case.world.board.items():
        world.fold(
            o.InjuryEnded(who, injury.id, "expired")
            for injury in character.injuries
            if injury.lasts and not injury.healing and injury.id not in ended
        )
    return decide(case._replace(world=world))


def _ruling_sees_its_save_uncorrected(decide: Decide, case: Case) -> Revision:
    ruling, story = case.play.command, case.story
    named = isinstance(ruling, c.Ruling) and ruling.because
    cause = story.entry(int(named)) if named and is_whole(named) else None
    if not (cause and isinstance(story.revision(cause).play.command, c.Save)):
        return decide(case)
    world = case.world.copy()
    world.stands = story.stands
    return decide(case._replace(world=world))


OLD_WAYS = (
    OldWay(
        1,
        "A total that was typed for one set of dice also counted for others that can show it.",
        _typed_total_counts_for_other_dice,
    ),
    OldWay(
        1,
        "A shot with no location caused no bleeding, even if bleeding was given.",
        _shot_with_no_location_does_not_bleed,
    ),
    OldWay(
        1,
        "A character who came under other rules kept their status, such as dying.",
        _status_is_kept_under_new_rules,
    ),
    OldWay(
        1,
        "A ruling lapsed if the location table did not have its part.",
        _ruling_needs_a_part_of_the_table,
    ),
    OldWay(
        1,
        "A character could be given attack_bonus or attack_damage only if the rules listed it.",
        _attack_stats_must_be_declared,
    ),
    OldWay(
        1,
        "An attack did not add an attack_bonus that the attacker had from earlier rules.",
        _attack_bonus_is_not_added,
    ),
    OldWay(
        1,
        "A death stopped the timer of an injury that had only permanent effects.",
        _death_stops_the_timer_of_a_permanent_injury,
    ),
    OldWay(
        2,
        "A ruling that named a save as its cause stood when a correction took that save away.",
        _ruling_sees_its_save_uncorrected,
    ),
)
