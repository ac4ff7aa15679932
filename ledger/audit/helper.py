"""A second process, which decides the first part of a long log again while the first goes on.

It only ever says that its part holds, up to an event with a certain hash. If it finds a fault, or
fails in any way, the first process does that part itself.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import cast

import msgspec

from ledger.audit.outcomes import Decided, OutcomeAudit
from ledger.audit.shape import entered
from ledger.audit.source import Source, commands
from ledger.store import codec
from ledger.store.exports import Export, open_export
from ledger.store.log import Log
from ledger.store.rows import Row
from ledger.story.bookkeeping import SessionState

# A shorter log is checked before a helper has started.
LEAST_EVENTS, LEAST_BYTES = 30_000, 10_000_000
_SHARE = 0.75  # the helper's part of a log, so that both finish together


class Task(msgspec.Struct):
    """The helper's part is the commands that are read before `share_read` reaches `mark`."""

    location: bytes
    is_export: bool
    mark: int


class Helper:
    """A location may hold a password, so the task goes down a pipe, which no other user sees."""

    def __init__(self, task: Task, running: ExitStack) -> None:
        self.mark = task.mark
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            bufsize=0,
        )
        running.callback(running.enter_context(self._process).kill)
        assert self._process.stdin
        self._process.stdin.write(msgspec.json.encode(task) + b"\n")

    def answer(self) -> Decided | None:
        """Waits for it."""
        try:
            return msgspec.json.decode(self._process.communicate()[0], type=Decided)
        except msgspec.DecodeError:
            return None


@contextmanager
def helping(source: Source, location: str | None) -> Iterator[Helper | None]:
    """`location` is where it may read the same log. None, if it would not pay or cannot start."""
    size, is_export = source.share_read(0)[1], isinstance(source, Export)
    is_long, helper = size >= (LEAST_BYTES if is_export else LEAST_EVENTS), None
    with ExitStack() as running:
        if location and is_long and sys.executable and (os.cpu_count() or 1) > 1:
            with suppress(OSError):
                helper = Helper(Task(os.fsencode(location), is_export, int(size * _SHARE)), running)
        yield helper


def _decide(source: Source, mark: int) -> Decided | None:
    """The first process checks the chain, and heeds no answer unless that holds."""
    log, latest = Log(source.fetch, 0), SessionState()
    audit = OutcomeAudit(log)
    for rows in commands(cast("Iterator[list[Row]]", source.scan()), log):
        if source.share_read(log.size)[0] >= mark or audit.check.faults:
            break
        command = entered(rows, codec.decode_all(rows))
        for index, row in enumerate(rows):
            if row.subject is None:
                latest = latest.after(command.events[index])
        audit.see(command, latest.session)
    return None if audit.check.faults else audit.so_far()


def _opened(task: Task) -> AbstractContextManager[Source]:
    location = os.fsdecode(task.location)
    if task.is_export:
        return open_export(location)
    from ledger.store.database import Database

    return Database(location).open(write=False, upgrade=False)


def _main() -> None:
    gc.set_threshold(100_000)
    task = msgspec.json.decode(sys.stdin.buffer.readline(), type=Task)
    with _opened(task) as source:
        sys.stdout.buffer.write(msgspec.json.encode(_decide(source, task.mark)))
    gc.freeze()


if __name__ == "__main__":
    _main()
