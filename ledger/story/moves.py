"""What undo and redo act on, read from the end of the log.

A move is what one command did to the story. That command is an action or a correction.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ledger.model.records import Corrected, Rewound, Switch
from ledger.store import codec
from ledger.store.log import Log
from ledger.store.rows import Row


class Move(NamedTuple):
    """Switches of revision, with the commands that they take back and those that they bring in."""

    switches: tuple[Switch, ...]
    undone: tuple[int, ...] = ()
    redone: tuple[int, ...] = ()

    def reversed(self) -> "Move":
        back = tuple(switch.reversed() for switch in reversed(self.switches))
        return Move(back, self.redone, self.undone)


def move_of(rows: list[Row]) -> Move | Rewound | None:
    """What one command's events did to the story: nothing, if they are only bookkeeping."""
    last = rows[-1]
    if last.subject is not None:
        first = next(row.seq for row in rows if row.subject is not None)
        return Move((Switch(last.action, None, (first, last.seq)),), redone=(last.action,))
    event = codec.decode(last)
    if isinstance(event, Corrected):
        return Move(event.switches, redone=(last.action,))
    return event if isinstance(event, Rewound) else None


def backwards(log: Log, action: int | None = None) -> Iterator[tuple[int, Move | Rewound]]:
    """From that action, or else from the last."""
    last = log.size if action is None else log.end_of(action)
    for number, rows in groupby(log.backward(last), attrgetter("action")):
        if move := move_of(list(rows)[::-1]):
            yield number, move


def joined(moves: Iterable[Move]) -> Move:
    """Several moves as one, without whatever cancels out."""
    net: dict[int, Switch] = {}
    balance: dict[int, int] = {}
    for move in moves:
        for switch in move.switches:
            net[switch.action] = Switch(
                switch.action, net.get(switch.action, switch).was, switch.now
            )
        for actions, change in ((move.undone, -1), (move.redone, 1)):
            balance |= {action: balance.get(action, 0) + change for action in actions}
    return Move(
        tuple(switch for switch in net.values() if switch.was != switch.now),
        tuple(action for action, change in balance.items() if change < 0),
        tuple(action for action, change in balance.items() if change > 0),
    )


def undoable(log: Log) -> Iterator[Move]:
    """The moves that take back each standing command, the latest first.

    An undo or a redo always returns to how things once stood, so the search leaps to that time.
    """
    earlier = backwards(log)
    while found := next(earlier, None):
        action, move = found
        if not isinstance(move, Rewound):
            yield move.reversed()
        elif move.redone or move.undone:
            then = max(move.redone) if move.redone else min(move.undone) - 1
            earlier = backwards(log, min(then, action - 1))


class RedoStack:
    """What has been undone since the last new command. A whole session is one item."""

    def __init__(self, events: Iterable[Rewound] = ()) -> None:
        self._items: list[int | Move] = []
        for event in events:
            self.see(event)

    def see(self, event: Rewound) -> None:
        if event.verb == "redo":
            del self._items[-event.steps :]
        else:
            self._items += [as_move(event).reversed()] if event.whole else event.undone

    def clear(self) -> None:
        self._items.clear()

    def moves(self, log: Log) -> Iterator[Move]:
        """The next to be redone first."""
        for item in reversed(self._items):
            yield as_move(next(backwards(log, item))[1]) if isinstance(item, int) else item


def redoable(log: Log) -> Iterator[Move]:
    return redo_stack(log).moves(log)


def redo_stack(log: Log) -> RedoStack:
    since = []
    for _, move in backwards(log):
        if not isinstance(move, Rewound):
            break
        since.append(move)
    return RedoStack(reversed(since))


def back_to(log: Log, action: int) -> Move:
    """To how things stood before that action, through any undoing and redoing since."""
    moves = []
    for later, move in backwards(log):
        if later < action:
            break
        moves.append(as_move(move).reversed())
    return joined(moves)


def as_move(move: Move | Rewound) -> Move:
    return Move(move.switches, move.undone, move.redone)
