"""One turn of an action's conversation, over HTTP. A question is an answer of 409."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.actions.conversation import Question, Terms, take_turn
from ledger.actions.plan import Request
from ledger.actions.proposals import Proposal
from ledger.actions.unit_of_work import Transaction
from ledger.inputs.form import LATER
from ledger.narration.words import total_wanted
from ledger.notation.text import key
from ledger.notation.voice import without_ids
from ledger.server.calls import Call
from ledger.server.handing import hand_over
from ledger.server.previews import Shown, shown_for
from ledger.server.replies import Asking, Changed, ConsentAsked, DieAsked, Preview
from ledger.server.requests import Writing
from ledger.story.lookup import action_and_shot
from ledger.views.answers import answer_of
from ledger.views.changes import SheetChange
from ledger.views.meanwhile import written_since
from ledger.views.results import Result

_PLAYER = "player"


def land(
    call: Call, txn: Transaction, request: Request, sent: Writing, told: Sequence[str] = ()
) -> Result:
    """Raises Asking, unless the action has landed. What is `told` comes before its own lines."""
    answers = {purpose: key(str(each)) or LATER for purpose, each in (sent.answers or {}).items()}
    terms, replies, answered = _terms(txn, sent), sent.replies or [], 0
    while True:
        given = {purpose: LATER if each == _PLAYER else each for purpose, each in answers.items()}
        turn = take_turn(txn, replace(request, answers=given), terms)
        if not isinstance(turn, Question):
            break
        if answered == len(replies) or replies[answered][0] != turn.text:
            raise Asking(_die_asked(txn, turn, answered))
        answers[turn.roll.purpose] = key(str(replies[answered][1])) or LATER
        answered += 1
    (turn.preview if isinstance(turn, Proposal) else turn).text[:0] = told
    if isinstance(turn, Proposal):
        turn.told[:0] = told
        shown = shown_for(txn.story.world, turn) if call.for_a_screen else None
        raise Asking(_consent_asked(turn, shown))
    if left := [purpose for purpose, each in answers.items() if each == _PLAYER]:
        amended = request.inputs["action"] if request.verb == "amend" else turn.action or 0
        players = hand_over(call, txn, {f"{action_and_shot(amended)[0]}:{each}" for each in left})
        absent = dict.fromkeys(each.name for each in players if not call.site.has_a_phone(each.id))
        turn.warnings += (
            f"No phone has opened {name}'s link, so nobody is being asked." for name in absent
        )
    return turn


def preview_of(proposal: Proposal) -> Preview:
    return Preview(
        **answer_of(proposal.preview, correction=not proposal.request.is_new_play),
        changes=[_changed(each) for each in proposal.changes],
        meanwhile=proposal.preview.meanwhile,
        position=proposal.position,
        proposal=proposal.id,
    )


def _changed(change: SheetChange) -> Changed:
    facts = [replace(fact, what=without_ids(fact.what)) for fact in change.facts]
    return Changed(name=change.name, facts=facts)


def _terms(txn: Transaction, sent: Writing) -> Terms:
    present = sent.answers is not None or sent.replies is not None
    if sent.yes and sent.proposal:
        return Terms(present, "always", sent.position, sent.proposal)
    if sent.yes:
        unmoved = sent.position in (None, txn.story.tip.seq)
        return Terms(present, "never" if unmoved else "always", sent.position)
    if sent.review:
        return Terms(present, "always", sent.position)
    return Terms(present, "wanted", sent.position) if present else Terms(consent="needed")


def _die_asked(txn: Transaction, question: Question, answered: int) -> DieAsked:
    return DieAsked(
        asked=409,
        message="A die is needed.",
        hint=None,
        die=question.roll,
        question=question.text,
        wants=total_wanted(question.roll.dice),
        for_a_player=bool(question.roll.dice and question.roll.for_a_player),
        meanwhile=written_since(txn.tables, txn.story, question.position),
        answered=answered,
        position=question.position,
    )


def _consent_asked(proposal: Proposal, shown: Shown | None) -> ConsentAsked:
    moved = proposal.preview.meanwhile
    message = (
        "The campaign has moved on. This is what would change now."
        if moved
        else "This is what would change."
    )
    return ConsentAsked(asked=409, message=message, hint=None, shown=shown, **preview_of(proposal))
