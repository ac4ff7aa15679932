"""Filling in a command from the GM's inputs."""

from collections.abc import Iterable, Mapping

from ledger.deciding.draft import ONE_OF_TWO
from ledger.errors import Refused
from ledger.inputs.form import Form
from ledger.inputs.inputs import flag_of, input_of
from ledger.inputs.names import Names
from ledger.inputs.readers import read_input
from ledger.inputs.recruits import (
    bind_recruits,
    merged_stats,
    spend_stats,
)
from ledger.inputs.references import bind_injury, bind_save
from ledger.inputs.shots import bind_shots
from ledger.model import commands as c
from ledger.model.records import Play
from ledger.notation.dice import parse_dice
from ledger.notation.spans import HOUR
from ledger.notation.text import listed, whole
from ledger.rules.options import read_options

_REQUIRED = ("target", "span", "dice", "damage", "rules")
_STRUCTURAL = ("targets", "locations", "numbers", "recruits", "stem", "shot", "pools", "options")


def bind(
    action: int,
    base: Play | c.Command,
    names: Names,
    inputs: Mapping[str, object],
    unset: Iterable[str] = (),
) -> Form:
    """`base` is a blank command for new play, or the Play that is being amended."""
    old = base if isinstance(base, Play) else Play(base)
    given = given_in(inputs)
    dropped = {input_of(flag) for flag in unset}
    if both := dropped & set(given):
        raise Refused(f"{flag_of(both.pop())} is both given and unset.")
    form = Form(action, old.command, dict(old.rolls), names, given, dropped, old is not base)
    if isinstance(form.command, c.Hit):
        _plain_fields(form, ["side"])
    _special_fields(form)
    _plain_fields(form, [f for f in form.command.__struct_fields__ if f not in _STRUCTURAL])
    if isinstance(form.command, c.Treat | c.Recover):
        bind_injury(form)
    if form.given or form.unset:
        extra = listed(flag_of(name) for name in [*form.given, *sorted(form.unset)])
        raise Refused(f"`{form.command.verb}` has no {extra} to change.")
    if isinstance(form.command, c.Tick):
        _check_tick(form, form.command)
    return form


def given_in(inputs: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in inputs.items() if value is not None}


def _special_fields(form: Form) -> None:
    match form.command:
        case c.Hit():
            bind_shots(form)
        case c.Add():
            bind_recruits(form)
        case c.Save():
            bind_save(form)
        case c.Roll():
            _bind_roll(form, form.command)
        case c.Dismiss() if "target" in form.given or form.drops("target"):
            form.set(targets=form.names.many(form.take("target") or ()))
        case c.Edit(stats=old):
            form.set(stats=merged_stats(form, old))
            spend_stats(form, set(old))
        case c.Heal(pools=pools):
            amounts = merged_stats(form, {name: str(n) for name, n in pools.items()})
            form.set(pools={name: whole(n, name, low=0) for name, n in amounts.items()})
            spend_stats(form, set(pools))
        case c.SetRules(options=options):
            typed = merged_stats(form, {name: str(value) for name, value in options.items()})
            form.set(options=read_options(form.names.then.rules, typed))
            spend_stats(form, set(options))


def _plain_fields(form: Form, fields: Iterable[str]) -> None:
    blank = type(form.command)()
    for name in fields:
        if form.drops(name):
            if name in _REQUIRED or (name == "injury" and isinstance(blank, c.Recover)):
                raise Refused(f"`{blank.verb}` cannot do without {flag_of(name)}.")
            form.set(**{name: getattr(blank, name)})
        elif name in form.given and name != "injury":
            form.set(**{name: read_input(form, name)})


def _bind_roll(form: Form, roll: c.Roll) -> None:
    dice = parse_dice(str(form.take("dice") or roll.dice))
    if dice.text != roll.dice or form.drops("roll"):
        form.rolls.clear()
    form.set(dice=dice.text)
    if (typed := form.take("roll")) is not None:
        form.die("roll", typed, dice)


def _check_tick(form: Form, tick: c.Tick) -> None:
    world = form.names.then
    if both := set(tick.active) & set(tick.care):
        raise Refused(f"{world.name_of(both.pop())} cannot be both --active and under --care.")
    if tick.no_rest and tick.care:
        raise Refused("--care doubles rest, and --no-rest allows none.", ONE_OF_TWO)
    if not tick.span:
        if failing := [character.name for character in world.board.values() if character.failing]:
            raise Refused(
                f"A tick needs a span while anyone bleeds or is dying ({listed(failing)}).",
                "give one, as in `tick 1r` or `tick 1m`, or `treat` them first.",
            )
        form.set(span=HOUR)
