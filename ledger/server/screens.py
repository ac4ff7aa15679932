"""All that a screen shows at once. It is worked out once for each state of the log."""

from typing import Any

from ledger.actions.unit_of_work import Transaction
from ledger.model.state import Character, OwedRoll
from ledger.model.terms import ENGINE
from ledger.narration.bookkeeping_lines import command_text
from ledger.notation.receipts import Receipt
from ledger.server.calls import Call
from ledger.sharing.cards import card_of
from ledger.sharing.witnessed import sheet_for_players
from ledger.store.remembered import Remembered
from ledger.story.lookup import standing_offer
from ledger.story.moves import undoable
from ledger.views.sheet import in_order_added, sheet_of


def screen(call: Call) -> object:
    own = {"role": call.caller.role, "me": call.caller.name}
    if not call.site.started:
        return own | {"started": False}
    with call.reading() as txn:
        name, state = "gm" if call.gm else "players", (txn.story.tip.hash, call.site.changes)
        if call.site.screens.get(name, (None,))[0] != state:
            call.site.screens[name] = state, _screen(txn, call.gm)
        return own | call.site.screens[name][1]


def is_theirs(character: Character, owed: OwedRoll, handed: dict[str, str]) -> bool:
    """A player rolls their own saves and checks, and any other die that the GM hands them."""
    if character.npc or not (owed.save or owed.roll.dice):
        return False
    return owed.roll.kind in ("save", "check") or handed.get(owed.id) == character.id


def next_undo(txn: Transaction) -> int | None:
    move = next(undoable(txn.story.log), None)
    return move.undone[0] if move else None


def _screen(txn: Transaction, gm: bool) -> dict[str, Any]:
    story, handed = txn.story, Remembered(txn.tables, "handed").all()
    world, latest = story.world, story.book.latest
    shown = {
        "started": True,
        "title": story.title,
        "game": world.rules.name,
        "now": world.dates.now(world.clock),
        "events": story.tip.seq,
        "campaign": story.campaign,
        "receipt": str(Receipt(story.campaign, story.tip.seq, story.tip.hash)),
        "engine": ENGINE,
        "session": latest.session,
        "commitment": latest.commitment or None,
        "words": latest.words,
        "takes_words": latest.open and not latest.counter,
        "characters": [
            _character(txn, each, gm, handed)
            for each in in_order_added(story, world.board.values())
        ],
    }
    if gm:
        action = next_undo(txn)
        shown["undo"] = action and {
            "action": action,
            "text": command_text(txn.tables, story, action),
        }
        shown["disputes"] = [each for each in story.book.disputes if each.resolved is None]
    return shown


def _character(
    txn: Transaction, character: Character, gm: bool, handed: dict[str, str]
) -> dict[str, Any]:
    world = txn.story.world
    sheet = sheet_of(world, character) if gm else sheet_for_players(sheet_of(world, character))
    owed = []
    for view, roll in zip(sheet.owed, character.owed, strict=False):
        theirs, offered = is_theirs(character, roll, handed), standing_offer(txn.story, roll)
        if gm or theirs:
            owed.append(
                {
                    "id": view.id,
                    "action": view.action,
                    "what": view.what,
                    "dice": view.dice or roll.roll.dice,
                    "theirs": theirs,
                    "now": bool(roll.save),
                    "offered": offered.total if offered else None,
                }
            )
    ends = (at - sheet.clock for at in (sheet.dies_at, sheet.collapses_at) if at is not None)
    return {
        "id": character.id,
        "card": card_of(sheet, world.dates),
        "body": sheet.body,
        "time_left": next(ends, 0 if sheet.status == "dying" else None),
        "injuries": [[each.id, each.title] for each in sheet.injuries],
        "owed": owed,
    }
