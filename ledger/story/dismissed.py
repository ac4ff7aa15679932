"""Where the dismissed are kept once their chapter has closed, indexed by id and by name."""

import re
from bisect import insort
from collections.abc import Iterable, Iterator, Mapping
from zlib import crc32

from ledger.model.state import Character
from ledger.notation.text import key
from ledger.story.pages import PageCache

Dismissed = dict[str, Character]
Index = dict[str, dict[int, list[int]]]  # stem, then number: the chapters that hold them

_BUCKETS = 64
_NUMBERED = re.compile(r"(.*)-([1-9][0-9]{0,8})")


def numbered(name: str) -> tuple[str, int]:
    """`Guard-12` is number 12 of the stem `guard`; any other name is number 0 of itself."""
    name = key(name)
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 0)


def _by_id(who: str) -> tuple[str, int]:
    """No name holds a newline, so ids and names can share an index."""
    return f"\n{who}", 0


def _bucket(stem: str) -> str:
    return f"index/{crc32(stem.encode(errors='replace')) % _BUCKETS}"


class DismissedIndex:
    """Sees only the chapters before `chapter`."""

    def __init__(self, pages: PageCache, chapter: int) -> None:
        self.pages = pages
        self.chapter = chapter

    def bench(self, chapter: int) -> Dismissed:
        return self.pages.read(f"bench/{chapter}", Dismissed)

    def find(self, who: str) -> Character | None:
        chapters = self._chapters(*_by_id(who))
        return self.bench(chapters[-1]).get(who) if chapters else None

    def once_named(self, name: str) -> Iterator[Character]:
        """Only the last to leave under a name can still hold it."""
        for chapter in self._chapters(*numbered(name))[-1:]:
            yield from (c for c in self.bench(chapter).values() if key(c.name) == name)

    def numbers(self, stem: str) -> Iterable[int]:
        return self.pages.read(_bucket(stem), Index).get(stem, ())

    def everyone(self) -> Iterator[Character]:
        for chapter in range(self.chapter):
            yield from self.bench(chapter).values()

    def shelve(self, bench: Dismissed) -> bool:
        """Stores this chapter's dismissed, and says whether they differ from what was there."""
        before = self.bench(self.chapter)
        if before == bench:
            return False
        old, new = _entries(before), _entries(bench)
        for stem, number in new - old:
            numbers = self.pages.edit(_bucket(stem), Index).setdefault(stem, {})
            insort(numbers.setdefault(number, []), self.chapter)
        for stem, number in old - new:
            index = self.pages.edit(_bucket(stem), Index)
            index[stem][number].remove(self.chapter)
            if not index[stem][number]:
                del index[stem][number]
            if not index[stem]:
                del index[stem]
        self.pages.put(f"bench/{self.chapter}", bench)
        return True

    def _chapters(self, stem: str, number: int) -> list[int]:
        chapters = self.pages.read(_bucket(stem), Index).get(stem, {}).get(number, ())
        return [chapter for chapter in chapters if chapter < self.chapter]


def _entries(bench: Mapping[str, Character]) -> set[tuple[str, int]]:
    return {entry for c in bench.values() for entry in (_by_id(c.id), numbered(c.name))}
