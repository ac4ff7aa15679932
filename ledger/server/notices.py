"""What a phone must tell its player of: corrections to their sheet or their rolls, answers to their
disputes, and salts that were given in their name."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.actions.unit_of_work import Transaction
from ledger.model import records as r
from ledger.narration.bookkeeping_lines import mark_text
from ledger.narration.words import roll_text
from ledger.notation.text import capital
from ledger.notation.voice import without_ids
from ledger.server.calls import Call
from ledger.server.own import given_in
from ledger.store import codec
from ledger.store.rows import Row
from ledger.story.story import Story
from ledger.views.changes import sheet_changes
from ledger.views.standing import GivenRoll, standing_of
from ledger.views.workings import working_of

_READ = {codec.NAMES[kind] for kind in (r.Corrected, r.Rewound, r.Resolved, r.DiceSalted)}
# An owed roll may have come from a phone, so it is not said to be the GM's.
_DONE = {"insert": "The GM added something to the past", "settle": "A roll that was owed is in"}
_EVENTS_AT_ONCE, _CORRECTIONS_AT_ONCE, _MOST_FACTS = 20_000, 10, 6


class NoticesQuery(Struct):
    """The phone has been told of all up to when the log had `since` events."""

    since: int


class Notice(Struct):
    """It leads to that `action`, if any. One with a `salt` is news only to a phone that did not
    give it. One `of_a_roll` says that a roll of theirs no longer stands as it was made."""

    id: int
    action: int
    title: str
    text: list[str]
    of_a_roll: bool = False
    salt: tuple[int, str] | None = None


class Notices(Struct):
    """Ask again from `upto`, until that is the log's length."""

    notices: list[Notice]
    upto: int


def notices(call: Call, sent: NoticesQuery) -> Notices:
    """What has been done to this player's character and rolls since."""
    with call.reading() as txn:
        log, found, corrections = txn.story.log, list[Notice](), 0
        since = min(max(sent.since, 0), log.size)
        upto = min(since + _EVENTS_AT_ONCE, log.size)
        for row in (each for each in log.between(since + 1, upto) if each.type in _READ):
            event = codec.decode(row)
            found += _notices(txn, call.caller.name, row, event)
            corrections += isinstance(event, r.Corrected | r.Rewound)
            if corrections == _CORRECTIONS_AT_ONCE:
                return Notices(found, row.seq)
        return Notices(found, upto)


def _notices(txn: Transaction, me: str, row: Row, event: r.Event) -> Iterator[Notice]:
    story = txn.story
    match event:
        case r.DiceSalted() if event.roller == me:
            text = f'For #{event.subject}, {roll_text(event.rolled)}, salted with "{event.salt}"'
            title = "A roll was made in your name, but not on this phone"
            yield Notice(row.seq, event.subject, title, [text], True, (event.session, event.salt))
        case r.Resolved():
            closed = (
                d for d in story.book.disputes if (d.action, d.resolved) == (event.subject, row.at)
            )
            if any(each.by == me for each in closed):
                title = f"The GM has {'answered' if event.answer else 'closed'} your dispute"
                yield Notice(
                    row.seq, event.subject, title, [f"“{event.answer}”"] * bool(event.answer)
                )
        case r.Rewound(entered_by=str()):
            pass  # A player takes back only their own entry.
        case r.Corrected() | r.Rewound() if event.switches:
            yield from _correction(txn, me, row, event)


def _correction(
    txn: Transaction, me: str, row: Row, event: r.Corrected | r.Rewound
) -> Iterator[Notice]:
    story = txn.story
    before, after = (story.as_it_stood(action) for action in (row.action - 1, row.action))
    if not all(each and not each.npc for each in (before.world.find(me), after.world.find(me))):
        return
    rolls, lines = [], list[str]()
    for roll in _rolls_touched(txn, me, row, event):
        was, now = standing_of(before, roll), standing_of(after, roll)
        if was.working and not now.keeps_to(was):
            rolls.append(roll.action)
            then, since = (
                each.seen_in(story.world).told_in(story.world)
                for each in (was._replace(waits=False), now)
            )
            since += " (against another number)" * (since == then)
            lines += [f"In #{roll.action} it was: {then}", f"It became: {since}"]
            lines += [] if now.working else _in_its_place(after, roll)
    again = [*_counting_again(before, after, me, event)]
    told = story.as_told(event)
    if rolls or again or event.verb != "settle" or not told:
        lines += _sheet(before, after, me, losses=told is not None)
    elif not event.entered_by:
        yield from _given_for(txn, me, row, after)
    if lines or again:
        targets = told.targets if isinstance(told, r.Corrected) else ()
        switched = (each.action for each in event.switches if story.entry(each.action))
        about = next(iter((*rolls, *targets, *switched)), 0)
        done = [f"{_DONE.get(told.verb) or f'The GM {mark_text(told).lower()}'}."] if told else []
        what = "Your sheet has been changed" if lines else "A roll of yours counts again"
        what = "One of your rolls has been changed" if rolls else what
        yield Notice(row.seq, about, what, [*done, *again, *lines], bool(rolls))


def _counting_again(
    before: Story, after: Story, me: str, event: r.Corrected | r.Rewound
) -> Iterator[str]:
    """Their rolls that were on record, but had been set aside, struck out or undone."""
    for action in (each.action for each in event.switches):
        entry = before.entry(action)
        for purpose, rolled in before.revision(entry).play.rolls.items() if entry else ():
            roll = GivenRoll(action, purpose, rolled)
            now = standing_of(after, roll).working
            if now and now.roller == me and not standing_of(before, roll).working:
                told = now.seen_in(after.world).told_in(after.world)
                yield f"In #{action} it counts again: {told}"


def _in_its_place(story: Story, roll: GivenRoll) -> list[str]:
    entry = story.entry(roll.action)
    revision = story.revision(entry) if entry and not entry.undone else None
    working = revision and working_of(roll.action, revision, roll.purpose)
    return [f"Now: {working.seen_in(story.world).told_in(story.world)}"] if working else []


def _given_for(txn: Transaction, me: str, row: Row, story: Story) -> Iterator[Notice]:
    """A save or a check of theirs that the GM gave, or accepted."""
    for roll in given_in(txn, row.action):
        working = standing_of(story, roll).working
        if working and working.roller == me and roll.purpose.startswith(("save", "check")):
            offered = story.book.offers.get(working.id) == roll.rolled
            title = f"The GM has {'accepted your roll' if offered else 'given a roll for you'}"
            told = capital(working.seen_in(story.world).told_in(story.world))
            yield Notice(row.seq, roll.action, title, [told])


def _rolls_touched(
    txn: Transaction, me: str, row: Row, event: r.Corrected | r.Rewound
) -> Iterator[GivenRoll]:
    """Their rolls in the actions that it revised; and any that waited for the GM just then."""
    story = txn.story
    for switch in event.switches:
        play = story.revision(switch.was).play if switch.was else None
        for purpose, need in play.used.items() if play else ():
            if play and (need.roller or need.about) == me:
                yield GivenRoll(switch.action, purpose, play.rolls[purpose])
    offers = txn.tables.bookkeeping(codec.NAMES[r.RollOffered]) if story.book.offers else ()
    for offer in (codec.decode(each) for each in list(offers) if each.seq < row.seq):
        roll = GivenRoll(offer.subject, offer.purpose, offer.rolled, offered=True)
        reached = offer.roller == me and row.seq in story.book.switchings_after(offer.subject)
        if reached and standing_of(story.as_it_stood(row.action - 1), roll).waits:
            yield roll


def _sheet(before: Story, after: Story, me: str, losses: bool) -> list[str]:
    """Without its `losses` it does not name an injury that has just become part of a secret."""
    changes = sheet_changes(before.world, after.world, countdowns=False)
    facts = [fact for change in changes if change.who == me for fact in change.facts]
    named = () if losses else ("injury", "permanent injury", "affliction")
    told = [
        f"{capital(without_ids(fact.what))}: {fact.was or 'none'} → {fact.now or 'none'}"
        for fact in facts
        if not fact.what.endswith(", story") and (fact.now or not fact.what.startswith(named))
    ]
    more = len(told) - _MOST_FACTS
    return told[:_MOST_FACTS] + [f"And {more} more"] * (more > 0)
