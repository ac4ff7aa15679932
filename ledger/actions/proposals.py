"""Propose, then commit. Every question to a person is a turn of a loop over those two."""

from collections.abc import Callable
from typing import TypedDict

from msgspec import Struct
from msgspec.structs import replace

from ledger.actions.plan import Plan, Request
from ledger.actions.play import plan_play
from ledger.actions.salting import first_answer
from ledger.actions.unit_of_work import Transaction, UnitOfWork
from ledger.errors import Refused
from ledger.inputs.bind import given_in
from ledger.inputs.form import LATER, ROLL, Several
from ledger.inputs.shots import damage_in
from ledger.model.commands import BLANKS, Attack
from ledger.model.terms import NeededRoll
from ledger.narration.words import roll_question
from ledger.notation.dice import parse_dice
from ledger.notation.text import key
from ledger.views.changes import SheetChange, sheet_changes
from ledger.views.results import Result

Ask = Callable[[str], str | int | None]
Confirm = Callable[[Result], bool]
_DAMAGE = "damage"


class WriteOptions(TypedDict, total=False):
    """Taken by every action. A correction has no use for `before`."""

    note: str | None
    entered_by: str | None
    dry_run: bool
    confirm: Confirm | None
    rolls: Several | None
    before: int | None
    ask: Ask | None
    salt: str | None
    commitment: str | None


class WantedRoll(Struct):
    """Unless it is answered, the ledger rolls it if `by_ledger`, and otherwise it is owed."""

    purpose: str
    dice: str
    question: str
    by_ledger: bool


class Proposal(Struct):
    """What a command would do, when the log had `position` events."""

    request: Request
    position: int
    preview: Result
    changes: list[SheetChange]
    rolls: list[WantedRoll]


def propose(work: UnitOfWork, request: Request) -> Proposal:
    with work.transaction() as txn:
        request = _as_meant(txn, request)
        plan = _plan(txn, request, drawing=False)
        changes = sheet_changes(*plan.worlds())
        return Proposal(request, txn.story.tip.seq, plan.preview, changes, _wanted(plan))


def commit(work: UnitOfWork, proposal: Proposal) -> Result:
    with work.transaction(write=True) as txn:
        _check_unmoved(txn, proposal.position)
        return _plan(txn, proposal.request, drawing=True).write()


def carry_out(
    work: UnitOfWork,
    request: Request,
    dry_run: bool = False,
    confirm: Confirm | None = None,
    ask: Ask | None = None,
) -> Result:
    """Proposes and commits in one transaction where there is nothing to ask, so that other writers
    cannot get between the two. No lock is held while a person thinks."""
    agreed_at = None
    while True:
        with work.transaction(write=not dry_run) as txn:
            _check_unmoved(txn, agreed_at)
            request = _as_meant(txn, request)
            if answered := first_answer(txn, request):
                return answered
            previewing = dry_run or (confirm is not None and _may_need_consent(request))
            plan, position = _plan(txn, request, drawing=not previewing), txn.story.tip.seq
            if dry_run:
                return plan.preview
            roll = _to_ask(plan) if ask else None
            if not (roll or (confirm and plan.preview.consent)):
                if plan.dice and plan.dice.undrawn:
                    plan = _plan(txn, request, drawing=True)
                    roll = _to_ask(plan) if ask else None
                if not roll:
                    return plan.write()
        if ask and roll:
            request = _answered(request, ask, roll)
        elif confirm and confirm(plan.preview):
            confirm, agreed_at = None, position
        else:
            raise Refused("Declined.", cause="declined")


def _as_meant(txn: Transaction, request: Request) -> Request:
    """Where a game's saves are checks, and none is pending from older rules, `save` is `settle`."""
    world, inputs = txn.story.world, given_in(request.inputs)
    if request.verb != "save" or world.rules.save or not world.rules.checks:
        return request
    if any(owed.save for character in world.board.values() for owed in character.owed):
        return request
    if inputs.pop("bonus", 0):
        raise BLANKS["save"].unused_by(world.rules, "bonus")
    inputs = {"total" if name == "face" else name: value for name, value in inputs.items()}
    return replace(request, verb="settle", inputs=inputs)


def _is_new_play(request: Request) -> bool:
    return request.verb in BLANKS and request.before is None


def _may_need_consent(request: Request) -> bool:
    return not _is_new_play(request) or BLANKS[request.verb].declared.passes_time


def _plan(txn: Transaction, request: Request, drawing: bool) -> Plan:
    if _is_new_play(request):
        return plan_play(txn, request, drawing)
    from ledger.actions.corrections import Correction

    return Correction(txn, request, drawing).plan()


def _check_unmoved(txn: Transaction, position: int | None) -> None:
    if position not in (None, txn.story.tip.seq):
        raise Refused(
            "Someone else wrote to the campaign after that preview.",
            "give the command again, to see what it would change now.",
            "stale",
        )


def _wanted(plan: Plan) -> list[WantedRoll]:
    if not (dice := plan.dice):
        return []

    def wanted(need: NeededRoll, by_ledger: bool) -> WantedRoll:
        # A question can be abandoned, so it must not give away a die that the ledger has drawn.
        question = roll_question(dice.form.names.then, need, discreet=dice.drew_before_asking)
        return WantedRoll(need.purpose, need.dice or "", question, by_ledger)

    return [wanted(need, need in dice.undrawn) for need in (*dice.unanswered, *dice.undrawn)]


def _to_ask(plan: Plan) -> WantedRoll | None:
    if not plan.dice:
        return None
    if plan.dice.unanswered:
        return _wanted(plan)[0]
    form, attack = plan.dice.form, plan.preview.attack
    landed = attack and attack.result not in (None, "miss") and not plan.preview.hits
    if landed and form.fresh and form.names.then.rules.table_rolls and _DAMAGE not in form.answers:
        assert isinstance(form.command, Attack)
        target = form.names.then.name_of(form.command.targets[0])
        return WantedRoll(_DAMAGE, "", f"Damage to {target}", by_ledger=False)
    return None


def _answered(request: Request, ask: Ask, roll: WantedRoll) -> Request:
    """An attack's damage is one of its inputs, so left unanswered it is not owed."""
    answer = _answer(ask, roll)
    if roll.purpose == _DAMAGE and answer != LATER:
        return replace(request, inputs={**request.inputs, _DAMAGE: answer})
    return replace(request, answers=request.answers | {roll.purpose: answer})


def _answer(ask: Ask, roll: WantedRoll) -> str:
    question = prompt = f"{roll.question}, {roll.dice or 'a total or dice'}"
    while True:
        typed = ask(prompt)
        answer = key(str(typed)) if typed is not None else ""
        if answer in ("", LATER) or (answer == ROLL and roll.dice):
            return answer or LATER
        try:
            return str(parse_dice(roll.dice).read(answer)) if roll.dice else damage_in(answer)
        except Refused as refusal:
            prompt = f"{refusal.message}\n{question}"
