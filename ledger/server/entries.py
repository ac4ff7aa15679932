"""What a player may enter for their own character, where the table has chosen that."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, fields, replace

from ledger.actions.conversation import Terms, take_turn
from ledger.actions.plan import Request
from ledger.actions.proposals import Proposal, propose
from ledger.actions.undo import take_back
from ledger.actions.unit_of_work import Transaction
from ledger.errors import Refused
from ledger.inputs.form import LATER
from ledger.inputs.names import resolve
from ledger.model.state import Character
from ledger.notation.text import key, slug
from ledger.rules.looks import worded
from ledger.server.acting import REQUESTS
from ledger.server.calls import Call
from ledger.server.own import may_take_back
from ledger.server.players import PlayersAnswer, as_their_character, as_witnessed, beyond_them
from ledger.server.replies import Asking, ConsentAsked, Rejected
from ledger.server.requests import OF_A_TURN, Word, read_request
from ledger.server.turns import preview_of
from ledger.verbs.declaring import Verb
from ledger.views.results import Result

# Inputs that reach another character, or change whose this one is.
_THE_GMS = ("by", "name", "npc", "injury", "only_stabilize", "secret", "bypass")


class TakingBack(Struct, forbid_unknown_fields=True):
    """It is refused unless their entry is the action that it `expect`s."""

    expect: int | None = None
    answers: dict[str, Word] | None = None


def request_shape(verb: Verb) -> type[Struct]:
    """The GM's request, with only what a player may give."""
    allowed = {"rolls", "yes", "proposal", "position", "answers"}
    allowed |= {each.name for each in verb.inputs if each.name not in _THE_GMS}
    kept = [(f.name, f.type, None) for f in fields(REQUESTS[verb.method]) if f.name in allowed]
    name = f"Players{verb.method.title()}"
    return msgspec.defstruct(name, kept, forbid_unknown_fields=True, namespace={"verbs": (verb,)})


def entering(verb: Verb) -> Callable[[Call, Any], PlayersAnswer]:
    def enter(call: Call, sent: Any) -> PlayersAnswer:
        def land(txn: Transaction, character: Character) -> Result:
            _check_may_enter(txn)
            if verb.kind == "turn" and sent.position:
                _check_it_is_still_due(txn, character, sent.position)
            given = {name: value for name, value in asdict(sent).items() if name not in OF_A_TURN}
            # Whatever they are asked or refused is worked out without the secrets.
            inputs = _their_own(seen := call.seen(txn), character, verb, given)
            answers = {name: key(str(each)) or LATER for name, each in (sent.answers or {}).items()}
            request = Request(
                verb.method, inputs, entered_by=character.name, answers=answers, by_a_player=True
            )
            _ask_if_fatal(propose(seen, request), character, sent)
            try:
                result = take_turn(txn, request, Terms())
            except Refused as refusal:
                raise (beyond_them() if character.burden.secrets else refusal) from None
            assert isinstance(result, Result) and result.action
            return replace(result, text=as_witnessed(call, txn, result.action))

        return as_their_character(call, land)

    return enter


def undo(call: Call, sent: TakingBack) -> PlayersAnswer:
    def undo_theirs(txn: Transaction, character: Character) -> Result:
        _check_may_enter(txn)
        if sent.expect not in (None, txn.story.tip.action) or not may_take_back(txn, character):
            raise Refused(
                "Only your own entry can be taken back, before anything else has happened, and "
                "not once a die was rolled for it.",
                "ask the GM.",
                "stale",
            )
        return take_back(txn, character.name)

    return as_their_character(call, undo_theirs)


def _check_may_enter(txn: Transaction) -> None:
    if not txn.story.world.rules.players_enter:
        raise Rejected(403, "At this table the GM enters that.")


def _check_it_is_still_due(txn: Transaction, character: Character, position: int) -> None:
    """The GM may have taken that turn for them, or let the round pass, since they saw it."""
    story = txn.story
    if not 0 < position < story.log.size:
        return
    then = story.as_it_stood(story.log.row(position).action).world
    was = then.find(character.id)
    if was and then.clock + was.ahead < story.world.clock + character.ahead:
        raise Refused(
            f"{character.name} has had that turn meanwhile, so no second one was recorded.",
            cause="stale",
        )


def _their_own(
    txn: Transaction, character: Character, verb: Verb, given: dict[str, Any]
) -> dict[str, Any]:
    world = txn.story.world
    inputs = read_request(REQUESTS[verb.method], given).inputs()
    for named in (inputs.get(name, []) for name in ("target", "half")):
        for each in [named] if isinstance(named, str) else named:
            if "," in each or resolve(world, each).id != character.id:
                raise Rejected(403, "A player enters only what befalls their own character.")
    allowed = worded(world.rules).screen.for_players
    if verb.kind == "treat" and slug(inputs.get("treatment", "")) not in allowed:
        raise Rejected(403, "That treatment is the GM's to give.")
    return inputs | {"target": f"#{character.id}"}


def _ask_if_fatal(proposal: Proposal, character: Character, sent: Any) -> None:
    """Consent is to one proposal if that is named, or else to whatever it comes to."""
    unknown = proposal.preview.unknown
    kills = any(change.kills for change in proposal.changes)
    if not (kills or (unknown and unknown.could_kill)):
        return
    if not (sent.yes and sent.proposal in (None, proposal.id)):
        message = f"This {'would' if kills else 'could'} kill {character.name}."
        shown = preview_of(replace(proposal, preview=replace(proposal.preview, warnings=[])))
        raise Asking(ConsentAsked(asked=409, message=message, hint=None, shown=None, **shown))
