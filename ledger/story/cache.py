"""Getting the story from the cache where that is sound, and from the log where it is not."""

from zlib import crc32

import msgspec

from ledger.store import codec
from ledger.store.log import Progress
from ledger.store.tables import HEAD, Tables
from ledger.story.pages import PageCache
from ledger.story.rebuild import rebuild
from ledger.story.story import CHAPTER, Head, Story

# Raise the first number when a page changes shape. A release that knows other events also
# distrusts the cache, and so meets those events in the log.
_FORMAT = f"14 {CHAPTER} {sorted(codec.VERSIONS.items())}"


def _checksum(body: bytes) -> bytes:
    return crc32(body).to_bytes(4)


def is_foreign(page: bytes) -> bool:
    """Whether a head is whole, but was written by another release."""
    return page[:4] == _checksum(page[4:]) and page[4:8] != _checksum(_FORMAT.encode())


def stored_head(tables: Tables) -> Head | None:
    """The head lists the other pages' checksums, so it carries its own."""
    page, size = tables.head, tables.log.size
    if not page or page[:4] != _checksum(page[4:]) or is_foreign(page):
        return None
    try:
        head = msgspec.msgpack.decode(page[8:], type=Head)
    except msgspec.DecodeError:
        return None
    return head if (head.tip.seq, head.tip.hash) == (size, tables.hash_at(size)) else None


def load_story(tables: Tables, progress: Progress | None = None) -> tuple[Story, bool]:
    """The story, and whether it had to be rebuilt."""
    head = stored_head(tables)
    if head is None:
        return rebuild(tables, progress=progress), True
    pages = PageCache(head.sums, tables.page, lambda: rebuild(tables, head.tip.seq, progress).pages)
    return Story(tables.log, pages, head), False


def save_story(tables: Tables, story: Story, afresh: bool) -> None:
    story.catch_up()
    pages = story.pages.changed()
    head = _checksum(_FORMAT.encode()) + msgspec.msgpack.encode(story.head())
    tables.write_pages(pages | {HEAD: _checksum(head) + head}, only=afresh)
