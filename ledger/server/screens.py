"""All that a screen shows at once. It is worked out once for each state of the log."""

from msgspec import Struct
from msgspec.structs import replace

from ledger.actions.offers import is_made_now
from ledger.actions.unit_of_work import Transaction
from ledger.model import state
from ledger.model.state import OwedRoll
from ledger.model.terms import ENGINE
from ledger.narration.bookkeeping_lines import command_text
from ledger.notation.receipts import Receipt
from ledger.server.calls import Call
from ledger.server.keys import Role
from ledger.server.requests import Nothing
from ledger.sharing.cards import Card, card_of
from ledger.sharing.witnessed import sheet_for_players
from ledger.store.remembered import Remembered
from ledger.story.bookkeeping import Dispute
from ledger.story.lookup import standing_offer
from ledger.story.moves import undoable
from ledger.views.sheet import in_order_added, sheet_of


class Owed(Struct):
    """It is `theirs` if the player may roll it, and made `now` if it is a save that is not settled
    in the past. What a player has `offered` waits for the GM."""

    id: str
    action: int
    what: str
    dice: str | None
    theirs: bool
    now: bool
    offered: int | None


class Character(Struct):
    id: str
    card: Card
    body: str
    time_left: int | None
    injuries: list[tuple[str, str]]
    owed: list[Owed]


class NextUndo(Struct):
    action: int
    text: str


class NoScreen(Struct):
    """There is no campaign yet."""

    role: Role
    me: str
    started: bool


class Screen(NoScreen):
    """Only the GM is given `undo` and the open `disputes`."""

    title: str
    game: str
    now: str
    events: int
    campaign: str
    receipt: str
    engine: int
    session: int | None
    commitment: str | None
    words: tuple[str, ...]
    takes_words: bool
    characters: list[Character]
    undo: NextUndo | None = None
    disputes: list[Dispute] = []


def screen(call: Call, sent: Nothing) -> Screen | NoScreen:
    """All that a screen shows at once."""
    if not call.site.started:
        return NoScreen(call.caller.role, call.caller.name, started=False)
    changes = call.site.changes
    with call.reading() as txn:
        name, moment = "gm" if call.gm else "players", (txn.story.tip.hash, changes)
        kept = call.site.screens.get(name)
        if not kept or kept[0] != moment:
            kept = call.site.screens[name] = moment, _screen(txn, call.gm)
        shared: Screen = kept[1]
        return replace(shared, role=call.caller.role, me=call.caller.name)


def is_theirs(character: state.Character, owed: OwedRoll, handed: dict[str, str]) -> bool:
    """A player rolls their own saves and checks, and any other die that the GM hands them."""
    if character.npc or not (owed.save or owed.roll.dice):
        return False
    return owed.roll.kind in ("save", "check") or handed.get(owed.id) == character.id


def next_undo(txn: Transaction) -> int | None:
    move = next(undoable(txn.story.log), None)
    return move.undone[0] if move else None


def _screen(txn: Transaction, gm: bool) -> Screen:
    story, handed = txn.story, Remembered(txn.tables, "handed").all()
    world, latest = story.world, story.book.latest
    shown = Screen(
        role="nobody",
        me="",
        started=True,
        title=story.title,
        game=world.rules.name,
        now=world.dates.now(world.clock),
        events=story.tip.seq,
        campaign=story.campaign,
        receipt=str(Receipt(story.campaign, story.tip.seq, story.tip.hash)),
        engine=ENGINE,
        session=latest.session,
        commitment=latest.commitment or None,
        words=latest.words,
        takes_words=latest.open and not latest.counter,
        characters=[
            _character(txn, each, gm, handed)
            for each in in_order_added(story, world.board.values())
        ],
    )
    if gm:
        if action := next_undo(txn):
            shown.undo = NextUndo(action, command_text(txn.tables, story, action))
        shown.disputes = [each for each in story.book.disputes if each.resolved is None]
    return shown


def _character(
    txn: Transaction, character: state.Character, gm: bool, handed: dict[str, str]
) -> Character:
    world = txn.story.world
    sheet = sheet_of(world, character) if gm else sheet_for_players(sheet_of(world, character))
    owed = []
    for view, roll in zip(sheet.owed, character.owed, strict=False):
        theirs, offered = is_theirs(character, roll, handed), standing_offer(txn.story, roll)
        if gm or theirs:
            dice, total = view.dice or roll.roll.dice, offered.total if offered else None
            now = is_made_now(txn, roll)
            owed.append(Owed(view.id, view.action, view.what, dice, theirs, now, total))
    ends = (at - sheet.clock for at in (sheet.dies_at, sheet.collapses_at) if at is not None)
    return Character(
        character.id,
        card_of(sheet, world.dates),
        sheet.body,
        next(ends, 0 if sheet.status == "dying" else None),
        [(each.id, each.title) for each in sheet.injuries],
        owed,
    )
