"""What can be done for a character or an injury, each as a button and the request that it sends."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from ledger.deciding.decide import decide
from ledger.deciding.interpreter.scope import Scope
from ledger.errors import Refused
from ledger.model.commands import Treat
from ledger.model.records import Play
from ledger.model.state import Character
from ledger.model.terms import action_of
from ledger.model.world import World
from ledger.notation.text import capital, slug, spoken
from ledger.notation.voice import label
from ledger.rules.looks import about_care, worded
from ledger.rules.schema import FIRST_AID, Ruleset, Treatment
from ledger.server.fields import Choice
from ledger.sharing.tiles import due_next_round
from ledger.views.fates import prospects_of
from ledger.views.sheet import InjuryView, Sheet


class Offer(Struct):
    """Offers with the same `name` do the same for different characters. One that `asks` has
    inputs to be filled in first."""

    name: str
    verb: str
    inputs: dict[str, str | bool]
    aside: str = ""
    about: str = ""
    needs_part: bool = False
    likely_part: str = ""
    asks: bool = False


class InjuryCare(Struct):
    """`scopes` are those of its penalties, which an aid can ease."""

    id: str
    action: int
    title: str
    line: str
    offers: list[Offer]
    scopes: list[Choice]
    secret: bool


def turn_for(rules: Ruleset, sheet: Sheet) -> str:
    """What a dying character's turn is for. While they owe its roll, its timer does not run."""
    timer = sheet.status == "dying" and due_next_round(rules, sheet)
    return timer.name if timer else ""


def turn_offers(rules: Ruleset, sheet: Sheet) -> Iterator[Offer]:
    if what := turn_for(rules, sheet):
        about = "A round passes for them alone"
        yield Offer(f"{capital(what)}: their turn", "turn", _on(sheet), about=about)


def urgent_offers(world: World, sheet: Sheet) -> Iterator[Offer]:
    """Where the game's rules refuse plain first aid, what tends their latest wound."""
    if sheet.status == "dying" or (sheet.bleeding and sheet.status != "dead"):
        name = "Stabilise" if sheet.status == "dying" else "Stop the bleeding"
        try:
            decide(world, 0, Play(Treat(sheet.id)))
            yield Offer(name, "treat", _on(sheet), about="Stops all bleeding and dying")
        except Refused:
            character = world.board[sheet.id]
            for injury in reversed(sheet.injuries):
                for offer in _tending_offers(world.rules, character, sheet, injury):
                    yield replace(offer, name=f"{offer.name}: {injury.title}")
                    return


def treatment_offers(rules: Ruleset, sheet: Sheet) -> Iterator[Offer]:
    """The game's own. One that only cures an injury is offered on that injury."""
    about, spends = about_care(rules), worded(rules).screen.spends
    for treatment in (each for each in rules.treatments if each.steps and each.for_injury is None):
        name = slug(treatment.name)
        spent_elsewhere = sheet.elsewhere and spends.get(name) in pools_lacked(rules, sheet)
        if treatment.for_the_dead == (sheet.status == "dead") and not spent_elsewhere:
            left = _left(sheet, spends[name]) if name in spends else ""
            inputs = _on(sheet) | {"treatment": name}
            part = treatment.needs_part, _only_hurt_part(sheet)
            yield Offer(_words(name), "treat", inputs, left, about[name], *part, _asks(treatment))
    for rule in rules.called if sheet.status != "dead" else ():
        inputs = _on(sheet) | {"rule": slug(rule.name)}
        yield Offer(_words(rule.name), "call", inputs, about=rule.about, asks=bool(rule.inputs))


def _asks(treatment: Treatment) -> bool:
    """One whose inputs are numbers with defaults takes a single press."""
    return any(each.default is None or each.choices for each in treatment.inputs.values())


def _tending(rules: Ruleset, character: Character, which: str) -> Iterator[Treatment]:
    """Those that are for one injury, and fit this one."""
    injury = character.injury(which)
    for each in rules.treatments if injury and injury.healing else ():
        with suppress(Refused):
            scope = Scope(rules, character, injury.location if injury else None, injury=injury)
            if each.for_injury is not None and scope.of(each.for_injury):
                yield each


def _tending_offers(
    rules: Ruleset, character: Character, sheet: Sheet, injury: InjuryView
) -> list[Offer]:
    return [
        Offer(
            _words(each.name),
            "treat",
            _on(sheet) | {"injury": injury.id, "treatment": slug(each.name)},
            about=each.about,
            asks=bool(each.inputs),
        )
        for each in _tending(rules, character, injury.id)
    ]


def injury_care(world: World, character: Character, sheet: Sheet, injury: InjuryView) -> InjuryCare:
    rules, dates = world.rules, world.dates
    tending = _tending_offers(rules, character, sheet, injury)
    lasting = f"{injury.permanent or 'a scar'} for good" if injury.for_good else None
    told = [
        injury.temporary,
        injury.description,
        *prospects_of(sheet, injury, dates, "you end it"),
        lasting,
    ]
    told += [injury.aid and f"with {injury.aid}", "only you see this" if injury.secret else None]
    return InjuryCare(
        injury.id,
        action_of(injury.id),
        capital(injury.title),
        " · ".join(filter(None, told)),
        [] if sheet.status == "dead" else [*tending, *_injury_offers(rules, sheet, injury)],
        [Choice(scope, capital(label(scope))) for scope in injury.penalties],
        injury.secret,
    )


def pools_lacked(rules: Ruleset, sheet: Sheet) -> list[str]:
    held = {key.partition(".")[0] for key in sheet.pools}
    return [pool.name for pool in rules.pools if pool.name not in held]


def pools_short(sheet: Sheet) -> list[str]:
    return [key.partition(".")[0] for key, pool in sheet.pools.items() if pool.current < pool.max]


def _injury_offers(rules: Ruleset, sheet: Sheet, injury: InjuryView) -> Iterator[Offer]:
    this, about = _on(sheet) | {"injury": injury.id}, about_care(rules)
    by_part = {slug(each.name) for each in rules.treatments if each.needs_part}
    if injury.bleeding or (injury.fatal and not injury.lingering) or FIRST_AID in injury.cured_by:
        yield Offer("Give first aid", "treat", this, about="For this injury alone")
    for cure in (each for each in injury.cured_by if each != FIRST_AID):
        where = {"location": injury.location} if cure in by_part and injury.location else {}
        inputs = this | {"treatment": cure} | where
        yield Offer(_words(cure), "treat", inputs, about=about.get(cure) or "Cures it")
    if injury.healing:
        stays = "What is permanent stays" if injury.for_good else ""
        yield Offer(
            "It heals now" if injury.stage is None else "It ends now", "recover", this, about=stays
        )
    if injury.for_good:
        inputs = this | {"including_permanent": True}
        yield Offer("Cure it altogether", "recover", inputs, about="What is permanent goes too")
    if injury.aid:
        yield Offer("Take the aid away", "aid", this | {"remove": True})


def _only_hurt_part(sheet: Sheet) -> str:
    hurt = {key.partition(".")[2] for key, pool in sheet.pools.items() if pool.current < pool.max}
    return hurt.pop() if len(hurt) == 1 else ""


def _on(sheet: Sheet) -> dict[str, str | bool]:
    return {"target": f"#{sheet.id}"}


def _words(name: str) -> str:
    return capital(spoken(name))


def _left(sheet: Sheet, name: str) -> str:
    count = sheet.pools[name].current if name in sheet.pools else sheet.counters.get(name, 0)
    return f"{count} left"
