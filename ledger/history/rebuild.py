"""The story from the log alone. It folds recorded outcomes, and decides and rolls nothing."""

from collections import defaultdict
from itertools import groupby
from operator import attrgetter

from ledger.history.story import Entry, Story, Tip
from ledger.model.records import Corrected, Rewound, Switch
from ledger.store import codec
from ledger.store.log import Log, Progress
from ledger.store.tables import Tables

SWITCHING = codec.NAMES[Corrected], codec.NAMES[Rewound]


def rebuild(tables: Tables, upto: int | None = None, progress: Progress | None = None) -> Story:
    """With `upto`, as the story stood when the log was that long.

    Corrections are read first, so that each action is folded once, at its final revision.
    """
    log = Log(tables.log.fetch, tables.log.size if upto is None else upto)
    fates: dict[int, Entry] = {}
    earlier: dict[int, list[int]] = defaultdict(list)
    for row in tables.bookkeeping(*SWITCHING):
        if row.seq <= log.size:
            event = codec.decode(row)
            for switch in event.switches:
                fates[switch.action] = _fate(switch)
            if isinstance(event, Corrected) and event.before:
                earlier[event.before].append(row.action)
    inserted = {action for actions in earlier.values() for action in actions}
    story = Story.begin(log, log.row(1))

    def tell(entry: Entry) -> None:
        waiting, told = [entry], []
        while waiting:
            told.append(waiting.pop())
            waiting += [fates[action] for action in earlier.get(told[-1].action, ())]
        for each in reversed(told):
            story.open.entries.append(each)
            story.fold(story.world, each)

    for (action, subject), group in groupby(log.forward(), attrgetter("action", "subject")):
        first, *rest = group
        if action > first.seq:
            raise codec.damaged(f"event {first.seq} has an impossible action")
        story.turn_to(action)
        if subject is None:
            for row in (first, *rest):
                story.book.note(row, codec.decode(row))
            if progress:
                progress("Rebuilding", first.seq, log.size)
            continue
        codec.check_known(first)
        if subject == action and action not in inserted:
            entry = Entry(action, first.seq, first.seq + len(rest))
            if action in fates or action in earlier:
                tell(fates.get(action, entry))
            else:
                story.open.entries.append(entry)
                story.world.fold(codec.decode_all(rest))
    last = log.row(log.size)
    story.tip = Tip(last.seq, last.action, last.hash)
    return story


def _fate(switch: Switch) -> Entry:
    return Entry(switch.action, *(switch.was or (0, 0))).switched(switch.now)
