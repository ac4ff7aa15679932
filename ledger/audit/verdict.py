"""What `verify` finds."""

from typing import Literal

from msgspec import Struct

MOST_FAULTS = 100


class Fault(Struct):
    """`older_engine` marks a result that differs under an older engine, for no known reason."""

    event: int | None
    message: str
    older_engine: bool = False


class Check(Struct):
    """A check that could not be finished is `unverifiable`, never `ok`."""

    name: str
    status: Literal["ok", "failed", "unverifiable"] = "ok"
    detail: str = ""
    faults: list[Fault] = []
    more_faults: int = 0

    def fail(self, event: int | None, message: str, older_engine: bool = False) -> None:
        """Each kind has its own limit, so that those that `import` lets by hide no others."""
        self.status = "failed"
        if sum(fault.older_engine == older_engine for fault in self.faults) < MOST_FAULTS:
            self.faults.append(Fault(event, message, older_engine))
        else:
            self.more_faults += 1

    def conclude(self, detail: str, doubt: str | None = None) -> None:
        if self.status != "failed":
            self.detail = "; ".join(filter(None, [detail, doubt]))
            self.status = "unverifiable" if doubt else "ok"


class ChangedRoll(Struct):
    """A salted roll that no longer stands as it was made. It was changed `by` that action, unless
    it only waits for the GM."""

    salt: str
    was: str
    now: str
    by: int | None


class SessionEvidence(Struct):
    """`commitment` is the one that it began with, and `confirmed` says that a player kept it.

    Each roll counts once: as `salted` or `sealed` if its revealed seed gives it, as `unverifiable`
    if its seed was never revealed, or as `typed`. `on_a_slip` counts the salted ones that are,
    and `vouched` those of them that stand as they were made. The `unclaimed` salts are those of a
    character whose slip was given, but are on no slip.
    """

    session: int
    commitment: str
    words: list[str] = []
    abandoned: bool = False
    later_commitments: list[str] = []
    open: bool = True
    confirmed: bool = False
    salted: int = 0
    on_a_slip: int = 0
    sealed: int = 0
    typed: int = 0
    unverifiable: int = 0
    taken_back: list[str] = []
    engines: list[int] = []
    claim: str = ""
    vouched: int = 0
    salts: list[str] = []
    unclaimed: list[str] = []
    changed_after: list[ChangedRoll] = []


class Excused(Struct):
    """Actions that stand as an older engine decided them, for one reason."""

    engine: int
    reason: str
    actions: list[int] = []


class Verdict(Struct):
    """`ok` means that no check failed. `claim` says in words how much that proves.

    `unchecked` lists the actions of other engines that today's decides otherwise, and `excused`
    gives the reasons for those of older ones. `unreadable` tells the first event that this release
    cannot read. `caveat` says what only a later release can check.
    """

    ok: bool
    events: int
    first_bad_event: int | None
    after_last_receipt: int | None
    claim: str
    checks: list[Check]
    unchecked: list[int] = []
    unreadable: str | None = None
    sessions: list[SessionEvidence] = []
    excused: list[Excused] = []
    caveat: str | None = None
