"""One request, once it has been let in."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from threading import RLock
from typing import Any, Protocol, TypeVar

import msgspec

from ledger import limits
from ledger.actions.unit_of_work import Transaction, UnitOfWork
from ledger.campaign import Campaign
from ledger.errors import LedgerError, Refused
from ledger.rules.schema import Ruleset
from ledger.server.keys import Caller, Keys
from ledger.server.wording import in_a_screens_words
from ledger.sharing.players_story import for_players
from ledger.store.database import Database
from ledger.store.remembered import Remembered
from ledger.store.tables import Tables

Given = TypeVar("Given")


class CommandBox(Protocol):
    """The prompt's lines, which only the command line can read."""

    def writes(self, line: str) -> bool: ...

    def writers(self) -> list[str]:
        """The words that begin a line which may write."""

    def run(self, campaign: Campaign, line: str) -> list[str]:
        """What it would have printed."""


@dataclass
class Site:
    """All that outlives a request. `changes` counts those that do not make the log grow."""

    db: str | None
    database: Database
    box: CommandBox
    links: str = ""
    started: bool = False
    changes: int = 0
    keys: Keys = field(default_factory=Keys)
    writing: RLock = field(default_factory=RLock)
    posting: RLock = field(default_factory=RLock)
    screens: dict[str, Any] = field(default_factory=dict)
    phones: set[str] = field(default_factory=set)

    def read_keys(self, tables: Tables) -> None:
        was = self.keys.by_name
        if was.items() - self.keys.load(tables).items():
            self.changes += 1

    def refresh_keys(self) -> None:
        """Where the campaign cannot be read, whatever the request goes on to do will say so."""
        with suppress(LedgerError), self.database.open(write=False) as tables:
            self.read_keys(tables)

    def hear_from(self, caller: Caller) -> None:
        if caller.role == "player" and not caller.peeking and caller.key not in self.phones:
            self.phones.add(caller.key)
            self.note_a_change()

    def note_a_change(self) -> None:
        with self.writing:
            self.changes += 1

    def has_a_phone(self, who: str) -> bool:
        """Whether that character's link has been opened since the server started."""
        return self.keys.by_name.get(who) in self.phones


def version_of(last_hash: str | None, changes: int) -> str:
    """It differs whenever a screen should. A restored log may be as long as the one it replaced."""
    return f"{(last_hash or '')[:16]}-{changes}"


@dataclass
class Call:
    """`intention` is what a POST asks for, which stays the same through its questions.

    One that is `for_a_screen` is answered in a screen's words.
    """

    site: Site
    caller: Caller
    idempotency_key: str | None = None
    for_a_screen: bool = False
    intention: object = None
    changed_beside_the_log: bool = False

    def __post_init__(self) -> None:
        self.work = UnitOfWork(self.site.database, None, None if self.gm else for_players)
        self.campaign = Campaign(self.work)

    @property
    def gm(self) -> bool:
        return self.caller.role == "gm"

    def seen(self, txn: Transaction) -> Transaction:
        """Within a write, for reading the story as this caller may, until it is next written to."""
        return txn if self.gm else replace(txn, story=for_players(txn.story))

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self.work.hold(write=False) as txn, self.wording(txn.story.world.rules):
            yield txn

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """Writers of this process queue here, which is quicker than queueing at the database."""
        with self.site.writing:
            with self.work.hold() as txn, self.wording(txn.story.world.rules):
                yield txn
            # Only now, or a screen could be drawn from before the change and kept as after it.
            if self.changed_beside_the_log:
                self.site.note_a_change()

    def wording(self, rules: Ruleset) -> AbstractContextManager[None]:
        return in_a_screens_words(rules) if self.for_a_screen else nullcontext()

    def once(self, do: Callable[[Transaction], Given]) -> Given:
        """The answer is kept in the transaction that writes the action, so neither is alone."""
        with self.writing() as txn:
            if not self.idempotency_key:
                return do(txn)
            earlier: Given | None = self.earlier_answer(txn)
            if earlier is not None:
                return earlier
            answer, answers = do(txn), Remembered(txn.tables, "answer")
            answers.put(self._name(), self._asked() + msgspec.json.encode(answer).decode())
            answers.forget_older_than(limits.REMEMBERED)
            return answer

    def earlier_answer(self, txn: Transaction) -> Any:
        """The JSON that this Idempotency-Key has had, or None."""
        earlier = self.idempotency_key and Remembered(txn.tables, "answer").get(self._name())
        if not earlier:
            return None
        if not earlier.startswith(self._asked()):
            raise Refused("That Idempotency-Key was used for another request.", cause="conflict")
        return msgspec.json.decode(earlier.removeprefix(self._asked()))

    def _name(self) -> str:
        return sha256(f"{self.caller.name} {self.idempotency_key}".encode()).hexdigest()

    def _asked(self) -> str:
        return sha256(msgspec.json.encode(self.intention, order="sorted")).hexdigest()
