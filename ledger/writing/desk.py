"""Transactions, and the questions that must be asked outside them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ledger.errors import Refused
from ledger.history.cache import load_story, save_story
from ledger.history.rebuild import rebuild
from ledger.history.story import Story
from ledger.notation.dice import Dice
from ledger.notation.text import free_text, key
from ledger.projections.results import Result
from ledger.store.database import Database
from ledger.store.log import Progress
from ledger.store.tables import Tables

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
class Desk:
    tables: Tables
    story: Story
    afresh: bool


class Access:
    """No lock is held while a person thinks: a question ends the transaction, and the command is
    then decided again from the start."""

    def __init__(self, database: Database, progress: Progress | None) -> None:
        self.database = database
        self.progress = progress
        self._held: Desk | None = None

    @contextmanager
    def desk(self, write: bool = False, afresh: bool = False) -> Iterator[Desk]:
        if self._held:
            if afresh:
                self._held.story = rebuild(self._held.tables, progress=self.progress)
                self._held.afresh = True
            yield self._held
            return
        with self.database.open(write) as tables:
            if afresh:
                desk = Desk(tables, rebuild(tables, progress=self.progress), afresh=True)
            else:
                desk = Desk(tables, *load_story(tables, self.progress))
            desk.story.progress = self.progress
            yield desk
            if write:
                save_story(tables, desk.story, desk.afresh)

    @contextmanager
    def tables(self) -> Iterator[Tables]:
        """For work on the log itself, which must go on even where no story can be made of it."""
        self._check_free()
        with self.database.open(write=False) as tables:
            yield tables

    @contextmanager
    def hold(self) -> Iterator[None]:
        self._check_free()
        with self.desk(write=True) as self._held:
            try:
                yield
            finally:
                self._held = None

    def _check_free(self) -> None:
        if self._held:
            raise Refused("That cannot be done inside a run or a transaction.", "do it afterwards.")

    def write(self, work: Callable[[Desk, Terms], Result], terms: Terms) -> Result:
        previewed = None
        while True:
            try:
                with self.desk(write=not terms.dry_run) as desk:
                    tip = desk.story.tip
                    if previewed not in (None, tip):
                        raise Refused(
                            "Someone else wrote to the campaign after that preview.",
                            "give the command again, to see what it would change now.",
                        )
                    return work(desk, terms)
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
