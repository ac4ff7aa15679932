"""An action's revisions, as the log holds them."""

from itertools import takewhile
from typing import NamedTuple

from ledger.model.commands import Hit
from ledger.model.outcomes import SaveResolved, ShotLanded
from ledger.model.records import Corrected, Revision
from ledger.model.state import index_of
from ledger.store import codec
from ledger.store.rows import Row
from ledger.store.tables import Tables


class Version(NamedTuple):
    """`cause` is the correction that wrote it, unless it was simply played."""

    row: Row
    revision: Revision
    cause: Corrected | None


def versions_of(tables: Tables, action: int) -> list[Version]:
    versions = []
    for row in tables.revisions_of(action):
        play, *outcomes = codec.decode_all(_run(tables, row))
        closing = codec.decode(tables.closing(row.action))
        cause = closing if isinstance(closing, Corrected) else None
        versions.append(Version(row, Revision(play, outcomes), cause))
    return versions


def _run(tables: Tables, first: Row) -> list[Row]:
    rows, key = tables.log.forward(first.seq), (first.action, first.subject)
    return list(takewhile(lambda row: (row.action, row.subject) == key, rows))


def dice_used(revision: Revision) -> set[str]:
    """The purposes of the rolls that counted. The rest are only on record."""
    command, rolls = revision.play.command, revision.play.rolls
    own = {command.kind} & {"attack", "save", "roll"}
    used = own if revision.play.state == "active" else set()
    volleys = {s.number: s.volley for s in command.shots()} if isinstance(command, Hit) else {}
    for outcome in revision.outcomes:
        if isinstance(outcome, SaveResolved):
            used.add(f"save.{index_of(outcome.shot)}")
        elif isinstance(outcome, ShotLanded) and isinstance(command, Hit):
            number = index_of(outcome.shot)
            rolled = rolls.get(f"damage.{volleys[number]}")
            if rolled and rolled.dice == command.damage[volleys[number] - 1]:
                used.add(f"damage.{volleys[number]}")
            if outcome.face is not None:
                used.add(f"location.{number}")
    return used
