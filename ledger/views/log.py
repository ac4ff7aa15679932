"""The log and a session's replay: the story, action by action."""

from collections.abc import Iterator
from datetime import date, datetime, time

from msgspec import Struct

from ledger.deciding.moot import moot_rolls
from ledger.errors import Refused
from ledger.model import outcomes as o
from ledger.model import records as r
from ledger.narration.actions import gist, tell
from ledger.narration.bookkeeping_lines import abandoned_text, mark_kind, mark_text
from ledger.narration.deeds import named
from ledger.narration.words import salts_text
from ledger.notation.text import quoted
from ledger.store import codec
from ledger.store.rows import stamp
from ledger.store.tables import Tables
from ledger.story.revisions import is_corrected
from ledger.story.story import Scene, Story
from ledger.views.search import Search

_BRIEF = ("edit", "heal", "recover", "aid")  # whose headline alone says too little
_MARKS = (
    r.CampaignStarted, r.SessionStarted, r.WordGiven, r.SessionEnded,
    r.Corrected, r.Rewound, r.Disputed, r.Resolved, r.RollOffered,
)  # fmt: skip


class Action(Struct):
    """`at` is when it was entered, in UTC; `clock` is the game time at its start. One that is
    `corrected` only as a result of a change to another is also `recomputed`."""

    action: int
    kind: str
    session: int | None
    state: str
    at: str
    clock: int | None
    summary: str
    text: list[str]
    note: str | None = None
    corrected: bool = False
    disputed: bool = False
    entered_by: str | None = None
    recomputed: bool = False


class SessionSummary(Struct):
    session: int
    title: str | None
    started: str
    open: bool
    commitment: str
    receipt: str | None
    words: list[str] = []
    abandoned: bool = False
    later_commitments: list[str] = []


def action_in(tables: Tables, story: Story, scene: Scene, who: str | None = None) -> Action:
    """With `who`, its summary tells what it did to that character."""
    entry, play, _, world = scene
    row = story.log.row(entry.first)
    revised, stands = row.action != entry.action, not (entry.undone or play.state == "void")
    outcomes = still_news(story, scene)
    told = tell(world, entry.action, r.Revision(play, outcomes)) if stands else []
    text = told or [named(play, world)]
    brief, theirs = text, [each for each in outcomes if getattr(each, "who", who) == who]
    if stands and who and any(isinstance(each, o.ShotLanded | o.Added) for each in theirs):
        brief = tell(world, entry.action, r.Revision(play, theirs))
    if who and any(hasattr(each, "who") for each in theirs):
        outcomes = theirs
    return Action(
        entry.action,
        play.command.verb,
        play.session,
        "undone" if entry.undone else play.state,
        tables.closing(entry.action).at if revised else row.at,
        world.clock,
        ". ".join(brief)
        if play.command.verb in _BRIEF
        else brief[0] + gist(world, outcomes if stands else []) + salts_text(world, play),
        text,
        play.note,
        corrected=is_corrected(tables, story, entry.action, entry.first)
        or entry.action in story.book.inserted,
        entered_by=play.entered_by,
    )


def still_news(story: Story, scene: Scene) -> list[o.Outcome]:
    return [each for each in scene.outcomes if not is_owed_no_longer(story, each)]


def is_owed_no_longer(story: Story, outcome: o.Outcome) -> bool:
    """A save that was put off is made in an action of its own, and the hit is left as it was.
    So is an action whose roll can no longer matter."""
    match outcome:
        case o.RollOwed(save=None):
            owing = story.world.find(outcome.who)
            moot = moot_rolls(story.world.rules, owing) if owing else []
            return any((each.action, each.roll) == (outcome.action, outcome.roll) for each in moot)
        case o.RollOwed():
            shot = f"{outcome.action}.{outcome.roll.shot}"
        case o.SaveResolved(roll=None):
            shot = outcome.shot
        case _:
            return False
    character = story.world.find(outcome.who)
    return not (character and any(owed.save and owed.shot == shot for owed in character.owed))


def actions_of(
    tables: Tables,
    story: Story,
    session: int | None = None,
    who: str | None = None,
    since: date | str | None = None,
    everything: bool = False,
    find: str | None = None,
) -> list[Action]:
    search = Search(story, find, who)
    actions = [
        action_in(tables, story, scene, who)
        for scene in search.scenes(session, undone=everything)
        if everything or scene.play.state != "void"
    ]
    narrowed = who is not None or find is not None
    if everything:
        shown = {action.action for action in actions}
        marks = _marks(tables, story, shown if narrowed else None)
        actions += [mark for mark in marks if session in (None, mark.session)]
    reseals = [] if narrowed else list(_reseals(story, session))
    if everything or reseals:
        actions = sorted(reseals + actions, key=lambda action: story.place(action.action))
    contested = story.book.contested
    own = {
        each
        for c in story.book.corrections.values()
        if c.verb != "settle" and not c.undone
        for each in c.targets
    }
    for action in actions:
        action.disputed = action.action in contested
        action.recomputed = action.corrected and action.action not in own
    earliest = _earliest(since) if since else ""
    return [action for action in actions if action.at >= earliest]


def sessions_of(tables: Tables, story: Story) -> list[SessionSummary]:
    """An open session whose seed is not here, as after an import, counts as abandoned already."""
    lost = story.book.latest.open and not tables.secret(story.book.latest.commitment)
    return [
        SessionSummary(
            each.number,
            each.title,
            each.started,
            each.last is None,
            each.commitment,
            each.receipt(story.campaign),
            list(each.words),
            bool(each.reseals) or (each.last is None and lost),
            [reseal.commitment for reseal in each.reseals],
        )
        for each in story.book.sessions
    ]


def _reseals(story: Story, session: int | None) -> Iterator[Action]:
    for each in story.book.sessions:
        for reseal in each.reseals if session in (None, each.number) else ():
            text = abandoned_text(each.number)
            yield Action(
                reseal.action, "session", each.number, "active", reseal.at, None, text, [text]
            )


def _marks(tables: Tables, story: Story, about: set[int] | None) -> list[Action]:
    """A session that an action opened, and the placing of a --before, belong to that action."""
    marks: dict[int, Action] = {}
    for row in list(tables.bookkeeping(*(codec.NAMES[kind] for kind in _MARKS))):
        event = codec.decode(row)
        if isinstance(event, r.Rewound):
            for action in marks.keys() & {*event.undone, *event.redone}:
                marks[action].state = "undone" if action in event.undone else "active"
        touched = {s.action for s in getattr(event, "switches", ())} | {
            getattr(event, "subject", 0)
        }
        if not story.entry(row.action) and (about is None or about & touched):
            session, note = getattr(event, "session", None), getattr(event, "note", None)
            marks[row.action] = Action(
                row.action,
                mark_kind(event),
                session,
                "active",
                row.at,
                None,
                mark_text(event),
                [mark_text(event)],
                note,
                entered_by=getattr(event, "entered_by", None),
            )
    return list(marks.values())


def _earliest(since: date | str) -> str:
    """A date with no zone is the user's own."""
    try:
        start = datetime.fromisoformat(since.strip()) if isinstance(since, str) else since
        start = start if isinstance(start, datetime) else datetime.combine(start, time())
        return stamp(start)
    except (ValueError, OverflowError, OSError) as error:
        raise Refused(f"{quoted(since)} is not a date.", "write it as 2026-03-14.") from error
