"""What a correction changes between its own action and today, in words."""

from collections.abc import Iterator

from ledger.model import outcomes as o
from ledger.model.commands import cast_of
from ledger.model.records import Revision
from ledger.model.state import Injury
from ledger.model.world import World
from ledger.narration.deeds import deed
from ledger.narration.words import as_a_roll, injury_label, roll_name
from ledger.notation.text import capital
from ledger.notation.voice import plainly
from ledger.store import codec
from ledger.story.recompute import Difference, Recomputation
from ledger.views.changes import Turnabout

_DEATH, _GRAVE, _LESSER = range(3)
_HOW_TO_GIVE = "give it on the board, or by correcting this action"
# Its rank; and the words for it if it is new, and if it is gone.
_Happening = tuple[int, str, str]


def turnabout(walk: Recomputation, difference: Difference, own: bool) -> Turnabout | None:
    """None where only numbers differ."""
    action, _, was, now = difference
    before = dict(_happenings(walk.old, walk.new, was)) if was else {}
    after = dict(_happenings(walk.new, walk.old, now))
    for who in (each.who for each in now.outcomes if isinstance(each, o.Died)):
        before = {key: words for key, words in before.items() if key not in _falls_of(who)}
    # The same injury, of which something stays in one story and nothing in the other.
    alike = [
        (old, new)
        for old in before.keys() - after.keys()
        for new in after.keys() - before.keys()
        if _differ_in_what_stays(old, new)
    ]
    for old, new in alike:
        rank, told, _ = after.pop(new)
        del before[old]
        after[old, new] = _GRAVE, told if rank == _GRAVE else f"{told}, but no longer for good", ""
    found = [(rank, gone) for key, (rank, _, gone) in before.items() if key not in after and gone]
    found += [(rank, new) for key, (rank, new, _) in after.items() if key not in before]
    if now.play.lapse and not (was and was.play.lapse):
        found.append((_GRAVE, f"This is no longer possible: {plainly(now.play.lapse).rstrip('.')}"))
    elif was and was.play.lapse and now.play.state == "active" and not own:
        found.append((_GRAVE, "This is possible again"))
    found += ((_LESSER, text) for text in (_dice_dropped(walk, was, now) if was else ()))
    if not found:
        return None
    found.sort(key=lambda pair: pair[0])
    text = " ".join(dict.fromkeys(f"{capital(text)}." for _, text in found))
    world = walk.old if all(map(walk.old.find, cast_of(now.play.command))) else walk.new
    return Turnabout(found[0][0], action, now.play.session, deed(now.play, world), text)


def _differ_in_what_stays(old: object, new: object) -> bool:
    match old, new:
        case (who, (what, rank)), (other, (same, other_rank)):
            return bool((who, what) == (other, same) and rank != other_rank)
    return False


def _falls_of(who: str) -> list[tuple[str, str]]:
    """To be spared these is no news, for one who dies instead."""
    return [(who, "dying"), (who, "unconscious")]


def _happenings(
    world: World, other: World, revision: Revision
) -> Iterator[tuple[object, _Happening]]:
    """An injury's end is news only if the `other` story has that injury too."""
    last = {e.who: e for e in revision.outcomes if isinstance(e, o.StatusChanged | o.Died)}
    joining = _joining(revision)
    for each in revision.outcomes:
        if not isinstance(each, o.Personal):
            continue
        name = joining.get(each.who) or world.name_of(each.who)
        match each:
            case o.Died():
                yield each.who, (_DEATH, f"{name} dies here", f"{name} no longer dies here")
            case o.StatusChanged(status="dying" | "unconscious") if last[each.who] is each:
                already = (there := other.find(each.who)) and there.status == each.status
                spared = "" if already else f"{name} is not left {each.status}"
                fall = f"{name} is {each.status}", spared
                yield (each.who, each.status), (_LESSER, *fall)
            case o.Injured(injury=injury) if not injury.is_a_state:
                what, rank = injury_label(injury), _GRAVE if injury.permanent else _LESSER
                lasting = ", for good" if injury.permanent else ""
                words = f"{name} is injured{lasting}: {what}", f"{name} is spared: {what}"
                # One of the GM's own is the same injury under another name.
                which = injury.id if injury.kind == "ruling" else (what, rank)
                yield (each.who, which), (rank, *words)
            case o.InjuryEnded() if held := _in_both(world, other, each):
                what = f"{name}'s {injury_label(held)}"
                does = "heals to a scar" if held.permanent and each.how != "cured" else "ends"
                ends = f"{what} now {does} here", f"{what} no longer {does} here"
                yield (each.who, each.injury, does), (_LESSER, *ends)
            case o.RollOwed():
                owes = f"{name} now owes a roll ({roll_name(each.roll)}): {_HOW_TO_GIVE}"
                yield (each.who, each.roll.kind, each.roll.shot), (_GRAVE, owes, "")


def _joining(revision: Revision) -> dict[str, str]:
    return {e.who: e.character.name for e in revision.outcomes if isinstance(e, o.Added)}


def _in_both(world: World, other: World, end: o.InjuryEnded) -> Injury | None:
    found = world.find(end.who), other.find(end.who)
    ours, theirs = (each.injury(end.injury) if each else None for each in found)
    return ours if ours and theirs and not ours.is_a_state else None


def _dice_dropped(walk: Recomputation, was: Revision, now: Revision) -> Iterator[str]:
    still_used = now.play.used
    for purpose, need in was.play.used.items():
        if purpose not in still_used:
            rolled = was.play.rolls[purpose]
            name = _joining(was).get(need.about or "")
            whose = f"{name or walk.old.name_of(need.about)}'s" if need.about else "the"
            drawn = codec.decode(walk.story.log.row(rolled.drew)) if rolled.drew else None
            own = ", which a player rolled with their own salt," if hasattr(drawn, "salt") else ""
            roll = f"{whose} {as_a_roll(need)} of {rolled.total}{own}"
            yield f"{roll} is set aside, unless it is called for again"
