"""One command's events, gathered first and then appended all together or not at all."""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime

from ledger.history.story import Story
from ledger.model import records as r
from ledger.model import seeds
from ledger.model.outcomes import Outcome
from ledger.notation.dice import Dice
from ledger.store import codec
from ledger.store.rows import Row, link, stamp
from ledger.store.tables import Tables


def new_row(seq: int, action: int, subject: int | None, event: r.Event, previous: str) -> Row:
    at = stamp(datetime.now(UTC))
    row = Row(seq, action, subject, codec.name_of(event), codec.VERSION, at, codec.encode(event))
    if subject is None or isinstance(event, r.Play):
        codec.check_readable(row)
    row.hash = link(previous, row)
    return row


class Pen:
    def __init__(self, tables: Tables, story: Story) -> None:
        self.tables = tables
        self.story = story
        self.action = story.tip.action + 1
        self.sitting = story.book.sitting
        self.rows: list[Row] = []
        self.events: list[r.Event] = []
        self._secrets: dict[str, str] = {}

    def note(self, event: r.Bookkeeping) -> None:
        self._add(None, event)
        self.sitting = self.sitting.after(event)

    def revise(self, subject: int, play: r.Play, outcomes: Iterable[Outcome]) -> r.Span:
        first = self._add(subject, play)
        return first, max([first, *(self._add(subject, outcome) for outcome in outcomes)])

    def open_session(
        self, number: int | None = None, title: str | None = None, note: str | None = None
    ) -> None:
        if not self.sitting.open:
            self.note(
                r.SessionStarted(number or self.sitting.number + 1, self._seal(), title, note)
            )

    def seed(self) -> str:
        """A seed that is missing, as after an import, or damaged is abandoned on record."""
        commitment = self.sitting.commitment
        secret = self._secrets.get(commitment) or self.tables.secret(commitment)
        if secret and seeds.opens(secret, commitment):
            return secret
        self.note(r.SeedAbandoned(self.sitting.number, self._seal()))
        return self.seed()

    def draw(self, subject: int, purpose: str, dice: Dice) -> r.Throw:
        self.open_session()
        seed, sitting = self.seed(), self.sitting
        campaign = self.story.campaign
        faces = seeds.faces(seed, campaign, sitting.number, sitting.words, sitting.counter, dice)
        throw = r.Throw(
            dice.text, dice.total(faces), faces, self.story.tip.seq + len(self.rows) + 1
        )
        self.note(r.DiceDrawn(sitting.number, sitting.counter, subject, purpose, throw))
        return throw

    def commit(self) -> None:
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
        self.rows.append(new_row(last.seq + 1, self.action, subject, event, last.hash))
        self.events.append(event)
        return last.seq + 1
