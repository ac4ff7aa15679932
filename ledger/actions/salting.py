"""Salted dice: drawn from the sealed seed and a player's fresh word, so neither side can choose."""

from collections.abc import Callable

from ledger.actions.batch import EventBatch
from ledger.actions.plan import Request
from ledger.actions.unit_of_work import Transaction
from ledger.deciding.moot import still_owed
from ledger.errors import Refused
from ledger.inputs.bind import given_in
from ledger.inputs.form import ROLL
from ledger.inputs.names import resolve
from ledger.model import records as r
from ledger.model import seeds
from ledger.model.commands import Save
from ledger.model.terms import NeededRoll
from ledger.narration.words import roll_text, salt_line
from ledger.notation.dice import Dice, same_dice
from ledger.notation.text import key, quoted
from ledger.store import codec
from ledger.story.salted import owed_id, salting_at
from ledger.story.story import Story
from ledger.views.results import Result

# For each verb that takes a salt, the inputs that name its character and that would type its total.
_SALTED = {"roll": ("by", "roll"), "save": ("target", "face"), "settle": ("target", "total")}


def first_answer(txn: Transaction, request: Request) -> Result | None:
    """What the same request got before, if that still stands. Refuses one that cannot be salted."""
    if request.salt is None:
        return None
    story, who = txn.story, _salter(txn.story, request)
    _check_session(txn, request)
    if not (earlier := earlier_draw(story, request.salt)):
        return None
    entry, offered = story.entry(earlier.subject), story.book.offers.values()
    play = story.revision(entry).play if entry and not entry.undone else None
    if not (play and earlier.rolled in (play.rolls.get(earlier.purpose), *offered)):
        return None
    if earlier.roller != who or not _asks_again(story, request, earlier, play):
        raise _used(request.salt)
    text = f"That was rolled already, in #{earlier.subject}: {roll_text(earlier.rolled)}"
    told = [text, salt_line(earlier.salt, earlier.rolled)]
    return Result(None, request.verb, earlier.session, told).with_roll(earlier.rolled)


def drawing(batch: EventBatch, request: Request) -> Callable[[int, NeededRoll, Dice], r.Rolled]:
    """The first die that is drawn takes the salt, if there is one."""
    salt, story = request.salt, batch.story

    def draw(subject: int, need: NeededRoll, dice: Dice) -> r.Rolled:
        if salt is None or _salted_in(batch):
            return batch.draw(subject, need, dice)
        if need.secret:
            raise Refused(
                "A salt is a player's, and that die is a secret.", None, "conflict", "salt"
            )
        session, seed = batch.latest.number, batch.seed()
        rolled = batch.rolled(dice, seeds.salted_faces(seed, story.campaign, session, salt, dice))
        event = r.DiceSalted(session, salt, _salter(story, request), subject, need.purpose, rolled)
        if (seq := story.book.salts.get(salt)) and not _repeats(story, event, seq):
            raise _used(salt)
        batch.note(event)
        return rolled

    return draw


def with_its_salt(result: Result, batch: EventBatch) -> Result:
    """It was told before its salt was in the log."""
    if event := _salted_in(batch):
        result.text.append(salt_line(event.salt, event.rolled))
    return result.with_roll(event.rolled if event else None)


def _salted_in(batch: EventBatch) -> r.DiceSalted | None:
    return next((each for each in batch.events if isinstance(each, r.DiceSalted)), None)


def _repeats(story: Story, event: r.DiceSalted, seq: int) -> bool:
    """A save is an action of its own, so it is the same one only if it is for the same shot."""
    _, earlier, made = salting_at(story.log, seq)
    if made and isinstance(save := made.play.command, Save):
        saves = (owed.shot for owed in story.world.board[event.roller].owed if owed.save)
        return next(saves, None) == save.shot and event.repeats(earlier)
    return event.repeats(earlier)


def _salter(story: Story, request: Request) -> str:
    if request.verb not in _SALTED or request.is_placed:
        raise Refused("A salt is for a plain roll, a save or an owed roll, made now.", input="salt")
    inputs, (character, total) = given_in(request.inputs), _SALTED[request.verb]
    if key(str(inputs.setdefault(total, ROLL))) != ROLL:
        raise Refused("A salt has the ledger roll, so it takes no total.", None, "conflict", "salt")
    if character not in inputs:
        raise Refused("A salted roll is somebody's.", "say whose, with “By”.", "missing", character)
    return resolve(story.world, str(inputs[character])).id


def _check_session(txn: Transaction, request: Request) -> None:
    batch = EventBatch(txn.tables, txn.story)
    if not batch.latest.open:
        raise Refused(
            "A salted die needs an open session, whose commitment the player has seen.",
            "start a session.",
        ).offering("start_session")
    if request.commitment and key(request.commitment) != batch.latest.commitment:
        raise Refused("That is not the open session's commitment.", None, "stale", "commitment")
    if not batch.sealed_seed():
        raise Refused(
            "This session's seed is not here, so no die can be drawn under its commitment.",
            "end the session, and start another.",
        ).offering("end_session")


def earlier_draw(story: Story, salt: str) -> r.DiceSalted | None:
    seq = story.book.salts.get(salt)
    return codec.decode(story.log.row(seq)) if seq else None


def _asks_again(story: Story, request: Request, earlier: r.DiceSalted, play: r.Play) -> bool:
    """Unless the owed roll is named, a character who owes another is asking for that one."""
    if request.verb == "roll":
        dice = str(request.inputs.get("dice"))
        return play.command.verb == "roll" and same_dice(dice, earlier.rolled.dice)
    if owed := request.inputs.get("owed"):
        return bool(owed == owed_id(earlier.subject, play, earlier.purpose))
    character = story.world.find(earlier.roller)
    owing = character and still_owed(story.world.rules, character)
    return play.command.verb != "roll" and not owing


def _used(salt: str) -> Refused:
    return Refused(
        f"The salt {quoted(salt)} has been used for another roll in this session.",
        "give a fresh one.",
        "conflict",
        "salt",
    )
