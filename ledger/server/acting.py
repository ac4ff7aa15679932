"""The GM's writes: `POST /api/VERB` for each verb, and the command box."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from ledger.actions.conversation import Ask, Confirm, dry_run
from ledger.actions.plan import Request
from ledger.actions.unit_of_work import Transaction, UnitOfWork
from ledger.campaign import Campaign
from ledger.errors import LedgerError, Refused
from ledger.inputs.from_afar import FILE_INPUTS, check_is_no_file
from ledger.server.backups import write_backup
from ledger.server.calls import Call
from ledger.server.handing import hand_over
from ledger.server.replies import Done, Preview
from ledger.server.requests import Declared, Playing, Word, Writing, request_for
from ledger.server.screens import next_redo, next_undo
from ledger.server.turns import land, preview_of
from ledger.verbs.playing import VERBS
from ledger.views.answers import Answer, answer_of
from ledger.views.results import Result


class Amending(Declared, kw_only=True):
    action: int | str
    unset: str | list[str] | None = None


class Choosing(Playing, kw_only=True):
    actions: list[int] | None = None
    session: int | None = None


class Settling(Playing, kw_only=True):
    target: str
    total: Word | None = None
    owed: str | None = None
    bonus: int | None = None


class Redoing(Writing, kw_only=True):
    steps: int = 1


class Undoing(Redoing, kw_only=True):
    last_session: bool | None = None


class StartingSession(Writing, kw_only=True):
    title: str | None = None
    number: int | None = None


class EndingSession(Writing, kw_only=True):
    backup: bool | None = None


class GivingWord(Writing, kw_only=True):
    word: str


class Disputing(Writing, kw_only=True):
    action: int


class Resolving(Disputing, kw_only=True):
    answer: str | None = None


class HandingOver(Struct, forbid_unknown_fields=True):
    owed: str


class Line(Writing, kw_only=True):
    line: str


class Printed(Struct):
    text: list[str]


# The shape of each action of the story, and of each correction.
REQUESTS: dict[str, type[Playing]] = {
    **{
        verb.method: request_for(verb.method.title().replace("_", "") + "Request", [verb])
        for verb in VERBS.values()
    },
    "amend": request_for("AmendRequest", VERBS.values(), Amending),
    "void": Choosing,
    "restore": Choosing,
    "settle": Settling,
}


def playing(verb: str) -> Callable[[Call, Playing], Answer | Preview]:
    def play(call: Call, sent: Playing) -> Answer | Preview:
        request = request_of(verb, sent)
        if sent.dry_run:
            with call.reading() as txn:
                return preview_of(dry_run(txn, request))
        corrects = not request.is_new_play
        return call.once(lambda txn: answer_of(land(call, txn, request, sent), corrects))

    return play


def undo(call: Call, sent: Undoing) -> Answer:
    """Take back the latest actions and corrections, or the whole latest session."""

    def take_back(txn: Transaction) -> Result:
        if sent.expect not in (None, next_undo(txn)):
            raise Refused("Something else has landed since, so that was not undone.", cause="stale")
        return call.campaign.undo(sent.steps, last_session=bool(sent.last_session), note=sent.note)

    return _recorded(call, take_back)


def redo(call: Call, sent: Redoing) -> Answer:
    """Reverse an undo."""

    def bring_back(txn: Transaction) -> Result:
        if sent.expect not in (None, next_redo(txn)):
            raise Refused("Something else has landed since, so that was not redone.", cause="stale")
        return call.campaign.redo(sent.steps, note=sent.note)

    return _recorded(call, bring_back)


def start_session(call: Call, sent: StartingSession) -> Answer:
    """Open a session, and seal its dice."""
    start = call.campaign.start_session
    return _recorded(call, lambda txn: start(sent.title, number=sent.number, note=sent.note))


def add_word(call: Call, sent: GivingWord) -> Answer:
    """Mix a word into the open session's dice."""
    return _recorded(call, lambda txn: call.campaign.add_word(sent.word, note=sent.note))


def end_session(call: Call, sent: EndingSession) -> Answer:
    """Close the session, and reveal its seed. With `backup`, write one into `backups/`."""
    answer = _recorded(call, lambda txn: call.campaign.end_session(note=sent.note))
    if sent.backup:
        try:
            answer["text"].append(write_backup(call, answer["session"] or 0))
        except LedgerError as error:
            answer["warnings"].append(f"No backup was written. {error.message}")
    return answer


def dispute(call: Call, sent: Disputing) -> Answer:
    """Contest an action. The note says why."""
    return _recorded(call, lambda txn: call.campaign.dispute(sent.action, sent.note or ""))


def resolve(call: Call, sent: Resolving) -> Answer:
    """Close a dispute, with an answer for the players, a note of your own, or both."""
    close = call.campaign.resolve
    return _recorded(call, lambda txn: close(sent.action, sent.note, answer=sent.answer))


def hand(call: Call, sent: HandingOver) -> Done:
    """Leave an owed roll to its character's player."""

    def leave(txn: Transaction) -> Done:
        if not hand_over(call, txn, {sent.owed}):
            raise Refused("No player character owes that roll.", cause="stale", input="owed")
        return Done(ok=True)

    return call.once(leave)


def command(call: Call, sent: Line) -> Printed:
    """Run a line as the prompt takes it. One that only reads holds no writer up."""
    box, call.for_a_screen = call.site.box, False
    if not box.writes(sent.line):
        return Printed(box.run(call.campaign, sent.line))

    def run(txn: Transaction) -> Printed:
        def carry_out(
            work: UnitOfWork, request: Request, show: bool, confirm: Confirm | None, ask: Ask | None
        ) -> Result:
            # With --yes, the line has no `confirm`.
            agreed = sent if confirm else replace(sent, yes=True, proposal=None, position=None)
            return land(call, txn, request, agreed)

        return Printed(box.run(Campaign(call.work, carry_out), sent.line))

    return call.once(run)


def _recorded(call: Call, do: Callable[[Transaction], Result]) -> Answer:
    return call.once(lambda txn: answer_of(do(txn), correction=False))


def request_of(verb: str, sent: Playing) -> Request:
    inputs = sent.inputs()
    for name in FILE_INPUTS & inputs.keys():
        check_is_no_file(name, inputs[name])
    return Request(
        verb, inputs, sent.note, sent.before, sent.entered_by, {}, sent.salt, sent.commitment,
        sent.end_of,
    )  # fmt: skip
