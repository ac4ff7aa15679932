"""One request, once it has been let in; and the answers that are not plain successes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

from ledger.actions.proposals import Confirm
from ledger.actions.unit_of_work import Transaction, UnitOfWork
from ledger.campaign import Campaign
from ledger.errors import Refused
from ledger.notation.text import is_whole, quoted
from ledger.server.keys import Caller, Keys
from ledger.store.database import Database

# Carries out one line of the prompt, and gives what it would have printed.
RunLine = Callable[[Campaign, str, Confirm | None], list[str]]


class Answer(Exception):
    """Ends a request with that status. Whatever it had begun to write is taken back."""

    def __init__(self, status: int, message: str, **more: object) -> None:
        self.status = status
        self.body = {"message": message, "hint": None} | more


@dataclass
class Site:
    """All that outlives a request. `changes` counts those that do not make the log grow."""

    db: str | None
    database: Database
    run_line: RunLine
    links: str = ""
    started: bool = False
    changes: int = 0
    keys: Keys = field(default_factory=Keys)
    writing: Lock = field(default_factory=Lock)
    screens: dict[str, tuple[object, dict[str, Any]]] = field(default_factory=dict)


@dataclass
class Call:
    site: Site
    caller: Caller
    path: dict[str, str]
    query: dict[str, str]
    body: dict[str, Any]
    once: str | None = None

    def __post_init__(self) -> None:
        self.work = UnitOfWork(self.site.database, None)
        self.campaign = Campaign(self.work)

    @property
    def gm(self) -> bool:
        return self.caller.role == "gm"

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self.work.hold(write=False) as txn:
            yield txn

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """Writers of this process queue here, which is quicker than queueing at the database."""
        with self.site.writing, self.work.hold() as txn:
            yield txn

    def number(self, name: str) -> int | None:
        text = self.path.get(name) or self.query.get(name)
        if text and not is_whole(text):
            raise Refused(f"{name} must be a whole number, not {quoted(text)}.", input=name)
        return int(text) if text else None

    def text(self, name: str) -> str:
        if not isinstance(value := self.body.get(name), str):
            raise Refused(f"{name} must be given, as text.", None, "missing", name)
        return value
