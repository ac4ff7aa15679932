"""Characters and calendars from the GM's own files: first what was read, and then their landing."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ledger.actions.plan import Plan, Request, supposing
from ledger.actions.proposals import plan_of
from ledger.actions.unit_of_work import Transaction
from ledger.deciding.verbs.stat_values import wanting
from ledger.errors import Refused
from ledger.inputs.arrivals import brought_from
from ledger.inputs.form import Form
from ledger.inputs.names import Names
from ledger.inputs.stat_pairs import stats_of_a_recruit
from ledger.model.commands import Add, SetCalendar
from ledger.notation.calendar import Calendar
from ledger.notation.formats import is_json
from ledger.notation.text import capital, counted, listed
from ledger.rules.calendars import load_calendar
from ledger.server.calls import Call
from ledger.server.fields import Field, stat_field
from ledger.server.requests import Pairs, Uploading, Word
from ledger.server.turns import land
from ledger.views.answers import Answer, answer_of

_NAME = Field("called", "Name", alias="name", help="Only to call them something else here.")
_HOW_MANY = Field("count", "How many", "number", "Several are numbered for you.")
_HIDDEN = Field("secret", "Hidden", "switch", "The players see nothing of them until you say.")


class Arrival(Uploading, kw_only=True):
    """`characters` are a roster, a character's file or a Foundry actor."""

    kind: Literal["characters", "calendar"]
    called: str | None = None
    stats: Pairs = {}
    count: Word | None = None
    secret: bool | None = None
    today: str | None = None


class ArrivalRead(Struct):
    """`fields` are what the GM may add to it. With a `problem`, it cannot be used yet."""

    fields: list[Field]
    lines: list[str] = []
    messages: list[str] = []
    problem: str | None = None


def read_arrival(call: Call, sent: Arrival) -> ArrivalRead:
    """What would be read from an upload, and what would be skipped."""
    read = ArrivalRead([])
    try:
        with call.reading() as txn:
            read.fields += _fields(txn, sent)
            plan = _planned(txn, sent)
    except Refused as refusal:
        read.problem = " ".join(capital(each) for each in (refusal.message, refusal.hint) if each)
        return read
    read.lines, read.messages = plan.preview.text, plan.preview.warnings
    if (
        plan.dice
        and isinstance(command := plan.dice.form.command, SetCalendar)
        and command.calendar
    ):
        read.lines += _about(command.calendar)
    return read


def arrive(call: Call, sent: Arrival) -> Answer:
    """Add the characters in a file, or set its calendar."""
    return call.once(lambda txn: answer_of(land(call, txn, _request(sent), sent), False))


def _request(sent: Arrival) -> Request:
    if sent.kind == "calendar":
        return Request("set_calendar", {"calendar": sent.file, "today": sent.today}, sent.note)
    source = "file" if _is_one_character(sent) else "roster"
    inputs = {"name": sent.called, "stats": sent.stats, "count": sent.count, "secret": sent.secret}
    return Request("add", {source: sent.file, **inputs}, sent.note)


def _is_one_character(sent: Arrival) -> bool:
    return is_json(sent.data[:1_000].decode("utf-8-sig", "replace"))


def _planned(txn: Transaction, sent: Arrival) -> Plan:
    return plan_of(txn, _request(sent), supposing({}))


def _fields(txn: Transaction, sent: Arrival) -> Iterator[Field]:
    """They depend on the file alone, so that none goes away while it is being filled in."""
    if sent.kind == "calendar":
        calendar, today, _ = load_calendar(sent.file)
        example = f"Such as 1 {calendar.months[0].name} 1492." + " The file has one." * bool(today)
        yield Field("today", "The date in the game now", help=example, required=not today)
        return
    if not _is_one_character(sent):
        return
    world = txn.story.world
    form = Form(0, Add(), {}, Names(world, world), {}, set(), fresh=True)
    recruit = brought_from(form, sent.file)
    for name in wanting(world.rules, stats_of_a_recruit(form, recruit.stats)):
        yield stat_field(world.rules, name, adding=True)
    yield _NAME
    if recruit.npc:
        yield from [] if recruit.past else [_HOW_MANY]
        yield from [] if form.command.conceals else [_HIDDEN]


def _about(calendar: Calendar) -> Iterator[str]:
    months = []
    for month in calendar.months:
        leap = f", or {month.leap_days} in a leap year" if month.leap_days is not None else ""
        outside = ", outside the week" * month.outside_week
        months.append(f"{month.name} ({counted(month.days, 'day')}{leap}{outside})")
    yield f"It has {counted(len(months), 'month')}: {listed(months, most=40)}"
    if calendar.leap:
        yield f"A leap year comes every {counted(calendar.leap.every, 'year')}"
    if calendar.weekdays:
        yield f"Its week is {listed(calendar.weekdays, most=20)}"
