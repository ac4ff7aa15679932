"""The start of a campaign, and the marks around each session."""

import secrets
from collections.abc import Mapping

from ledger.errors import Refused
from ledger.history.cache import save_story
from ledger.history.story import Story
from ledger.model import records as r
from ledger.notation.files import Place
from ledger.notation.text import free_text, one_line, whole
from ledger.projections.results import Result
from ledger.rules.options import read_options, with_settings
from ledger.store.database import Database
from ledger.store.rows import GENESIS
from ledger.writing.desk import Desk
from ledger.writing.pen import Pen, new_row


def found(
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
    row = new_row(1, 1, None, started, GENESIS)
    with database.create() as tables:
        tables.append([row])
        save_story(tables, Story.begin(tables.log, row), afresh=True)


def announce(pen: Pen, result: Result) -> Result:
    """A commitment is worth something only once the players have seen it."""
    for event in pen.events:
        if isinstance(event, r.SessionStarted | r.SeedAbandoned):
            result.commitment = event.commitment
            news = "begins" if isinstance(event, r.SessionStarted) else "has lost its seed"
            result.text += [
                f"Session {event.session} {news}. Its dice are sealed under this commitment:",
                event.commitment,
            ]
    return result


def start(desk: Desk, title: str | None, number: int | None, note: str | None) -> Result:
    pen = Pen(desk.tables, desk.story)
    latest = pen.sitting.number
    if pen.sitting.open:
        raise Refused(f"Session {latest} is still open.", "`session end` closes it.")
    if number is not None and (number := whole(number, "--number", low=1)) <= latest:
        raise Refused(f"Sessions count upwards, and the last was {latest}.")
    pen.open_session(number, title and one_line(title, "A title"), note)
    pen.commit()
    return announce(pen, Result(pen.action, "session", pen.sitting.number, []))


def add_word(desk: Desk, word: str, note: str | None) -> Result:
    pen = _in_session(desk)
    if pen.sitting.counter:
        raise Refused(
            "The ledger has already rolled in this session, so it takes no more words.",
            "give them right after the next `session start`.",
        )
    word = one_line(word, "A word")
    pen.seed()
    pen.note(r.WordGiven(pen.sitting.number, word, note))
    pen.commit()
    text = f"Session {pen.sitting.number}'s dice now depend on: {' / '.join(pen.sitting.words)}"
    return announce(pen, Result(pen.action, "session", pen.sitting.number, [text]))


def end(desk: Desk, note: str | None) -> Result:
    pen = _in_session(desk)
    number, seed = pen.sitting.number, pen.seed()
    pen.note(r.SessionEnded(number, seed, note))
    pen.commit()
    receipt = str(desk.story.book.session(number).receipt(desk.story.campaign))
    text = [f"Session {number} ends. Its seed was:", seed, "Receipt for the group chat:", receipt]
    result = Result(pen.action, "session", number, text, seed=seed, receipt=receipt)
    if any(isinstance(event, r.SeedAbandoned) for event in pen.events):
        result.warnings.append("This session lost its first seed; see `verify`.")
    return result


def _in_session(desk: Desk) -> Pen:
    if not desk.story.book.sitting.open:
        raise Refused("No session is open.", "`session start` begins one.")
    return Pen(desk.tables, desk.story)
