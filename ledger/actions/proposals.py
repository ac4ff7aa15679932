"""A proposal: what a request would do as the log stands. Every preview comes from one."""

from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from ledger.actions.dice_source import Draw
from ledger.actions.plan import Plan, Request, supposing
from ledger.actions.play import plan_play
from ledger.actions.unit_of_work import Transaction
from ledger.actions.whose_dice import player_of
from ledger.errors import Refused, blaming
from ledger.inputs.bind import given_in
from ledger.inputs.form import LATER
from ledger.model.commands import BLANKS
from ledger.model.terms import NeededRoll
from ledger.narration.words import roll_question
from ledger.notation.text import whole
from ledger.rules.afflictions import checks_of
from ledger.views.changes import SheetChange, Turnabout
from ledger.views.results import Result

DAMAGE = "damage"  # the purpose under which an attack's damage is asked for


class WantedRoll(Struct):
    """Unless it is answered, the ledger rolls it if `by_ledger`, and otherwise it is owed.

    It is `about` the character with that id, and would be rolled by the `roller`. It is
    `for_a_player` if theirs could roll it.
    """

    purpose: str
    dice: str
    question: str
    by_ledger: bool
    about: str | None = None
    roller: str | None = None
    for_a_player: bool = False


class Proposal(Struct):
    """What a command would do, when the log had `position` events. Consent is to its `id`.

    `told` are the lines of the preview that tell the action itself, and `clock` the one that says
    how far it moves the clock.
    """

    request: Request
    position: int
    preview: Result
    changes: list[SheetChange]
    rolls: list[WantedRoll]
    id: str = ""
    on_the_way: list[Turnabout] = []
    told: list[str] = []
    clock: list[str] = []


def propose(txn: Transaction, request: Request) -> Proposal:
    request = as_meant(txn, request)
    return proposal_of(txn, request, plan_of(txn, request, supposing({})))


def commit(txn: Transaction, proposal: Proposal) -> Result:
    if proposal.position != txn.story.tip.seq:
        raise Refused(
            "Someone else wrote to the campaign after that preview.",
            "ask for it again, to see what it would change now.",
            "stale",
        )
    return plan_of(txn, proposal.request).write()


def plan_of(txn: Transaction, request: Request, draw: Draw | None = None) -> Plan:
    """With no `draw` in their place, the ledger's own dice are drawn. Nothing is written yet."""
    if request.is_new_play:
        return plan_play(txn, request, draw)
    from ledger.actions.corrections import Correction

    return Correction(txn, request, draw).plan()


def proposal_of(txn: Transaction, request: Request, plan: Plan) -> Proposal:
    """`plan` must have drawn none of the ledger's dice."""
    if plan.undrawn:
        from ledger.actions.unrolled import unrolled_preview

        preview, changes, on_the_way = unrolled_preview(
            plan, lambda draw: plan_of(txn, request, draw), correcting=not request.is_new_play
        )
    else:
        preview, changes, on_the_way = plan.preview, plan.changes(), [*plan.on_the_way]
    id = id_of(txn, request, plan)
    told = [line for line in preview.text if line == plan.title or line in plan.opening]
    clock, position = [line for line in plan.clock if line in told], txn.story.tip.seq
    rolls = wanted_by(plan)
    return Proposal(request, position, preview, changes, rolls, id, on_the_way, told, clock)


def id_of(txn: Transaction, request: Request, plan: Plan) -> str:
    """It covers the log, the answers, and the inputs as they were read, with any file's content.
    A note changes no outcome, so it may be written after the preview."""
    form, request = plan.dice and plan.dice.form, replace(request, note=None)
    read = (
        (form.action, form.command, form.rolls, form.answers, form.queue, form.bonuses)
        if form
        else request
    )
    covered = (txn.story.tip.hash, replace(request, inputs={}), read)
    return sha256(ascii(covered).encode()).hexdigest()[:32]


def wanted_by(plan: Plan) -> list[WantedRoll]:
    if not (dice := plan.dice):
        return []

    def wanted(need: NeededRoll, by_ledger: bool) -> WantedRoll:
        # A question can be abandoned, so it must not give away a die that the ledger has drawn.
        question = roll_question(dice.form.names.then, need, discreet=dice.drew_before_asking)
        question += " (secret)" * bool(need.secret)
        roller, theirs = need.roller or need.about, bool(player_of(dice.form.names.then, need))
        return WantedRoll(
            need.purpose, need.dice or "", question, by_ledger, need.about, roller, theirs
        )

    return [wanted(need, need in dice.undrawn) for need in (*dice.unanswered, *dice.undrawn)]


def as_meant(txn: Transaction, request: Request) -> Request:
    return _with_damage(_save_as_settle(txn, _placed(txn, request)))


def _placed(txn: Transaction, request: Request) -> Request:
    """The end of the open session is now."""
    if request.end_of is None or request.verb not in BLANKS:
        return request
    if request.before is not None:
        raise Refused(
            "“Before” and “End of” each say where it goes.", "give one.", "conflict", "end_of"
        )
    with blaming("end_of"):
        session = txn.story.book.session(whole(request.end_of, "“End of”"))
    return replace(request, end_of=session.number if session.last else None)


def _with_damage(request: Request) -> Request:
    """An attack's damage is one of its inputs, so left for later it is not owed."""
    answers = dict(request.answers)
    if (damage := answers.pop(DAMAGE, LATER)) == LATER:
        return request
    return replace(request, inputs=request.inputs | {DAMAGE: damage}, answers=answers)


def _save_as_settle(txn: Transaction, request: Request) -> Request:
    """Where a game's saves are checks, and none is pending from older rules, `save` is `settle`."""
    world, inputs = txn.story.world, given_in(request.inputs)
    if request.verb != "save" or world.rules.save or not checks_of(world.rules):
        return request
    if any(owed.save for character in world.board.values() for owed in character.owed):
        return request
    inputs = {"total" if name == "face" else name: value for name, value in inputs.items()}
    return replace(request, verb="settle", inputs=inputs)
