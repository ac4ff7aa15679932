"""The story in parts: each is a session, with whatever came after it and before the next."""

from bisect import bisect_right

from ledger.story.bookkeeping import Session
from ledger.story.story import Story


class Parts:
    """The first also has all that came before it. With no session yet, the story is one part."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.sessions = story.book.sessions
        self._starts = [1, *(each.first for each in self.sessions[1:]), story.tip.action + 1]

    def of(self, action: int) -> int:
        """Counted from 0."""
        return bisect_right(self._starts, self.story.place(action)[0], hi=len(self._starts) - 1) - 1

    def session(self, part: int) -> Session | None:
        return self.sessions[part] if self.sessions else None

    def bounds(self, part: int) -> tuple[int, int]:
        """Its first and last actions that were played in their turn."""
        return self._starts[part], self._starts[part + 1] - 1

    def position(self, action: int) -> float:
        """Each part is 1 long, so that an evening's fight has as much room as a year of rest."""
        first, last = self.bounds(part := self.of(action))
        return round(part + (self.story.place(action)[0] - first + 0.5) / (last - first + 1), 4)
