"""An action told in lines that show its arithmetic. The first is its headline."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec.structs import asdict, replace

from ledger.deciding.draft import Draft
from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.commands import cast_of
from ledger.model.evolve import joined
from ledger.model.past import OldDeath, Past
from ledger.model.records import Play, Revision
from ledger.model.state import Character
from ledger.model.world import World
from ledger.narration import injury_lines, shot_lines
from ledger.narration.condition_lines import condition_lines
from ledger.narration.deeds import deed, named
from ledger.narration.owing import how_to_settle
from ledger.narration.phrases import phrase, turn_of
from ledger.narration.revelation_lines import revelation_lines
from ledger.narration.rule_words import adoption, settings_text
from ledger.narration.secret_marks import SecretMarks, hidden_mark
from ledger.narration.time_lines import by_character, rest_line, tick_lines
from ledger.narration.words import (
    SECRET,
    details_text,
    injury_text,
    number_name,
    roll_name,
    roll_text,
    salt_line,
    salts_in,
    state_text,
)
from ledger.notation.calendar import Dates
from ledger.notation.spans import DAY
from ledger.notation.text import capital, counted, listed, spoken
from ledger.notation.voice import either, label, on_a_screen, plainly
from ledger.verbs.wording import title_of_verb

_MOST_NOTES = 12
_STATE = re.compile("(.+) is (?:conscious|unconscious|dying|stable)")


def tell(world: World, action: int, revision: Revision) -> list[str]:
    """`world` is as it stood before the action."""
    play, outcomes = revision
    if play.state != "active":
        why = f": {plainly(play.lapse)}" if play.lapse else ""
        return [f"{named(play, world)} ({state_text(play.state)}{why.rstrip('.')})"]
    salts = (salt_line(*each) for each in salts_in(world, play))
    lines = [*_as_it_stands(world, action, play, outcomes), *salts]
    if lines and any(map(world.secrets.hides, play.command.secrets(action))):
        lines[0] += SECRET
    elif lines:
        lines[0] += hidden_mark(world, play.command)
    return lines


def _as_it_stands(world: World, action: int, play: Play, outcomes: list[o.Outcome]) -> list[str]:
    if isinstance(play.command, c.Tick):
        return [*tick_lines(world, action, play, outcomes), *by_character(world, play, outcomes)]
    if isinstance(play.command, c.Condition):
        return [*condition_lines(world, play, outcomes)]
    if isinstance(play.command, c.Reveal):
        return revelation_lines(world, play.command, outcomes)
    if play.command.declared.passes_time:
        return [*_opening(world, play, outcomes), *by_character(world, play, outcomes)]
    stage, marks = Draft(world, action, play.rolls), SecretMarks(world, action)
    lines, lapses, turned = list(_opening(world, play, outcomes)), [], list[str]()
    dice = shot_lines.damage_dice(world, play)
    for outcome in outcomes:
        if isinstance(outcome, o.StatusChanged | o.Died):
            turned = []
        elif not isinstance(outcome, o.RollMade):  # an injury's dice come before what it does
            lines, turned = lines + turned, []
        if isinstance(outcome, o.Added):
            stage.changed[outcome.who] = joined(outcome.character)
        elif isinstance(outcome, o.PassedOver):
            lapses.append(f"It has lapsed for {world.name_of(outcome.who)}")
        elif isinstance(outcome, o.Change):
            before = stage[outcome.who]
            stage.emit(outcome)
            mark = marks.after(outcome, before)
            whose = f"{before.name}: " * (len(getattr(play.command, "recruits", ())) > 1)
            told = _change(stage, play, outcome, before, dice)
            lines += (whose * (before.name not in line) + line + mark for line in told)
            if turn := turn_of(outcome, before, stage[outcome.who]):
                turned.append(f"{before.name} {turn}")
    return _last_words(lines + turned) + lapses


def _last_words(lines: list[str]) -> list[str]:
    """Of the states that someone passed through in one moment, only the last."""
    whose = [(found := _STATE.fullmatch(line)) and found[1] for line in lines]
    return [line for n, line in enumerate(lines) if not whose[n] or whose[n] not in whose[n + 1 :]]


def title_of(world: World, command: c.Command) -> str:
    """What was asked for, with no word of what came of it."""
    names = listed(map(world.name_of, cast_of(command)))
    title = either(command.declared.title, title_of_verb(command.declared))
    return title + (f": {names}" if names else "")


def gist(world: World, outcomes: Sequence[o.Outcome]) -> str:
    """The gravest of what a headline leaves out, to add to it where there is only one line."""
    notes, checks, marks = [], set(), SecretMarks(world)
    for outcome in outcomes:
        mark = marks.after(outcome, None) if isinstance(outcome, o.Change) else ""
        if isinstance(outcome, o.Checked):
            notes.append(f"{plainly(outcome.check)} {outcome.roll}{mark}")
            checks.add(notes[-1])
        elif isinstance(outcome, o.Injured) and not isinstance(outcomes[0], o.SaveResolved):
            if (injury := outcome.injury).kind in ("condition", "affliction"):
                continue
            hurt = f"{spoken(injury.location or '')} {injury.kind}".strip()
            hurt = injury_text(injury) if injury.kind == "ruling" else hurt
            notes.append((injury.name or hurt) + mark)
        elif isinstance(outcome, o.RollOwed):
            notes.append(f"{roll_name(outcome.roll)} owed{mark}")
    if deaths := sum(isinstance(outcome, o.Died) for outcome in outcomes):
        notes.append(f"{deaths} deaths" if deaths > 1 else "a death")
    counts = Counter(notes).items()
    notes = [f"{note} x{n}" if n > 1 and note in checks else note for note, n in counts]
    notes = notes[-_MOST_NOTES:]
    shots = [each.who for each in outcomes if isinstance(each, o.ShotLanded)]
    if len(struck := dict.fromkeys(shots)) > 1 and not on_a_screen():
        notes.insert(0, f"{len(shots)} shots on {listed(map(world.name_of, struck), most=6)}")
    elif len(shots) > len(struck):
        notes.insert(0, f"{len(shots)} shots")
    return f"; {', '.join(notes)}" if notes else ""


def pools_text(character: Character) -> str:
    """The pools of parts follow the first without its name."""
    told: list[str] = []
    for key, pool in character.pools.items():
        name, _, part = key.partition(".")
        name = label(name)
        again = part and any(text.startswith(f"{name} ") for text in told)
        words = ["" if again else name, spoken(part), f"{pool.current}/{pool.max}"]
        told.append(" ".join(filter(None, words)))
    return ", ".join(told)


def _fuller_headline(world: World, command: c.Command, outcomes: Sequence[o.Outcome]) -> str | None:
    """A screen's reader has typed no command, and may be shown this line alone."""
    name = world.name_of
    match command:
        case c.Treat(treatment=str(treatment)):
            where = f"'s {spoken(command.location)}" if command.location else ""
            whom = name(command.target) + where
            return f"{capital(spoken(treatment))} for {whom}{details_text(command.details)}"
        case c.Hit() if len(struck := dict.fromkeys(s.target for s in command.shots())) > 1:
            return f"{listed(map(name, struck), most=6)} are hit"
        case c.Heal() if command.pools.keys() & {each.name for each in world.rules.counters}:
            given = (
                f"{listed(map(label, command.pools))} for {listed(map(name, command.cast or ()))}"
            )
            return capital(given) + ("" if outcomes else ", but nothing changes")
        case c.Ruling(dead=False, alive=False) if outcomes:
            return f"{name(command.target)} is injured"
    return None


def _opening(world: World, play: Play, outcomes: Sequence[o.Outcome]) -> Iterator[str]:
    name = world.name_of
    if on_a_screen() and (fuller := _fuller_headline(world, play.command, outcomes)):
        yield fuller
        return
    if headline := play.command.declared.headline:
        fields = asdict(play.command)
        yield headline.format_map(
            fields | {"target": name(fields["target"])} if "target" in fields else fields
        )
    match command := play.command:
        case c.Add():
            added = [joined(each.character) for each in outcomes if isinstance(each, o.Added)]
            given = {name for each in command.recruits for name in each.stats}
            builds = [_build(_as_given(world, each, given)) for each in added]
            if command.stem and len(added) > 1 and len({*builds}) == 1:
                yield f"{added[0].name} to {added[-1].name} join{builds[0]}"
                return
            if len(added) > 1:
                yield f"{listed((each.name for each in added), most=6)} join"
            for each, build in zip(added, builds, strict=True):
                yield f"{each.name}{' joins' if len(added) == 1 else ''}{build}"
            if command.past and added:
                yield from _arrival(world, command.past, added[0], outcomes)
        case c.Dismiss():
            gone = [name(each.who) for each in outcomes if isinstance(each, o.Dismissed)]
            yield f"Dismissed: {listed(gone)}"
        case c.Heal():
            lapsed = {each.who for each in outcomes if isinstance(each, o.PassedOver)}
            names = [name(who) for who in command.cast or () if who not in lapsed]
            healed = f"{listed(names)} {'are' if names[1:] else 'is'} healed"
            yield healed if outcomes else f"{healed}, but nothing changes"
        case c.Ruling():
            where = f", {spoken(command.location)}" if command.location else ""
            back = ": back to life" if command.alive else ""
            yield f"Ruling on {name(command.target)}{where}{back}"
            if not outcomes:
                yield "Nothing of it lasts"
            if command.alive or command.dead:
                named = command.name if command.alive else None
                yield from filter(None, [named, None if _injures(outcomes) else command.story])
        case c.Recall():
            yield f"Recalled: {listed(name(e.who) for e in outcomes if isinstance(e, o.Recalled))}"
        case c.Rest():
            yield rest_line(world, command, outcomes)
        case c.Call():
            yield deed(play, world) + details_text(command.details)
        case c.Aid():
            yield f"{name(command.target)} {'gives up' if command.remove else 'is given'} an aid"
        case c.Roll():
            rolled = play.rolls.get("roll")
            told = roll_text(rolled) if rolled else f"{command.dice}, still owed"
            yield f"{name(command.by)} rolls {told}" if command.by else f"Roll: {told}"
    for outcome in outcomes:
        if not isinstance(outcome, o.Change):
            yield from _of_the_world(world, outcome)


def _arrival(
    world: World, past: Past, character: Character, outcomes: Sequence[o.Outcome]
) -> Iterator[str]:
    remembered = [each for each in outcomes if isinstance(each, o.Remembered)]
    entries = len({each.injury for each in remembered if not isinstance(each.record, OldDeath)})
    entries += sum(isinstance(each.record, OldDeath) for each in remembered)
    record = f", with {counted(entries, 'line')} of their lifetime record" if entries else ""
    yield f"They come from {past.campaign}{record}"
    shown = {counter.name for counter in world.rules.counters if counter.shown}
    counts = (each for each in character.counters.items() if each[0].partition(".")[0] in shown)
    state = [character.standing] * (character.standing != "ok")
    if told := [*state, *(f"{number_name(name)} {count}" for name, count in counts)]:
        yield capital(", ".join(told))


def _of_the_world(world: World, outcome: o.WorldChange) -> Iterator[str]:
    match outcome:
        case o.OptionsSet():
            yield f"From now on: {settings_text(world.rules, outcome.options)}"
        case o.CalendarSet():
            dates = Dates(outcome.calendar, outcome.today - world.clock // DAY)
            named = either(f" {outcome.calendar.name}", "")
            yield f"By the calendar{named}, it is {dates.now(world.clock)}"
        case o.RulesAdopted():
            yield from adoption(world.rules, outcome.rules)
        case o.Added() | o.Dismissed() | o.Recalled() | o.TimePassed():
            pass  # The headline has told it.
        case _:
            assert_never(outcome)


def _injures(outcomes: Sequence[o.Outcome]) -> bool:
    return any(isinstance(outcome, o.Injured) for outcome in outcomes)


def _as_given(world: World, character: Character, given: set[str]) -> Character:
    """A monster's level and hit dice are only the game's defaults, and would read as facts."""
    if not character.npc:
        return character
    spare = {each.name for each in world.rules.pools if not each.takes_damage} - given
    pools = {name: pool for name, pool in character.pools.items() if name not in spare}
    stats = {name: number for name, number in character.stats.items() if name in given}
    return replace(character, pools=pools, stats=stats)


def _build(character: Character) -> str:
    stats = [f"{label(name)} {number}" for name, number in character.stats.items()]
    stats += (f"{label(name)} {listed(words)}" for name, words in character.lists.items())
    armour = [
        f"armour {label(part)} {n}".replace("  ", " ") for part, n in character.armour.items()
    ]
    pools = "points kept elsewhere" if character.elsewhere else pools_text(character)
    parts = filter(None, [character.body, pools, *stats, *armour])
    text = ", ".join(parts)
    return (either(" (NPC)", " (foe)") if character.npc else "") + (f": {text}" if text else "")


def _change(
    stage: Draft, play: Play, change: o.Change, before: Character, dice: dict[int, list[str]]
) -> Iterator[str]:
    after = stage[change.who]
    several = isinstance(play.command, c.Heal) and len(play.command.cast or ()) > 1
    match change:
        case o.ShotLanded():
            yield from shot_lines.landing(stage, play, change, before, dice)
        case o.AttackResolved():
            yield shot_lines.attack(stage, play, change)
        case o.SaveResolved():
            shot = either(f", shot {change.shot}", "")
            whose = f"{after.name}{shot}: " if isinstance(play.command, c.Save) else ""
            yield whose + shot_lines.save(stage.world, play, change)
        case o.RollOwed():
            yield f"Owed: {how_to_settle(play, after.name, change)}"
        case o.Injured():
            if not getattr(play.command, "past", None):  # Its `Resumed` tells one of those.
                yield from injury_lines.beginning(change.injury)
        case o.Staggered():
            yield f"At once: {', '.join(map(spoken, change.at_once))}"
        case o.Aimed(aim=aim):
            at = f" at the {spoken(aim.location)}" if aim.location else ""
            side = f" from the {aim.side}" if aim.side else ""
            threat = f"threat range +{aim.threat}, " if aim.threat else ""
            yield f"{after.name} aims{at}{side}: {threat}{aim.to_hit:+} to hit"
        case o.Edited():
            armour = {f"armour {label(part)}".strip(): n for part, n in change.armour.items()}
            lists = {name: listed(words) or "none" for name, words in change.lists.items()}
            given = {"name": change.name, "body": change.body}
            if change.npc is not None:
                yield f"Now {either('an NPC', 'a foe') if change.npc else 'a player character'}"
            if change.elsewhere is not None:
                yield f"Their points are now kept {'elsewhere' if change.elsewhere else 'here'}"
            for what, value in (given | change.stats | lists | armour).items():
                if value is not None:
                    yield f"{either(label(what), capital(label(what)))} is now {value}"
        case _ if said := phrase(stage.rules, change, before, after):
            if isinstance(change, o.StatusChanged | o.Died):
                yield f"{after.name} {said}"
            elif several and not isinstance(change, o.RollMade):
                yield f"{after.name}: {said}{shot_lines.source_of(stage.world, play, change)}"
            elif isinstance(change, o.PoolResized | o.Counted):
                yield either(said, capital(said))
            else:
                yield capital(said) + shot_lines.source_of(stage.world, play, change)
