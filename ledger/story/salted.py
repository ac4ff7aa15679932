"""A salted die, and the command that drew it."""

from typing import NamedTuple

from ledger.model.commands import Save
from ledger.model.records import DiceSalted, Play, Revision
from ledger.store import codec
from ledger.store.log import Log


class Salting(NamedTuple):
    """`made` is its action as that command left it. There is none for a die that was only offered,
    and waits for the GM."""

    action: int
    event: DiceSalted
    made: Revision | None


def salting_at(log: Log, seq: int) -> Salting:
    row = log.row(seq)
    event: DiceSalted = codec.decode(row)
    rest = log.between(seq, log.end_of(row.action))
    own = [each for each in rest if each.subject == event.subject]
    return Salting(row.action, event, codec.revision_in(own) if own else None)


def owed_id(action: int, play: Play, purpose: str) -> str:
    """Of the roll, while it was owed. A save that is made later is owed by its shot."""
    if isinstance(play.command, Save):
        return "{}:save.{}".format(*play.command.shot.split("."))
    return f"{action}:{purpose}"
