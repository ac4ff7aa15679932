"""What a player's key may do."""

from ledger.actions.offers import give_roll
from ledger.actions.plan import Request
from ledger.actions.salting import earlier_draw
from ledger.actions.unit_of_work import Transaction
from ledger.errors import Refused
from ledger.inputs.names import resolve
from ledger.model.state import Character
from ledger.server.calls import Answer, Call
from ledger.server.looking import explained
from ledger.server.screens import is_theirs
from ledger.sharing.witnessed import witnessed
from ledger.store.remembered import Remembered
from ledger.views.results import Result

_ROLLING = {"target", "total", "face", "salt", "commitment", "owed", "yes"}
VERBS = {"settle": _ROLLING, "save": _ROLLING, "dispute": {"action", "note"}, "add_word": {"word"}}


def act(call: Call, txn: Transaction, verb: str) -> object:
    """Its answer is built here, since the GM's would tell of everyone."""
    character = txn.story.world.find(call.caller.name)
    if character is None or character.npc:
        raise Answer(403, "This link's character is no longer a player's.")
    if extra := call.body.keys() - VERBS[verb]:
        raise Answer(403, f"A player cannot give {', '.join(sorted(extra))}.")
    if verb == "add_word":
        result = call.campaign.add_word(call.text("word"))
    elif verb == "dispute":
        action = explained(call, call.body.get("action") or 0).action
        result = call.campaign.dispute(action, f"{character.name}: {call.text('note')}")
    else:
        result = _roll(call, txn, character)
    shown = ("action", "kind", "session", "text", "total", "dice")
    return {name: getattr(result, name) for name in shown} | {"warnings": []}


def _has_salted(txn: Transaction, character: Character, salt: object) -> bool:
    """Whether this is their request again, and so can only get its first answer."""
    earlier = earlier_draw(txn.story, str(salt))
    entry = earlier and earlier.roller == character.id and txn.story.entry(earlier.subject)
    play = txn.story.revision(entry).play if entry and not entry.undone else None
    return bool(play and earlier and earlier.rolled in play.rolls.values())


def _roll(call: Call, txn: Transaction, character: Character) -> Result:
    body, world = call.body, txn.story.world
    if resolve(world, str(body.get("target", character.name))).id != character.id:
        raise Answer(403, "A player settles only their own character's rolls.")
    handed, which = Remembered(txn.tables, "handed").all(), body.get("owed")
    wanted = [each for each in character.owed if which in (None, each.id)]
    theirs = next((each for each in wanted if is_theirs(character, each, handed)), None)
    total, salt = body.get("total", body.get("face")), body.get("salt")
    if not theirs and (wanted or not _has_salted(txn, character, salt)):
        if wanted or which is None:
            raise Answer(403, "There is no roll for this player to make.")
        raise Refused(f"{character.name} no longer owes that roll.", None, "stale", "owed")
    if (total is None) == (salt is None):
        raise Refused(
            "Give the total of your own die, or a salt to have it rolled.", None, "missing", "total"
        )
    inputs = {"target": character.name, "total": total, "owed": theirs.id if theirs else which}
    request = Request(
        "settle", inputs, entered_by=character.name, salt=salt, commitment=body.get("commitment")
    )
    try:
        result = give_roll(call.work, request)
    except Refused as refusal:
        if refusal.cause == "rule-failed":
            raise Refused("The rules could not take that roll.", "ask the GM.") from refusal
        raise
    if theirs and result.action and result.kind != "offer":
        told = result.action if theirs.save else theirs.action
        result.text = witnessed(next(txn.story.scenes(told)))
    return result
