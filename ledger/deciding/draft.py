"""An action while it is being decided."""

from collections.abc import Callable, Iterable, Mapping

from ledger.errors import Refused
from ledger.model.evolve import evolve
from ledger.model.outcomes import Change, Outcome, PassedOver
from ledger.model.records import Rolled
from ledger.model.state import Character
from ledger.model.world import World
from ledger.notation.dice import Dice
from ledger.notation.text import as_word

# Given a purpose, the dice and a description for people, a rolled; or None to leave it owed.
Supply = Callable[[str, Dice, str], Rolled | None]

ONE_OF_TWO = "give one. In `amend`, --unset FLAG takes the other away."


class Draft:
    """Collects outcomes and shows each character as those leave them. The world is not touched."""

    def __init__(
        self,
        world: World,
        action: int = 0,
        rolls: Mapping[str, Rolled] | None = None,
        supply: Supply | None = None,
    ) -> None:
        self.world = world
        self.rules = world.rules
        self.action = action
        self.rolls = dict(rolls or {})
        self.supply = supply
        self.outcomes: list[Outcome] = []
        self.passed_over: dict[str, Refused] = {}
        self.changed: dict[str, Character] = {}

    def __getitem__(self, who: str) -> Character:
        if character := self.changed.get(who) or self.world.board.get(who):
            return character
        if gone := self.world.find(who):
            raise Refused(
                f"{gone.name} is dismissed.", f"`recall {as_word(gone.name)}` brings them back."
            )
        raise Refused("Its character is not in the story at that point.")

    def living(self, who: str) -> Character:
        character = self[who]
        if character.status == "dead":
            raise Refused(
                f"{character.name} is dead.",
                f"`ruling {as_word(character.name)} --alive` overrules that.",
            )
        return character

    def emit(self, change: Change) -> None:
        self.outcomes.append(change)
        self.changed[change.who] = evolve(self[change.who], change, self.world.clock)

    def roll(self, purpose: str, dice: Dice, description: str) -> int | None:
        """A recorded throw counts only for the dice that it could have come from."""
        rolled = self.rolls.get(purpose)
        if rolled and (
            rolled.dice == dice.text or (not rolled.faces and rolled.total in dice.totals)
        ):
            return rolled.total
        if self.supply and (rolled := self.supply(purpose, dice, description)):
            self.rolls[purpose] = rolled
            return rolled.total
        return None

    def those_who(self, targets: Iterable[str], check: Callable[[str], object]) -> list[str]:
        """An action on several lapses only for those who fail the check, unless all do."""
        kept = []
        for who in targets:
            try:
                check(who)
                kept.append(who)
            except Refused as refusal:
                self.passed_over[who] = refusal
                self.outcomes.append(PassedOver(who))
        if self.passed_over and not kept:
            raise next(iter(self.passed_over.values()))
        return kept

    def needs(self, mechanism: object, flag: str, given: object) -> None:
        if given is not None and given is not False and not mechanism:
            raise Refused(f"{self.rules.name} has no use for {flag}.", "leave it out.")
