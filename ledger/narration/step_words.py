"""A ruleset's steps, in a line for `rules show` and `why`."""

from collections.abc import Iterator, Sequence

from ledger.rules.schema import Step


def steps_text(steps: Sequence[Step]) -> str:
    return "; ".join(map(_step, steps))


def _step(step: Step) -> str:
    text = ", ".join(_doings(step))
    if step.test is not True:
        text = f"if {step.test}, {text or 'nothing'}"
    return text + (f", else ({steps_text(step.otherwise)})" if step.otherwise else "")


def _doings(step: Step) -> Iterator[str]:
    yield from (f"{name} is {formula}" for name, formula in step.let.items())
    yield from (f"{name} becomes {formula}" for name, formula in step.set.items())
    yield from (f"{name} changes by {formula}" for name, formula in step.change.items())
    said = {
        f"gives {step.give.injury if step.give else ''}": step.give,
        f"ends {step.end}": step.end,
        str(step.check): step.check,
        f"roll on {step.roll_on}": step.roll_on,
        f"becomes {step.status}": step.status,
        "dies": step.die,
        "first aid": step.treat,
        "lost parts are restored": step.regrow,
        f"restarts {', '.join(step.restart)}": step.restart,
        "is refused": step.refuse,
        "a warning": step.warn,
    }
    yield from (words for words, given in said.items() if given)
    yield from (f"if {grade} ({steps_text(steps)})" for grade, steps in step.on.items())
    if step.then:
        yield f"({steps_text(step.then)})"
    if step.stop:
        yield "and no more"
