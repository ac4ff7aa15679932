"""An action's revisions, as the log holds them."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ledger.model.records import Corrected, Event, Revision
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


def versions_seen(tables: Tables, story: Story, action: int) -> Iterator[Version]:
    """As that story has them. The players' lacks what a secret's correction made."""
    for row, revision, cause in versions_of(tables, action):
        seen, told = story.as_seen(action, revision), cause and story.as_told(cause)
        if seen and (told or not cause):
            yield Version(row, seen, told)


def closing_of(story: Story, command: int) -> Event:
    event: Event = codec.decode(story.log.row(story.log.end_of(command)))
    return event


def is_amended(story: Story, action: int) -> bool:
    standing = (
        n
        for n, each in story.book.corrections.items()
        if action in each.targets and not each.undone
    )
    made = (closing_of(story, number) for number in standing)
    told = (
        story.as_told(each) for each in made if isinstance(each, Corrected) and each.verb == "amend"
    )
    return any(each and action in each.targets for each in told)


def is_corrected(tables: Tables, story: Story, action: int, first: int) -> bool:
    """Whether the revision that starts at `first` came of any correction. `settle` is none."""
    while (author := tables.log.row(first).action) != action:
        if author not in story.settlements:
            cause: Corrected = codec.decode(tables.closing(author))
            switches = cause.switches if cause.verb == "settle" or not story.as_told(cause) else ()
            story.settlements[author] = {each.action: each.was for each in switches}
        was = story.settlements[author].get(action)
        if was is None:
            return True
        first = was[0]
    return False


def _run(tables: Tables, first: Row) -> list[Row]:
    rows, key = tables.log.forward(first.seq), (first.action, first.subject)
    return list(takewhile(lambda row: (row.action, row.subject) == key, rows))
