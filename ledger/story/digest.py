"""What the index keeps of one chapter. It is made from the chapter's own events, and no state."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import compress, count, repeat
from typing import Any, get_args

from msgspec import Raw, Struct, msgpack

from ledger.model import outcomes as o
from ledger.model.commands import cast_of, written_in
from ledger.model.records import Play, Revision
from ledger.model.terms import InjuryTerms
from ledger.notation.text import searchable

# All that can begin or end an injury, a life or a stay on the board.
TurningPoint = (
    o.Injured | o.InjuryEnded | o.BleedingStopped | o.PenaltyFaded | o.DeadlineMet | o.Aided
    | o.Died | o.StatusChanged | o.Added | o.Edited | o.Dismissed | o.Recalled | o.Staged
)  # fmt: skip
_IS_TURNING_POINT = frozenset(get_args(TurningPoint)).__contains__
_ONLY_TOLD = frozenset(get_args(o.OnlyTold))


class Digest(Struct):
    """`touched` is whom it changes. Some join the `party` in it. Some are `seated` on the board,
    and some have `left` it by its end. `turns` holds the places in the log of each character's
    turning points, and `altered` the injuries that begin, change or end.

    `names` are those given in it, and `injuries` the words of those that begin: each after its
    id, in a line. `words` are its notes and stories. All three are `searchable`.
    """

    touched: list[str]
    party: list[str]
    seated: list[str]
    left: list[str]
    packed_turns: Raw
    altered: list[str]
    names: str
    injuries: str
    words: str
    topics: list[str]

    @property
    def turns(self) -> dict[str, list[int]]:
        """They are most of a digest, and only the timeline reads them."""
        return msgpack.decode(self.packed_turns, type=dict[str, list[int]])


def injury_words(injury: InjuryTerms) -> str:
    """What a search for an injury looks in."""
    return f"{injury.name or ''} {injury.location or ''}"


def topic_of(outcome: o.Outcome) -> str | None:
    """What can be searched for though no text says it."""
    if type(outcome) is o.Injured:
        return "scar" if outcome.injury.permanent else None
    if type(outcome) is o.Staged:
        return "scar" if outcome.left else None
    return "death" if type(outcome) is o.Died else None


class Digesting:
    """Takes a chapter's standing actions, in story order."""

    def __init__(self) -> None:
        self._touched: set[str] = set()
        self._points: list[tuple[int, Any]] = []
        self._words: set[str] = set()

    def see(self, seqs: Iterable[int], outcomes: list[o.Outcome]) -> None:
        """Those that are not only told. A rebuild passes all of them through here."""
        self._touched.update(map(getattr, outcomes, repeat("who"), repeat("")))
        turning = map(_IS_TURNING_POINT, map(type, outcomes))
        self._points += compress(zip(seqs, outcomes, strict=True), turning)

    def see_play(self, play: Play) -> None:
        """One that stands, and has no words of the GM's, need not be seen."""
        if play.state != "active":
            self._touched.update(cast_of(play.command))
        self._words.update(written_in(play.command), filter(None, [play.note]))

    def done(self) -> Digest:
        """And it begins afresh."""
        turns, altered, party = defaultdict[str, list[int]](list), set[str](), set[str]()
        seated, left, names, injuries = set[str](), set[str](), list[str](), list[str]()
        topics = set[str | None]()
        for seq, point in self._points:
            kind, who = type(point), point.who
            turns[who].append(seq)
            if kind is o.Injured:
                altered.add(point.injury.id)
                injuries.append(f"{point.injury.id} {injury_words(point.injury)}")
                topics.add(topic_of(point))
            elif kind is o.Died:
                topics.add(topic_of(point))
            elif kind is o.Dismissed:
                left.add(who)
            elif kind is o.Added or kind is o.Recalled:
                seated.add(who)
                left.discard(who)
            elif hasattr(point, "injury"):
                altered.add(point.injury)
                if kind is o.Staged:
                    topics.add(topic_of(point))
            if kind is o.Added or kind is o.Edited:
                given = getattr(point, "character", point)
                if given.name:
                    names.append(f"{who} {given.name}")
                if given.npc is False:
                    party.add(who)
        digest = Digest(
            sorted(self._touched - {""}), sorted(party), sorted(seated), sorted(left),
            Raw(msgpack.encode(turns)), sorted(altered), _lines(names), _lines(injuries),
            _lines(sorted(self._words)), sorted(filter(None, topics)),
        )  # fmt: skip
        self._touched, self._points, self._words = set(), [], set()
        return digest


def digest_of(revisions: Iterable[tuple[int, Revision]]) -> Digest:
    """Each comes with its place in the log."""
    digesting = Digesting()
    for first, (play, outcomes) in revisions:
        changes = [type(outcome) not in _ONLY_TOLD for outcome in outcomes]
        digesting.see(compress(count(first + 1), changes), [*compress(outcomes, changes)])
        digesting.see_play(play)
    return digesting.done()


def _lines(texts: list[str]) -> str:
    return "\n".join(map(searchable, texts))
