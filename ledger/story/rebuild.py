"""The story from the log alone. It folds recorded outcomes, and decides and rolls nothing."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import chain, compress, count

from ledger.model.outcomes import Outcome
from ledger.model.records import Corrected, Rewound
from ledger.store import codec
from ledger.store.folding import Foldable
from ledger.store.log import Progress, check_chain
from ledger.store.tables import Tables
from ledger.story.played import Played, as_played
from ledger.story.story import Entry, Story, Tip, next_chapter


def rebuild(tables: Tables, upto: int | None = None, progress: Progress | None = None) -> Story:
    """With `upto`, as the story stood when the log was that long. A broken chain is refused."""
    log = tables.log if upto is None else tables.log.cut(upto)
    check_chain(log, progress)
    return replay(tables, log.size, progress)


def replay(tables: Foldable, upto: int, progress: Progress | None = None) -> Story:
    """For a log whose chain has just been checked.

    Bookkeeping is read first, so that each action is folded once, at its final revision.
    """
    story, last = Story.begin(tables.log, tables.log.row(1)), tables.log.row(upto)
    if last.action > last.seq:
        raise codec.damaged(f"event {last.seq} has an impossible action")
    fates, engine = _read_bookkeeping(tables, story, upto)
    unusual, latest = {*fates, *story.book.inserted.values()}, None
    for played in as_played(tables, upto):
        places = compress(count(), map(unusual.__contains__, played.actions))
        instead = {place: _in_place_of(story, played.entries[place], fates) for place in places}
        try:
            _add(story, played, instead, _outcomes(tables, chain(*instead.values())))
        except codec.UNREADABLE:
            for rows in tables.log.blocks(played.entries[0].first):
                codec.decode_all(rows)  # to name the one at fault
            raise
        latest = played.entries[-1] if played.entries else latest
        if progress:
            progress("Rebuilding", played.end - 1, upto)
    story.turn_to(last.action)
    if latest:
        engine = max(engine, getattr(codec.decode(tables.log.row(latest.first)), "engine", 1))
    story.tip = Tip(last.seq, last.action, last.hash, engine)
    return story


def _read_bookkeeping(tables: Foldable, story: Story, upto: int) -> tuple[dict[int, Entry], int]:
    """Where each action that was corrected or undone has ended up, and the last engine named."""
    fates, engine = {}, 1
    for row in tables.lasting_bookkeeping(upto):
        event = codec.decode(row)
        story.book.note(row, event)
        if isinstance(event, (Corrected, Rewound)):
            engine = getattr(event, "engine", engine)
            for switch in event.switches:
                was = Entry(switch.action, *(switch.was or (0, 0)))
                fates[switch.action] = was.switched(switch.now)
    return fates, engine


def _in_place_of(story: Story, entry: Entry, fates: dict[int, Entry]) -> list[Entry]:
    """What stands in the story where that action was played."""
    if entry.action in story.book.inserted:
        return []
    return [fates.get(action, entry) for action in story.order.leading_to(entry.action)]


def _outcomes(tables: Foldable, entries: Iterable[Entry]) -> dict[int, Outcome]:
    """Those that change anything, by their place in the log."""
    seqs = sorted({seq for entry in entries for seq in _places(entry, tables.log.size)})
    events = tables.picked(seqs)
    found = zip(seqs, codec.fold_readers(events), events.bodies, strict=True)
    return {seq: read(body) for seq, read, body in found if read}


def _places(entry: Entry, size: int) -> range:
    if not 0 <= entry.first <= entry.last <= size:
        raise codec.damaged(f"it has no events {entry.first} to {entry.last}")
    return range(0) if entry.undone else range(entry.first + 1, entry.last + 1)


def _add(
    story: Story, played: Played, instead: dict[int, list[Entry]], outcomes: dict[int, Outcome]
) -> None:
    """The actions, chapter by chapter, with those `instead` that stand in some of their places."""
    done, size = 0, story.log.size
    for place in (*instead, len(played.actions)):
        while done < place:
            story.turn_to(action := played.actions[done])
            end = bisect_left(played.actions, next_chapter(action), done, place)
            story.add(*played.between(done, end))
            done = end
        if finals := instead.get(place):
            story.turn_to(played.actions[place])
            seqs = (seq for final in finals for seq in _places(final, size))
            story.add(finals, [outcomes[seq] for seq in seqs if seq in outcomes])
        done += 1
