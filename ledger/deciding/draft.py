"""An action while it is being decided."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import singledispatch
from itertools import count

from msgspec.structs import replace

from ledger import limits
from ledger.deciding.interpreter.scope import Budget
from ledger.errors import Refused
from ledger.model.commands import BaseCommand
from ledger.model.evolve import RULES
from ledger.model.outcomes import Change, Outcome, PassedOver, RollMade, RollOwed, Secretly
from ledger.model.records import Play, Revision, Rolled, fitting
from ledger.model.state import Character
from ledger.model.terms import ENGINE, NeededRoll, PendingSave
from ledger.model.world import World
from ledger.notation.arithmetic import Counting

# Given a roll and any total on record for it, the total to use; or None to leave it owed.
Supply = Callable[[NeededRoll, Rolled | None], Rolled | None]
_AS_IT_IS = nullcontext()


class Draft:
    """Collects outcomes and shows each character as those leave them. The world is not touched."""

    def __init__(
        self,
        world: World,
        action: int = 0,
        rolls: Mapping[str, Rolled] | None = None,
        supply: Supply | None = None,
        injuries: Mapping[str, str] | None = None,
    ) -> None:
        self.world = world
        self.rules = world.rules
        self.action = action
        self.rolls = dict(rolls or {})
        self.supply = supply
        self.bonuses: Mapping[str, int] = {}
        self.needed: dict[str, NeededRoll] = {}
        self.given: dict[str, str] = {}
        self._ids = dict(injuries or {})
        self._claimed: set[str] = set()
        self._uses: dict[str, int] = {}
        self.outcomes: list[Outcome] = []
        self.passed_over: dict[str, Refused] = {}
        self.changed: dict[str, Character] = {}
        self.budget = Budget(limits.WORK + limits.WORK_EACH * len(world.board))
        self.reacted_to: dict[str, Character | None] = {}
        # The secret that the whole action is, and the one of which its next outcome is a part.
        self.own_secret: str | None = None
        self.secret: str | None = None
        # For a die that has no total yet, what any total would come to, such as a check's grade.
        self.grading: dict[str, Callable[[int], object]] = {}
        self.counting: dict[str, Counting] = {}
        # For the GM, and not for the log.
        self.cautions: list[str] = []

    def __getitem__(self, who: str) -> Character:
        if character := self.changed.get(who) or self.world.board.get(who):
            return character
        if gone := self.world.find(who):
            raise Refused(f"{gone.name} is dismissed.", "recall them first.").offering(
                "recall", target=gone.name
            )
        raise Refused("Its character is not in the story at that point.")

    def living(self, who: str) -> Character:
        character = self[who]
        if character.standing == "dead":
            raise Refused(f"{character.name} is dead.", "a ruling can overrule that.").offering(
                "ruling", target=character.name, alive=True
            )
        return character

    def emit(self, change: Change, before: int | None = None) -> None:
        """`before` tells it ahead of outcomes that had to be decided first, such as its dice."""
        if before is None:
            self.outcomes.append(change)
        else:
            self.outcomes.insert(before, change)
        who = change.who
        character = self.changed.get(who) or self[who]
        self.changed[who] = RULES[type(change)](character, change, self.world.clock)

    def as_part_of(
        self, who: str, secret: str | None, rule: str = ""
    ) -> AbstractContextManager[None]:
        """What is decided meanwhile is part of that secret, if there is one."""
        return self._marked(who, secret, rule) if secret and not self.secret else _AS_IT_IS

    def openly(self, who: str) -> AbstractContextManager[None]:
        """For what follows from a secret's symptom, as it would from any other cause."""
        return self._marked(who, None) if self.secret and not self.own_secret else _AS_IT_IS

    @contextmanager
    def _marked(self, who: str, secret: str | None, rule: str = "") -> Iterator[None]:
        outer, self.secret = self.secret, secret
        self.outcomes.append(opening := Secretly(who, secret, rule))
        try:
            yield
        finally:
            self.secret = outer
            if self.outcomes[-1] is opening and not rule:
                self.outcomes.pop()
            else:
                self.outcomes.append(Secretly(who, outer))

    def caution_of_a_span(self, who: str | None, what: str, span: str, too_long: bool) -> None:
        whose = f"{self[who].name}'s" if who else "The"
        comes_to = f"more than {limits.YEARS:,} years" if too_long else "less than nothing"
        taken = "that much" if too_long else "one second"
        self.cautions.append(
            f"{whose} {what}, {span}, comes to {comes_to}. It is taken as {taken}."
        )

    def unique(self, key: str) -> str:
        """The key; or if it has been used in this action, the key with its count."""
        self._uses[key] = uses = self._uses.get(key, 0) + 1
        return key if uses == 1 else f"{key}#{uses}"

    def claim(self, shot: str) -> None:
        """The injury of a shot's location always has the shot's own id, saved against or not."""
        self._claimed.add(shot)

    def injury_id(self, shot: int, source: str) -> str:
        """A shot's first injury is ACTION.SHOT, and any further ones are ACTION.SHOT.N."""
        if source not in self._ids or self._ids[source] in self._claimed:
            first, taken = f"{self.action}.{shot}", {*self._ids.values(), *self._claimed}
            ids = (f"{first}.{n}" if n > 1 else first for n in count(1))
            self._ids[source] = next(id for id in ids if id not in taken)
        self.given[source] = self._ids[source]
        return self.given[source]

    def roll(self, need: NeededRoll) -> int | None:
        """Every die goes through here. One that is asked for twice is rolled once."""
        rolled = fitting(self.rolls, need)
        if need.purpose not in self.needed:
            self.needed[need.purpose] = need
            if self.supply and need.dice:
                recorded, rolled = rolled, self.supply(need, rolled)
                if rolled:
                    self.rolls[need.purpose] = rolled
                elif recorded:
                    del self.rolls[need.purpose]
        return rolled.total if rolled else None

    def owe(self, need: NeededRoll, save: PendingSave | None = None) -> None:
        if need.about and self[need.about].status != "dead":
            self.emit(RollOwed(need.about, self.action, need, save))

    def roll_or_owe(self, need: NeededRoll, at: int = 0) -> int | None:
        """For a roll with no outcome of its own to tell it."""
        total = self.roll(need)
        if total is None:
            self.owe(need)
        elif need.about and need.dice:
            self.emit(RollMade(need.about, need.purpose, need.what, need.dice, total, at))
        return total

    def revision(self, play: Play) -> Revision:
        needed = tuple(self.needed.values())
        decided = replace(
            play,
            rolls=self.rolls,
            needed=needed,
            state="active",
            lapse=None,
            engine=ENGINE,
            injuries=self._ids,
        )
        return Revision(decided, self.outcomes)

    def those_who(self, targets: Iterable[str], check: Callable[[str], object]) -> list[str]:
        """An action on several lapses only for those who fail the check, unless all do."""
        kept = []
        for who in targets:
            try:
                check(who)
                kept.append(who)
            except Refused as refusal:
                # Its traceback leads back to this draft, and the two would never be freed.
                self.passed_over[who] = refusal.with_traceback(None)
                self.outcomes.append(PassedOver(who))
        if self.passed_over and not kept:
            raise self.passed_over.pop(next(iter(self.passed_over)))
        return kept

    def needs(self, mechanism: object, command: BaseCommand, name: str) -> None:
        """Refuses an input that was given, if the rules lack what it is for."""
        if not mechanism and command.has(name):
            raise command.unused_by(self.rules, name)


@singledispatch
def decider(command: BaseCommand, draft: Draft) -> None:
    """Each verb registers its own, with `@decider.register`."""
    raise NotImplementedError(f"{command.kind} has no decider")
