"""A ruleset's afflictions: finding one, and its course as checks, timers and steps."""

from msgspec.structs import replace

from ledger.errors import Refused
from ledger.notation.text import key, listed, nearest, quoted, spoken
from ledger.rules.schema import Affliction, Check, Grade, Ruleset, Stage, StageSave, Step, Timer

PASSED = "success"
_GRADES = (Grade(PASSED, "total >= target"), Grade("failure"))
_MOVES = {PASSED: -1, "failure": 1}


def affliction_called(rules: Ruleset, typed: str) -> Affliction:
    """By its name, or by the start of it where that fits only one."""
    wanted, by_name = key(spoken(typed)), {key(spoken(a.name)): a for a in rules.afflictions}
    fitting = [each for name, each in by_name.items() if wanted and name.startswith(wanted)]
    if found := by_name.get(wanted) or (fitting[0] if len(fitting) == 1 else None):
        return found
    names = [each.name for each in fitting or rules.afflictions]
    if fitting:
        message, hint = f"{quoted(typed)} could be {listed(names, 'or')}.", "type more of the name."
    else:
        message = f"{rules.name} has no affliction {quoted(typed)}."
        hint = nearest(typed, names) or f"it has {listed(names, most=12) or 'none yet'}."
    raise Refused(message, hint, "unknown-name")


def course_of(rules: Ruleset, affliction: Affliction) -> Affliction:
    """With what is usual in its game, wherever it says nothing itself."""
    usual, save = rules.usual_affliction, affliction.save
    if save:
        save = replace(save, modifier=save.modifier or usual.modifier)
    if save and not (save.grades or save.moves or save.on):
        save = replace(save, let=usual.let, grades=usual.grades, moves=usual.moves)
    critical = usual.critical_stage and min(usual.critical_stage, len(affliction.stages))
    return replace(
        affliction, save=save, again=affliction.again or usual.again,
        critical_stage=affliction.critical_stage or critical,
    )  # fmt: skip


def courses_of(rules: Ruleset) -> list[Affliction]:
    return [course_of(rules, each) for each in rules.afflictions]


def save_against(affliction: Affliction) -> Check | None:
    if not (save := affliction.save):
        return None
    name, grades = f"{affliction.name} save", save.grades or _GRADES
    return Check(name, save.roll, grades, save.modifier, save.target, save.let)


def moves_of(save: StageSave) -> dict[str, int]:
    """By how many stages each grade moves it."""
    return save.moves if save.moves or save.on else _MOVES


def checks_of(rules: Ruleset) -> list[Check]:
    return [*rules.checks, *filter(None, map(save_against, courses_of(rules)))]


def timer_of_the_whole(affliction: Affliction) -> Timer | None:
    """It runs from the end of the onset."""
    ending = (Step(end=True),)
    return Timer(affliction.name, affliction.most, ending, shown=False) if affliction.most else None


def timer_at(affliction: Affliction, stage: int) -> Timer | None:
    """Stage 0 is its onset. One that stays until it is cured has no timer."""
    span = affliction.stages[stage - 1].lasts if stage else affliction.onset
    name = f"{affliction.name} {f'stage {stage}' if stage else 'onset'}"
    return Timer(name, span, (), shown=False) if span else None


def steps_at(stage: Stage) -> tuple[Step, ...]:
    """Those taken each time that it begins or repeats."""
    dealing = () if stage.damage is None else (Step(damage=stage.damage, type=stage.type),)
    return dealing + stage.steps
