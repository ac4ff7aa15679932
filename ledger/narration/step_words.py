"""A ruleset's steps, in a line for `rules show` and `why`."""

from collections.abc import Sequence
from typing import assert_never

from ledger.rules import step_kinds as k
from ledger.rules.schema import Step


def steps_text(steps: Sequence[Step]) -> str:
    return "; ".join(map(_step, steps))


def _step(step: Step) -> str:
    words = [_kind(kind) for kind in step.does.values()]
    text = ", ".join([*words, "and no more"] if step.stop else words)
    if step.test is not True:
        text = f"if {step.test}, {text or 'nothing'}"
    return text + (f", else ({steps_text(step.otherwise)})" if step.otherwise else "")


def _kind(kind: k.StepKind) -> str:
    match kind:
        case k.Let():
            return ", ".join(f"{name} is {formula}" for name, formula in kind.names.items())
        case k.SetTo():
            return ", ".join(f"{name} becomes {to}" for name, to in kind.numbers.items())
        case k.ChangeBy():
            return ", ".join(f"{name} changes by {by}" for name, by in kind.numbers.items())
        case k.Give():
            return f"gives {kind.row.injury}"
        case k.End():
            return f"ends {kind.injury or 'it'}"
        case k.Each():
            return f"for each of {kind.among} ({steps_text(kind.steps)})"
        case k.While():
            return f"while {kind.test} ({steps_text(kind.steps)})"
        case k.Drop():
            return f"takes {kind.type or 'it'} out of {kind.list}"
        case k.Retime():
            return f"it lasts {kind.span} more"
        case k.MakeCheck():
            graded = (f"if {grade} ({steps_text(steps)})" for grade, steps in kind.on.items())
            return ", ".join([kind.check, *graded])
        case k.RollOn():
            return f"roll on {kind.table}"
        case k.Become():
            return f"becomes {kind.status}"
        case k.Kill():
            return "dies"
        case k.Deal():
            return f"deals {kind.damage} {kind.type or 'damage'}"
        case k.FirstAid():
            return "first aid"
        case k.Regrow():
            return "lost parts are restored"
        case k.Restart():
            return f"restarts {', '.join(kind.timers)}"
        case k.Refuse():
            return "is refused"
        case k.Warn():
            return "a warning"
        case k.Then():
            return f"({steps_text(kind.steps)})"
        case _:
            assert_never(kind)
