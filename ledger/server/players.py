"""What a player's key may do at any table: roll, give a word, and dispute."""

from collections.abc import Callable
from typing import TypedDict

from msgspec import Struct

from ledger.actions import disputes
from ledger.actions.offers import give_roll
from ledger.actions.plan import Request
from ledger.actions.salting import earlier_draw
from ledger.actions.unit_of_work import Transaction
from ledger.errors import Refused, blaming
from ledger.inputs.names import resolve
from ledger.model.state import Character
from ledger.notation.dice import parse_dice
from ledger.server.calls import Call
from ledger.server.handing import Handing
from ledger.server.queries import explained
from ledger.server.replies import Rejected
from ledger.server.requests import Word
from ledger.sharing.witnessed import witnessed
from ledger.views.results import Die, Result


class PlayersRoll(Struct, forbid_unknown_fields=True):
    """The `total` of their own die, which may be called its `face`. A `salt` has it rolled."""

    target: str | None = None
    total: Word | None = None
    face: Word | None = None
    salt: str | None = None
    commitment: str | None = None
    owed: str | None = None
    yes: bool | None = None


class PlayersWord(Struct, forbid_unknown_fields=True):
    word: str


class PlayersDispute(Struct, forbid_unknown_fields=True):
    action: int
    note: str


class PlayersAnswer(TypedDict):
    """It is built apart, since the GM's would tell of everyone."""

    action: int | None
    kind: str
    session: int | None
    text: list[str]
    total: int | None
    dice: list[Die]
    warnings: list[str]


def roll(call: Call, sent: PlayersRoll) -> PlayersAnswer:
    return as_their_character(call, lambda txn, character: _roll(call, txn, character, sent))


def add_word(call: Call, sent: PlayersWord) -> PlayersAnswer:
    return as_their_character(call, lambda txn, character: call.campaign.add_word(sent.word))


def dispute(call: Call, sent: PlayersDispute) -> PlayersAnswer:
    def contest(txn: Transaction, character: Character) -> Result:
        return disputes.dispute(txn, explained(call, sent.action).action, sent.note, character.id)

    return as_their_character(call, contest)


def as_their_character(call: Call, do: Callable[[Transaction, Character], Result]) -> PlayersAnswer:
    def act(txn: Transaction) -> PlayersAnswer:
        character = txn.story.world.find(call.caller.name)
        if character is None or character.npc:
            raise Rejected(403, "This link's character is no longer a player's.")
        try:
            done = do(txn, character)
        except Refused as refusal:
            if refusal.cause == "rule-failed":
                raise beyond_them() from refusal
            raise
        return PlayersAnswer(
            action=done.action, kind=done.kind, session=done.session, text=done.text,
            total=done.total, dice=done.dice, warnings=[],
        )  # fmt: skip

    return call.once(act)


def beyond_them() -> Refused:
    return Refused("The rules could not take that.", "ask the GM.")


def _has_salted(txn: Transaction, character: Character, salt: object) -> bool:
    """Whether this is their request again, and so can only get its first answer."""
    earlier = earlier_draw(txn.story, str(salt))
    entry = earlier and earlier.roller == character.id and txn.story.entry(earlier.subject)
    play = txn.story.revision(entry).play if entry and not entry.undone else None
    return bool(play and earlier and earlier.rolled in play.rolls.values())


def _roll(call: Call, txn: Transaction, character: Character, sent: PlayersRoll) -> Result:
    seen = call.seen(txn)
    if resolve(seen.story.world, sent.target or character.name).id != character.id:
        raise Rejected(403, "A player settles only their own character's rolls.")
    handing, which = Handing(seen), sent.owed
    wanted = [each for each in handing.owed_by(character.id) if which in (None, each[1].id)]
    theirs = next((owed for holder, owed in wanted if handing.is_theirs(holder, owed)), None)
    total, salt = sent.face if sent.total is None else sent.total, sent.salt
    if not theirs and (wanted or not _has_salted(txn, character, salt)):
        if wanted or which is None:
            raise Rejected(403, "There is no roll for this player to make.")
        raise Refused(f"{character.name} no longer owes that roll.", None, "stale", "owed")
    if (total is None) == (salt is None):
        raise Refused(
            "Give the total of your own die, or a salt to have it rolled.", None, "missing", "total"
        )
    if theirs and total is not None:
        with blaming("total"):
            parse_dice(theirs.dice or "").read(total)
    inputs = {"target": f"#{character.id}", "total": total, "owed": theirs.id if theirs else which}
    request = Request(
        "settle", inputs, entered_by=character.name, salt=salt, commitment=sent.commitment
    )
    result = give_roll(call.work, request)
    if theirs and result.action and result.kind != "offer":
        told = result.action if result.kind == "save" else theirs.action
        result.text = as_witnessed(call, txn, told)
    return result


def as_witnessed(call: Call, txn: Transaction, action: int) -> list[str]:
    story = call.seen(txn).story
    return witnessed(story, next(story.scenes(action))) if story.entry(action) else []
