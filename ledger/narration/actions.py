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
from ledger.narration import shot_lines
from ledger.narration.owing import how_to_settle
from ledger.narration.spelling import spell
from ledger.narration.words import injury_name, injury_text, lasting_text, roll_name, roll_text
from ledger.notation.spans import clock_text, span_text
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
        return list(_tick(world, play.command, outcomes))
    stage = Draft(world, action, play.rolls)
    lines, lapses = list(_opening(world, play, outcomes)), []
    for outcome in outcomes:
        if isinstance(outcome, o.Added):
            stage.changed[outcome.who] = joined(outcome.character)
        elif isinstance(outcome, o.Recalled) and (returning := world.find(outcome.who)):
            stage.changed[outcome.who] = returning
        elif isinstance(outcome, o.PassedOver):
            lapses.append(f"It has lapsed for {world.name_of(outcome.who)}")
        elif isinstance(outcome, o.Change):
            before = stage[outcome.who]
            stage.emit(outcome)
            lines += _change(stage, play, outcome, before)
    return lines + lapses


def gist(outcomes: Sequence[o.Outcome]) -> str:
    """The gravest of what a headline leaves out, to add to it where there is only one line."""
    notes = []
    for outcome in outcomes:
        if isinstance(outcome, o.Injured) and not isinstance(outcomes[0], o.SaveResolved):
            injury = outcome.injury
            hurt = f"{spoken(injury.location or '')} {injury.kind}".strip()
            notes.append(injury_text(injury) if injury.kind == "ruling" else hurt)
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
            yield f"Ruling on {name(command.target)}{where}"
            if not outcomes:
                yield "Nothing of it lasts"
        case c.Roll():
            rolled = play.rolls.get("roll")
            told = roll_text(rolled) if rolled else f"{command.dice}, still owed"
            yield f"{name(command.by)} rolls {told}" if command.by else f"Roll: {told}"
    for outcome in outcomes:
        if isinstance(outcome, o.OptionsSet):
            yield f"From now on: {_settings(outcome.options)}"
        elif isinstance(outcome, o.RulesAdopted):
            yield f"From now on, the rules are {outcome.rules.name}"
            if outcome.rules.settings:
                yield f"Still set: {_settings(outcome.rules.settings)}"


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
            injury = change.injury
            limit = f", for {span_text(injury.lasts)}" if injury.lasts else ""
            yield f"Injury {injury.id}: {injury_text(injury)}{limit}"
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
            revived = before.status == "dead" and after.status == "ok"
            yield f"{after.name} {'lives' if revived else phrase(change, before, after)}"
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
            return _STATUS.get(change.status, f"is {change.status}")
        case o.Died():
            return "dies"
        case o.RollMade():
            return f"{change.what}: {change.dice} = {change.total}"
        case o.BleedingStopped() | o.InjuryEnded() | o.PenaltyFaded():
            was = next(injury for injury in before.injuries if injury.id == change.injury)
            now = next((injury for injury in after.injuries if injury.id == change.injury), None)
            if isinstance(change, o.BleedingStopped):
                return f"{injury_name(was)} stops bleeding"
            if now and now.healing:
                return f"{injury_name(was)} eases to {injury_text(now)}"
            stays = f", leaving {lasting_text(now)} for good" if now else ""
            return f"{injury_name(was)} has healed{stays}"
    return None


def _tick(world: World, tick: c.Tick, outcomes: Sequence[o.Outcome]) -> Iterator[str]:
    terms = ["no rest"] if tick.no_rest else []
    terms += [f"{world.name_of(who)} active" for who in tick.active]
    terms += [f"{world.name_of(who)} under care" for who in tick.care]
    how = f" ({', '.join(terms)})" if terms else ""
    yield f"Time passes, {span_text(tick.span)}{how}: it is {clock_text(world.clock + tick.span)}"
    stage = Draft(world)
    phrases: dict[str, list[str]] = {}
    for change in outcomes:
        if isinstance(change, o.Change):
            before = stage[change.who]
            stage.emit(change)
            if said := phrase(change, before, stage[change.who]):
                if isinstance(change, o.StatusChanged | o.Died):
                    said += f" after {span_text(change.at)}"
                phrases.setdefault(before.name, []).append(said)
    yield from (f"{name}: {'; '.join(told)}" for name, told in phrases.items())
