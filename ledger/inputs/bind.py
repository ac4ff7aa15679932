"""Filling in a command from the GM's inputs, as its verb declares them."""

from collections.abc import Iterable, Mapping

from ledger import limits
from ledger.errors import Refused, blaming, labelled
from ledger.inputs.entry import check_entry
from ledger.inputs.form import Form
from ledger.inputs.names import Names
from ledger.inputs.one_shot import bind_one_shot
from ledger.inputs.readers import read_input
from ledger.inputs.recruits import bind_recruits
from ledger.inputs.revelations import bind_revelation
from ledger.inputs.shots import bind_shots
from ledger.inputs.totals import bind_bonus, bind_totals
from ledger.model import commands as c
from ledger.model.records import Play
from ledger.notation.text import listed
from ledger.verbs.declaring import Input


def bind(
    action: int,
    base: Play | c.Command,
    names: Names,
    inputs: Mapping[str, object],
    unset: Iterable[str] = (),
    shot: int | None = None,
) -> Form:
    """`base` is a blank command for new play, or the Play that is being amended."""
    old = base if isinstance(base, Play) else Play(base)
    command = old.command
    given = {_alias(command, name): value for name, value in given_in(inputs).items()}
    dropped = {_alias(command, flag) for flag in unset}
    for name in dropped & set(given):
        raise Refused(f"{command.label(name)} is both given and unset.", None, "conflict", name)
    form = Form(action, command, dict(old.rolls), names, given, dropped, old is not base)
    form.bonuses = old.bonuses
    if "bonus" in {*given, *dropped} and not command.input("bonus") and old.needed:
        form.drops("bonus")
        bind_bonus(form, old.needed, form.take("bonus"))
    for declared in command.declared.inputs:
        _check_shape(declared, given.get(declared.alias))
    if shot is not None:
        bind_one_shot(form, shot)
    for declared in command.declared.inputs:
        if declared.reads != "own":
            with blaming(declared.name):
                _bind_input(form, declared)
    if isinstance(command, c.Hit):
        bind_shots(form, command)
    elif isinstance(command, c.Add):
        bind_recruits(form)
    elif isinstance(command, c.Reveal):
        with blaming("target"):
            bind_revelation(form)
    if (rolls := form.take("rolls")) is not None:
        bind_totals(form, old, rolls)
    if extra := [*form.given, *sorted(form.unset)]:
        labels = listed(map(_any_label, extra))
        raise Refused(f"That kind of action has no {labels}.", input=extra[0])
    check_entry(form, None if form.fresh else command)
    return form


def given_in(inputs: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in inputs.items() if value is not None}


def _alias(command: c.Command, name: str) -> str:
    declared = command.input(name)
    return declared.alias if declared else name.lstrip("-").lower().replace("-", "_")


def _any_label(name: str) -> str:
    known = (declared.label for verb in c.BLANKS.values() if (declared := verb.input(name)))
    return labelled(next(known, name)[: limits.NAME])


def _check_shape(declared: Input, value: object) -> None:
    """A reader would take a list or a mapping for the text that Python prints for it."""
    several = declared.several or declared.reads == "character"
    is_list, is_mapping = isinstance(value, list | tuple | set), isinstance(value, Mapping)
    if declared.shape == "pairs":
        wrong, wanted = value is not None and not is_mapping, "names, each with its number"
    elif declared.shape == "keyed":
        wrong, wanted = is_list, "names, each with its value"
    else:
        wrong = is_mapping or (is_list and not several)
        wanted = "one value or a list" if declared.several else "one value"
    if wrong:
        raise Refused(f"{labelled(declared.label)} takes {wanted}.", input=declared.name)


def _bind_input(form: Form, declared: Input) -> None:
    name, blank = declared.alias, type(form.command)()
    dropped = form.drops(name)
    if declared.required and (dropped or (form.fresh and name not in form.given)):
        raise Refused(f"That cannot do without {labelled(declared.label)}.", cause="missing")
    if declared.reads == "die":
        if dropped:
            form.rolls.pop(declared.field, None)
        elif name in form.given:
            form.die(declared.field, form.take(name))
    elif dropped:
        form.set(**{declared.field: getattr(blank, declared.field)})
    elif name in form.given or declared.shape == "keyed":
        form.set(**{declared.field: read_input(form, declared)})
