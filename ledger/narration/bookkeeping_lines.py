"""Bookkeeping and corrections, each in a line."""

from itertools import islice

from ledger.model import records as r
from ledger.narration.actions import tell
from ledger.narration.deeds import named
from ledger.narration.rule_words import game_name
from ledger.narration.words import SECRET, roll_text
from ledger.notation.text import listed
from ledger.notation.voice import either, on_a_screen
from ledger.store import codec
from ledger.store.tables import Tables
from ledger.story.revisions import versions_of
from ledger.story.story import Story

_DONE = {
    "amend": "Corrected",
    "void": "Struck out",
    "restore": "Put back",
    "undo": "Undid",
    "redo": "Redid",
}


def mark_kind(event: r.BookkeepingEvent) -> str:
    """The verb that wrote it."""
    if isinstance(event, r.Corrected | r.Rewound):
        return event.verb
    kinds = {r.CampaignStarted: "init", r.Disputed: "dispute", r.Resolved: "resolve"}
    kinds[r.RollOffered] = "offer"
    return kinds.get(type(event), "session")


def mark_text(event: r.BookkeepingEvent) -> str:
    match event:
        case r.CampaignStarted():
            return f"{event.title} begins, under {game_name(event.rules)}"
        case r.SessionStarted():
            return f"Session {event.session} begins" + (f": {event.title}" if event.title else "")
        case r.WordGiven():
            return f"A word for the dice: {event.word}"
        case r.SeedAbandoned():
            return abandoned_text(event.session)
        case r.DiceDrawn() | r.DiceSalted():
            return f"The ledger rolls {roll_text(event.rolled)}"
        case r.RollOffered():
            return f"A player's roll for #{event.subject} is on record: {roll_text(event.rolled)}"
        case r.Tied():
            return f"#{event.subject} depends on {f'#{event.to}' if event.to else 'the clock'}"
        case r.Concealed():
            return f"#{event.subject} is kept secret"
        case r.SessionEnded():
            return f"Session {event.session} ends"
        case r.Corrected(end_of=int(session)):
            return f"put at the end of session {session}"
        case r.Corrected(verb="insert"):
            return f"put before #{event.before}"
        case r.Corrected(verb="settle"):
            return f"An owed roll is settled in {_ids(event.targets)}"
        case r.Corrected():
            return f"{_done(event.verb)} {_ids(event.targets)}"
        case r.Rewound():
            actions = event.undone if event.verb == "undo" else event.redone
            return f"{_done(event.verb)} {_ids(actions)}"
        case r.Disputed():
            return f"#{event.subject} is disputed"
        case r.Resolved():
            return f"The dispute over #{event.subject} is resolved"


def abandoned_text(session: int) -> str:
    return f"Session {session}'s seed is abandoned, and it goes on under a new one"


def command_text(tables: Tables, story: Story, action: int) -> str:
    """A command as it was first given. A screen is given its headline, while it stands."""
    if on_a_screen() and (entry := story.entry(action)) and not entry.undone:
        _, play, outcomes, world = next(story.scenes(action))
        if told := tell(world, action, r.Revision(play, outcomes)):
            return f"Added later: {told[0]}" if action in story.book.inserted else told[0]
    first = islice(versions_of(tables, action), 1)
    words = [named(version.revision.play, story.world_at(action)) for version in first]
    words = [each + SECRET * bool(story.secrets.made_by(action)) for each in words]
    if (last := tables.closing(action)).subject is None:
        words.append(mark_text(mark := codec.decode(last)))
        if on_a_screen() and isinstance(mark, r.Corrected) and mark.verb != "insert":
            words[-1] += _target_of(story, mark)
    return either(" # ", ", ").join(words)


def _target_of(story: Story, correction: r.Corrected) -> str:
    """As that correction left it."""
    (target, *others), switches = correction.targets, correction.switches
    span = next((each.now for each in switches if each.action == target), None)
    return (
        f": {named(story.revision(span).play, story.world_at(target))}"
        if span and not others
        else ""
    )


def _done(verb: str) -> str:
    return either(verb, _DONE.get(verb, verb))


def _ids(actions: tuple[int, ...]) -> str:
    return listed((f"#{action}" for action in actions), most=6)
