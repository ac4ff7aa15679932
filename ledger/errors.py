"""What can go wrong, in words that a GM can act on."""

from contextlib import ContextDecorator
from typing import Literal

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


class Refused(LedgerError):
    """The input is bad, or the rules do not allow it.

    `cause` and `input` say so as data, for a front with words of its own. `input` is the Python
    argument at fault, where there is one.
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

    @property
    def cause(self) -> Cause:
        return self._cause or ("bad-value" if self.input else "not-allowed")


class StoreError(LedgerError):
    """The campaign cannot be opened, read or written."""


class blaming(ContextDecorator):
    """A refusal from inside is that input's fault, unless it names another."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Refused):
            error.input = error.input or self.name
