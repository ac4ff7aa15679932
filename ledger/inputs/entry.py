"""What is refused when it is entered, and never afterwards.

The engine judges every action again in each correction and each `verify`. A new refusal goes here
instead, so that what an earlier release accepted still stands.
"""

from collections.abc import Iterator

from ledger.deciding.verbs.rest import left_out
from ledger.errors import Refused, blaming
from ledger.inputs.form import Form
from ledger.model import commands as c
from ledger.model.world import World
from ledger.notation.damage import parts_in
from ledger.notation.spans import HOUR
from ledger.notation.text import is_whole, listed, nearest, spoken
from ledger.notation.voice import label
from ledger.rules.places import part_named, parts_of
from ledger.rules.uses import has_use_for

_BLEEDING = "bleeding"


def check_entry(form: Form, old: c.Command | None) -> None:
    """An amendment is not held to a refusal that its action had already got past."""
    world = form.names.then
    if isinstance(form.command, c.Tick) and not form.command.span:
        is_a_turn = isinstance(form.command, c.Turn)
        form.set(span=world.rules.round_seconds if is_a_turn else _usual_span(form))
    if isinstance(form.command, c.Roll) and form.fresh and form.command.by:
        form.set(can_be_owed=True)
    if isinstance(form.command, c.Injure) and form.command.row and "roll" in form.answers:
        raise form.command.conflict("row", "roll", "each say which row")
    if form.command.conceals and any(world.salt_at(each.drew or 0) for each in form.rolls.values()):
        raise Refused(
            "A player's own roll is in it, so it cannot be made a secret.", input="secret"
        )
    form.notices = [*dict.fromkeys([*form.notices, *_notices(world, form.command)])]
    forgiven = {refusal.message for refusal in _refusals(world, old)} if old else set()
    for refusal in _refusals(world, form.command):
        if refusal.message not in forgiven:
            raise refusal


def _usual_span(form: Form) -> int:
    if not form.fresh:
        raise Refused("That cannot do without “Span”.", None, "missing", "span")
    board = form.names.then.board
    if failing := [board[who].name for who in form.command.cast or board if board[who].failing]:
        raise (
            Refused(
                f"A tick needs a span while anyone bleeds or is dying ({listed(failing)}).",
                "give one, or treat them first.",
                "missing",
                "span",
            )
            .offering("tick", span="1r")
            .offering("treat", target=failing[0])
        )
    return HOUR


def _refusals(world: World, command: c.Command) -> Iterator[Refused]:
    match command:
        case c.Tick():
            for who in set(command.active) & set(command.care):
                both = f"{world.name_of(who)} cannot be both “Active” and under “Care”."
                yield Refused(both, None, "conflict", "care")
            for name in ("active", "care") if command.cast else ():
                for who in sorted({*getattr(command, name)} - {*(command.cast or ())}):
                    passed_by = f"This time does not pass for {world.name_of(who)}."
                    yield Refused(passed_by, None, "conflict", name)
            if command.no_rest and command.care:
                yield command.conflict("care", "no_rest")
        case c.Rest() if away := left_out(world, command):
            if len(away) == sum(each.status != "dead" for each in world.board.values()):
                yield Refused(
                    "Everyone is away, so nobody would rest.",
                    "name those who do.",
                    "missing",
                    "target",
                )
        case c.Ruling(dead=True) if command.lasts or command.fatal_in:
            span = command.label("lasts" if command.lasts else "fatal_in")
            yield Refused(
                f"“Dead” kills at once, so it takes no {span}.",
                "for a death that is still to come, give “Fatal in” alone.",
                "conflict",
                "dead",
            )
        case c.Ruling() if command.bleed and world.rules.pools and not world.rules.life:
            yield _no_pool_to_bleed(world, command)
        case c.Aid() if character := world.find(command.target):
            injury = character.injury(command.injury)
            scopes = {scope for e in injury.effects for scope in e.penalties} if injury else None
            for scope in command.offsets.keys() - scopes if scopes is not None else ():
                yield Refused(
                    f"Injury {command.injury} has no penalty to {scope}.",
                    f"it has {listed(sorted(scopes or ())) or 'none'}.",
                    "unknown-name",
                    "offsets",
                )
        case c.Hit():
            if command.locations and not has_use_for(world.rules, "hit", "location"):
                yield command.unused_by(world.rules, "location")
            for shot in command.shots():
                targets = (shot.target,) if shot.number in command.changes else ()
                for who in set(command.for_shot(shot.number).half) - {*command.targets, *targets}:
                    yield Refused(
                        f"“Half” names {world.name_of(who)}, who is not a target.", input="half"
                    )


def _no_pool_to_bleed(world: World, ruling: c.Ruling) -> Refused:
    refusal = Refused(
        "Each part has its own pool here, so “Bleed” would cost nothing, and stop all healing.",
        f"give the condition {_BLEEDING} instead.",
        "not-in-these-rules",
        "bleed",
    )
    return refusal.offering("condition", target=world.name_of(ruling.target), word=_BLEEDING)


def _unheeded(hit: c.Hit) -> Iterator[str]:
    """Inputs that another overrides."""
    passed_by = (
        "armour",
        "type",
        "critical",
        "side",
        "shock",
        "save_bonus",
        "against",
        "nonlethal",
        "bypass",
    )
    idle = [hit.label(name) for name in passed_by if hit.pool and hit.has(name)]
    idle += ["“Location”"] * bool(hit.pool and hit.locations)
    if idle:
        yield f"The damage goes straight to {label(hit.pool or '')}, so {listed(idle)} did nothing."
    elif hit.type and hit.damage and all(type for d in hit.damage for _, type in parts_in(d)):
        yield "Each part of the damage has a type of its own, so “Type” did nothing."
    for text in (each for each in hit.damage if " " in each and not hit.type):
        if untyped := listed(amount for amount, type in parts_in(text) if not type):
            yield f"No type was given for the {untyped}. Within a part, write 1d8+3 with no spaces."


def _notices(world: World, command: c.Command) -> Iterator[str]:
    """A part that no table has is welcome, but it may be a slip."""
    if isinstance(command, c.Hit):
        yield from _unheeded(command)
    if (
        isinstance(command, c.Ruling | c.Injure)
        and command.location
        and not is_whole(command.location)
    ):
        character = world.find(command.target)
        body = character.body if character else None
        parts = parts_of(world.rules, body)
        with blaming("location"):
            own = part_named(world.rules, body, command.location) not in parts
        if own and (hint := nearest(command.location, parts, likeness=0.85)):
            yield f"No table has the part {spoken(command.location)}; {hint}"
