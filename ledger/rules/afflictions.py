"""A ruleset's afflictions: finding one, and its course as checks, timers and steps."""

from ledger.errors import Refused
from ledger.notation.text import key, listed, nearest, quoted, spoken
from ledger.rules.schema import Affliction, Check, Grade, Ruleset, Stage, Step, Timer

PASSED = "success"
_GRADES = (Grade(PASSED, "total >= target"), Grade("failure"))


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


def save_against(affliction: Affliction) -> Check | None:
    if not (save := affliction.save):
        return None
    return Check(f"{affliction.name} save", save.roll, _GRADES, save.modifier, save.target)


def checks_of(rules: Ruleset) -> list[Check]:
    return [*rules.checks, *filter(None, map(save_against, rules.afflictions))]


def timer_at(affliction: Affliction, stage: int) -> Timer | None:
    """Stage 0 is its onset. One that stays until it is cured has no timer."""
    span = affliction.stages[stage - 1].lasts if stage else affliction.onset
    name = f"{affliction.name} {f'stage {stage}' if stage else 'onset'}"
    return Timer(name, span, (), shown=False) if span else None


def steps_at(stage: Stage) -> tuple[Step, ...]:
    """Those taken each time that it begins or repeats."""
    dealing = () if stage.damage is None else (Step(damage=stage.damage, type=stage.type),)
    return dealing + stage.steps
