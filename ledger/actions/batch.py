"""One command's events, gathered first and then appended all together or not at all."""

import os
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TypeVar

from msgspec.structs import replace

from ledger.model import records as r
from ledger.model import seeds
from ledger.model.commands import Command
from ledger.model.outcomes import Outcome
from ledger.model.terms import ENGINE, NeededRoll
from ledger.notation.dice import Dice
from ledger.store import codec
from ledger.store.rows import Row, link, stamp
from ledger.store.tables import Tables
from ledger.story.story import Story

Recorded = TypeVar("Recorded", bound=r.Record)


def with_nonce(event: Recorded) -> Recorded:
    return replace(event, nonce=os.urandom(16).hex())


def new_row(seq: int, action: int, subject: int | None, event: r.Event, previous: str) -> Row:
    at = stamp(datetime.now(UTC))
    name = codec.name_of(event)
    row = Row(seq, action, subject, name, codec.VERSIONS[name], at, codec.encode(event))
    if subject is None or isinstance(event, r.Play):
        codec.check_readable(row)
    row.hash = link(previous, row)
    return row


class EventBatch:
    def __init__(self, tables: Tables, story: Story) -> None:
        if story.tip.engine > ENGINE:
            raise codec.NewerRelease(
                "A newer release has played this campaign, so this one can only read it.",
                "upgrade Injury Ledger to play on.",
            )
        self.tables = tables
        self.story = story
        self.action = story.tip.action + 1
        self.latest = story.book.latest
        self.rows: list[Row] = []
        self.events: list[r.Event] = []
        self._secrets: dict[str, str] = {}
        self._abandoned: list[str] = []

    def note(self, event: r.BookkeepingEvent) -> None:
        self._add(None, event)
        self.latest = self.latest.after(event)

    def revise(self, subject: int, play: r.Play, outcomes: Iterable[Outcome]) -> r.Span:
        first = self._add(subject, play)
        return first, max([first, *(self._add(subject, outcome) for outcome in outcomes)])

    def tie(self, subject: int, command: Command) -> None:
        """Notes what it depends on, and that it is secret. That comes before the revisions."""
        to = command.tied_to
        if to is not None and subject not in self.story.book.ties.get(to, ()):
            self.note(r.Tied(subject, to))
        if (
            command.conceals or command.carried_secrets(subject)
        ) and subject not in self.story.book.concealed:
            self.note(r.Concealed(subject))

    def open_session(
        self, number: int | None = None, title: str | None = None, note: str | None = None
    ) -> None:
        if not self.latest.open:
            self.note(r.SessionStarted(number or self.latest.number + 1, self._seal(), title, note))

    def seed(self) -> str:
        """A seed that is missing, as after an import, or damaged is abandoned on record."""
        if secret := self.sealed_seed():
            return secret
        self._abandoned.append(self.latest.commitment)
        self.note(r.SeedAbandoned(self.latest.number, self._seal()))
        return self.seed()

    def sealed_seed(self) -> str | None:
        commitment = self.latest.commitment
        return self._secrets.get(commitment) or self.tables.secret(commitment)

    def rolled(self, dice: Dice, faces: tuple[int, ...]) -> r.Rolled:
        """As the next event will hold it."""
        return r.Rolled(
            dice.text, dice.total(faces), faces, self.story.tip.seq + len(self.rows) + 1
        )

    def draw(self, subject: int, need: NeededRoll, dice: Dice) -> r.Rolled:
        self.open_session()
        seed, latest = self.seed(), self.latest
        campaign = self.story.campaign
        faces = seeds.faces(seed, campaign, latest.number, latest.words, latest.counter, dice)
        rolled = self.rolled(dice, faces)
        self.note(r.DiceDrawn(latest.number, latest.counter, subject, need.purpose, rolled))
        return rolled

    def commit(self) -> None:
        for commitment in self._abandoned:
            self.tables.forget_secret(commitment)
        self.tables.keep_secrets(self._secrets)
        self.tables.append(self.rows)
        self.story.absorb(self.rows, self.events)

    def _seal(self) -> str:
        seed = secrets.token_hex(32)
        commitment = seeds.commitment_to(seed)
        self._secrets[commitment] = seed
        return commitment

    def _add(self, subject: int | None, event: r.Event) -> int:
        last = self.rows[-1] if self.rows else self.story.tip
        if isinstance(event, r.Record):
            event = replace(event, nonce="") if self.rows else with_nonce(event)
        self.rows.append(new_row(last.seq + 1, self.action, subject, event, last.hash))
        self.events.append(event)
        return last.seq + 1
