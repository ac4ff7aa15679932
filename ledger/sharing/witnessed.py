"""Actions as the players may know them: all that was done to them, and of NPCs what they saw.

It is built up from what is allowed, so that no input, note or NPC's number is there to slip out.
"""

from msgspec.structs import replace

from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.records import Play, Revision, Rolled
from ledger.narration.actions import gist, tell
from ledger.narration.deeds import deed
from ledger.narration.revelation_lines import revelation_lines
from ledger.narration.rule_words import only_afflictions_differ
from ledger.narration.words import salts_text
from ledger.notation.damage import is_fixed
from ledger.notation.text import capital, listed, spoken
from ledger.sharing.audience import Audience
from ledger.story.story import Scene, Story
from ledger.verbs.wording import title_of_verb
from ledger.views.headlines import headline
from ledger.views.log import Action, still_news
from ledger.views.sheet import Sheet

# Dice that would tell the players an attacker's numbers.
_ATTACKERS = ("attack", "damage")
_OF_THE_TABLE = (o.TimePassed, o.OptionsSet, o.CalendarSet, o.Dismissed)
_OF_NOTE, _MOST_SEEN = (o.Added, o.ShotLanded, o.Died), 5
_PLAIN = (c.Tick, c.Rest, c.Heal, c.Treat, c.Save, c.Condition)
_TOLD_IN_FULL = (
    c.Tick,
    c.Condition,
    c.Rest,
    c.Heal,
    c.Treat,
    c.Aid,
    c.Ruling,
    c.Injure,
    c.Recover,
    c.Afflict,
    c.Call,
)


def witnessed(story: Story, scene: Scene) -> list[str]:
    """Empty for an action of which the players know nothing, or that no longer stands."""
    entry, play, outcomes, world = scene
    if entry.undone or play.state != "active" or play.command.conceals:
        return []
    if isinstance(play.command, c.Reveal):
        return revelation_lines(world, play.command, outcomes)
    ours = _news(story, scene)
    target = getattr(play.command, "target", None) or getattr(play.command, "by", None)
    target = None if isinstance(target, tuple) else target
    own = isinstance(play.command, c.Roll | c.Miss | c.Heal) and target and is_pc(scene, target)
    told = []
    if own or (ours and (isinstance(play.command, c.Hit) or not target or is_pc(scene, target))):
        told = tell(world, entry.action, Revision(_open_play(scene), ours))
    seen = (_seen(scene, each) for each in outcomes if not _is_open(scene, each))
    return [*told, *dict.fromkeys(filter(None, seen))]


def told_of(story: Story, scene: Scene, who: str) -> list[str]:
    """What it did to one of the party. Empty if that is nothing to speak of."""
    entry, play, _, world = scene
    if play.command.conceals:
        return []
    theirs = [each for each in _news(story, scene) if getattr(each, "who", who) == who]
    if any(isinstance(each, o.Personal) for each in theirs):
        told = tell(world, entry.action, Revision(_open_play(scene), theirs))
        return told[1:] if isinstance(play.command, c.Tick) and not play.command.only else told
    return witnessed(story, scene) if who in (play.command.cast or ()) else []


def deed_for_players(scene: Scene) -> str | None:
    """From its inputs alone, so it also names one that no longer stands. It has none of the GM's
    own words, since those may have been taken back."""
    _, play, _, world = scene
    if (command := play.command).conceals:
        return None
    cast = [each for each in c.cast_of(command) if each != getattr(command, "by", None)]
    party = [world.name_of(who) for who in c.cast_of(command) if is_pc(scene, who)]
    if type(command) is c.Hit:
        plain = not command.changes and all(map(is_fixed, command.damage))
    else:
        plain = isinstance(command, _PLAIN) or (isinstance(command, c.Roll) and bool(party))
    in_plain_sight = isinstance(command, c.Attack | c.Miss) and bool(party)
    if in_plain_sight or (plain and all(is_pc(scene, who) for who in cast)):
        return deed(play, world)
    title, ours = title_of_verb(command.declared), [who for who in cast if is_pc(scene, who)]
    if ours:
        return f"{title}: {listed(map(world.name_of, ours))}"
    return f"{title} by {listed(party)}" if party else None


def open_rolls(scene: Scene) -> dict[str, Rolled]:
    """Those that were used, less a foe's own and those about a foe."""
    return {
        purpose: scene.play.rolls[purpose]
        for purpose, need in scene.play.used.items()
        if (_by_a_player(scene) if need.kind in _ATTACKERS else is_pc(scene, need.about or ""))
    }


def open_to_players(scene: Scene) -> list[o.Outcome]:
    return [each for each in scene.outcomes if _is_open(scene, each)]


def headline_for_players(story: Story, scene: Scene) -> str | None:
    """It is the GM's own, where the inputs hold nothing that the players were not told."""
    if not (text := witnessed(story, scene)):
        return None
    command = scene.play.command
    ours = _news(story, scene)
    theirs = all(is_pc(scene, who) for who in c.cast_of(command))
    if theirs and isinstance(command, _TOLD_IN_FULL):
        return headline(story, scene._replace(outcomes=ours))
    return _in_a_line(scene, text, ours)


def _in_a_line(scene: Scene, text: list[str], ours: list[o.Outcome]) -> str:
    """The first line alone would tell only the first of several shots or foes."""
    shots = [each for each in ours if isinstance(each, o.ShotLanded)]
    taken: dict[str, list[str]] = {}
    for shot in shots:
        damage = "damage not yet known" if shot.damage is None else str(shot.damage)
        taken.setdefault(scene.world.name_of(shot.who), []).append(damage)
    if isinstance(scene.play.command, c.Edit):
        return ". ".join([text[0], *map(capital, text[1:])])
    if not shots[1:]:
        theirs = (e for e in scene.outcomes if isinstance(e, _OF_NOTE) and e not in ours)
        seen = [
            *dict.fromkeys(each for e in theirs if (each := _seen(scene, e)) in text[1:] and each)
        ]
        more = [f"and {len(seen) - _MOST_SEEN} more"] * (len(seen) > _MOST_SEEN)
        return "; ".join([text[0] + gist(scene.world, ours), *seen[:_MOST_SEEN], *more])
    hits = listed(
        (f"{name} is hit for {listed(each, most=4)}" for name, each in taken.items()), most=4
    )
    return hits + gist(scene.world, [each for each in ours if not isinstance(each, o.ShotLanded)])


def action_for_players(story: Story, scene: Scene, action: Action) -> Action | None:
    if not (text := witnessed(story, scene)):
        return None
    ours = _news(story, scene)
    summary = _in_a_line(scene, text, ours) + salts_text(scene.world, _open_play(scene))
    return replace(action, summary=summary, text=text, note=None, entered_by=None)


def sheet_for_players(sheet: Sheet) -> Sheet:
    shown = Audience(gm=False).shown(sheet)
    owed = [replace(each, dice=None) if each.roll in _ATTACKERS else each for each in shown.owed]
    return replace(shown, owed=owed)


def is_pc(scene: Scene, who: str) -> bool:
    """Both before the action and after it."""
    added = (e.character for e in scene.outcomes if isinstance(e, o.Added) and e.who == who)
    character = scene.world.find(who) or next(added, None)
    turned = any(isinstance(e, o.Edited) and e.who == who and e.npc for e in scene.outcomes)
    return bool(character and not character.npc and not turned)


def _news(story: Story, scene: Scene) -> list[o.Outcome]:
    return [each for each in still_news(story, scene) if _is_open(scene, each)]


def _is_open(scene: Scene, outcome: o.Outcome) -> bool:
    if isinstance(outcome, o.RulesAdopted):  # What the GM may yet afflict them with is no news.
        return not only_afflictions_differ(scene.world.rules, outcome.rules)
    if isinstance(outcome, _OF_THE_TABLE):
        return True
    if isinstance(outcome, o.AttackResolved):
        return _by_a_player(scene) and is_pc(scene, outcome.who)
    if isinstance(outcome, o.RollOwed) and outcome.roll.kind in _ATTACKERS:
        return False
    return isinstance(outcome, o.Personal) and is_pc(scene, outcome.who)


def _by_a_player(scene: Scene) -> bool:
    by = getattr(scene.play.command, "by", None)
    return bool(by and is_pc(scene, by))


def _open_play(scene: Scene) -> Play:
    return replace(scene.play, rolls=open_rolls(scene), note=None)


def _seen(scene: Scene, outcome: o.Outcome) -> str | None:
    """What anyone in the room would see of an NPC."""
    match outcome:
        case o.Added():
            return f"{outcome.character.name} appears"
        case o.ShotLanded():
            where = f" in the {spoken(outcome.location)}" if outcome.location else ""
            return f"{scene.world.name_of(outcome.who)} is hit{where}"
        case o.AttackResolved(result="miss"):
            return f"An attack misses {scene.world.name_of(outcome.who)}"
        case o.StatusChanged():
            return f"{scene.world.name_of(outcome.who)} is {outcome.status}"
        case o.Died():
            return f"{scene.world.name_of(outcome.who)} dies"
    return None
