"""Getting the story from the cache where that is sound, and from the log where it is not."""

from ledger.history.pages import Pages, sealed, unsealed
from ledger.history.rebuild import rebuild
from ledger.history.story import CHAPTER, Head, Story
from ledger.store import codec
from ledger.store.log import Progress
from ledger.store.tables import Tables

HEAD = "head"
# Raise the first number when a page changes shape. A release that knows other events also
# distrusts the cache, and so meets those events in the log.
_SALT = f"1 {CHAPTER} {codec.VERSION} {sorted([*codec.NAMES.values(), *codec.PLAYS])}".encode()


def stored_head(tables: Tables) -> Head | None:
    head = unsealed(tables.page(HEAD), _SALT, Head)
    size = tables.log.size
    return head if head and (head.tip.seq, head.tip.hash) == (size, tables.hash_at(size)) else None


def load_story(tables: Tables, progress: Progress | None = None) -> tuple[Story, bool]:
    """The story, and whether it had to be rebuilt."""
    head = stored_head(tables)
    if head is None:
        return rebuilt(tables, progress), True
    pages = Pages(head.sums, tables.page, lambda: rebuild(tables, head.tip.seq, progress).pages)
    return Story(tables.log, pages, head), False


def rebuilt(tables: Tables, progress: Progress | None = None) -> Story:
    story = rebuild(tables, progress=progress)
    story.log = tables.log
    return story


def save_story(tables: Tables, story: Story, afresh: bool) -> None:
    pages = story.pages.changed()
    tables.write_pages([*pages.items(), (HEAD, sealed(story.head(), _SALT))], only=afresh)
