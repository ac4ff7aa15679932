"""`why`, for a player: as full as the GM's, short of the foes' numbers and the GM's notes."""

from msgspec.structs import replace

from ledger.sharing.rolls_seen import rolls_in
from ledger.sharing.witnessed import deed_for_players, is_pc, open_rolls, open_to_players, witnessed
from ledger.store.tables import Tables
from ledger.story.bookkeeping import Dispute
from ledger.story.revisions import versions_seen
from ledger.story.story import Scene, Story
from ledger.views.consequences import consequences
from ledger.views.search import involved
from ledger.views.why import Explanation, explain, modifiers_in, rows_in


def why_for_players(
    tables: Tables, story: Story, scene: Scene, me: str, onward: bool = True
) -> Explanation | None:
    """None for an action of which they know nothing. `me` is the character of whoever asks."""
    entry, play, _, world = scene
    text = witnessed(story, scene) or [*filter(None, [gone_for_players(story, scene)])]
    if not text:
        return None
    why = explain(tables, story, entry.action, onward=False)
    stands = not entry.undone and play.state == "active"
    ours = scene._replace(outcomes=open_to_players(scene) if stands else [])
    party = sorted(world.name_of(who) for who in involved(scene) if is_pc(scene, who))
    rolls = open_rolls(scene) if stands else {}
    theirs = {need.purpose for need in play.needed if is_pc(scene, need.roller or "")}
    versions = {
        each.row.action: scene._replace(play=each.revision.play, outcomes=each.revision.outcomes)
        for each in versions_seen(tables, story, entry.action)
    }
    return Explanation(
        why.action,
        why.kind,
        why.state,
        why.session,
        why.at,
        text[0],
        None,
        [dispute_for(each, me) for each in why.disputes],
        why.clock,
        party,
        [replace(each, position=None) for each in why.dice if each.purpose in rolls],
        modifiers_in(ours),
        list(rows_in(ours)),
        text,
        list(consequences(story, entry.action, party_only=True)) if stands and onward else [],
        [
            replace(each, text=_version(versions.get(each.action)), note=None)
            for each in why.revisions
        ],
        [replace(each, position=None) for each in why.owed if stands and each.purpose in theirs],
        play.entered_by if play.entered_by in party else None,
    )


def gone_for_players(story: Story, scene: Scene) -> str | None:
    """What an action was, that no longer stands. One that a player disputed is always told."""
    if not scene.entry.undone and scene.play.state == "active":
        return None
    disputed = any(each.by and each.action == scene.entry.action for each in story.book.disputes)
    return deed_for_players(scene) or ("An action that was disputed" if disputed else None)


def dispute_for(dispute: Dispute, me: str) -> Dispute:
    """A player reads their own words, and the GM's answer to anyone's."""
    words = dispute.note.partition(": ")[2] if dispute.by == me else ""
    return replace(dispute, note=words, resolution=dispute.resolved and "resolved")


def _version(scene: Scene | None) -> list[str]:
    if scene is None:
        return []
    rolls = (each.told_in(scene.world) for each in rolls_in(scene).values())
    return [*filter(None, [deed_for_players(scene)]), *rolls]
