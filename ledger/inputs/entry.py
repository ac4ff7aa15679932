"""What is refused when it is entered, and never afterwards.

The engine judges every action again in each correction and each `verify`. A new refusal goes here
instead, so that what an earlier release accepted still stands.
"""

from collections.abc import Iterator

from ledger.errors import Refused
from ledger.inputs.form import Form
from ledger.model import commands as c
from ledger.model.world import World
from ledger.notation.spans import HOUR
from ledger.notation.text import listed


def check_entry(form: Form, old: c.Command | None) -> None:
    """An amendment is not held to a refusal that its action had already got past."""
    world = form.names.then
    if isinstance(form.command, c.Tick) and not form.command.span:
        form.set(span=_usual_span(form))
    forgiven = {refusal.message for refusal in _refusals(world, old)} if old else set()
    for refusal in _refusals(world, form.command):
        if refusal.message not in forgiven:
            raise refusal


def _usual_span(form: Form) -> int:
    if not form.fresh:
        raise Refused("`tick` cannot do without --span.", None, "missing", "span")
    if failing := [each.name for each in form.names.then.board.values() if each.failing]:
        raise Refused(
            f"A tick needs a span while anyone bleeds or is dying ({listed(failing)}).",
            "give one, as in `tick 1r` or `tick 1m`, or `treat` them first.",
            "missing",
            "span",
        )
    return HOUR


def _refusals(world: World, command: c.Command) -> Iterator[Refused]:
    match command:
        case c.Tick():
            for who in set(command.active) & set(command.care):
                both = f"{world.name_of(who)} cannot be both --active and under --care."
                yield Refused(both, None, "conflict", "care")
            if command.no_rest and command.care:
                yield command.conflict("care", "no_rest")
        case c.Hit():
            for shot in command.shots():
                targets = (shot.target,) if shot.number in command.changes else ()
                for who in set(command.for_shot(shot).half) - {*command.targets, *targets}:
                    yield Refused(
                        f"--half names {world.name_of(who)}, who is not a target.", input="half"
                    )
