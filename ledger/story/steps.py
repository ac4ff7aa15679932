"""What undo and redo act on, read from the end of the log.

A step is one command that changed the story: an action, or a correction.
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
    """Switches of revision, with the steps that they take back and those that they bring in."""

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


def backwards(log: Log) -> Iterator[tuple[int, Move | Rewound]]:
    for action, rows in groupby(log.backward(), attrgetter("action")):
        if move := move_of(list(rows)[::-1]):
            yield action, move


def joined(moves: Iterable[Move]) -> Move:
    """Several moves as one, without whatever cancels out."""
    net: dict[int, Switch] = {}
    balance: dict[int, int] = {}
    for move in moves:
        for switch in move.switches:
            net[switch.action] = Switch(
                switch.action, net.get(switch.action, switch).was, switch.now
            )
        for steps, change in ((move.undone, -1), (move.redone, 1)):
            balance |= {step: balance.get(step, 0) + change for step in steps}
    return Move(
        tuple(switch for switch in net.values() if switch.was != switch.now),
        tuple(step for step, change in balance.items() if change < 0),
        tuple(step for step, change in balance.items() if change > 0),
    )


def undoable(log: Log) -> Iterator[Move]:
    """The moves that take back each standing step, the latest first."""
    standing: dict[int, bool] = {}
    for action, move in backwards(log):
        if isinstance(move, Rewound):
            for step in (*move.undone, *move.redone):
                standing.setdefault(step, step not in move.undone)
        elif standing.get(action, True):
            yield move.reversed()


def redoable(log: Log) -> Iterator[Move]:
    """The moves that bring back what has been undone since the last new step, the next first."""
    since = []
    for _, move in backwards(log):
        if not isinstance(move, Rewound):
            break
        since.append(move)
    stack: list[int | Move] = []
    for event in reversed(since):
        if event.verb == "redo":
            del stack[-event.steps :]
        else:
            stack += [as_move(event).reversed()] if event.whole else event.undone
    wanted, found = {step for step in stack if isinstance(step, int)}, {}
    for action, move in backwards(log) if wanted else ():
        if action in wanted:
            found[action] = as_move(move)
            if len(found) == len(wanted):
                break
    return (found[step] if isinstance(step, int) else step for step in reversed(stack))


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
