"""An action's dice and reasons as a screen lays them out, and what has been done to it since."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.records import Play
from ledger.model.world import World
from ledger.narration.deeds import deed
from ledger.narration.spelling import spell
from ledger.narration.words import number_name, roll_name
from ledger.notation.damage import is_fixed
from ledger.notation.text import capital, spoken
from ledger.notation.voice import label
from ledger.store.tables import Tables
from ledger.story.revisions import Version, versions_of
from ledger.story.story import Scene, Story
from ledger.views.history import turns
from ledger.views.why import DieRolled, Explanation

_DONE = {
    "amend": "Corrected",
    "void": "Struck out",
    "restore": "Put back",
    "insert": "Added later",
    "settle": "An owed roll was given",
}
_MOST_SHOTS = 6


class Reason(Struct):
    """`what` came to `number`, which meant `result`."""

    what: str
    number: str
    result: str = ""


def reasons_for(tables: Tables, scene: Scene, why: Explanation) -> Iterator[Reason]:
    yield from _given(scene, why)
    for die in why.dice:
        result = _result_of(scene, die) if die.used else "not needed"
        yield Reason(f"{capital(die.what)}, {die.dice}, {_rolled(die)}", str(die.total), result)
    for owed in why.owed:
        what = f"{capital(owed.what)}, {owed.dice or 'its number'}"
        yield Reason(what, "", _given_later(tables, scene.entry.action, owed.purpose))
    for each in why.modifiers:
        yield Reason(f"{capital(each.to)}: {each.source}", f"{each.amount:+}")


def _given_later(tables: Tables, action: int, purpose: str) -> str:
    """The first total that was given for a die which is owed in the story that is shown."""
    for row, (play, _), cause in versions_of(tables, action):
        if cause and cause.verb == "settle" and purpose in play.used:
            return f"owed here; {play.rolls[purpose].total} was given in #{row.action}"
    return "not rolled then"


def revisions_told(tables: Tables, story: Story, scene: Scene) -> list[str]:
    """Empty for an action that stands as it was played. What was undone since is left out."""
    action, corrections = scene.entry.action, story.book.corrections
    versions = [
        v for v in versions_of(tables, action) if not (v.cause and corrections[v.row.action].undone)
    ]
    entered = [v.revision.play for v in versions if not v.cause or v.cause.verb == "amend"]
    # A sentence leaves out dice and small inputs, and those may be all that was changed.
    words = next(
        (
            way
            for way in (deed, _with_its_dice)
            if len({way(p, scene.world) for p in entered}) == len(entered)
        ),
        spell,
    )
    ways = (_with_its_dice if v.cause and v.cause.verb == "settle" else words for v in versions)
    told = [
        _revision(action, v, way(v.revision.play, scene.world))
        for v, way in zip(versions, ways, strict=True)
    ]
    return told if told[1:] or action in story.book.inserted else []


def made_by(tables: Tables, story: Story, correction: int) -> list[str]:
    """What an amendment or a settling made of its action, with its dice, even if undone."""
    made = story.book.corrections.get(correction)
    if not made or made.verb not in ("amend", "settle"):
        return []
    versions, world = versions_of(tables, made.targets[0]), story.world_at(made.targets[0])
    return [_with_its_dice(v.revision.play, world) for v in versions if v.row.action == correction]


def _with_its_dice(play: Play, world: World) -> str:
    dice = (f"{roll_name(need)} {play.rolls[purpose].total}" for purpose, need in play.used.items())
    return f"{deed(play, world)} ({', '.join(dice) or 'no dice'})"


def _revision(action: int, version: Version, words: str) -> str:
    if not (cause := version.cause):
        return f"As it was played: {words}"
    when = f"#{version.row.action}" + (f", in session {cause.session}" if cause.session else "")
    if action not in cause.targets:
        return f"Worked out again, after a change to something earlier ({when})"
    what = f": {words}" if cause.verb in ("amend", "settle") else ""
    return f"{_DONE[cause.verb]} ({when}){what}" + (f". “{cause.note}”" if cause.note else "")


def _given(scene: Scene, why: Explanation) -> Iterator[Reason]:
    """What was typed, and what it met."""
    hit = scene.play.command
    if not isinstance(hit, c.Hit):
        return
    typed = [shot for shot in hit.damage if is_fixed(shot)]
    if typed and not hit.changes:
        kind = ", ".join(filter(None, [hit.type, "critical" if hit.critical else None]))
        yield Reason(f"Damage, typed by {why.entered_by or 'the GM'}", ", ".join(typed), kind)
    landed = (turn for turn in turns(scene) if isinstance(turn.change, o.ShotLanded))
    first = {turn.change.who: turn for turn in reversed([*landed])}
    for change, before, _, _ in [*reversed(first.values())][:_MOST_SHOTS]:
        pools = [key for key in getattr(change, "losses", ()) if key in before.pools]
        if had := ", ".join(f"{before.pools[key].current} {number_name(key)}" for key in pools):
            yield Reason(f"{before.name} had", "", had)


def _rolled(die: DieRolled) -> str:
    if die.salt:
        return f'rolled with the salt "{die.salt}"'
    return "rolled by the ledger" if die.source == "ledger" else "typed in"


def _result_of(scene: Scene, die: DieRolled) -> str:
    shot = f"{scene.entry.action}.{die.purpose.partition('.')[2]}"
    for each in scene.outcomes:
        match each:
            case o.TableRolled() if each.purpose == die.purpose:
                return each.result
            case o.Checked() if die.purpose in each.purposes:
                return each.grade
            case o.ShotLanded() if die.purpose.startswith("location") and each.shot == shot:
                return spoken(each.location or "")
            case o.SaveResolved() if die.purpose == "save" or (
                die.purpose.startswith("save") and each.shot == shot
            ):
                return f"{label(each.name)} {'passed' if each.passed else 'failed'}"
            case o.AttackResolved() if die.purpose == "attack":
                return each.result or ""
    return ""
