"""What can go wrong, in words that a GM can act on."""

from contextlib import ContextDecorator
from typing import Literal, NamedTuple, Self

Cause = Literal[
    "bad-value",  # it cannot be read, or is past a limit
    "unknown-name",
    "missing",
    "conflict",  # two inputs that exclude each other
    "not-in-these-rules",
    "not-allowed",  # by the rules, as things stand
    "rule-failed",  # the ruleset is at fault
    "declined",
    "stale",  # the log has moved since the preview
]


class LedgerError(Exception):
    """Whatever raised this wrote nothing. `message` names the cause, `hint` the way out."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


class Remedy(NamedTuple):
    """A method of `Campaign` and its arguments, where `...` is for the user to fill in.

    With no `verb`, it is the refused request again, with these arguments added.
    """

    verb: str | None
    inputs: dict[str, object]


def labelled(name: str) -> str:
    """How a refusal names an input: as a form labels it. The command line puts its flag there."""
    return f"“{label_of(name)}”"


def label_of(name: str) -> str:
    return name.lstrip("-").replace("_", " ").replace("-", " ").capitalize()


class Refused(LedgerError):
    """The input is bad, or the rules do not allow it.

    Its words hold no flag and no command, so that every front can show them. `cause`, `input`
    (the Python argument at fault), `key` (which of its stats or options) and `remedies` are data,
    which each front acts on in its own way.
    """

    def __init__(
        self,
        message: str,
        hint: str | None = None,
        cause: Cause | None = None,
        input: str | None = None,
    ) -> None:
        super().__init__(message, hint)
        self._cause = cause
        self.input = input
        self.key: str | None = None
        self.remedies: list[Remedy] = []

    def offering(self, verb: str | None, /, **inputs: object) -> Self:
        """Adds what would carry out the hint."""
        self.remedies.append(Remedy(verb, inputs))
        return self

    @property
    def cause(self) -> Cause:
        return self._cause or ("bad-value" if self.input else "not-allowed")


class StoreError(LedgerError):
    """The campaign cannot be opened, read or written."""


class blaming(ContextDecorator):
    """A refusal from inside is that input's fault, unless it names another."""

    def __init__(self, name: str, key: str | None = None) -> None:
        self.name = name
        self.key = key

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Refused):
            error.input = error.input or self.name
            error.key = error.key or self.key
