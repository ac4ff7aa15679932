"""A correction's preview as it is being typed, with its dice asked for in place."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.actions.dice_source import DiceSource
from ledger.actions.plan import Request, supposing
from ledger.actions.proposals import DAMAGE, as_meant, plan_of, proposal_of
from ledger.actions.undo import back_to_the_sessions_start
from ledger.actions.unit_of_work import Transaction
from ledger.errors import Refused, blaming
from ledger.inputs.form import LATER, OTHERS, ROLL
from ledger.model.commands import Hit
from ledger.model.records import Rolled
from ledger.model.terms import NeededRoll
from ledger.model.world import World
from ledger.narration.bookkeeping_lines import command_text
from ledger.narration.words import roll_question, total_wanted
from ledger.notation.text import capital, counted, key, listed
from ledger.server.acting import REQUESTS, request_of
from ledger.server.calls import Call
from ledger.server.previews import Shown, shown_for, shown_of
from ledger.server.replies import Problem, problem_of
from ledger.server.requests import read_request
from ledger.server.wording import worded
from ledger.views.changes import sheet_changes
from ledger.views.meanwhile import written_since

_MOST_NAMED = 5


class ToForesee(Struct, forbid_unknown_fields=True):
    """`request` is what would be sent to that `verb`, and `dice` the totals typed for it. `others`
    is what becomes of any new die that is left empty. The GM last looked when the log had `since`
    events."""

    verb: str
    request: dict[str, Any]
    since: int
    dice: dict[str, str] = {}
    others: Literal["roll", "later"] | None = None


class DieWanted(Struct):
    """One that `was` on record keeps that total unless another is typed. One that is `new` was not
    owed before either."""

    purpose: str
    label: str
    wants: str
    was: int | None
    new: bool


class Foreseen(Struct):
    """To confirm it, send its `answers`, `proposal` and `position` with the request. Until it is
    `ready`, a die is `waiting`, it has a `problem`, or it changes nothing."""

    position: int
    meanwhile: list[str]
    ready: bool = False
    waiting: bool = False
    dice: list[DieWanted] | None = None
    others: str = ""
    answers: dict[str, str] = {}
    proposal: str = ""
    shown: Shown | None = None
    problem: Problem | None = None


def foresee(call: Call, sent: ToForesee) -> Foreseen:
    """What a correction, or undoing the latest session, would change."""
    with call.reading() as txn:
        found = Foreseen(txn.story.tip.seq, written_since(txn.tables, txn.story, sent.since))
        try:
            if sent.verb == "undo":
                found.shown, found.ready = _undoing(txn), True
            else:
                _correcting(txn, sent, found)
        except Refused as refusal:
            found.problem = problem_of(worded(refusal))
        return found


def _correcting(txn: Transaction, sent: ToForesee, found: Foreseen) -> None:
    if sent.verb not in REQUESTS:
        raise Refused("There is no such kind of action.", input="verb")
    request = request_of(sent.verb, read_request(REQUESTS[sent.verb], sent.request))
    typed = {purpose: key(total) for purpose, total in sent.dice.items() if key(total)}
    if sent.verb not in ("void", "restore"):
        with blaming("dice"):
            dice = _dice_of(txn, request, typed)
        found.dice = _wanted(txn.story.world, dice, settling=sent.verb == "settle")
        found.others = sent.others or (ROLL if dice.form.names.then.rules.dice == "ledger" else "")
        empty = any(each.new and each.purpose not in typed for each in found.dice)
        found.waiting = empty and not found.others
        # What was owed stays owed, whatever becomes of the new dice.
        unrolled = {purpose for purpose, (_, recorded) in dice.asked.items() if not recorded}
        owed = sorted((unrolled & dice.optional) - {need.purpose for need in dice.undrawn})
        found.answers = {
            **dict.fromkeys([DAMAGE, *owed], LATER),
            **{each.purpose: typed[each.purpose] for each in found.dice if each.purpose in typed},
            OTHERS: found.others or LATER,
        }
    if not found.waiting:
        request = as_meant(txn, replace(request, answers=found.answers))
        proposal = proposal_of(txn, request, plan := plan_of(txn, request, supposing({})))
        found.proposal, found.ready = proposal.id, not plan.changes_nothing
        found.shown = shown_for(txn.story.world, proposal) if found.ready else None


def _dice_of(txn: Transaction, request: Request, typed: dict[str, str]) -> DiceSource:
    """With every die that was not typed left for later."""
    request = as_meant(txn, replace(request, answers=typed | {OTHERS: LATER}))
    dice = plan_of(txn, request, supposing({})).dice
    assert dice
    return dice


def _wanted(world: World, dice: DiceSource, settling: bool) -> list[DieWanted]:
    """Settling a roll gives only those that follow from it, and one shot has only its own. A save
    that was put off, and has been made since, is corrected in its own action."""
    form, hit = dice.form, dice.form.command
    shots = [*hit.shots()] if isinstance(hit, Hit) else []

    def is_shown(need: NeededRoll) -> bool:
        if need.kind == "save" and need.purpose in dice.optional and not settling:
            owing = world.find(need.about or "")
            if owing and all(owed.id != f"{form.action}:{need.purpose}" for owed in owing.owed):
                return False
        if settling or not isinstance(hit, Hit) or form.shot is None:
            return not (settling and need.purpose in form.spoken_for)
        sharing = [shot.number for shot in shots if hit.damage_of(shot)[1] == need.purpose]
        return (sharing or [need.shot]) == [form.shot]

    def wanted(need: NeededRoll, recorded: Rolled | None) -> DieWanted:
        name = (
            "the damage dice"
            if need.kind == "damage"
            else roll_question(form.names.then, need, False)
        )
        burst = need.shot and len(shots) > len({shot.target for shot in shots})
        by_ledger = recorded and recorded.faces
        whose = "player" if recorded and world.salt_at(recorded.drew or 0) else "ledger"
        return DieWanted(
            need.purpose,
            capital(name) + (f", shot {need.shot}" if burst else ""),
            f"The {whose}'s {need.dice}" if by_ledger else total_wanted(need.dice),
            recorded.total if recorded else None,
            recorded is None and need.purpose not in dice.optional,
        )

    return [wanted(need, recorded) for need, recorded in dice.asked.values() if is_shown(need)]


def _undoing(txn: Transaction) -> Shown:
    story = txn.story
    session, move = back_to_the_sessions_start(story)
    then = story.as_it_stood(session.first - 1).world
    shown = shown_of(story.world, sheet_changes(story.world, then))
    corrections = ((a, story.book.corrections.get(a)) for a in move.undone)
    if older := [
        f"#{a}" for a, c in corrections if c and story.place(c.targets[0])[0] < session.first
    ]:
        shown.warnings.append(
            f"It also takes back corrections to earlier sessions: {listed(older)}."
        )
    latest = sorted(move.undone, reverse=True)[:_MOST_NAMED]
    shown.besides = [
        f"All that was entered since session {session.number} began is taken back: "
        f"{counted(len(move.undone), 'action')}. The latest:",
        *(f"#{action} {command_text(txn.tables, story, action)}" for action in latest),
    ]
    if then.clock != story.world.clock:
        shown.besides.insert(0, f"The clock goes back to {then.dates.now(then.clock)}.")
    return shown
