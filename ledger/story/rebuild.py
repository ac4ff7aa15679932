"""The story from the log alone. It folds recorded outcomes, and decides and rolls nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ledger.model.outcomes import Outcome
from ledger.model.records import Corrected, Rewound
from ledger.store import codec
from ledger.store.log import Log, Progress
from ledger.store.tables import Lean, Tables
from ledger.story.story import Entry, Story, Tip


def rebuild(tables: Tables, upto: int | None = None, progress: Progress | None = None) -> Story:
    """With `upto`, as the story stood when the log was that long.

    Bookkeeping is read first, so that each action is folded once, at its final revision.
    """
    # Only corrected actions are read through this, a few events at a time.
    log = Log(tables.log.fetch, tables.log.size if upto is None else upto, block=32)
    if tables.count() != tables.log.size:
        raise codec.damaged("events are missing")
    story, last = Story.begin(log, log.row(1)), log.row(log.size)
    fates, engine = _read_bookkeeping(tables, story)
    inserted, earlier = story.book.inserted, defaultdict(list)
    for action, before in inserted.items():
        earlier[before].append(action)
    unusual, entry = {*fates, *earlier}, None
    for entry, outcomes in _as_played(tables.played(log.size)):
        story.turn_to(entry.action)
        if entry.action not in unusual:
            story.open.entries.append(entry)
            story.world.fold(outcomes)
        elif entry.action not in inserted:
            for each in _with_insertions(fates.get(entry.action, entry), earlier, fates):
                story.open.entries.append(each)
                story.fold(story.world, each)
        if progress:
            progress("Rebuilding", entry.last, log.size)
    story.turn_to(last.action)
    if entry:
        engine = max(engine, getattr(codec.decode(log.row(entry.first)), "engine", 1))
    story.tip, story.log = Tip(last.seq, last.action, last.hash, engine), tables.log
    return story


def _read_bookkeeping(tables: Tables, story: Story) -> tuple[dict[int, Entry], int]:
    """Where each action that was corrected or undone has ended up, and the last engine named."""
    fates, engine = {}, 1
    for row in tables.bookkeeping():
        if row.seq <= story.log.size:
            event = codec.decode(row)
            story.book.note(row, event)
            engine = getattr(event, "engine", engine)
            for switch in event.switches if isinstance(event, Corrected | Rewound) else ():
                was = Entry(switch.action, *(switch.was or (0, 0)))
                fates[switch.action] = was.switched(switch.now)
    return fates, engine


def _as_played(rows: Iterable[Lean]) -> Iterator[tuple[Entry, list[Outcome]]]:
    """Each action's first revision. The event with its inputs is recognised, but not read."""
    current = first = seq = 0
    outcomes: list[Outcome] = []
    for seq, action, kind, version, body in rows:
        read = codec.READERS[kind, version]
        if action == current:
            try:
                outcomes.append(read(body))
            except codec.UNREADABLE as error:
                raise codec.unreadable(seq, error) from error
            continue
        if not current < action < seq + 1:
            raise codec.damaged(f"event {seq} has an impossible action")
        if current:
            yield Entry(current, first, first + len(outcomes)), outcomes
        current, first, outcomes = action, seq, []
    if current:
        yield Entry(current, first, seq), outcomes


def _with_insertions(
    entry: Entry, earlier: dict[int, list[int]], fates: dict[int, Entry]
) -> list[Entry]:
    """An action, after all that were put before it, and all that were put before those."""
    waiting, told = [entry], []
    while waiting:
        told.append(waiting.pop())
        waiting += [fates[action] for action in earlier.get(told[-1].action, ())]
    return told[::-1]
