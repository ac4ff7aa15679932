"""The shapes of what a write answers, and of the answers that are not successes."""

from typing import Literal, NotRequired, TypedDict

from ledger.actions.proposals import WantedRoll
from ledger.errors import Cause, Refused
from ledger.server.previews import Shown
from ledger.views.answers import Answer
from ledger.views.changes import FactChange


class Done(TypedDict):
    ok: bool


class Problem(TypedDict):
    """A refusal, with the status 422, also has its `cause` and the `input` at fault, and
    perhaps the `key` within that."""

    message: str
    hint: str | None
    cause: NotRequired[Cause]
    input: NotRequired[str | None]
    key: NotRequired[str]


def problem_of(refusal: Refused) -> Problem:
    told = Problem(
        message=refusal.message, hint=refusal.hint, cause=refusal.cause, input=refusal.input
    )
    if refusal.key:
        told["key"] = refusal.key
    return told


class Changed(TypedDict):
    name: str
    facts: list[FactChange]


class Preview(Answer):
    """What would land. `meanwhile` tells what was written since the `position` that was sent."""

    changes: list[Changed]
    meanwhile: list[str]
    position: int
    proposal: str


class Asked(TypedDict):
    """With the header `Prefer: questions` it has the status 200, as to a screen it is no error."""

    asked: Literal[409]
    message: str
    hint: str | None


class ConsentAsked(Asked, Preview):
    """Send the request again with `yes`, and with this `proposal` and `position`.

    It is `shown` only for the ledger's own screens, and that may change shape.
    """

    shown: Shown | None


class DieAsked(Asked):
    """Send the request again with this `position`, and the die's total among its `answers`.

    `wants` says exactly what to type. Only a die that is `for_a_player` can be left to one.
    """

    die: WantedRoll
    question: str
    wants: str
    for_a_player: bool
    meanwhile: list[str]
    answered: int
    position: int


class Rejected(Exception):
    """Ends a request with that status. Whatever it had begun to write is taken back."""

    def __init__(self, status: int, message: str, hint: str | None = None) -> None:
        self.status = status
        self.body = Problem(message=message, hint=hint)


class Asking(Exception):
    """Ends a request with a question. Nothing is written, and its Idempotency-Key is not spent."""

    def __init__(self, body: ConsentAsked | DieAsked) -> None:
        self.body = body
