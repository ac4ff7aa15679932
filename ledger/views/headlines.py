"""A line for each action of the story: what was done, and the gravest of what came of it."""

from collections import Counter
from collections.abc import Iterator

from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.state import Character
from ledger.narration.deeds import deed
from ledger.narration.secret_marks import SecretMarks, with_one_mark
from ledger.narration.words import as_a_roll, injury_label
from ledger.notation.text import listed
from ledger.notation.voice import plainly
from ledger.story.digest import TurningPoint
from ledger.story.story import Scene, Story
from ledger.views.history import Turn, altered_by, turns
from ledger.views.log import is_owed_no_longer
from ledger.views.search import involved

_STATUS = {"ok": "conscious"}
_MOST_SAID = 5
_MOST_NAMED = 3
# How several that did not matter are counted: one, and more.
_MINOR: dict[type, tuple[str, str]] = {
    c.Hit: ("hit on a foe", "hits on foes"),
    c.Attack: ("attack", "attacks"),
    c.Tick: ("passing of time", "passings of time"),
    c.Turn: ("turn", "turns"),
    c.Roll: ("roll", "rolls"),
    c.Add: ("arrival of foes", "arrivals of foes"),
    c.Dismiss: ("dismissal of foes", "dismissals of foes"),
}
_OF_NOTE = (
    TurningPoint | o.ShotLanded | o.Checked | o.SaveResolved | o.RollOwed | o.Bled | o.Damaged
)
_FOR_EVERYONE = c.Rest | c.SetRules | c.AdoptRules | c.SetCalendar


def headline(story: Story, scene: Scene) -> str:
    done, said = deed(scene.play, scene.world), dict[str, list[str]]()
    for who, phrase in _upshot(story, scene):
        if phrase.lower() not in done.lower():
            said.setdefault(who, []).append(phrase)
    alone = {*said} == {*(scene.play.command.cast or ())} - {getattr(scene.play.command, "by", "")}
    added = {e.who: e.character.name for e in scene.outcomes if isinstance(e, o.Added)}
    alone |= len(added) == 1
    told = [
        ("" if alone and len(said) == 1 else f"{added.get(who) or scene.world.name_of(who)}: ")
        + _the_last([*dict.fromkeys(phrases)])
        for who, phrases in said.items()
    ]
    if told[_MOST_NAMED:]:
        told[_MOST_NAMED - 1 :] = [f"and {len(told) - _MOST_NAMED + 1} others"]
    joint = "; " if ":" in done or (told and not (alone and len(said) == 1)) else ": "
    return done + (joint + "; ".join(told) if told else "")


def _the_last(phrases: list[str]) -> str:
    return "…, " * (len(phrases) > _MOST_SAID) + with_one_mark(phrases[-_MOST_SAID:], ", ")


def counted_as(scene: Scene) -> tuple[str, str] | None:
    """None if it mattered: it did something to the party, or it changed the game."""
    command, world = scene.play.command, scene.world
    if scene.entry.undone:
        return "undone action", "undone actions"
    added = [each.character for each in scene.outcomes if isinstance(each, o.Added)]
    party = {
        each.id for each in (*map(world.find, involved(scene)), *added) if each and not each.npc
    }
    if isinstance(command, c.Hit | c.Tick | c.Roll | c.Aim | c.Miss):
        party &= {each.who for each in scene.outcomes if isinstance(each, _OF_NOTE)}
    if isinstance(command, c.Condition):
        return "condition", "conditions"
    if party or isinstance(command, _FOR_EVERYONE):
        return None
    return _MINOR.get(type(command), ("other action", "other actions"))


def _upshot(story: Story, scene: Scene) -> Iterator[tuple[str, str]]:
    first, last = dict[str, Character](), dict[str, Character]()
    marks = SecretMarks(scene.world, scene.entry.action)
    series: dict[tuple[str, str, object], list[Turn]] = {}
    for turn in turns(scene):
        who, mark = turn.change.who, marks.after(turn.change, turn.before)
        first.setdefault(who, turn.before)
        last[who] = turn.after
        if not is_owed_no_longer(story, turn.change):
            place = who, mark, _series_of(turn.change)
            series[place] = alike = series.pop(place, [])
            alike.append(turn)
    for (who, mark, _), alike in series.items():
        yield from ((who, phrase + mark) for phrase in _phrases(scene, alike))
    for who, after in last.items():
        if after.status != first[who].status:
            revived = first[who].status == "dead"
            yield who, "alive again" if revived else _STATUS.get(after.status, after.status)


def _series_of(change: o.Change) -> object:
    """Those of one series are told once, where the last of them came."""
    match change:
        case o.Staged() | o.InjuryEnded():
            return "stages", change.injury
        case o.Checked():
            return "checks", change.check
        case o.Damaged():
            return "damage"
    return object()


def _checks(checks: list[o.Checked]) -> str:
    if len(checks) <= _MOST_NAMED:
        return listed(f"{each.roll} ({each.grade})" for each in checks)
    grades = Counter(each.grade for each in checks)
    return f"{len(checks)} times ({', '.join(f'{grade}: {n}' for grade, n in grades.items())})"


def _phrases(scene: Scene, alike: list[Turn]) -> Iterator[str]:
    turn, changes = alike[-1], [each.change for each in alike]
    match change := turn.change:
        case o.AttackResolved(result="miss"):
            yield "a miss"
        case o.ShotLanded() if isinstance(scene.play.command, c.Attack):
            yield "a hit" if change.damage is None else f"a hit for {change.damage}"
        case o.Checked():
            checks = [each for each in changes if isinstance(each, o.Checked)]
            yield f"{plainly(change.check)} {_checks(checks)}"
        case o.SaveResolved(roll=int(roll)):
            yield f"save {roll} ({'passed' if change.passed else 'failed'})"
        case o.PassedOver():
            yield "no longer possible"
        case o.RollOwed():
            yield f"{as_a_roll(change.roll)} owed"
        case o.Injured(injury=injury) if not injury.is_a_state:
            hurt = " hurt" if injury.location and not (injury.name or injury.severed) else ""
            yield injury_label(injury) + hurt
        case o.Staged() if running := turn.after.injury(change.injury):
            yield f"{running.name} at stage {change.stage}"
        case o.Damaged():
            dealt = (each for each in changes if isinstance(each, o.Damaged))
            yield f"{sum(each.damage + sum(n for _, n in each.adjusted) for each in dealt)} damage"
        case o.InjuryEnded() if (ended := turn.before.injury(change.injury)) and ended.course:
            yield f"{ended.name} {'cured' if change.by else 'over'}"
        case o.InjuryEnded() | o.PenaltyFaded():
            for was, now in altered_by(turn):
                if not was.is_a_state and not now:
                    yield f"{injury_label(was)} {'cured' if was.permanent else 'healed'}"
