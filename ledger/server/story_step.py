"""One step of the replay: the board as it stood after an action, and that action's evidence."""

from msgspec import Struct

from ledger.actions.unit_of_work import Transaction
from ledger.model.world import World
from ledger.narration.deeds import deed
from ledger.narration.words import state_text
from ledger.notation.text import capital
from ledger.notation.voice import plainly
from ledger.server.calls import Call
from ledger.server.screens import Seen, seen, sheet_for
from ledger.sharing.witnessed import explanation_for_players
from ledger.story.bookkeeping import Dispute
from ledger.story.lookup import before_it_was_undone, check_exists, with_everyone_named
from ledger.story.parts import Parts
from ledger.story.story import Scene, Story
from ledger.views.consequences import Consequence
from ledger.views.evidence import Reason, made_by, reasons_for, revisions_told
from ledger.views.headlines import headline
from ledger.views.log import action_in
from ledger.views.meanwhile import summary_of
from ledger.views.search import involved
from ledger.views.sheet import in_order_added
from ledger.views.why import explain


class StepQuery(Struct):
    """Only the GM is shown it `as_played`, since that may have what they have since taken back."""

    at: int
    as_played: bool = False


class StoryStep(Struct):
    """`position` is its place on the timeline. `state` is today's, and is empty for what is no
    action of the story, or is not for this reader. `caveat` says how to read the board."""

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
            capital(today.world.dates.now(world.clock)),
            _board(story, world, call.gm),
        )
        if entry:
            _add_evidence(txn, story, shown, call.gm)
        elif call.gm:
            why = explain(txn.tables, today, action)
            shown.headline, shown.note = summary_of(txn.tables, today, action), why.note
            shown.caveat = "It has been undone." if why.state == "undone" else ""
            shown.text, shown.disputes = made_by(txn.tables, today, action), why.disputes
        elif any(action in (each.first, each.last) for each in today.book.sessions):
            shown.headline = summary_of(txn.tables, today, action)
        return shown


def _board(story: Story, world: World, gm: bool) -> list[Seen]:
    board = in_order_added(story, world.board.values())
    return [seen(world, sheet_for(world, each, gm)) for each in board]


def _add_evidence(txn: Transaction, story: Story, shown: StoryStep, gm: bool) -> None:
    tables, today, action = txn.tables, txn.story, shown.action
    scene = now = with_everyone_named(today, next(today.scenes(action)))
    if story is not today:
        scene = with_everyone_named(story, next(story.scenes(action)))
    whole = explain(tables, story, action, onward=gm and story is today)
    why = whole if gm else explanation_for_players(scene, whole)
    state = "undone" if now.entry.undone else now.play.state
    if why is None:
        standing = "The players were not shown this."
        shown.caveat = standing if state == "active" else f"It is {state_text(state)}."
        return
    shown.state = state
    shown.reasons, shown.disputes = [*reasons_for(scene, why, gm)], why.disputes
    if not gm:
        shown.headline, *shown.text = why.outcome
        shown.caveat = "The GM has corrected this." if action in today.book.amended else ""
        return
    shown.involved, shown.headline = sorted(involved(scene)), headline(story, scene)
    shown.deed = deed(now.play, now.world)
    shown.caveat = _caveat(today, now, as_played=story is not today)
    shown.text = action_in(tables, story, scene).text if scene.play.state == "active" else []
    shown.note, shown.led_to = why.note, why.led_to
    shown.revisions = revisions_told(tables, today, scene)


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
