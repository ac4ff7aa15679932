"""Finding what an id stands for, and saying why when it will not do."""

import re
from typing import NamedTuple

from ledger.errors import Refused
from ledger.model import records as r
from ledger.model.commands import cast_of
from ledger.model.outcomes import Aimed, TimePassed
from ledger.model.state import Character, OwedRoll
from ledger.model.terms import action_of, index_of
from ledger.model.world import World
from ledger.notation.text import quoted
from ledger.notation.voice import either
from ledger.store import codec
from ledger.store.tables import Tables
from ledger.story.story import Entry, Scene, Story


class Moment(NamedTuple):
    story: Story
    world: World
    session: int | None


def check_exists(story: Story, action: int) -> None:
    if type(action) is not int:
        raise Refused(f"An action's id is a whole number, not {quoted(action)}.")
    if not 0 < action <= story.tip.action:
        raise Refused(
            f"There is no action {action}.",
            either("the story lists them.", f"the latest is #{story.tip.action}."),
            "unknown-name",
        ).offering("log")


def action_and_shot(reference: int | str) -> tuple[int, int | None]:
    """`4`, or `"4.2"` for its second shot."""
    if not isinstance(reference, str):
        return reference, None
    if match := re.fullmatch(r"#?([0-9]{1,18})(?:\.([0-9]{1,9}))?", reference.strip()):
        return int(match[1]), int(match[2]) if match[2] else None
    raise Refused(f"{quoted(reference)} is not an action, or a shot such as 4.2.", input="action")


def standing_offer(story: Story, owed: OwedRoll) -> r.Rolled | None:
    """The die that a player has given for it, while it waits for the GM."""
    offered = story.book.offers.get(owed.id)
    return r.fitting({owed.roll.purpose: offered}, owed.roll) if offered else None


def played(tables: Tables, story: Story, action: int) -> Entry:
    """The entry of an action that is in the story, be it active, lapsed or void."""
    check_exists(story, action)
    entry = story.entry(action)
    if entry and not entry.undone:
        return entry
    if entry:
        raise Refused(f"#{action} has been undone.", "enter it again, or redo it.").offering("redo")
    match codec.decode(tables.closing(action)):
        case r.Corrected(verb="settle", targets=targets):
            raise (
                Refused(
                    f"#{action} only supplied a roll to #{targets[0]}.",
                    f"undo it, or amend that roll in #{targets[0]}.",
                )
                .offering("undo")
                .offering("amend", action=targets[0])
            )
        case r.Corrected(targets=targets):
            raise Refused(
                f"#{action} is a correction, not an action of the story.",
                f"correct #{targets[0]} again, or undo it.",
            ).offering("undo")
        case r.Rewound():
            raise Refused(
                f"#{action} is the record of an undo or a redo, not an action of the story."
            )
        case r.CampaignStarted():
            raise Refused(
                f"#{action} is the start of the campaign, which is bookkeeping.",
                "to change an option from an earlier point, set it before an action.",
            ).offering("set_rules", options=..., before=...)
        case r.SessionEnded(session=session):
            raise Refused(
                f"#{action} is the end of session {session}, which is bookkeeping.",
                "something forgotten can go at the end of that session.",
            ).offering(None, end_of=session)
    raise Refused(f"#{action} is bookkeeping (a session mark or a dispute), and never changes.")


def moment(story: Story, at: int | None, session: int | None, as_played: bool) -> Moment:
    if at is not None and session is not None:
        raise Refused("“At” and “Session” each name a moment.", "give one.")
    if session is not None:
        at = story.book.session(session).last
    if at is None:
        return Moment(story, story.world, story.book.latest.session)
    check_exists(story, at)
    if as_played:
        story = story.as_it_stood(at)
    entry = story.entry(at)
    if entry and entry.undone:
        raise Refused(f"#{at} has been undone.", "“As played” shows it as the table saw it.")
    if entry:
        session = story.revision(entry).play.session
    return Moment(story, story.world_at(at, after=True), session)


def with_everyone_named(story: Story, scene: Scene) -> Scene:
    """For telling alone: its world also knows the names of those whose `add` no longer stands."""
    absent = [who for who in cast_of(scene.play.command) if not scene.world.find(who)]
    if not absent:
        return scene
    world = scene.world.copy()
    for who in absent:
        entry = story.entry(action_of(who))
        recruits = getattr(story.revision(entry).play.command, "recruits", ()) if entry else ()
        for recruit in recruits[index_of(who) - 1 : index_of(who)]:
            world.bench[who] = Character(who, recruit.name, recruit.npc)
    return scene._replace(world=world)


def before_it_was_undone(story: Story, action: int) -> Story:
    for seq in reversed(story.book.switchings_after(action)):
        row = story.log.row(seq)
        if any(each.action == action and not each.now for each in codec.decode(row).switches):
            return story.as_it_stood(row.action - 1)
    return story


def aim_taken(story: Story, who: str) -> tuple[int, int]:
    """The action in which they last aimed, and how many seconds have passed since."""
    age = 0
    for number in range(story.number, -1, -1):
        for entry in reversed(story.chapter(number).entries):
            for outcome in () if entry.undone else story.revision(entry).outcomes:
                if isinstance(outcome, Aimed) and outcome.who == who:
                    return entry.action, age
                age += outcome.seconds if isinstance(outcome, TimePassed) else 0
    return 0, 0
