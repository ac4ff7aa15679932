"""`POST /api/VERB`: one action, landing once, with its questions asked as answers of 409."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

import msgspec

from ledger.actions.unit_of_work import Transaction
from ledger.errors import Refused
from ledger.inputs.from_afar import FILE_INPUTS, check_is_no_file
from ledger.model.commands import BLANKS
from ledger.notation.text import nearest, quoted
from ledger.server import players
from ledger.server.calls import Answer, Call
from ledger.server.screens import next_undo
from ledger.store.remembered import Remembered
from ledger.views.answers import answer_of
from ledger.views.results import Result

CORRECTIONS = ("amend", "void", "restore", "settle")
BOOKKEEPING = ("undo", "redo", "start_session", "add_word", "end_session", "dispute", "resolve")
_OPTIONS = ("note", "entered_by", "dry_run", "rolls", "before", "salt", "commitment")
_REMEMBERED = 20_000  # events, for which an answer or a handed roll is kept


def act(call: Call) -> object:
    verb, known = call.path["verb"], [*BLANKS, *CORRECTIONS, *BOOKKEEPING]
    if not call.gm and verb not in players.VERBS:
        raise Answer(403, "A player can settle their own rolls, dispute, and give a word.")
    if verb not in known:
        raise Answer(404, f"There is no action {quoted(verb)}.", hint=nearest(verb, known))
    return once(call, lambda txn: (_as_gm if call.gm else players.act)(call, txn, verb))


def once(call: Call, do: Callable[[Transaction], object]) -> object:
    """The answer is kept in the transaction that writes the action, so neither is ever alone."""
    name = sha256(f"{call.caller.name} {call.once}".encode()).hexdigest()
    asked = sha256(msgspec.json.encode([call.path, call.body], order="sorted")).hexdigest()
    with call.writing() as txn:
        answers = Remembered(txn.tables, "answer")
        if call.once and (earlier := answers.get(name)):
            if not earlier.startswith(asked):
                raise Refused(
                    "That Idempotency-Key was used for another request.", cause="conflict"
                )
            return msgspec.Raw(earlier.removeprefix(asked).encode())
        try:
            answer = do(txn)
        except (TypeError, AttributeError, ValueError, KeyError) as error:
            raise Refused(
                f"An argument is unknown, missing or of the wrong type: {error}."
            ) from error
        if call.once:
            answers.put(name, asked + msgspec.json.encode(answer).decode())
            answers.forget_older_than(_REMEMBERED)
        return answer


def hand(call: Call) -> object:
    """Leaves an owed roll to its character's player."""
    with call.writing() as txn:
        if not _hand_over(call, txn, lambda owed: owed == call.text("owed")):
            raise Refused("No player character owes that roll.", cause="stale", input="owed")
    return {"ok": True}


def command(call: Call) -> object:
    """A line as the prompt takes it."""

    def run(txn: Transaction) -> object:
        def confirm(preview: Result) -> bool:
            if _agreed(txn, call.body):
                return True
            raise _question(txn, "That needs your consent.", answer_of(preview, correction=True))

        return {"text": call.site.run_line(call.campaign, call.text("line"), confirm)}

    return once(call, run)


def _as_gm(call: Call, txn: Transaction, verb: str) -> object:
    inputs = dict(call.body)
    control = {name: inputs.pop(name, None) for name in ("yes", "position", "replies", "expect")}
    if verb == "undo" and control["expect"] not in (None, next_undo(txn)):
        raise Refused("Something else has landed since, so that was not undone.", cause="stale")
    if verb in BOOKKEEPING:
        return answer_of(getattr(call.campaign, verb)(**inputs), correction=False)
    _check_no_path(inputs)
    options = {name: inputs.pop(name) for name in _OPTIONS if name in inputs}
    corrects = verb in CORRECTIONS or options.get("before") is not None
    # A screen sends `replies`, even none, to say that someone is there to be asked.
    replies = None if control["replies"] is None else list(control["replies"])

    def shown(preview: Result) -> dict[str, object]:
        rolls = {"rolls": options["rolls"]} if "rolls" in options else {}
        proposal = call.campaign.propose(verb, inputs | rolls, before=options.get("before"))
        changes = [{"name": each.name, "facts": each.facts} for each in proposal.changes]
        return answer_of(preview, corrects) | {"changes": changes, "position": txn.story.tip.seq}

    def confirm(preview: Result) -> bool:
        if _agreed(txn, control) or (preview.consent == "wanted" and replies is None):
            return True
        raise _question(txn, "That needs your consent.", shown(preview))

    def ask(question: str) -> str:
        answered = len(control["replies"]) - len(replies or ())
        asked, reply = replies.pop(0) if replies else (None, None)
        if asked != question:
            raise _question(txn, "A die is needed.", {"question": question, "answered": answered})
        return "later" if reply == "player" else str(reply)

    if control["yes"] and not _agreed(txn, control):
        preview = call.campaign.perform(verb, inputs, **options | {"dry_run": True})  # type: ignore[arg-type]
        raise _question(txn, "The campaign has moved on since that preview.", shown(preview))
    result = call.campaign.perform(
        verb, inputs, confirm=confirm, ask=None if replies is None else ask, **options
    )
    if any(reply == "player" for _, reply in control["replies"] or ()):
        _hand_over(call, txn, lambda owed: owed.startswith(f"{result.action}:"))
    return shown(result) if options.get("dry_run") else answer_of(result, corrects)


def _agreed(txn: Transaction, control: dict[str, Any]) -> bool:
    return control.get("yes") is True and control.get("position") in (None, txn.story.tip.seq)


def _question(txn: Transaction, message: str, preview: dict[str, object]) -> Answer:
    return Answer(409, message, **preview | {"position": txn.story.tip.seq})


def _hand_over(call: Call, txn: Transaction, chosen: Callable[[str], bool]) -> int:
    handed = Remembered(txn.tables, "handed")
    party = (each for each in txn.story.world.board.values() if not each.npc)
    rolls = [(o.id, each.id) for each in party for o in each.owed if o.roll.dice and chosen(o.id)]
    for owed, who in rolls:
        handed.put(owed, who)
    handed.forget_older_than(_REMEMBERED)
    call.site.changes += 1
    return len(rolls)


def _check_no_path(inputs: dict[str, Any]) -> None:
    for name, value in inputs.items():
        if (plain := name.lstrip("-").lower()) in FILE_INPUTS:
            check_is_no_file(plain, value)
