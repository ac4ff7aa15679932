"""One roll, laid out: what it was for, what was added, what it was against, and what it did."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from ledger.deciding.decide import decide
from ledger.deciding.interpreter.scope import Scope
from ledger.errors import Refused
from ledger.model import outcomes as o
from ledger.model.records import Revision, Rolled
from ledger.model.state import Character
from ledger.model.terms import NeededRoll
from ledger.model.world import World
from ledger.narration.words import number_name, points_of, sum_text
from ledger.notation.formulas import parse_formula
from ledger.notation.text import capital, listed, spoken
from ledger.notation.voice import label, plainly
from ledger.rules.afflictions import checks_of
from ledger.rules.formula_names import questions_in
from ledger.rules.schema import Formula, Ruleset
from ledger.story.salted import owed_id
from ledger.story.story import Scene, Story

_OF_A_DIE = (
    o.Checked | o.TableRolled | o.RollMade | o.RollOwed | o.SaveResolved | o.ShotLanded
    | o.AttackResolved
)  # fmt: skip
_THE_RULES, DIES = "the rules", "dies"


class Working(Struct):
    """`id` is the one that it had while it was owed. `added` and `against` pair each amount with
    where it comes from. `effects` are what followed at once, as far as the next die.
    They are `cut_short` where they wait for one that is owed, and is no check of its own."""

    id: str
    name: str
    roller: str | None
    about: str | None
    dice: str
    roll: int
    added: list[tuple[str, int]] = []
    against: list[tuple[str, int]] = []
    result: str = ""
    effects: list[str] = []
    cut_short: bool = False

    @property
    def total(self) -> int:
        return self.roll + sum(amount for _, amount in self.added)

    @property
    def target(self) -> int | None:
        return sum(amount for _, amount in self.against) if self.against else None

    @property
    def upshot(self) -> str:
        return ", ".join(dict.fromkeys(filter(None, [self.result, *self.effects])))

    @property
    def line(self) -> str:
        against = "" if self.target is None else f" against {self.target}"
        rolled = f"{self.name} {sum_text(self.roll, tuple(self.added), self.total)}{against}"
        return f"{rolled}: {self.upshot}" if self.upshot else rolled

    def seen_in(self, world: World) -> "Working":
        """By the players, who know nothing of a foe's numbers."""
        roller, about = (world.find(who) if who else None for who in (self.roller, self.about))
        unshown = [f"{label(each.name)} +" for each in world.rules.counters if not each.shown]
        effects = [each for each in self.effects if not any(name in each for name in unshown)]
        known = about and not about.npc
        seen = replace(self, effects=effects) if known else replace(self, against=[], effects=[])
        return seen if roller and not roller.npc else replace(seen, added=[])

    def told_in(self, world: World) -> str:
        """With whose it is, and at whom."""
        whose = f"{world.name_of(self.roller)}'s" if self.roller else "the GM's"
        at = f" on {world.name_of(self.about)}" if self.about and self.about != self.roller else ""
        return f"{whose} {replace(self, name=self.name + at).line}"


def working_of(
    action: int, revision: Revision, purpose: str, world: World | None = None
) -> Working | None:
    """None unless that die was used. With the `world` before it, each amount is named more
    exactly."""
    play, outcomes = revision
    if not (need := play.used.get(purpose)):
        return None
    rolled = play.rolls[purpose]
    working = Working(
        owed_id(action, play, purpose), plainly(need.what), need.roller or need.about, need.about,
        rolled.dice, rolled.total,
    )  # fmt: skip
    for place, outcome in enumerate(outcomes):
        if isinstance(outcome, _OF_A_DIE) and _tells(action, outcome, need):
            _read(working, outcome, world)
            following = outcomes[place + 1 :]
            working.effects = [*_effects(outcome, following)]
            die = next((each for each in following if isinstance(each, _OF_A_DIE)), None)
            working.cut_short = isinstance(die, o.RollOwed) and die.roll.kind != "check"
            break
    return working


def supposed(story: Story, scene: Scene, purpose: str, rolled: Rolled) -> Revision:
    """The action as that story would have it, were that owed die given. `scene` is of the whole
    story, since a secret may change the roll. Raises Refused."""
    action, play = (
        scene.entry.action,
        replace(scene.play, rolls=scene.play.rolls | {purpose: rolled}),
    )
    would = decide(scene.world, action, play).revision(play)
    return story.as_seen(action, would) or Revision(replace(play, needed=()), [])


def _tells(action: int, outcome: o.Outcome, need: NeededRoll) -> bool:
    match outcome:
        case o.Checked():
            return need.purpose in outcome.purposes
        case o.TableRolled() | o.RollMade():
            return need.purpose == outcome.purpose
        case o.SaveResolved():
            return need.kind == "save" and (
                not need.shot or outcome.shot == f"{action}.{need.shot}"
            )
        case o.ShotLanded():
            return need.kind == "location" and outcome.shot == f"{action}.{need.shot}"
    return isinstance(outcome, o.AttackResolved) and need.kind == "attack"


def _read(working: Working, outcome: o.Outcome, world: World | None) -> None:
    rules = world.rules if world else None
    match outcome:
        case o.Checked():
            name = outcome.check.partition(" (")[0]
            character = world.find(outcome.who) if world else None
            checks = (each for each in (checks_of(rules) if rules else ()) if each.name == name)
            modifier, target = next(((c.modifier, c.target) for c in checks), (0, 0))
            working.roll, working.result = outcome.roll, outcome.grade
            working.name = re.sub(r", against .*", ")", working.name)
            working.added = [(_source(rules, modifier, character), outcome.modifier)] * bool(
                outcome.modifier
            )
            if outcome.target is not None:
                working.against = [(_source(rules, target, character), outcome.target)]
        case o.TableRolled():
            working.added = [("the modifier", outcome.modifier)] * bool(outcome.modifier)
            working.result = outcome.result
        case o.SaveResolved():
            working.name = working.name.replace(f", DC {outcome.dc})", ")")
            working.added = [(label(name), amount) for name, amount in outcome.modifiers]
            base = rules.save.dc if rules and rules.save else outcome.dc
            against = ((_THE_RULES, base), ("what the shot cost", outcome.dc - base))
            working.against = [each for each in against if each[1]]
            working.result = "passed" if outcome.passed else "failed"
        case o.ShotLanded():
            working.result = spoken(outcome.location or "")
        case o.AttackResolved():
            working.added = [(label(name), amount) for name, amount in outcome.modifiers]
            working.against, working.result = [("defence", outcome.defense)], outcome.result or ""


def _source(rules: Ruleset | None, formula: Formula | None, character: Character | None) -> str:
    """The character's own numbers that a formula reads, unless it may also read a secret."""
    if not (rules and isinstance(formula, str)) or any(questions_in(rules, formula)):
        return _THE_RULES
    names = (str(node.value) for node in parse_formula(formula).walk() if node.op == "name")
    own = dict.fromkeys(name for name in names if name in rules.numbers or name in rules.stats)
    telling = [*own]
    with suppress(Refused):  # Of several, those that are 0 add nothing.
        telling = [name for name in own if character and Scope(rules, character).meaning(name)]
    return listed(map(label, telling or own)) or _THE_RULES


def _effects(roll: o.Personal, following: Sequence[o.Outcome]) -> Iterator[str]:
    """No later die, no other timer and no passing of time changes these."""
    at = getattr(roll, "at", 0)
    own = (each for each in following if isinstance(each, o.Personal) and each.who == roll.who)
    for each in takewhile(
        lambda each: not isinstance(each, _OF_A_DIE | o.TimerMoved | o.Secretly), own
    ):
        match each if getattr(each, "at", at) == at else None:
            case o.Healed(amount=amount, pool=pool):
                yield f"regains {points_of(amount, pool)}"
            case o.Spent(amount=amount, pool=pool):
                yield f"loses {points_of(amount, pool)}"
            case o.Staged(stage=stage):
                yield f"stage {stage}"
            case o.InjuryEnded() if isinstance(roll, o.Checked):
                yield "it ends"
            case o.Counted(amount=amount, counter=counter) if amount > 0:
                yield f"{number_name(counter)} +{amount}"
            case o.Injured(injury=injury):
                hurt = f"{spoken(injury.location or '')} {injury.kind}".strip()
                yield capital(injury.name) if injury.name else hurt
            case o.StatusChanged(status=status):
                yield "conscious" if status == "ok" else status
            case o.Died():
                yield DIES
