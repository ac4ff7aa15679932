"""What can go wrong, in words that a GM can act on."""


class LedgerError(Exception):
    """Whatever raised this wrote nothing. `message` names the cause, `hint` the way out."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


class Refused(LedgerError):
    """The input is bad, or the rules do not allow it."""


class StoreError(LedgerError):
    """The campaign cannot be opened, read or written."""
