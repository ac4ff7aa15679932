"""Actions as the players may know them: all that was done to them, and of NPCs what they saw.

It is built up from what is allowed, so that no input, note or NPC's number is there to slip out.
"""

from msgspec.structs import replace

from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.records import Play, Revision
from ledger.narration.actions import gist, tell
from ledger.notation.text import spoken
from ledger.sharing.audience import Audience
from ledger.story.story import Scene, Story
from ledger.views.headlines import headline
from ledger.views.log import Action
from ledger.views.sheet import Sheet
from ledger.views.why import DieRolled, Explanation

# Dice that would tell the players an attacker's numbers.
_ATTACKERS = ("attack", "damage")
_OF_THE_TABLE = (o.TimePassed, o.OptionsSet, o.RulesAdopted, o.CalendarSet, o.Dismissed)
_TOLD_IN_FULL = (c.Tick, c.Rest, c.Heal, c.Treat, c.Aid, c.Ruling, c.Injure, c.Recover)


def witnessed(scene: Scene) -> list[str]:
    """Empty for an action of which the players know nothing."""
    entry, play, outcomes, world = scene
    if entry.undone or play.state != "active":
        return []
    ours = open_to_players(scene)
    target = getattr(play.command, "target", None) or getattr(play.command, "by", None)
    target = None if isinstance(target, tuple) else target
    own = isinstance(play.command, c.Roll | c.Miss) and target and _is_pc(scene, target)
    told = []
    if own or (ours and (isinstance(play.command, c.Hit) or not target or _is_pc(scene, target))):
        told = tell(world, entry.action, Revision(_without_secrets(scene), ours))
    seen = (_seen(scene, each) for each in outcomes if not _is_open(scene, each))
    return [*told, *dict.fromkeys(filter(None, seen))]


def open_to_players(scene: Scene) -> list[o.Outcome]:
    return [each for each in scene.outcomes if _is_open(scene, each)]


def headline_for_players(story: Story, scene: Scene) -> str | None:
    """It is the GM's own, where the inputs hold nothing that the players were not told."""
    if not (text := witnessed(scene)):
        return None
    command, ours = scene.play.command, open_to_players(scene)
    theirs = all(_is_pc(scene, who) for who in c.cast_of(command))
    if theirs and isinstance(command, _TOLD_IN_FULL):
        return headline(story, scene._replace(outcomes=ours))
    return text[0] + gist(scene.world, ours)


def action_for_players(scene: Scene, action: Action) -> Action | None:
    if not (text := witnessed(scene)):
        return None
    summary = text[0] + gist(scene.world, open_to_players(scene))
    return replace(action, summary=summary, text=text, note=None, entered_by=None)


def explanation_for_players(scene: Scene, why: Explanation) -> Explanation | None:
    if not (text := witnessed(scene)):
        return None
    rolls = _without_secrets(scene).rolls
    dice = [
        DieRolled(
            each.purpose,
            each.dice,
            each.total,
            each.faces,
            each.source,
            True,
            each.what,
            None,
            each.salt,
        )
        for each in why.dice
        if each.purpose in rolls
    ]
    return Explanation(
        why.action,
        why.kind,
        why.state,
        why.session,
        why.at,
        text[0],
        None,
        [
            replace(each, note="", resolution=each.resolution and "resolved")
            for each in why.disputes
        ],
        why.clock,
        dice=dice,
        outcome=text,
        revisions=[replace(each, text=[], note=None) for each in why.revisions],
    )


def sheet_for_players(sheet: Sheet) -> Sheet:
    shown = Audience(gm=False).shown(sheet)
    owed = [replace(each, dice=None) if each.roll in _ATTACKERS else each for each in shown.owed]
    return replace(shown, owed=owed)


def _is_pc(scene: Scene, who: str) -> bool:
    """Both before the action and after it."""
    added = (e.character for e in scene.outcomes if isinstance(e, o.Added) and e.who == who)
    character = scene.world.find(who) or next(added, None)
    turned = any(isinstance(e, o.Edited) and e.who == who and e.npc for e in scene.outcomes)
    return bool(character and not character.npc and not turned)


def _is_open(scene: Scene, outcome: o.Outcome) -> bool:
    if isinstance(outcome, _OF_THE_TABLE):
        return True
    if isinstance(outcome, o.AttackResolved):
        return _by_a_player(scene) and _is_pc(scene, outcome.who)
    if isinstance(outcome, o.RollOwed) and outcome.roll.kind in _ATTACKERS:
        return False
    return isinstance(outcome, o.Personal) and _is_pc(scene, outcome.who)


def _by_a_player(scene: Scene) -> bool:
    by = getattr(scene.play.command, "by", None)
    return bool(by and _is_pc(scene, by))


def _without_secrets(scene: Scene) -> Play:
    play = scene.play
    kept = {
        purpose: play.rolls[purpose]
        for purpose, need in play.used.items()
        if (_by_a_player(scene) if need.kind in _ATTACKERS else _is_pc(scene, need.about or ""))
    }
    return replace(play, rolls=kept, note=None)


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
