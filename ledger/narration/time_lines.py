"""An action in which time passes: its headline, and a line for each character that it touches."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.deciding.draft import Draft
from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.records import Play
from ledger.model.world import World
from ledger.narration.owing import how_to_settle
from ledger.narration.phrases import phrase, turn_of
from ledger.narration.words import roll_text
from ledger.notation.spans import span_text
from ledger.notation.text import listed, spoken
from ledger.notation.voice import either


def by_character(world: World, play: Play, outcomes: Sequence[o.Outcome]) -> Iterator[str]:
    """All that a pool regains is told once, where it last rose."""
    stage, start = Draft(world), 0
    phrases: dict[str, dict[object, str]] = {}
    regained: dict[object, int] = {}
    for change in outcomes:
        if isinstance(change, o.Recalled) and (returning := world.find(change.who)):
            stage.changed[change.who] = returning
        elif isinstance(change, o.TimeMadeUp):
            start = -change.seconds
            yield f"The {span_text(change.seconds)} away count as rest"
        if not isinstance(change, o.Change):
            continue
        before, place = stage[change.who], object()
        stage.emit(change)
        after = stage[change.who]
        if isinstance(change, o.Healed):
            place = change.who, change.pool
            regained[place] = regained.get(place, 0) + change.amount
            change = replace(change, amount=regained[place])
        said = phrase(world.rules, change, before, after)
        if isinstance(change, o.RollOwed):
            said = f"owes {how_to_settle(play, before.name, change)}"
        elif isinstance(change, o.StatusChanged | o.Died) and said:
            said += f" after {span_text(change.at - start)}"
        if said := "; ".join(filter(None, [said, turn_of(change, before, after)])):
            phrases.setdefault(before.name, {}).pop(place, None)
            phrases[before.name][place] = said
    yield from (f"{name}: {'; '.join(told.values())}" for name, told in phrases.items())


def rest_line(world: World, rest: c.Rest, outcomes: Sequence[o.Outcome]) -> str:
    seconds = sum(each.seconds for each in outcomes if isinstance(each, o.TimePassed))
    who = f" for {listed(map(world.name_of, rest.targets))}" if rest.targets else ""
    now = world.dates.now(world.clock + seconds)
    return f"Rest ({spoken(rest.rest)}){who}, {span_text(seconds)}: it is {now}"


def tick_lines(
    world: World, action: int, play: Play, outcomes: Sequence[o.Outcome]
) -> Iterator[str]:
    tick = play.command
    assert isinstance(tick, c.Tick)
    if not (outcomes and isinstance(passed := outcomes[-1], o.TimePassed)):
        yield f"Time is to pass, {tick.span}"
        how = either(f"with `amend {action} --rolls TOTAL`", "by correcting this")
        yield f"Owed: those dice, {how}. Until then the clock waits"
        return
    terms = ["no rest"] if tick.no_rest else []
    terms += [f"{world.name_of(who)} active" for who in tick.active]
    terms += [f"{world.name_of(who)} under care" for who in tick.care]
    if "span" in play.used:
        terms.insert(0, roll_text(play.rolls["span"]))
    how = f" ({', '.join(terms)})" if terms else ""
    now = world.dates.now(world.clock + passed.seconds)
    yield f"Time passes, {span_text(passed.seconds)}{how}: it is {now}"
