"""A second process, which checks the first part of a long log while the first checks the rest.

It only ever says that its part holds, up to an event with a certain hash. If it finds a fault, or
fails in any way, the first process does that part itself.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import IO, cast

import msgspec

from ledger.audit.source import Source, batches
from ledger.audit.walk import SoundPart, Walk
from ledger.store.exports import Export, open_export
from ledger.store.log import Log
from ledger.store.rows import Row

# A shorter log is checked before a helper has started.
LEAST_EVENTS, LEAST_BYTES = 30_000, 10_000_000
# The helper's part, for both to finish together. The first process also checks the whole chain.
SHARE, SHARE_OF_AN_IMPORT = 0.6, 0.66
_SIGNS_OF_LIFE = 100


class Task(msgspec.Struct):
    """`reach` is in the source's own measure, events or bytes."""

    location: bytes
    is_export: bool
    reach: int

    def covers(self, source: Source, log: Log) -> bool:
        """Whether the block that has just been read is the helper's."""
        return source.share_read(log.size)[0] <= self.reach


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
        running.callback(process.kill)
        assert process.stdin
        assert process.stdout
        self.task, self._replies = task, process.stdout
        process.stdin.write(msgspec.json.encode(task) + b"\n")

    def answer(self) -> SoundPart | None:
        """Waits for it."""
        try:
            return msgspec.json.decode(self._replies.readline(), type=SoundPart)
        except msgspec.DecodeError:
            return None


@contextmanager
def helping(
    source: Source, location: str | None, importing: bool = False
) -> Iterator[Helper | None]:
    """`location` is where it may read the same log. None, if it would not pay or cannot start."""
    size, is_export = source.share_read(0)[1], isinstance(source, Export)
    is_long, helper = size >= (LEAST_BYTES if is_export else LEAST_EVENTS), None
    reach = int(size * (SHARE_OF_AN_IMPORT if importing else SHARE))
    with ExitStack() as running:
        if location and is_long and sys.executable and (os.cpu_count() or 1) > 1:
            with suppress(OSError):
                helper = Helper(Task(os.fsencode(location), is_export, reach), running)
        yield helper


def _check(task: Task, source: Source, replies: IO[bytes]) -> SoundPart | None:
    """The first process checks the chain, and heeds no answer unless that holds."""
    log, signs = Log(source.fetch, 0), 0
    walk = Walk(log)
    for commands in batches(cast("Iterator[list[Row]]", source.scan()), log):
        if walk.faulty or not task.covers(source, log):
            break
        walk.see(commands)
        if source.share_read(log.size)[0] * _SIGNS_OF_LIFE > signs * task.reach:
            signs += replies.write(b" ")
            replies.flush()  # which fails, and so ends this, if the first process is gone
    return walk.so_far()


def _opened(task: Task) -> AbstractContextManager[Source]:
    location = os.fsdecode(task.location)
    if task.is_export:
        return open_export(location)
    from ledger.store.database import Database

    return Database(location).open(write=False, upgrade=False)


def _main() -> None:
    gc.set_threshold(100_000)
    task, replies = msgspec.json.decode(sys.stdin.buffer.readline(), type=Task), sys.stdout.buffer
    with _opened(task) as source:
        replies.write(msgspec.json.encode(_check(task, source, replies)) + b"\n")
        replies.flush()


if __name__ == "__main__":
    _main()
