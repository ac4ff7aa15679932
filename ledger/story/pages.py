"""The cache: pages that are trusted only while they match their checksums."""

from collections.abc import Callable
from typing import Any, TypeVar
from zlib import crc32

import msgspec

T = TypeVar("T")


class PageCache:
    """A missing or damaged page is made again by `replay`, so it can never change an answer.

    `read` gives a page to look at. `edit` gives one to change in place, which stays decoded until
    it is saved. `put` encodes at once, which keeps a long rebuild small in memory.
    """

    def __init__(
        self,
        sums: dict[str, int] | None = None,
        load: Callable[[str], bytes | None] = lambda key: None,
        replay: Callable[[], "PageCache"] | None = None,
    ) -> None:
        self.sums = dict(sums or {})
        self._load = load
        self._replay = replay
        self._changed: dict[str, bytes] = {}
        self._editing: dict[str, Any] = {}
        self._decoded: dict[str, Any] = {}

    def read(self, key: str, shape: type[T]) -> T:
        """A page that was never written is an empty one."""
        page: T | None = self._editing.get(key, self._decoded.get(key))
        if page is None:
            body = self._bytes(key)
            page = shape() if body is None else msgspec.msgpack.decode(body, type=shape)
            if len(self._decoded) > 16:
                del self._decoded[next(iter(self._decoded))]
            self._decoded[key] = page
        return page

    def edit(self, key: str, shape: type[T]) -> T:
        if key not in self._editing:
            self._editing[key] = self.read(key, shape)
        page: T = self._editing[key]
        return page

    def put(self, key: str, page: object) -> None:
        self._decoded.pop(key, None)
        self._store(key, msgspec.msgpack.encode(page))

    def copy(self) -> "PageCache":
        """What is put in it is never saved."""
        changed = dict(self.changed())
        copy = PageCache(self.sums, self._load, self._replay)
        copy._changed = changed
        return copy

    def changed(self) -> dict[str, bytes]:
        for key, page in self._editing.items():
            self.put(key, page)
        return self._changed

    def stored(self, key: str) -> bytes | None:
        body = self._load(key)
        return body if body is not None and crc32(body) == self.sums.get(key) else None

    def _store(self, key: str, body: bytes) -> None:
        self._changed[key] = body
        self.sums[key] = crc32(body)

    def _bytes(self, key: str) -> bytes | None:
        if key not in self.sums:
            return None
        if body := self._changed.get(key) or self.stored(key):
            return body
        assert self._replay
        for name, sound in self._replay().changed().items():
            if name not in self._changed:
                self._store(name, sound)
        return self._changed.get(key)
