"""A second process, which decides the first part of a long log again while the first goes on.

It only ever says that its part holds, up to an event with a certain hash. If it finds a fault, or
fails in any way, the first process does that part itself.

The first process hands the log over a hundredth at a time, as one space down a pipe, and gets a
space back as each is begun. So it knows when to keep the rest, for both to finish together.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from threading import Thread
from typing import IO, cast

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
_PARTS = 100
_DECIDING = 0.6  # how much of the helper's time goes on deciding, and not on following the story


class Task(msgspec.Struct):
    location: bytes
    is_export: bool


class Helper:
    """A location may hold a password, so the task goes down a pipe, which no other user sees."""

    def __init__(self, task: Task, running: ExitStack) -> None:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            bufsize=0,
        )
        running.enter_context(process)
        assert process.stdin
        assert process.stdout
        self._orders, self._given, self._heard = process.stdin, 0, bytearray()
        self._listening = Thread(target=self._listen, args=[process.stdout], daemon=True)
        self._listening.start()
        running.callback(self._listening.join)
        running.callback(process.kill)
        self._orders.write(msgspec.json.encode(task) + b"\n")

    def takes(self, done: int, total: int) -> bool:
        """Whether the block that has just been read is the helper's. After one no, ask no more."""
        part = _part(done, total)
        if part < self._given:
            return True
        begun = len(self._heard)
        # Both are in the helper's time for one part.
        backlog, rest = part - begun, (_PARTS - part) * (begun / max(part, 1) + _DECIDING)
        if part == _PARTS or backlog >= rest:
            self._orders.close()
            return False
        with suppress(OSError):
            self._orders.write(b" " * (part + 1 - self._given))
        self._given = part + 1
        return True

    def answer(self) -> Decided | None:
        """Waits for it."""
        self._listening.join()
        try:
            return msgspec.json.decode(self._heard, type=Decided)
        except msgspec.DecodeError:
            return None

    def _listen(self, pipe: IO[bytes]) -> None:
        while said := pipe.read(2**16):
            self._heard += said


def _part(done: int, total: int) -> int:
    return done * _PARTS // total if done < total else _PARTS


@contextmanager
def helping(source: Source, location: str | None) -> Iterator[Helper | None]:
    """`location` is where it may read the same log. None, if it would not pay or cannot start."""
    size, is_export = source.share_read(0)[1], isinstance(source, Export)
    is_long, helper = size >= (LEAST_BYTES if is_export else LEAST_EVENTS), None
    with ExitStack() as running:
        if location and is_long and sys.executable and (os.cpu_count() or 1) > 1:
            with suppress(OSError):
                helper = Helper(Task(os.fsencode(location), is_export), running)
        yield helper


def _decide(source: Source, orders: IO[bytes], progress: IO[bytes]) -> Decided | None:
    """The first process checks the chain, and heeds no answer unless that holds."""
    log, latest = Log(source.fetch, 0), SessionState()
    audit, given = OutcomeAudit(log), 0
    for rows in commands(cast("Iterator[list[Row]]", source.scan()), log):
        part = _part(*source.share_read(log.size))
        while part >= given and (space := orders.read(1)):
            given += progress.write(space)
            progress.flush()
        if part >= given or audit.check.faults:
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
    orders, replies = sys.stdin.buffer, sys.stdout.buffer
    with _opened(msgspec.json.decode(orders.readline(), type=Task)) as source:
        replies.write(msgspec.json.encode(_decide(source, orders, replies)))
    gc.freeze()


if __name__ == "__main__":
    _main()
