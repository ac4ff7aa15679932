"""An affliction's course, from one stage to the next."""

from contextlib import suppress

from msgspec.structs import replace

from ledger.deciding.interpreter.checks import make_check
from ledger.deciding.interpreter.conditions import spared_from, with_conditions
from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.named_injuries import effect_of, left_by
from ledger.deciding.interpreter.scope import Undeclared
from ledger.deciding.interpreter.steps import take_steps
from ledger.deciding.interpreter.timers import forgiving
from ledger.deciding.interpreter.vitals import die
from ledger.model.outcomes import InjuryEnded, Staged
from ledger.model.state import Injury
from ledger.notation.text import listed
from ledger.rules.afflictions import moves_of, save_against, steps_at
from ledger.rules.schema import INSTANT, Affliction, Check, Stage, StageSave

# The tally of the stages that further doses added during the onset. No formula can name it.
DOSES = "further doses"


def go_on(context: RuleContext, injury: Injury) -> None:
    """Its onset or its stage has lasted its time. Raises Owed."""
    assert injury.course
    save, last = injury.course.save, len(injury.course.stages)
    if not injury.stage:
        _move_to(context, injury, min(injury.first_stage + injury.tallies.get(DOSES, 0), last))
    elif save and not save.after:
        make_save(context, injury)
    elif injury.stage < last or not save:
        _move_to(context, injury, injury.stage + 1)


def make_save(context: RuleContext, injury: Injury) -> None:
    """Raises Owed. With a grade that moves it by nothing, its stage does not begin again."""
    course, check = injury.course, injury.course and save_against(injury.course)
    assert course and course.save and check
    own, last = replace(context, injury=injury), len(course.stages)
    grade = _grade(own, injury.stage, course, check)
    going = take_steps(own.under(course.name), course.save.on.get(grade, ()))
    if going and (by := moves_of(course.save).get(grade)) and _is_running(own, injury):
        _move_to(own, injury, min(injury.stage + by, last))


def _is_running(context: RuleContext, injury: Injury) -> bool:
    return bool((now := context.character.injury(injury.id)) and now.course)


def _move_to(context: RuleContext, injury: Injury, number: int) -> None:
    if injury.course and 0 < number <= len(injury.course.stages):
        enter_stage(context, injury, number)
    else:
        context.draft.emit(InjuryEnded(context.who, injury.id, "healed", context.at))


def enter_stage(context: RuleContext, injury: Injury, number: int) -> None:
    """Raises Owed. While one of its dice is, the stage's time does not run."""
    assert injury.course
    draft, who, name = context.draft, context.who, injury.course.name
    own, stage = (
        replace(context, rule=name, timer=injury.stage_timer, injury=injury),
        injury.course.stages[number - 1],
    )
    if barred := [*filter(spared_from(draft.rules, own.character).__contains__, stage.conditions)]:
        stage = replace(stage, conditions=tuple(c for c in stage.conditions if c not in barred))
        draft.cautions.append(
            f"{own.character.name} cannot be {listed(barred, 'or')}, even by {name}."
        )
    effect = effect_of(own, replace(stage, penalties={}))
    with forgiving(injury):
        effect = effect_of(own, stage)
    left = None if number in injury.reached else left_by(own, stage)
    effect = with_conditions(draft.rules, effect)
    running = injury.fatal_in and number == injury.stage
    fatal_in = (injury.fatal_in or 0) - injury.age - own.at if running else _deadline(own, stage)
    draft.emit(Staged(who, injury.id, number, effect, left, fatal_in, own.at))
    if stage.fatal_in == INSTANT or (fatal_in is not None and fatal_in <= 0):
        die(draft, who, own.at, name)
    else:
        take_steps(own, steps_at(stage))


def _deadline(own: RuleContext, stage: Stage) -> int | None:
    if stage.fatal_in in (None, INSTANT):
        return None
    seconds = own.seconds(str(stage.fatal_in), "effect", own.rule, "time left to live")
    if seconds is None:
        raise Owed
    return seconds


def _grade(context: RuleContext, stage: int, course: Affliction, save: Check) -> str:
    """Under later rules that lack what it reads, the save is made plain, or without a modifier."""
    modifier, target = 0, context.whole(save.target or 0)
    if not _can_roll(context, save.roll):
        save = replace(save, roll=StageSave(0).roll)
    with suppress(Undeclared):
        modifier = context.whole(save.modifier)
    fatal = any(each.fatal_in == INSTANT for each in course.stages[stage : stage + 1])
    told = f"stage {stage}, against {target}" + "; a failure kills" * fatal
    return make_check(context, replace(save, modifier=modifier, target=target), told)


def _can_roll(context: RuleContext, roll: str) -> bool:
    with suppress(Undeclared):
        context.scope_rolling(lambda dice, counting: 1).of(roll)
        return True
    return False
