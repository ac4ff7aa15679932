"""Where each action stands in the story, since one played with --before is out of turn."""

import sys
from collections import defaultdict
from itertools import islice

from ledger.story.bookkeeping import Bookkeeping

Place = tuple[int, int]


class Order:
    """An action that was played in its turn is a root. Each insertion belongs to one root."""

    def __init__(self, book: Bookkeeping) -> None:
        self._book = book
        self._known = 0
        self._roots: dict[int, int] = {}
        self._put_before: dict[int, list[int]] = defaultdict(list)
        self._ranks: dict[int, dict[int, int]] = {}

    def place(self, action: int) -> Place:
        """Its root, and its rank among that root's insertions. The root itself comes last."""
        self._catch_up()
        root = self._roots.get(action)
        if root is None:
            return action, sys.maxsize
        if root not in self._ranks:
            self._ranks[root] = {each: rank for rank, each in enumerate(self.leading_to(root))}
        return root, self._ranks[root][action]

    def leading_to(self, action: int) -> list[int]:
        """An action, after all that were put before it, and all that were put before those."""
        self._catch_up()
        waiting, told = [action], []
        while waiting:
            told.append(waiting.pop())
            waiting += self._put_before.get(told[-1], ())
        return told[::-1]

    def _catch_up(self) -> None:
        inserted = self._book.inserted
        if len(inserted) == self._known:
            return
        for action, before in islice(inserted.items(), self._known, None):
            if 0 < before < action:
                self._roots[action] = root = self._roots.get(before, before)
                self._put_before[before].append(action)
                self._ranks.pop(root, None)
        self._known = len(inserted)
