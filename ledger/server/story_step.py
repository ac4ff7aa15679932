"""One step of the replay: the board as it stood after an action, and that action's evidence."""

from msgspec import Struct

from ledger.actions.unit_of_work import Transaction
from ledger.model.commands import Save
from ledger.model.world import World
from ledger.narration.deeds import deed
from ledger.narration.words import salt_line, salts_in, state_text
from ledger.notation.text import capital
from ledger.notation.voice import plainly
from ledger.server.calls import Call
from ledger.server.screens import Seen, seen, sheet_for
from ledger.sharing.players_story import is_kept_from_players, secrets_in
from ledger.sharing.players_why import why_for_players
from ledger.sharing.rolls_seen import Worked, as_it_once_was, worked_in
from ledger.sharing.witnessed import headline_for_players, is_pc
from ledger.story.bookkeeping import Dispute
from ledger.story.lookup import before_it_was_undone, check_exists, with_everyone_named
from ledger.story.parts import Parts
from ledger.story.revisions import is_amended
from ledger.story.story import Scene, Story
from ledger.views.consequences import Consequence
from ledger.views.evidence import Reason, made_by, reasons_for, revisions_told
from ledger.views.headlines import headline
from ledger.views.log import action_in
from ledger.views.meanwhile import summary_of
from ledger.views.search import involved
from ledger.views.sheet import in_order_added
from ledger.views.why import explain

_NOT_SHOWN = "The players were not shown this."
_MOST_SAVES = 20


class StepQuery(Struct):
    """Only the GM is shown it `as_played`, since that may have what they have since taken back."""

    at: int
    as_played: bool = False


class StoryStep(Struct):
    """`position` is its place on the timeline. `state` is today's, and is empty for what is no
    action of the story, or is not for this reader. `caveat` says how to read the board. The GM is
    given its `reasons` in brief, and a player its `rolls` in full. It may be a `secret`, or have
    some of those `to_reveal` in it."""

    action: int
    position: float
    when: str
    characters: list[Seen]
    involved: list[str] = []
    state: str = ""
    headline: str = ""
    deed: str = ""
    caveat: str = ""
    reasons: list[Reason] = []
    text: list[str] = []
    note: str | None = None
    led_to: list[Consequence] = []
    revisions: list[str] = []
    disputes: list[Dispute] = []
    rolls: list[Worked] = []
    entered_by: str | None = None
    secret: bool = False
    to_reveal: list[int] = []


def step(call: Call, sent: StepQuery) -> StoryStep:
    """The board just after an action, with its dice and its reasons."""
    with call.reading() as txn:
        today, action = txn.story, sent.at
        check_exists(today, action)
        entry = today.entry(action)
        story = today
        if call.gm and sent.as_played:
            story = today.as_it_stood(action)
        elif call.gm and entry and entry.undone:
            story = before_it_was_undone(today, action)
        world = story.world_at(action, after=True)
        shown = StoryStep(
            action,
            Parts(today).position(action),
            _when(today, action, world.clock),
            _board(story, world, call.gm),
        )
        if entry and call.gm:
            _add_evidence(txn, story, shown)
        elif entry:
            _add_for_a_player(txn, shown, call.caller.name)
        elif call.gm:
            why = explain(txn.tables, today, action)
            shown.headline, shown.note = summary_of(txn.tables, today, action), why.note
            shown.caveat = "It has been undone." if why.state == "undone" else ""
            shown.text, shown.disputes = made_by(txn.tables, today, action), why.disputes
        elif any(action in (each.first, each.last) for each in today.book.sessions):
            shown.headline = summary_of(txn.tables, today, action)
        else:
            shown.caveat = _NOT_SHOWN
        return shown


def _when(story: Story, action: int, clock: int) -> str:
    root, date = story.place(action)[0], story.world.dates.now(clock)
    during = (each for each in story.book.sessions if each.first <= root <= (each.last or root))
    return next((f"Session {each.number} · {date}" for each in during), capital(date))


def _board(story: Story, world: World, gm: bool) -> list[Seen]:
    board = in_order_added(story, world.board.values())
    return [seen(world, sheet_for(world, each, gm)) for each in board]


def _add_evidence(txn: Transaction, story: Story, shown: StoryStep) -> None:
    tables, today, action = txn.tables, txn.story, shown.action
    scene = now = with_everyone_named(today, next(today.scenes(action)))
    if story is not today:
        scene = with_everyone_named(story, next(story.scenes(action)))
    why = explain(tables, story, action, onward=story is today)
    shown.state = "undone" if now.entry.undone else now.play.state
    shown.reasons, shown.disputes = [*reasons_for(tables, scene, why)], why.disputes
    shown.involved, shown.headline = sorted(involved(scene)), headline(story, scene)
    shown.deed = deed(now.play, now.world)
    shown.caveat = _caveat(today, now, as_played=story is not today)
    shown.text = action_in(tables, story, scene).text if scene.play.state == "active" else []
    shown.note, shown.led_to = why.note, why.led_to
    shown.secret, shown.to_reveal = is_kept_from_players(today, now), secrets_in(today, now)
    shown.revisions = revisions_told(tables, today, scene)


def _add_for_a_player(txn: Transaction, shown: StoryStep, me: str) -> None:
    tables, story, action = txn.tables, txn.story, shown.action
    scene = with_everyone_named(story, next(story.scenes(action)))
    state = "undone" if scene.entry.undone else scene.play.state
    gone = "" if state == "active" else f"It is {state_text(state)}, so it changes nothing."
    if not (why := why_for_players(tables, story, scene, me)):
        shown.caveat = gone or _NOT_SHOWN
        return
    shown.state, shown.disputes, shown.led_to = state, why.disputes, why.led_to
    shown.headline = headline_for_players(story, scene) or why.outcome[0]
    salts = [salt_line(*each) for each in salts_in(scene.world, scene.play)]
    shown.text = [line for line in why.outcome if line not in (shown.headline, *salts)]
    shown.involved = sorted(who for who in involved(scene) if is_pc(scene, who))
    shown.entered_by, shown.revisions = why.entered_by, as_it_once_was(tables, story, scene)
    added = "The GM added this later." * (action in story.book.inserted)
    shown.caveat = gone or "The GM has corrected this." * is_amended(story, action) or added
    later = (next(story.scenes(each.action)) for each in why.led_to[:_MOST_SAVES])
    saves = (each for each in later if isinstance(each.play.command, Save))
    shown.rolls = [roll for each in (scene, *saves) for roll in worked_in(each)]


def _caveat(today: Story, now: Scene, as_played: bool) -> str:
    if now.entry.undone:
        return "This was undone. It is shown as it stood until then."
    if now.play.state != "active":
        how = "As it was played. Since then it is" if as_played else "It is"
        why = f" {now.play.lapse}" if now.play.lapse else ""
        effect = "" if as_played else ", so it changes nothing here"
        return f"{how} {state_text(now.play.state)}{effect}.{plainly(why)}"
    if as_played and now.entry.action in today.book.inserted:
        return (
            "The table never saw this. It is shown with the corrections made before it was added."
        )
    return ""
