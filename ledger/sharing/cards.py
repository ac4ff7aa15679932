"""A sheet and a lifetime, laid out in words for a browser. page/card.js draws them, and no more."""

from msgspec import Struct
from msgspec.structs import replace

from ledger.model.terms import action_of
from ledger.narration.words import SECRET, added, number_name, signed
from ledger.notation.calendar import Dates
from ledger.notation.text import listed, spoken
from ledger.views.anatomy import is_human, marks_on
from ledger.views.facts import away_text, countdown, owing, phrases_of, unhelped, upcoming
from ledger.views.fates import curable_for_good, life_of, prospects_of
from ledger.views.history import Death, Lifetime, PastHit, PastInjury, Record
from ledger.views.sheet import InjuryView, Sheet

_MOST_DATES = 6


class Entry(Struct, frozen=True):
    """`actions` are those that caused it. If it is a `secret`, that is the id to reveal.
    An affliction is `ill`."""

    title: str
    aside: str = ""
    lines: tuple[str, ...] = ()
    actions: tuple[int, ...] = ()
    secret: str = ""
    ill: bool = False


class Card(Struct, frozen=True):
    """`urgent` is what must not be missed: a death, a countdown, an owed roll."""

    name: str
    npc: bool
    dismissed: bool
    badge: str
    human: bool
    marks: tuple[tuple[str, str], ...]
    elsewhere: tuple[tuple[str, str], ...]
    urgent: tuple[str, ...]
    pools: tuple[tuple[str, int, int], ...]
    penalties: tuple[str, ...] | None
    lasting: tuple[str, ...]
    facts: tuple[str, ...]
    fatal: tuple[Entry, ...]
    passing: tuple[Entry, ...]
    permanent: tuple[Entry, ...]


def card_of(sheet: Sheet, dates: Dates, death: Death | None = None) -> Card:
    """Where the audience filter has emptied the numbers, it shows only what can be seen."""
    marks, known = marks_on(sheet), sheet.bleeding is not None
    passing = [each for each in sheet.injuries if each.passing]
    return Card(
        sheet.name,
        sheet.npc,
        sheet.dismissed,
        _badge(sheet, bool(passing)),
        is_human(sheet),
        tuple(marks.regions.items()),
        tuple((spoken(part), mark) for part, mark in marks.elsewhere.items()),
        tuple(urgent_of(sheet, dates, death)),
        tuple((number_name(key), pool.current, pool.max) for key, pool in sheet.pools.items()),
        tuple(signed(sheet.penalties)) if known else None,
        tuple(signed(sheet.permanent_penalties)),
        (
            *["hidden from the players"] * bool(sheet.secret),
            *away_text(sheet, dates),
            *([*phrases_of(sheet), *_later(sheet)] if known else ()),
        ),
        tuple(_passing(sheet, each, dates, known) for each in passing if each.fatal),
        tuple(_passing(sheet, each, dates, known) for each in passing if not each.fatal),
        _permanent(sheet, dates),
    )


def marked_card(card: Card, for_players: Card) -> Card:
    """With a mark on whatever the players' own lacks."""
    changed = {
        name: tuple(
            text + SECRET * (text not in getattr(for_players, name))
            for text in (each.removesuffix(SECRET) for each in getattr(card, name))
        )
        for name in ("urgent", "penalties", "lasting", "facts")
    }
    return replace(card, **changed)


def urgent_of(sheet: Sheet, dates: Dates, death: Death | None = None) -> list[str]:
    if sheet.died_at is not None:
        cause = f" ({spoken(death.cause)})" if death and death.cause else ""
        return [f"died {dates.moment(sheet.died_at)}{cause}"]
    told = [f"{unhelped(sheet)}, {text}" for text in countdown(sheet)]
    told += upcoming(sheet)[:1] if sheet.status == "dying" else []
    return told + [f"owes {text}" for text in owing(sheet)]


def record_entry(record: Record, dates: Dates) -> tuple[str, int, Entry]:
    """Its key, its clock reading and its words. A hit and its injury share a key."""
    when = f"Session {record.session}" if record.session else "Between sessions"
    when = f"In {record.campaign}" if record.campaign else when
    lines = tuple(life_of(record, dates))
    if isinstance(record, Death):
        title = "Died, and lived again" if record.overruled else "Died"
        if record.overruled and not record.revived_by:
            title = "A death, overruled"
        return (
            f"#{record.action} {record.clock}",
            record.clock,
            Entry(title, f"{when}, {dates.day(record.clock)}", lines, (record.action,)),
        )
    hit = (action_of(record.id),)
    if isinstance(record, PastHit):
        title, aside = (
            f"A hit to the {spoken(record.location)}",
            f"{when}, {dates.day(record.clock)}",
        )
        return record.id, record.clock, Entry(title, aside, lines, hit)
    secret = record.id if record.secret else ""
    return (
        record.id,
        record.began_at,
        Entry(record.title, _began(record, when, dates), lines, hit, secret),
    )


def record_of(life: Lifetime, dates: Dates) -> list[Entry]:
    """The latest first."""
    records: list[Record] = [*life.hits, *life.injuries, *life.deaths]
    entries = {
        key: (clock, entry) for key, clock, entry in (record_entry(r, dates) for r in records)
    }
    return [entry for _, entry in sorted(entries.values(), key=lambda pair: pair[0])][::-1]


def _began(injury: PastInjury, when: str, dates: Dates) -> str:
    if injury.backstory and not injury.campaign:
        return dates.day(injury.began_at) if injury.began_at < 0 else "Before the ledger"
    return f"{when}, {dates.day(injury.began_at)}"


def _badge(sheet: Sheet, injured: bool) -> str:
    if sheet.status != "ok":
        return sheet.status
    if sheet.bleeding:
        return "bleeding"
    if injured or any(pool.current < pool.max for pool in sheet.pools.values()):
        return "hurt"
    return "scarred" if sheet.injuries else "well" if sheet.bleeding is not None else "standing"


def _later(sheet: Sheet) -> list[str]:
    return upcoming(sheet)[sheet.status == "dying" :]


def _passing(sheet: Sheet, injury: InjuryView, dates: Dates, known: bool) -> Entry:
    lines = [injury.temporary if injury.temporary != injury.title.lower() else None]
    if known and sheet.status != "dead":
        lines += prospects_of(sheet, injury, dates, "the GM ends it")
    told = _lines(*lines, *([] if injury.for_good else _prose(injury)))
    secret, ill = injury.id if injury.secret else "", injury.kind == "affliction"
    return Entry(injury.title, "", told, (action_of(injury.id),), secret, ill)


def _permanent(sheet: Sheet, dates: Dates) -> tuple[Entry, ...]:
    """Scars that are alike stand together, with their dates and what they cost in all."""
    alike: dict[object, list[InjuryView]] = {}
    for injury in (each for each in sheet.injuries if each.for_good):
        alike.setdefault(
            (injury.title, injury.permanent, injury.secret and injury.id, *_prose(injury)), []
        ).append(injury)
    entries = []
    for first, *others in alike.values():
        days = listed(
            dict.fromkeys(dates.day(each.lasting_since) for each in (first, *others)),
            most=_MOST_DATES,
        )
        total = ", ".join(signed(added(each.permanent_penalties for each in (first, *others))))
        cost = f"each {first.permanent}; in all {total}" if others and total else first.permanent
        cost = cost or (None if first.lost else "a scar")
        lines = _lines(cost, f"since {days}", *_prose(first), curable_for_good(first))
        hits = tuple(dict.fromkeys(action_of(each.id) for each in (first, *others)))
        entries.append(
            Entry(
                first.lasting_title,
                f"{len(others) + 1} scars" if others else "",
                lines,
                hits,
                first.id if first.secret else "",
            )
        )
    return tuple(entries)


def _prose(injury: InjuryView) -> list[str | None]:
    return [injury.description, injury.story, injury.aid and f"with {injury.aid}"]


def _lines(*lines: str | None) -> tuple[str, ...]:
    return tuple(line for line in lines if line)
