"""An action's revisions, as the log holds them."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from ledger.model.commands import BY_DIE, UNKNOWN, Command, Hit, Shot
from ledger.model.records import Corrected, Play, Revision
from ledger.store import codec
from ledger.store.rows import Row
from ledger.store.tables import Tables
from ledger.story.story import Story


class Version(NamedTuple):
    """`cause` is the correction that wrote it, unless it was simply played."""

    row: Row
    revision: Revision
    cause: Corrected | None


def versions_of(tables: Tables, action: int) -> Iterator[Version]:
    """Oldest first."""
    for row in tables.revisions_of(action):
        closing = codec.decode(tables.closing(row.action))
        cause = closing if isinstance(closing, Corrected) else None
        yield Version(row, codec.revision_in(_run(tables, row)), cause)


def is_corrected(tables: Tables, story: Story, action: int, first: int) -> bool:
    """Whether the revision that starts at `first` came of any correction. `settle` is none."""
    while (author := tables.log.row(first).action) != action:
        if author not in story.settlements:
            cause: Corrected = codec.decode(tables.closing(author))
            switches = cause.switches if cause.verb == "settle" else ()
            story.settlements[author] = {each.action: each.was for each in switches}
        was = story.settlements[author].get(action)
        if was is None:
            return True
        first = was[0]
    return False


def only_fills_in(was: Play, now: Play) -> bool:
    """Whether it gives what was owed, and changes nothing that had been settled."""
    kept = all(now.rolls.get(purpose) == was.rolls[purpose] for purpose in was.used)
    return kept and _same_but_for_damage(was.command, now.command)


def _same_but_for_damage(was: Command, now: Command) -> bool:
    """Whether the two are the same, but for damage that had been left for later."""
    if not (isinstance(was, Hit) and isinstance(now, Hit) and [*was.shots()] == [*now.shots()]):
        return was == now

    def bare(hit: Hit, shot: Shot) -> Hit:
        named = {number: place for number, place in hit.locations.items() if place != BY_DIE}
        return replace(hit.for_shot(shot), damage=(), changes={}, locations=named)

    return all(
        bare(was, shot) == bare(now, shot)
        and (
            was.damage == now.damage == ()
            or was.damage_of(shot)[0] in (UNKNOWN, now.damage_of(shot)[0])
        )
        for shot in was.shots()
    )


def _run(tables: Tables, first: Row) -> list[Row]:
    rows, key = tables.log.forward(first.seq), (first.action, first.subject)
    return list(takewhile(lambda row: (row.action, row.subject) == key, rows))
