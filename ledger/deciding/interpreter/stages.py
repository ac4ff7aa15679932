"""An affliction's course, from one stage to the next."""

from contextlib import suppress

from msgspec.structs import replace

from ledger.deciding.interpreter.checks import make_check
from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.named_injuries import effect_of, left_by
from ledger.deciding.interpreter.scope import Undeclared
from ledger.deciding.interpreter.steps import take_steps
from ledger.deciding.interpreter.timers import forgiving
from ledger.deciding.interpreter.vitals import die
from ledger.model.outcomes import InjuryEnded, Staged
from ledger.model.state import Injury
from ledger.rules.afflictions import PASSED, save_against, steps_at
from ledger.rules.schema import INSTANT, Affliction, Check, Stage


def go_on(context: RuleContext, injury: Injury) -> None:
    """Its onset or its stage has lasted its time. Raises Owed."""
    assert injury.course
    save, last = save_against(injury.course), len(injury.course.stages)
    if not injury.stage:
        number = injury.first_stage
    elif save and _saves(context, injury.stage, injury.course, save):
        number = injury.stage - 1
    else:
        number = min(injury.stage + 1, last) if save else injury.stage + 1
    if 0 < number <= last:
        enter_stage(context, injury, number)
    else:
        context.draft.emit(InjuryEnded(context.who, injury.id, "healed", context.at))


def enter_stage(context: RuleContext, injury: Injury, number: int) -> None:
    """Raises Owed. While one of its dice is, the stage's time does not run."""
    assert injury.course
    draft, who, name = context.draft, context.who, injury.course.name
    own, stage = (
        replace(context, rule=name, timer=injury.stage_timer),
        injury.course.stages[number - 1],
    )
    effect = effect_of(own, replace(stage, penalties={}))
    with forgiving(injury):
        effect = effect_of(own, stage)
    left = None if number in injury.reached else left_by(stage)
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


def _saves(context: RuleContext, stage: int, course: Affliction, save: Check) -> bool:
    """Under later rules that lack what its modifier reads, the save is made without one."""
    modifier, target = 0, context.whole(save.target or 0)
    with suppress(Undeclared):
        modifier = context.whole(save.modifier)
    fatal = any(each.fatal_in == INSTANT for each in course.stages[stage : stage + 1])
    told = f"stage {stage}, against {target}" + "; a failure kills" * fatal
    return make_check(context, replace(save, modifier=modifier, target=target), told) == PASSED
