"""Checking the cache against a replay of the log."""

import msgspec

from ledger.audit.verdict import Check
from ledger.store.tables import HEAD, Tables
from ledger.story.cache import is_foreign, stored_head
from ledger.story.pages import PageCache
from ledger.story.story import Story

_HARMLESS = "`rebuild` mends that"


def check_caches(tables: Tables, replayed: Story | None) -> Check:
    check = Check("caches")
    if replayed is None:
        check.conclude("", "there is no sound replay to compare them with")
    elif tables.head is None or is_foreign(tables.head):
        check.conclude("", "this release has stored none; the next action will")
    elif (head := stored_head(tables)) is None:
        check.fail(None, f"the cache is damaged, or is of another log; {_HARMLESS}")
    else:
        fresh, due = replayed.head(), replayed.pages.changed()
        stored, doubt = PageCache(head.sums, tables.page), None
        head.sums = fresh.sums
        if head != fresh:
            check.fail(None, f"the cached present differs from a replay; {_HARMLESS}")
        for key in sorted({*due, *stored.sums}):
            body = stored.stored(key)
            unsound = body is None and key in stored.sums
            if unsound and tables.page(HEAD) != tables.head:
                doubt = "play went on meanwhile, and the pages that it changed were not compared"
            elif unsound or not _same(body, due.get(key)):
                check.fail(None, f"the cached page {key} differs from a replay; {_HARMLESS}")
        check.conclude("equal to a replay", doubt)
    return check


def _same(one: bytes | None, other: bytes | None) -> bool:
    return one == other or _content(one) == _content(other)


def _content(page: bytes | None) -> object:
    """A page that has been emptied equals one that was never written."""
    return (page and msgspec.msgpack.decode(page)) or None
