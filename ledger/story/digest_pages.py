"""Where the digests of closed chapters are kept. Several share a page, since all are read."""

from msgspec import Raw, msgpack

from ledger.story.digest import Digest
from ledger.story.pages import PageCache

_TO_A_PAGE = 16
_READ = msgpack.Decoder(Digest).decode


def keep_digest(pages: PageCache, chapter: int, digest: Digest) -> None:
    page, place = divmod(chapter, _TO_A_PAGE)
    digests = [*pages.read(f"digests/{page}", list[Raw])]
    digests[place : place + 1] = [Raw(msgpack.encode(digest))]
    pages.put(f"digests/{page}", digests)


def kept_digests(pages: PageCache, chapters: int) -> list[Digest]:
    """Those of the first so many."""
    names = (f"digests/{first // _TO_A_PAGE}" for first in range(0, chapters, _TO_A_PAGE))
    kept = [raw for name in names for raw in pages.read(name, list[Raw])]
    return [*map(_READ, kept[:chapters])]
