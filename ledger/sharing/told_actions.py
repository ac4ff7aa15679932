"""An action as the recap names it, and what an amendment made different in it."""

from msgspec.structs import replace

from ledger.model.commands import WRITTEN, Add, cast_of, written_in
from ledger.model.records import Play
from ledger.narration.deeds import deed
from ledger.narration.spelling import inputs_of
from ledger.narration.words import roll_name
from ledger.notation.text import listed
from ledger.notation.voice import for_a_screen
from ledger.rules.looks import labels_of
from ledger.sharing.audience import Audience
from ledger.sharing.witnessed import deed_for_players, open_rolls
from ledger.story.lookup import with_everyone_named
from ledger.story.story import Scene, Story


def standing_words(story: Story, action: int) -> list[str]:
    entry = story.entry(action)
    play = story.revision(entry).play if entry and not entry.undone else None
    return written_in(play.command) if play and play.state == "active" else []


def reminder(story: Story, audience: Audience, action: int, play: Play | None = None) -> str:
    """In brackets, to follow its number. Empty for what is no action of the story."""
    if not (scene := _scene(story, audience, action, play)):
        return ""
    command = scene.play.command
    joins = isinstance(command, Add) and not any(each.npc for each in command.recruits)
    with for_a_screen(labels_of(scene.world.rules)):
        if joins or audience.may_read(scene.world, scene.play):
            done = deed(scene.play, scene.world)
            written = (each for each in written_in(command) if audience.gm and each not in done)
            return f" ({'; '.join([done, *written])})"
        names = listed(dict.fromkeys(map(story.world.name_of, cast_of(command))))
        return f" ({deed_for_players(scene) or ', '.join(filter(None, [command.verb, names]))})"


def amendment(story: Story, audience: Audience, action: int, was: Play, now: Play) -> str:
    """To follow its reminder. A die that it no longer needs is left out."""
    old, new = (_scene(story, audience, action, play) for play in (was, now))
    if not (old and new):
        return ""
    in_full = audience.may_read(old.world, was, now)
    with for_a_screen(labels_of(old.world.rules)):
        before, after = (_inputs(each, in_full, was, now) for each in (old, new))
        said_already = deed_for_players(old)
    gone = "; ".join(each for each in before if each not in (*after, said_already))
    come = "; ".join(each for each in after if each not in before)
    if gone and come:
        return f": {gone}, now {come}"
    return f": now {come}" if come else f": no longer {gone}" if gone else ""


def _inputs(scene: Scene, in_full: bool, was: Play, now: Play) -> list[str]:
    play = scene.play
    if in_full:
        words, comment = inputs_of(play, scene.world)
        said, dice = [*words, comment], {need.purpose for need in play.unflagged}
    else:
        said, dice = [deed_for_players(scene) or ""], {*open_rolls(scene)}
    in_both = dice & was.used.keys() & now.used.keys()
    rolls = (
        f"{roll_name(need)} {play.rolls[p].total}" for p, need in play.used.items() if p in in_both
    )
    return [*filter(None, said), *rolls]


def _scene(story: Story, audience: Audience, action: int, play: Play | None) -> Scene | None:
    """What the GM wrote for the players, and has since changed or struck, is theirs no longer."""
    if not story.entry(action):
        return None
    scene = next(story.scenes(action))
    play, standing = play or scene.play, standing_words(story, action)
    gone = [name for name in WRITTEN if getattr(play.command, name, None) not in (None, *standing)]
    if not audience.gm:
        play = replace(play, command=replace(play.command, **dict.fromkeys(gone, "…")))
    return with_everyone_named(story, scene._replace(play=play))
