"""An action in which time passes: its headline, and a line for each character that it touches."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ledger.deciding.draft import Draft
from ledger.deciding.verbs.rest import left_out
from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.records import Play
from ledger.model.terms import action_of, index_of
from ledger.model.world import World
from ledger.narration.owing import how_to_settle
from ledger.narration.phrases import phrase, turn_of
from ledger.narration.secret_marks import SecretMarks, with_one_mark
from ledger.narration.shot_lines import source_of
from ledger.narration.words import roll_text
from ledger.notation.spans import parse_span, span_text
from ledger.notation.text import listed, spoken
from ledger.notation.voice import either
from ledger.rules.uses import rest_named


def by_character(
    world: World, play: Play, outcomes: Sequence[o.Outcome], told: Sequence[o.Outcome] = ()
) -> Iterator[str]:
    """All that a pool regains is told once, where it last rose. They come in the order in which
    they were added, and neither that nor their words hang on where their time was cut. What
    has been `told` already is passed over."""
    stage, starts, marks = Draft(world), dict[str, int](), SecretMarks(world)
    phrases: dict[str, dict[object, str]] = {}
    regained: dict[object, int] = {}
    for change in run_together(outcomes):
        if isinstance(change, o.Recalled) and (returning := world.find(change.who)):
            stage.changed[change.who] = returning
        elif isinstance(change, o.TimeMadeUp):
            starts[change.who] = -change.seconds
            whose = f" for {world.name_of(change.who)}" * bool((play.command.cast or [])[1:])
            yield f"The {span_text(change.seconds)} away count as rest{whose}"
        if not isinstance(change, o.Change):
            continue
        before, place = stage[change.who], object()
        stage.emit(change)
        after = stage[change.who]
        if change in told:
            continue
        if isinstance(change, o.Healed):
            place = change.who, change.pool
            regained[place] = regained.get(place, 0) + change.amount
            change = replace(change, amount=regained[place])
        said = phrase(world.rules, change, before, after)
        if isinstance(change, o.RollOwed):
            said = f"owes {how_to_settle(play, before.name, change)}"
        elif isinstance(change, o.StatusChanged | o.Died | o.Staged) and said:
            said += f" after {span_text(change.at - starts.get(change.who, 0))}"
        elif said:
            said += source_of(world, play, change)
        mark = marks.after(change, before)
        for where, words in (
            (place, said and said + mark),
            (object(), turn_of(change, before, after)),
        ):
            if words:
                phrases.setdefault(change.who, {}).pop(where, None)
                phrases[change.who][where] = words
    for who in sorted(phrases, key=lambda who: (action_of(who), index_of(who))):
        yield f"{stage[who].name}: {with_one_mark(phrases[who].values(), '; ')}"


def run_together(outcomes: Sequence[o.Outcome]) -> list[o.Outcome]:
    """What was bled, lost or faded, with nothing else to tell in between, as one."""
    joined: list[Any] = []
    runs: dict[str, dict[object, int]] = {}
    for each in outcomes:
        run = runs.setdefault(getattr(each, "who", ""), {})
        if isinstance(each, o.Bled | o.Spent | o.PenaltyFaded):
            key, field = _run_of(each)
            if key in run:
                earlier, joined[run[key]] = joined[run[key]], None
                each = replace(each, **{field: getattr(earlier, field) + getattr(each, field)})
            run[key] = len(joined)
        elif not isinstance(each, o.Healed | o.RestBanked | o.Convalesced | o.TimerMoved):
            run.clear()
        joined.append(each)
    return [each for each in joined if each is not None]


def _run_of(change: o.Bled | o.Spent | o.PenaltyFaded) -> tuple[object, str]:
    """What those that are joined have in common, and the field that is added up."""
    if isinstance(change, o.PenaltyFaded):
        return change.injury, "points"
    return (getattr(change, "cause", None), change.pool), "amount"


def company_of(world: World, rest: c.Rest) -> str:
    away = listed(left_out(world, rest), most=4)
    return ", apart" if rest.apart else f", without {away}" if away else ""


def rest_line(world: World, rest: c.Rest, outcomes: Sequence[o.Outcome]) -> str:
    who = f" for {listed(map(world.name_of, rest.targets))}" if rest.targets else ""
    lasts = parse_span(rest_named(world.rules, rest.rest).lasts, world.rules.round_seconds)
    how = company_of(world, rest)
    return f"Rest ({spoken(rest.rest)}){who}{how}, {span_text(lasts)}: {_now(world, outcomes)}"


def _now(world: World, outcomes: Sequence[o.Outcome]) -> str:
    for each in outcomes:
        if isinstance(each, o.TimeApart):
            own = world.clock + world.board[each.who].ahead + each.seconds
            return f"for them it is {world.dates.now(own)}"
    seconds = sum(each.seconds for each in outcomes if isinstance(each, o.TimePassed))
    return f"it is {world.dates.now(world.clock + seconds)}"


def tick_lines(
    world: World, action: int, play: Play, outcomes: Sequence[o.Outcome]
) -> Iterator[str]:
    tick = play.command
    assert isinstance(tick, c.Tick)
    if not (passed := [each for each in outcomes if isinstance(each, o.TimePassed | o.TimeApart)]):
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
    names = listed(world.name_of(each.who) for each in passed if isinstance(each, o.TimeApart))
    if isinstance(tick, c.Turn):
        yield f"{names}'s turn"
        return
    whose, span = f" for {names} alone" * bool(names), min(each.seconds for each in passed)
    yield f"Time passes{whose}, {span_text(span)}{how}: {_now(world, outcomes)}"
