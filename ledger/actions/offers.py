"""A player's own die. It takes effect at once, unless it would change later actions."""

from msgspec.structs import replace

from ledger.actions import salting
from ledger.actions.batch import EventBatch
from ledger.actions.conversation import carry_out
from ledger.actions.plan import Request
from ledger.actions.proposals import propose
from ledger.actions.unit_of_work import Transaction, UnitOfWork
from ledger.errors import Refused, blaming
from ledger.inputs.settling import oldest_owed
from ledger.model.records import Rolled, RollOffered
from ledger.model.state import OwedRoll
from ledger.narration.words import roll_text
from ledger.notation.dice import parse_dice
from ledger.story.lookup import standing_offer
from ledger.story.revisions import is_corrected
from ledger.views.results import Result


def is_made_now(txn: Transaction, owed: OwedRoll) -> bool:
    """A save that was put off at the table starts its injury when it is made. One that a correction
    left owed is settled in the past, like any other roll."""
    # Engine 1 gave an owed save no purpose, so a player's die could not be kept on record for it.
    return bool(owed.save) and not (owed.roll.purpose and is_of_a_correction(txn, owed))


def is_of_a_correction(txn: Transaction, owed: OwedRoll) -> bool:
    story, entry = txn.story, txn.story.entry(owed.action)
    inserted = owed.action in story.book.inserted
    return inserted or bool(entry and is_corrected(txn.tables, story, entry.action, entry.first))


def _only_went_on(txn: Transaction, action: int) -> bool:
    """Where the players roll, the GM lets rounds pass without waiting for each phone."""
    story, entry = txn.story, txn.story.entry(action)
    passes_time = entry and story.revision(entry).play.command.declared.passes_time
    return story.world.rules.dice == "players" and bool(passes_time)


def give_roll(work: UnitOfWork, request: Request) -> Result:
    """`request` is a `settle` with a total or a salt. It must be inside a held transaction."""
    with work.transaction(write=True) as txn:
        if answered := salting.first_answer(txn, request):
            return answered
        target, total = request.inputs["target"], request.inputs.get("total")
        character, owed = oldest_owed(txn.story.world, target, request.inputs.get("owed"))
        if is_made_now(txn, owed):
            if owed != next(each for each in character.owed if each.save):
                raise Refused("An earlier save comes first.")
            return carry_out(
                work, replace(request, verb="save", inputs={"target": target, "face": total})
            )
        if standing_offer(txn.story, owed):
            raise Refused("That roll is on record already, and waits for the GM.", cause="conflict")
        batch, dice = EventBatch(txn.tables, txn.story), parse_dice(owed.roll.dice or "")
        with blaming("total"):
            rolled = (
                Rolled(dice.text, dice.read(total))
                if request.salt is None
                else salting.drawing(batch, request)(owed.action, owed.roll, dice)
            )
        trial = replace(request, inputs=request.inputs | {"total": rolled.total}, salt=None)
        preview = propose(txn, trial).preview
        changed = [action for action in preview.changed if not _only_went_on(txn, action)]
        if not (changed or preview.lapsed or (preview.unknown and preview.consent)):
            return carry_out(work, request).with_roll(rolled)
        session = batch.latest.session
        batch.note(RollOffered(session, character.id, owed.action, owed.roll.purpose, rolled))
        batch.commit()
        text = f"{roll_text(rolled)} is on record. It changes later actions, so it waits for the GM"
        result = Result(batch.action, "offer", session, [text])
        return salting.with_its_salt(result, batch).with_roll(rolled)
