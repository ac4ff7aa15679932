"""From a request to its landing: each die is asked for, and then consent, one turn at a time.

Nothing is kept between turns and no lock is held, so a terminal, a program and a browser all take
the same ones.
"""

from collections.abc import Callable
from typing import Literal, TypedDict

from msgspec import Struct
from msgspec.structs import replace

from ledger.actions.plan import Plan, Request, supposing
from ledger.actions.proposals import (
    DAMAGE,
    Proposal,
    WantedRoll,
    as_meant,
    id_of,
    plan_of,
    proposal_of,
    propose,
    wanted_by,
)
from ledger.actions.salting import first_answer
from ledger.actions.unit_of_work import Transaction, UnitOfWork
from ledger.errors import Refused
from ledger.inputs.form import LATER, ROLL, Several
from ledger.inputs.shots import damage_in
from ledger.model.commands import BLANKS, Attack
from ledger.notation.dice import parse_dice
from ledger.notation.text import key
from ledger.views.results import Result

Ask = Callable[[str], str | int | None]
Confirm = Callable[[Result], bool]
_MOST_PREVIEWS = 5


class WriteOptions(TypedDict, total=False):
    """Taken by every action. A correction has no use for `before` or `end_of`."""

    note: str | None
    entered_by: str | None
    dry_run: bool
    confirm: Confirm | None
    rolls: Several | None
    before: int | None
    end_of: int | None
    ask: Ask | None
    salt: str | None
    commitment: str | None


class Terms(Struct, frozen=True):
    """What a front asks, and how far it has got.

    It asks for the table's `dice`, and for `consent` where that is at least so pressing. The log
    had `position` events at its first turn, or at the preview that was `agreed` to.
    """

    dice: bool = False
    consent: Literal["never", "needed", "wanted", "always"] = "never"
    position: int | None = None
    agreed: str | None = None


class Question(Struct):
    roll: WantedRoll
    position: int

    @property
    def text(self) -> str:
        return f"{self.roll.question}, {self.roll.dice or 'a total or dice'}"


def take_turn(txn: Transaction, request: Request, terms: Terms) -> Result | Question | Proposal:
    """Writes the action, unless a die or consent must be asked for first."""
    request = as_meant(txn, request)
    if answered := first_answer(txn, request):
        return answered
    plan = plan_of(txn, request)
    if terms.dice and (roll := _to_ask(plan)):
        return Question(roll, txn.story.tip.seq if terms.position is None else terms.position)
    return _to_agree(txn, request, plan, terms) or plan.write()


def dry_run(txn: Transaction, request: Request) -> Proposal:
    request = as_meant(txn, request)
    if answered := first_answer(txn, request):
        return Proposal(request, txn.story.tip.seq, answered, [], [])
    return propose(txn, request)


def carry_out(
    work: UnitOfWork,
    request: Request,
    only_show: bool = False,
    confirm: Confirm | None = None,
    ask: Ask | None = None,
) -> Result:
    """Every turn, for a front that can wait for its answers."""
    if only_show:
        with work.transaction() as txn:
            return dry_run(txn, request).preview
    terms, previews = Terms(dice=ask is not None, consent="wanted" if confirm else "never"), 0
    while previews < _MOST_PREVIEWS:
        with work.transaction(write=True) as txn:
            turn = take_turn(txn, request, terms)
        match turn:
            case Result():
                return turn
            case Question():
                assert ask
                answers = request.answers | {turn.roll.purpose: _answer(ask, turn)}
                request = replace(request, answers=answers)
                terms = replace(terms, position=turn.position)
            case Proposal():
                if not (confirm and confirm(turn.preview)):
                    raise Refused("Declined.", cause="declined")
                terms, previews = (
                    replace(terms, position=turn.position, agreed=turn.id),
                    previews + 1,
                )
    raise Refused("Someone else keeps writing to the campaign.", "try again later.", "stale")


def _to_agree(txn: Transaction, request: Request, drawn: Plan, terms: Terms) -> Proposal | None:
    """Consent never hangs on the dice that were `drawn`, or declining would be a second roll."""
    if terms.consent == "never" or (terms.agreed and terms.agreed == id_of(txn, request, drawn)):
        return None
    moved = terms.position not in (None, txn.story.tip.seq)
    must = moved or terms.agreed is not None or terms.consent == "always"
    if not must and request.is_new_play and not BLANKS[request.verb].declared.passes_time:
        return None
    plan = plan_of(txn, request, supposing({})) if drawn.dice and drawn.dice.drew else drawn
    if not (must or plan.preview.consent or (plan.undrawn and not request.is_new_play)):
        return None
    proposal = proposal_of(txn, request, plan)
    preview = proposal.preview
    if moved:
        from ledger.views.meanwhile import written_since

        preview.meanwhile = written_since(txn.tables, txn.story, terms.position or 0)
    if must:
        preview.consent = preview.consent or "wanted"
    return proposal if must or preview.consent in ("needed", terms.consent) else None


def _to_ask(plan: Plan) -> WantedRoll | None:
    if not plan.dice:
        return None
    if plan.dice.unanswered:
        return wanted_by(plan)[0]
    form, attack = plan.dice.form, plan.preview.attack
    landed = attack and attack.result not in (None, "miss") and not plan.preview.hits
    if landed and form.fresh and form.names.then.rules.table_rolls and DAMAGE not in form.answers:
        assert isinstance(form.command, Attack)
        target = form.names.then.name_of(form.command.targets[0])
        return WantedRoll(DAMAGE, "", f"Damage to {target}", by_ledger=False)
    return None


def _answer(ask: Ask, question: Question) -> str:
    prompt, dice = question.text, question.roll.dice
    while True:
        typed = ask(prompt)
        answer = key(str(typed)) if typed is not None else ""
        if answer in ("", LATER) or (answer == ROLL and dice):
            return answer or LATER
        try:
            return str(parse_dice(dice).read(answer)) if dice else damage_in(answer)
        except Refused as refusal:
            prompt = f"{refusal.message}\n{question.text}"
