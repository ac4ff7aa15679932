"""Finding the chapters that matter to a question, so that ten years cost what one does."""

from collections.abc import Collection, Iterable

from ledger.story.digest import Digest
from ledger.story.story import Story


class Index:
    """Each answer is a list of chapters, in order."""

    def __init__(self, story: Story) -> None:
        self.digests: list[Digest] = story.digests()

    def touching(self, cast: Collection[str]) -> list[int]:
        """Those that change any of these characters."""
        wanted = set(cast)
        return [n for n, each in enumerate(self.digests) if not wanted.isdisjoint(each.touched)]

    def attended_by(self, cast: Collection[str]) -> list[int]:
        """Those in which any of them could be named: they are on the board, or are touched."""
        wanted, present, found = set(cast), set[str](), []
        for number, each in enumerate(self.digests):
            present.update(wanted.intersection(each.seated))
            if present or not wanted.isdisjoint(each.touched):
                found.append(number)
            present.difference_update(each.left)
        return found

    def altering(self, injuries: Collection[str]) -> list[int]:
        wanted = set(injuries)
        return [n for n, each in enumerate(self.digests) if not wanted.isdisjoint(each.altered)]

    def altering_those_of(self, action: int) -> list[int]:
        """Those in which an injury that this action gave begins, changes or ends."""
        own = f" {action}."
        return [n for n, each in enumerate(self.digests) if own in " ".join(["", *each.altered])]

    def saying(self, text: str) -> list[int]:
        return [number for number, each in enumerate(self.digests) if text in each.words]

    def having(self, topic: str | None) -> list[int]:
        return [number for number, each in enumerate(self.digests) if topic in each.topics]

    def ever_named(self, text: str) -> set[str]:
        """The ids of those who have ever had that text in their name."""
        return _ids_with(text, (each.names for each in self.digests))

    def injuries_called(self, text: str) -> set[str]:
        return _ids_with(text, (each.injuries for each in self.digests))

    def party(self) -> list[str]:
        """Everyone who has ever been a player's character."""
        return list(dict.fromkeys(who for each in self.digests for who in each.party))

    def turning_points(self, cast: Collection[str]) -> dict[str, list[int]]:
        """Their places in the log, in story order."""
        found: dict[str, list[int]] = {who: [] for who in cast}
        for each in self.digests:
            turns = each.turns
            for who in found.keys() & turns.keys():
                found[who] += turns[who]
        return found


def _ids_with(text: str, pages: Iterable[str]) -> set[str]:
    lines = (line.partition(" ") for page in pages if text in page for line in page.split("\n"))
    return {id for id, _, words in lines if text in words}
