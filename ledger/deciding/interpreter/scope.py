"""What the names in a formula mean, for one character."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction

from ledger import limits
from ledger.errors import Refused, Remedy
from ledger.model.state import Character, Injury, pool_key
from ledger.model.terms import Effect
from ledger.notation.arithmetic import Counting, Meaning, evaluate, number
from ledger.notation.dice import Dice
from ledger.notation.formulas import parse_formula
from ledger.notation.spans import DAY
from ledger.notation.text import key, quoted, spoken
from ledger.rules.formula_names import OF_AN_EVENT, is_of_an_event, questions_in
from ledger.rules.places import rows_of, tables_of
from ledger.rules.schema import Counter, Formula, Ruleset

_OF_A_POOL = ("max", "full")
_FULL = 1_000  # what a formula reads for a pool that is kept elsewhere


class Undeclared(Refused):
    """A name that these rules lack, as when an injury began under others."""


def rule_failure(rule: str, name: str, why: Refused) -> Refused:
    message = f"The rule {quoted(rule)} fails for {name}. {why.message}"
    failure = type(why)(message, why.hint, "rule-failed")
    failure.remedies = why.remedies
    return failure if why.hint else to_be_mended(failure)


def to_be_mended(failure: Refused) -> Refused:
    failure.hint = "mend the ruleset, and adopt it."
    return failure.offering("adopt_rules", rules=...)


def in_the_past(failure: Refused, action: int, whose: str) -> None:
    """If it is a rule's fault: that rule dates from an action, and later rules do not reach it."""
    if failure.remedies == [Remedy("adopt_rules", {"rules": ...})]:
        failure.hint = f"that rule is {whose}, so mend the ruleset and adopt it before #{action}"
        failure.hint += ", or else strike that action out."
        failure.remedies = []
        failure.offering("adopt_rules", rules=..., before=action).offering("void", actions=action)


@contextmanager
def blaming_rule(rule: str, name: str) -> Iterator[None]:
    """A refusal from inside is the rule's fault, unless it is that of something typed."""
    try:
        yield
    except Refused as refusal:
        if refusal.input or refusal.cause == "rule-failed":
            raise
        raise rule_failure(rule, name, refusal) from refusal


class Budget:
    """Counts work, never time, so that the same action is refused on every machine."""

    def __init__(self, most: int = limits.WORK) -> None:
        self.most = most
        self.spent = 0

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self.most:
            raise Refused(
                "That is more work than one action may take.",
                'take it in steps; or give a timer a "while", so that it stops when it is idle.',
            )


class Scope:
    """`given` holds an event's names and those of `let`; `was` is the character before it. A `part`
    and an `injury` may be in hand."""

    def __init__(
        self,
        rules: Ruleset,
        character: Character,
        part: str | None = None,
        budget: Budget | None = None,
        given: Mapping[str, Meaning] = {},
        was: Character | None = None,
        roll: Callable[[Dice, Counting | None], int] | None = None,
        injury: Injury | None = None,
    ) -> None:
        self.rules = rules
        self.injury = injury
        self.character = character
        self.part = part
        self.budget = budget or Budget()
        self.given = given
        self.was = was or character
        self._roll = roll
        self._depth = 0
        self._within_effects = False

    def of(self, formula: Formula) -> Meaning:
        tree = parse_formula(formula)
        self.budget.spend(tree.size + 2)
        self._depth += tree.depth + 1
        if self._depth > 2 * limits.NESTING:
            raise Refused("Its values lead too deep into one another.")
        try:
            return evaluate(tree, self)
        finally:
            self._depth -= tree.depth + 1

    def whole(self, formula: Formula) -> int:
        """Rounded down."""
        result = math.floor(number(self.of(formula)))
        if abs(result) > limits.NUMBER:
            raise Refused(f"It comes to {result:,}, past the limit of {limits.NUMBER:,}.")
        return result

    def stat(self, name: str) -> int:
        """A pool stands for its maximum."""
        if name in self.character.pools:
            return self.character.pools[name].max
        if name in self.character.stats:
            return self.character.stats[name]
        if name not in self.rules.stats:
            return 0
        with blaming_rule(name, self.character.name):
            return self.whole(self.rules.stat_rules[name].default or 0)

    def key_of(self, name: str) -> str:
        """Of a pool or a counter: that of the part in hand, if each part has its own."""
        if name not in self.rules.numbers:
            raise Undeclared(f"There is no pool or counter {quoted(name)}.")
        if not self.rules.numbers[name].per_part:
            return name
        if self.part is None:
            raise Refused(f"Each part has its own {name}, and there is no part here.")
        return pool_key(name, self.part)

    def effects(self) -> list[tuple[str, Effect]]:
        """The ruleset's standing effects that apply, by name."""
        if self._within_effects or not fits(self.rules, self.character):
            return []
        self._within_effects, found = True, []
        for rule in self.rules.effects:
            with blaming_rule(rule.name, self.character.name):
                if self.of(rule.test):
                    penalties = self.penalties(rule.penalties)
                    effect = Effect("recover", penalties, {}, rule.conditions, rule.movement)
                    found.append((rule.name, effect))
        self._within_effects = False
        return found

    def penalties(self, formulas: Mapping[str, Formula]) -> dict[str, int]:
        """One that works out to no penalty is left out."""
        points = {scope: self.whole(formula) for scope, formula in formulas.items()}
        return {scope: n for scope, n in points.items() if n < 0}

    def meaning(self, name: str) -> Meaning:
        rules, character = self.rules, self.character
        stem, _, which = name.partition(".")
        source = self.was if which == "was" else character
        if stem in rules.numbers:
            rule, found = rules.numbers[stem], self.key_of(stem)
            if isinstance(rule, Counter):
                return rule.max if which == "max" else source.counters.get(found, 0)
            if character.elsewhere:
                return _FULL if rule.max is None else self.whole(rule.max)
            pool = source.pools.get(found)
            return 0 if pool is None else getattr(pool, which if which in _OF_A_POOL else "current")
        if name in rules.stats:
            is_list = rules.stat_rules[name].is_list
            return character.lists.get(name, ()) if is_list else self.stat(name)
        if which == "now" and stem in rules.stats:
            return self.stat(stem) + sum(e.abilities.get(stem, 0) for e in character.effects)
        if name in rules.options:
            return rules.number(name)
        if name in rules.values:
            return self.of(rules.values[name])
        if name in self.given:
            return self.given[name]
        if stem in ("status", "standing"):
            return source.status if stem == "status" else source.standing
        return self._common(name)

    def answer(self, question: str, word: str) -> int:
        injuries, wanted = self.character.injuries, key(word)
        self.budget.spend(len(injuries))
        if question == "tally":
            return sum(each.tallies.get(word, 0) for each in injuries)
        if question == "injured":
            here = (each for each in injuries if self.is_here(each.location))
            return any(each.healing and key(each.name or "") == wanted for each in here)
        if question == "gives":
            effects = [*self.injury.temporary] if self.injury else []
        else:
            effects = [*self.character.effects, *(effect for _, effect in self.effects())]
        names = (name for effect in effects for name in effect.conditions)
        return any(key(spoken(name)) == spoken(wanted) for name in names)

    def is_here(self, location: str | None) -> bool:
        return self.part is None or location in (None, self.part)

    def roll(self, dice: Dice, counting: Counting | None = None) -> int:
        if self._roll is None:
            raise Refused("Dice cannot be rolled here.")
        return self._roll(dice, counting)

    def _common(self, name: str) -> Meaning:
        character, injury = self.character, self.injury
        if injury and (name in injury.tallies or name in self.rules.tally_names):
            return injury.tallies.get(name, 0)
        if is_of_an_event(self.rules, name):
            if injury and name == "kind":
                return injury.course.kind if injury.course else injury.kind
            if injury and injury.lasts and name == "days_left":
                return Fraction(injury.lasts - injury.age, DAY)
            return OF_AN_EVENT[name]
        if name in ("npc", "part"):
            return character.npc if name == "npc" else self.part or ""
        if name == "elsewhere":
            return character.elsewhere
        if name == "armour":
            return sum(character.armour.get(part, 0) for part in {"", self.part or ""})
        rows = [row for table in tables_of(self.rules, character.body) for row in rows_of(table)]
        self.budget.spend(len(rows))
        here = next((row for row in rows if row.part == self.part), None)
        if name == "vital":
            return bool(here and here.vital)
        if any(name in row.values for table in self.rules.tables for row in table.rows):
            return here.values.get(name, 0) if here else 0
        raise Undeclared(f"{quoted(name)} has no value here.")


def secret_behind(
    rules: Ruleset, character: Character, part: str | None, formulas: Iterable[Formula | None]
) -> str | None:
    """One without which a question in these formulas would have another answer."""
    asked = [each for formula in formulas for each in questions_in(rules, formula)]
    answers = [Scope(rules, character, part).answer(*each) for each in asked]
    for secret in dict.fromkeys(
        each.secret for each in character.injuries if each.secret and asked
    ):
        without = character.without([each for each in character.injuries if each.secret == secret])
        if answers != [Scope(rules, without, part).answer(*each) for each in asked]:
            return secret
    return None


def lacking(rules: Ruleset, character: Character) -> list[str]:
    """What the rules require and a character has not been given, as after a change of rules."""
    pools = rules.numbers if character.elsewhere and rules.may_be_elsewhere else character.pools
    return [n for n in rules.required if n not in pools and n not in character.stats]


def fits(rules: Ruleset, character: Character) -> bool:
    return not lacking(rules, character)


def number_for(rules: Ruleset, character: Character, value: int | str) -> int:
    """A mechanism's number, which may be an option or a formula."""
    if not isinstance(value, str):
        return value
    if value in rules.options:
        return rules.number(value)
    with blaming_rule(value, character.name):
        return Scope(rules, character).whole(value)
