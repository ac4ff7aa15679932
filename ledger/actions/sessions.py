"""The start of a campaign, and the marks around each session."""

import secrets
from collections.abc import Mapping

from ledger.actions.batch import EventBatch, new_row, with_nonce
from ledger.actions.unit_of_work import Transaction
from ledger.errors import Refused
from ledger.model import records as r
from ledger.narration.bookkeeping_lines import mark_text
from ledger.notation.files import Place
from ledger.notation.text import free_text, one_line, whole
from ledger.notation.voice import on_a_screen
from ledger.rules.options import read_options, with_settings
from ledger.store.database import Database
from ledger.store.rows import GENESIS
from ledger.story.cache import save_story
from ledger.story.story import Story
from ledger.views.results import Result


def start_campaign(
    database: Database,
    title: str | None,
    rules: Place,
    options: Mapping[str, object],
    note: str | None,
) -> None:
    from ledger.rules.loading import load

    ruleset = load(rules)
    ruleset = with_settings(ruleset, read_options(ruleset, options))
    name = "Campaign" if title is None else one_line(title, "A title")
    started = r.CampaignStarted(secrets.token_hex(8), name, ruleset, note and free_text(note))
    row = new_row(1, 1, None, with_nonce(started), GENESIS)
    with database.create() as tables:
        tables.append([row])
        save_story(tables, Story.begin(tables.log, row), afresh=True)


def announce(batch: EventBatch, result: Result) -> Result:
    """A commitment is worth something only once the players have seen it. Phones keep it unseen."""
    for event in batch.events:
        if isinstance(event, r.SessionStarted | r.SeedAbandoned):
            result.commitment = event.commitment
            news = "begins" if isinstance(event, r.SessionStarted) else "has lost its seed"
            sealed = f"Session {event.session} {news}. Its dice are sealed under this commitment:"
            result.text += [mark_text(event)] if on_a_screen() else [sealed, event.commitment]
    return result


def start(txn: Transaction, title: str | None, number: int | None, note: str | None) -> Result:
    batch = EventBatch(txn.tables, txn.story)
    latest = batch.latest.number
    if batch.latest.open:
        raise Refused(f"Session {latest} is still open.", "end it first.").offering("end_session")
    if number is not None and (number := whole(number, "“Number”", low=1)) <= latest:
        raise Refused(f"Sessions count upwards, and the last was {latest}.")
    batch.open_session(number, title and one_line(title, "A title"), note)
    batch.commit()
    return announce(batch, Result(batch.action, "session", batch.latest.number, []))


def add_word(txn: Transaction, word: str, note: str | None) -> Result:
    batch = _in_session(txn)
    if batch.latest.counter:
        raise Refused(
            "The ledger has already rolled in this session, so it takes no more words.",
            "give them as soon as the next session starts.",
        )
    word = one_line(word, "A word")
    batch.seed()
    batch.note(r.WordGiven(batch.latest.number, word, note))
    batch.commit()
    text = f"Session {batch.latest.number}'s dice now depend on: {' / '.join(batch.latest.words)}"
    return announce(batch, Result(batch.action, "session", batch.latest.number, [text]))


def end(txn: Transaction, note: str | None) -> Result:
    batch = _in_session(txn)
    number, seed = batch.latest.number, batch.seed()
    batch.note(r.SessionEnded(number, seed, note))
    batch.commit()
    receipt = str(txn.story.book.session(number).receipt(txn.story.campaign))
    text = [f"Session {number} ends. Its seed was:", seed, "Receipt for the group chat:", receipt]
    if on_a_screen():
        text = [f"Session {number} ends"]
    result = Result(batch.action, "session", number, text, seed=seed, receipt=receipt)
    if any(isinstance(event, r.SeedAbandoned) for event in batch.events):
        result.warnings.append(
            "This session's first seed was abandoned, so its dice can never be checked."
        )
    return result


def _in_session(txn: Transaction) -> EventBatch:
    if not txn.story.book.latest.open:
        raise Refused("No session is open.", "start one.").offering("start_session")
    return EventBatch(txn.tables, txn.story)
