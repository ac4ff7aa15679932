"""Characters and the world, as they would be without what is kept from the players."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from ledger.deciding.interpreter.scope import Scope
from ledger.deciding.interpreter.timers import running
from ledger.errors import Refused
from ledger.model.state import UNSEEN, Character, OwedRoll
from ledger.model.terms import InjuryTerms, NeededRoll, action_of
from ledger.model.world import World


class Veil:
    """Over one world. One that is `as_it_was_played` may lack the marks of later secrets."""

    def __init__(self, world: World, as_it_was_played: bool = False) -> None:
        self.world, self._secrets, self._unmarked = world, world.secrets, as_it_was_played

    def covers(self, secret: str | None) -> bool:
        return secret is not None and self._secrets.hides(secret)

    def covers_injury(self, injury: InjuryTerms | str) -> bool:
        if isinstance(injury, str):
            return self._secrets.cover(injury)
        return self.covers(injury.secret) or self._secrets.cover(injury.id)

    def covers_character(self, who: str | None) -> bool:
        if not who:
            return False
        if character := self.world.find(who):
            return self.world.hides(character)
        return who in self._secrets.kept_by(action_of(who))

    def need(self, need: NeededRoll) -> NeededRoll | None:
        """One from before its injury was made a secret has no mark, but holds that one's timer."""
        injury = re.search(r"/([0-9.]+)$", need.holds or "")
        if (
            self.covers(need.secret)
            or (injury and self.covers_injury(injury[1]))
            or self.covers_character(need.about)
        ):
            return None
        return replace(need, roller=UNSEEN.id) if self.covers_character(need.roller) else need

    def character(self, whole: Character) -> Character:
        """Their pools, their counters and their status stay as they are."""
        if not (whole.burden.secrets or whole.owed or self._unmarked):
            return whole
        seen = replace(whole, owed=tuple(self._owed(whole)))
        if not (gone := [each for each in whole.injuries if self.covers_injury(each)]):
            return seen
        seen = seen.without(gone)
        if whole.status == "dying" != seen.status:
            seen = replace(seen, burden=replace(seen.burden, fatal=1))
        elif whole.status != seen.status:
            seen = replace(seen, standing=whole.status)
        return replace(seen, timers=self._timers(seen))

    def seen_world(self, revealed: Collection[str] = ()) -> World:
        """With those too who are only now being `revealed`."""
        world = self.world
        board = {
            who: self.character(each)
            for who, each in world.board.items()
            if who in revealed or not world.hides(each)
        }
        start = replace(world.snapshot(), board=board)
        seen = World(start, _OffTheBoard(self), world.stands, world.secrets, {}, world.salt_at)
        seen.dates = world.dates
        return seen

    def _owed(self, character: Character) -> Iterator[OwedRoll]:
        for owed in character.owed:
            if (need := self.need(owed.roll)) and not self._secrets.cover(f"{owed.action}.1"):
                yield replace(owed, roll=need)

    def _timers(self, seen: Character) -> dict[str, int]:
        """Less those of the ruleset's that run only because of a secret."""
        timers, rules = dict(seen.timers), self.world.rules
        for slot in running(rules, seen):
            with suppress(Refused):
                if not Scope(rules, seen, slot.part).of(slot.timer.test):
                    del timers[slot.key]
        return timers


class _OffTheBoard:
    def __init__(self, veil: Veil) -> None:
        self._veil, self._world = veil, veil.world

    def find(self, who: str) -> Character | None:
        return UNSEEN if who == UNSEEN.id else next(self._seen([self._world.find(who)]), None)

    def once_named(self, name: str) -> Iterator[Character]:
        return self._seen([self._world.named(name)])

    def numbers(self, stem: str) -> Iterable[int]:
        return ()

    def everyone(self) -> Iterator[Character]:
        return self._seen(self._world.everyone().values())

    def _seen(self, found: Iterable[Character | None]) -> Iterator[Character]:
        return (
            self._veil.character(each) for each in found if each and not self._world.hides(each)
        )
