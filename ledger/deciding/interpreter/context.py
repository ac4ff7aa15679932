"""To whom a rule is being applied, where and when; and its formulas, worked out there."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from msgspec import Struct
from msgspec.structs import replace

from ledger import limits
from ledger.deciding.draft import Draft
from ledger.deciding.interpreter.rolled_spans import seconds_of
from ledger.deciding.interpreter.scope import Scope, blaming_rule, rule_failure, secret_behind
from ledger.errors import Refused
from ledger.model.state import Character, Injury
from ledger.model.terms import NeededRoll
from ledger.notation.arithmetic import Counting, Meaning, number
from ledger.notation.dice import Dice
from ledger.notation.formulas import span_formula
from ledger.notation.spans import LONGEST, unit_of
from ledger.notation.text import slug
from ledger.rules.schema import Formula


class Owed(Exception):
    """A die is owed, so what depends on it has to wait."""


class RuleContext(Struct, frozen=True):
    """It is `at` seconds into the action, or `ago` before it.

    `part` and `injury` are those in hand, such as where a shot landed, and `named_part` is the GM's
    word on where an injury is. `rule` names whatever is being applied. In an action that is about
    everyone, rolls are told apart by whose they are, and so it is `shared`.
    """

    draft: Draft
    who: str
    shot: int = 0
    at: int = 0
    part: str | None = None
    named_part: str | None = None
    story: str | None = None
    ago: int | str = 0
    shared: bool = False
    rule: str = ""
    timer: str | None = None
    was: Character | None = None
    names: dict[str, Meaning] = {}
    depth: int = 0
    injury: Injury | None = None
    entry: str = ""  # of the list that is being gone through

    @property
    def character(self) -> Character:
        return self.draft[self.who]

    @property
    def in_hand(self) -> Injury | None:
        """As it is at this moment; or if it has ended, as it last was."""
        if self.injury and (now := self.character.injury(self.injury.id)) and now.healing:
            return replace(now, age=now.age + self.at) if now.lasts else now
        return self.injury

    def afresh(self, part: str | None = None, **names: Meaning) -> "RuleContext":
        """Another event, for the same character at the same moment."""
        return RuleContext(
            self.draft, self.who, self.shot, self.at, part, shared=self.shared,
            was=self.character, names=names, depth=self.depth,
        )  # fmt: skip

    def about(self, injury: Injury) -> "RuleContext":
        """For what an injury does by itself."""
        own = replace(self.afresh(injury.location), injury=injury)
        return own.under(injury.name or injury.id)

    def under(self, rule: str) -> "RuleContext":
        deeper = replace(self, rule=rule, depth=self.depth + 1)
        if self.depth > limits.DEPTH:
            raise deeper.failure(f"It is reached through more than {limits.DEPTH} others.")
        return deeper

    def key(self, kind: str, name: str) -> str:
        """Names one thing of this action, in a way that no correction changes."""
        whose = f"@{self.who}" if self.shared else ""
        return self.draft.unique(f"{kind}.{self.shot or 1}/{slug(name)[:40]}{whose}")

    def need(self, kind: str, name: str, what: str) -> NeededRoll:
        who, purpose, secret = self.who, self.key(kind, name), self.draft.secret
        return NeededRoll(purpose, kind, None, what, who, who, self.shot, self.timer, secret)

    def part_of(self, injury: Injury) -> AbstractContextManager[None]:
        """What is decided meanwhile is as secret as that injury."""
        return self.draft.as_part_of(self.who, injury.secret)

    def because_of(self, *formulas: Formula | None) -> AbstractContextManager[None]:
        """What hangs on these formulas is part of any secret that changes what they ask."""
        character, rules = self.character, self.draft.rules
        secret = character.burden.secrets and secret_behind(rules, character, self.part, formulas)
        return self.draft.as_part_of(self.who, secret or None, self.rule * ("damage" in self.names))

    def scope(self, kind: str = "effect", what: str | None = None) -> Scope:
        def roll(dice: Dice, counting: Counting | None) -> int:
            need = self.need(kind, f"{dice.text} {self.rule}", what or self.rule)
            if counting:
                self.draft.counting[need.purpose] = counting
            total = self.draft.roll_or_owe(need.on(dice.text), self.at)
            if total is None:
                raise Owed
            return total

        return self.scope_rolling(roll)

    def scope_rolling(self, roll: Callable[[Dice, Counting | None], int]) -> Scope:
        draft, injury = self.draft, self.injury and self.in_hand
        return Scope(
            draft.rules, self.character, self.part, draft.budget, self.names, self.was, roll, injury
        )

    def holds(self, test: Formula) -> bool:
        if isinstance(test, bool):
            return test
        with self.blamed():
            return bool(self.scope().of(test))

    def whole(self, formula: Formula, what: str | None = None) -> int:
        """`what` names any dice in it, in place of the rule."""
        if not isinstance(formula, str):
            return int(formula)
        with self.blamed():
            return self.scope(what=what).whole(formula)

    def result(self, name: str) -> int:
        """An event's number, as its rules have left it."""
        return max(int(number(self.names[name])), 0)

    def seconds(self, span: int | str, kind: str, name: str, what: str) -> int | None:
        """None while its dice are owed. A formula may come to no time at all."""
        computed = span_formula(span) if isinstance(span, str) else None
        if computed is None:
            return seconds_of(self.draft, span, self.need(kind, name, what), self.at)
        unit = unit_of(computed[1], self.draft.rules.round_seconds)
        try:
            with self.blamed():
                seconds = int(number(self.scope(kind, what).of(computed[0])) * unit)
        except Owed:
            return None
        if not 0 <= seconds <= LONGEST:
            self.draft.caution_of_a_span(self.who, what, str(span), too_long=seconds > 0)
        return max(min(seconds, LONGEST), 0)

    def blamed(self) -> AbstractContextManager[None]:
        return blaming_rule(self.rule, self.character.name)

    def failure(self, why: str, sort: type[Refused] = Refused) -> Refused:
        return rule_failure(self.rule, self.character.name, sort(why))
