"""An action told in lines that show its arithmetic. The first is its headline."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import asdict

from ledger.deciding.draft import Draft
from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.evolve import joined
from ledger.model.records import Play, Revision
from ledger.model.state import Character
from ledger.model.world import World
from ledger.narration import injury_lines, shot_lines
from ledger.narration.owing import how_to_settle
from ledger.narration.spelling import spell
from ledger.narration.words import injury_text, roll_name, roll_text
from ledger.notation.calendar import Dates
from ledger.notation.spans import DAY, span_text
from ledger.notation.text import listed, spoken
from ledger.rules.options import value_text

_STATUS = {"ok": "is conscious", "unconscious": "is unconscious", "dying": "is dying"}


def tell(world: World, action: int, revision: Revision) -> list[str]:
    """`world` is as it stood before the action."""
    play, outcomes = revision
    if play.state != "active":
        why = f": {play.lapse}" if play.lapse else ""
        return [f"{spell(play, world)} ({play.state}{why.rstrip('.')})"]
    if isinstance(play.command, c.Tick):
        return [*_tick(world, action, play, outcomes), *_time(world, play, outcomes)]
    if play.command.declared.passes_time:
        return [*_opening(world, play, outcomes), *_time(world, play, outcomes)]
    stage = Draft(world, action, play.rolls)
    lines, lapses, turned = list(_opening(world, play, outcomes)), [], list[str]()
    for outcome in outcomes:
        if not isinstance(outcome, o.RollMade):  # an injury's dice come before what it does
            lines, turned = lines + turned, []
        if isinstance(outcome, o.Added):
            stage.changed[outcome.who] = joined(outcome.character)
        elif isinstance(outcome, o.PassedOver):
            lapses.append(f"It has lapsed for {world.name_of(outcome.who)}")
        elif isinstance(outcome, o.Change):
            before = stage[outcome.who]
            stage.emit(outcome)
            lines += _change(stage, play, outcome, before)
            after = stage[outcome.who]
            if before.status != after.status and not isinstance(outcome, o.StatusChanged | o.Died):
                turned.append(
                    f"{after.name} is {'out of danger' if after.status == 'ok' else after.status}"
                )
    return lines + turned + lapses


def gist(outcomes: Sequence[o.Outcome]) -> str:
    """The gravest of what a headline leaves out, to add to it where there is only one line."""
    notes = []
    for outcome in outcomes:
        if isinstance(outcome, o.Injured) and not isinstance(outcomes[0], o.SaveResolved):
            injury = outcome.injury
            hurt = f"{spoken(injury.location or '')} {injury.kind}".strip()
            notes.append(injury.name or (injury_text(injury) if injury.kind == "ruling" else hurt))
        elif isinstance(outcome, o.RollOwed):
            notes.append(f"{roll_name(outcome.roll)} owed")
    if deaths := sum(isinstance(outcome, o.Died) for outcome in outcomes):
        notes.append(f"{deaths} deaths" if deaths > 1 else "a death")
    if (shots := sum(isinstance(outcome, o.ShotLanded) for outcome in outcomes)) > 1:
        notes.insert(0, f"{shots} shots")
    return f"; {', '.join(dict.fromkeys(notes))}" if notes else ""


def pools_text(character: Character) -> str:
    return ", ".join(f"{name} {p.current}/{p.max}" for name, p in character.pools.items())


def _opening(world: World, play: Play, outcomes: Sequence[o.Outcome]) -> Iterator[str]:
    name = world.name_of
    if headline := play.command.declared.headline:
        fields = asdict(play.command)
        yield headline.format_map(
            fields | {"target": name(fields["target"])} if "target" in fields else fields
        )
    match command := play.command:
        case c.Add():
            added = [joined(each.character) for each in outcomes if isinstance(each, o.Added)]
            if command.stem and len(added) > 1 and len({_build(each) for each in added}) == 1:
                yield f"{added[0].name} to {added[-1].name} join{_build(added[0])}"
                return
            if len(added) > 1:
                yield f"{listed((each.name for each in added), most=6)} join"
            for each in added:
                yield f"{each.name}{' joins' if len(added) == 1 else ''}{_build(each)}"
        case c.Dismiss():
            gone = [name(each.who) for each in outcomes if isinstance(each, o.Dismissed)]
            yield f"Dismissed: {listed(gone)}"
        case c.Heal():
            yield f"{name(command.target)} is healed" + (
                "" if outcomes else ", but nothing changes"
            )
        case c.Ruling():
            where = f", {spoken(command.location)}" if command.location else ""
            back = ": back to life" if command.alive else ""
            yield f"Ruling on {name(command.target)}{where}{back}"
            if not outcomes:
                yield "Nothing of it lasts"
            if command.alive or command.dead:
                named = command.name if command.alive else None
                yield from filter(None, [named, None if _injures(outcomes) else command.story])
        case c.Aid():
            yield f"{name(command.target)} {'gives up' if command.remove else 'is given'} an aid"
        case c.Roll():
            rolled = play.rolls.get("roll")
            told = roll_text(rolled) if rolled else f"{command.dice}, still owed"
            yield f"{name(command.by)} rolls {told}" if command.by else f"Roll: {told}"
    for outcome in outcomes:
        if isinstance(outcome, o.OptionsSet):
            yield f"From now on: {_settings(outcome.options)}"
        elif isinstance(outcome, o.CalendarSet):
            dates = Dates(outcome.calendar, outcome.today - world.clock // DAY)
            yield f"By the calendar {outcome.calendar.name}, it is {dates.now(world.clock)}"
        elif isinstance(outcome, o.RulesAdopted):
            yield f"From now on, the rules are {outcome.rules.name}"
            if outcome.rules.settings:
                yield f"Still set: {_settings(outcome.rules.settings)}"


def _injures(outcomes: Sequence[o.Outcome]) -> bool:
    return any(isinstance(outcome, o.Injured) for outcome in outcomes)


def _settings(options: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={value_text(value)}" for name, value in options.items())


def _build(character: Character) -> str:
    stats = [f"{name} {number}" for name, number in character.stats.items()]
    armour = [f"armour {part} {n}".replace("  ", " ") for part, n in character.armour.items()]
    parts = filter(None, [character.body, pools_text(character), *stats, *armour])
    text = ", ".join(parts)
    return (" (NPC)" if character.npc else "") + (f": {text}" if text else "")


def _change(stage: Draft, play: Play, change: o.Change, before: Character) -> Iterator[str]:
    after = stage[change.who]
    match change:
        case o.ShotLanded():
            yield from shot_lines.landing(stage, play, change, before)
        case o.AttackResolved():
            yield shot_lines.attack(stage, play, change)
        case o.SaveResolved():
            whose = (
                f"{after.name}, shot {change.shot}: " if isinstance(play.command, c.Save) else ""
            )
            yield whose + shot_lines.save(play, change)
        case o.RollOwed():
            yield f"Owed: {how_to_settle(play, after.name, change)}"
        case o.Injured():
            yield from injury_lines.beginning(change.injury)
        case o.Staggered():
            yield f"At once: {', '.join(map(spoken, change.at_once))}"
        case o.Aimed(aim=aim):
            at = f" at the {spoken(aim.location)}" if aim.location else ""
            side = f" from the {aim.side}" if aim.side else ""
            threat = f"threat range +{aim.threat}, " if aim.threat else ""
            yield f"{after.name} aims{at}{side}: {threat}{aim.to_hit:+} to hit"
        case o.Edited():
            armour = {f"armour {part}".strip(): n for part, n in change.armour.items()}
            given = {"name": change.name, "body": change.body}
            if change.npc is not None:
                yield f"Now {'an NPC' if change.npc else 'a player character'}"
            for what, value in (given | change.stats | armour).items():
                if value is not None:
                    yield f"{what} is now {value}"
        case o.PoolResized():
            pool = after.pools[change.pool]
            yield f"{change.pool} {pool.current}/{pool.max}"
        case o.StatusChanged() | o.Died():
            if said := phrase(change, before, after):
                yield f"{after.name} {said}"
        case _:
            if said := phrase(change, before, after):
                yield said[0].upper() + said[1:]


def phrase(change: o.Change, before: Character, after: Character) -> str | None:
    """What can happen within a tick as well as by an action."""
    match change:
        case o.Bled() | o.Healed():
            pool = after.pools[change.pool]
            left = f"{change.amount} {change.pool} ({pool.current}/{pool.max})"
            if isinstance(change, o.Healed):
                return f"regains {left}"
            return f"bleeds {left}" if change.cause == "bleeding" else f"loses {left} dying"
        case o.StatusChanged():
            if before.status == "dead":
                return "returns to life" + ("" if after.status == "ok" else f", {after.status}")
            if before.status != after.status:
                return _STATUS.get(after.status, f"is {after.status}")
        case o.Died():
            return f"dies ({spoken(change.cause)})" if change.cause else "dies"
        case o.RollMade():
            return f"{change.what}: {change.dice} = {change.total}"
        case o.TableRolled():
            return injury_lines.table_roll(change)
        case o.Injured():
            return next(injury_lines.beginning(change.injury))
        case _ if isinstance(change, injury_lines.InjuryChange):
            return injury_lines.change_to(change, before, after)
    return None


def _time(world: World, play: Play, outcomes: Sequence[o.Outcome]) -> Iterator[str]:
    """An action in which time passes: a line for each character to whom anything happens."""
    stage, start = Draft(world), 0
    phrases: dict[str, list[str]] = {}
    for change in outcomes:
        if isinstance(change, o.Recalled) and (returning := world.find(change.who)):
            stage.changed[change.who] = returning
        elif isinstance(change, o.TimeMadeUp):
            start = -change.seconds
            yield f"The {span_text(change.seconds)} away count as rest"
        if not isinstance(change, o.Change):
            continue
        before = stage[change.who]
        stage.emit(change)
        said = phrase(change, before, stage[change.who])
        if isinstance(change, o.RollOwed):
            said = f"owes {how_to_settle(play, before.name, change)}"
        elif isinstance(change, o.StatusChanged | o.Died) and said:
            said += f" after {span_text(change.at - start)}"
        if said:
            phrases.setdefault(before.name, []).append(said)
    yield from (f"{name}: {'; '.join(told)}" for name, told in phrases.items())


def _tick(world: World, action: int, play: Play, outcomes: Sequence[o.Outcome]) -> Iterator[str]:
    tick = play.command
    assert isinstance(tick, c.Tick)
    if not (outcomes and isinstance(passed := outcomes[-1], o.TimePassed)):
        yield f"Time is to pass, {tick.span}"
        yield f"Owed: those dice, with `amend {action} --rolls TOTAL`. Until then the clock waits"
        return
    terms = ["no rest"] if tick.no_rest else []
    terms += [f"{world.name_of(who)} active" for who in tick.active]
    terms += [f"{world.name_of(who)} under care" for who in tick.care]
    if "span" in play.used:
        terms.insert(0, roll_text(play.rolls["span"]))
    how = f" ({', '.join(terms)})" if terms else ""
    now = world.dates.now(world.clock + passed.seconds)
    yield f"Time passes, {span_text(passed.seconds)}{how}: it is {now}"
