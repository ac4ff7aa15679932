"""Server-sent events: the log's length on connecting, and whenever anything changes."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from msgspec import Struct
from starlette.concurrency import run_in_threadpool

from ledger import limits
from ledger.errors import LedgerError
from ledger.server.calls import Call, Site, version_of
from ledger.server.keys import Caller
from ledger.server.replies import Rejected
from ledger.server.requests import Nothing
from ledger.store.failures import NoCampaign

_LOOK_EVERY = 0.15  # seconds, for what other programs write
_PING_EVERY = 5


class Version(Struct):
    version: str


class Subscription:
    """Stands for the stream, which only the server's own loop can open."""


def subscribe(call: Call, sent: Nothing) -> Subscription:
    """Server-sent events: the log's length, on connecting and at each change."""
    return Subscription()


def version(call: Call, sent: Nothing) -> Version:
    """What the stream would say, for a screen that has none."""
    changes = call.site.changes
    with suppress(NoCampaign):
        return Version(version_of(_tip(call.site)[1], changes))
    return Version("")


def _tip(site: Site) -> tuple[int, str | None]:
    with site.database.open(write=False) as tables:
        site.started = True
        site.read_keys(tables)
        return tables.log.size, tables.hash_at(tables.log.size)


class Streams:
    def __init__(self, site: Site, stopping: Callable[[], bool]) -> None:
        self._site = site
        self._stopping = stopping
        self._state: tuple[int, str | None, int] = (0, None, 0)
        self._news = asyncio.Event()
        self._looking = asyncio.Lock()
        self._open: Counter[str] = Counter()

    @property
    def version(self) -> str:
        return version_of(*self._state[1:])

    async def watch(self) -> None:
        while not self._stopping():
            if self._open.total() or not self._site.started:
                await self.look()
            await asyncio.sleep(_LOOK_EVERY)
        self._news.set()

    async def look(self) -> None:
        async with self._looking:
            with suppress(LedgerError):
                state = (*await run_in_threadpool(_tip, self._site), self._site.changes)
                if state != self._state:
                    news, self._news, self._state = self._news, asyncio.Event(), state
                    news.set()

    def check_room(self, caller: Caller) -> None:
        if self._open[caller.name] >= limits.STREAMS or self._open.total() >= limits.ALL_STREAMS:
            raise Rejected(429, "Too many screens are open.", hint="close one.")

    async def messages(self, caller: Caller) -> AsyncIterator[str]:
        """It ends when the key is revoked, or the server stops."""
        self._open[caller.name] += 1
        try:
            await self.look()
            sent = None
            while not self._stopping() and self._site.keys.holder(caller.key):
                if sent != self._state:
                    sent = self._state
                    data = json.dumps({"events": sent[0], "version": self.version})
                    yield f"retry: 1000\nid: {sent[0]}\ndata: {data}\n\n"
                    continue
                try:
                    await asyncio.wait_for(self._news.wait(), _PING_EVERY)
                except TimeoutError:
                    yield "event: ping\ndata:\n\n"
        finally:
            self._open[caller.name] -= 1
