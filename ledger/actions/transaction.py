"""Transactions, and the questions that must be asked outside them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ledger.errors import Refused
from ledger.notation.dice import Dice
from ledger.notation.text import free_text, key
from ledger.store.database import Database
from ledger.store.log import Progress
from ledger.store.tables import Tables
from ledger.story.cache import load_story, save_story
from ledger.story.rebuild import rebuild
from ledger.story.story import Story
from ledger.views.results import Result

Ask = Callable[[str], str | int | None]
Confirm = Callable[[Result], bool]


@dataclass
class NeedsConsent(Exception):
    preview: Result


@dataclass
class NeedsDie(Exception):
    purpose: str
    dice: Dice
    description: str


@dataclass
class Terms:
    """How one command is to be carried out, and what has been answered so far."""

    note: str | None = None
    before: int | None = None
    dry_run: bool = False
    confirm: Confirm | None = None
    ask: Ask | None = None
    answers: dict[str, str] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self.note = free_text(self.note) if self.note else None


@dataclass
class Transaction:
    tables: Tables
    story: Story
    afresh: bool


class Store:
    """No lock is held while a person thinks: a question ends the transaction, and the command is
    then decided again from the start."""

    def __init__(self, database: Database, progress: Progress | None) -> None:
        self.database = database
        self.progress = progress
        self._held: Transaction | None = None

    @contextmanager
    def transaction(self, write: bool = False, afresh: bool = False) -> Iterator[Transaction]:
        if self._held:
            if afresh:
                self._held.story = rebuild(self._held.tables, progress=self.progress)
                self._held.afresh = True
            yield self._held
            return
        with self.database.open(write) as tables:
            if afresh:
                txn = Transaction(tables, rebuild(tables, progress=self.progress), afresh=True)
            else:
                txn = Transaction(tables, *load_story(tables, self.progress))
            txn.story.progress = self.progress
            yield txn
            if write:
                save_story(tables, txn.story, txn.afresh)

    @contextmanager
    def tables(self) -> Iterator[Tables]:
        """For work on the log itself, which must go on even where no story can be made of it."""
        self._check_free()
        with self.database.open(write=False) as tables:
            yield tables

    @contextmanager
    def hold(self) -> Iterator[None]:
        self._check_free()
        with self.transaction(write=True) as self._held:
            try:
                yield
            finally:
                self._held = None

    def _check_free(self) -> None:
        if self._held:
            raise Refused("That cannot be done inside a run or a transaction.", "do it afterwards.")

    def write(self, work: Callable[[Transaction, Terms], Result], terms: Terms) -> Result:
        previewed = None
        while True:
            try:
                with self.transaction(write=not terms.dry_run) as txn:
                    tip = txn.story.tip
                    if previewed not in (None, tip):
                        raise Refused(
                            "Someone else wrote to the campaign after that preview.",
                            "give the command again, to see what it would change now.",
                        )
                    return work(txn, terms)
            except NeedsDie as need:
                assert terms.ask
                terms.answers[need.purpose] = _answer(terms.ask, need)
            except NeedsConsent as need:
                if not (terms.confirm and terms.confirm(need.preview)):
                    raise Refused("Declined.") from None
                terms.confirm, previewed = None, tip


def _answer(ask: Ask, need: NeedsDie) -> str:
    question = prompt = f"{need.description}, {need.dice.text}"
    while True:
        typed = ask(prompt)
        answer = key(str(typed)) if typed is not None else ""
        if answer in ("", "later", "roll"):
            return answer or "later"
        try:
            return str(need.dice.read(answer))
        except Refused as refusal:
            prompt = f"{refusal.message}\n{question}"
