"""What each way of aiming costs and gains."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from ledger.deciding.decide import decide
from ledger.deciding.draft import Draft
from ledger.errors import Refused
from ledger.model.commands import Aim, Attack, Hit
from ledger.model.outcomes import AttackResolved
from ledger.model.records import Play
from ledger.model.terms import Aiming
from ledger.model.world import World
from ledger.notation.dice import parse_dice
from ledger.notation.text import listed, quoted
from ledger.odds.every_roll import every_roll
from ledger.odds.hit import Sums, chances_by_part, summed
from ledger.rules.places import on_side, table_for

_FIGURES = ("crippled", "permanent", "dead", "damage")
_GOALS = {
    "crippled": "the chance to cripple or kill",
    "permanent": "the chance to scar or kill",
    "dead": "the chance to kill",
    "damage": "average damage",
}


class Choice(Struct):
    """Under rules with no attack die, `hit` is None and the rest suppose that the shot lands."""

    threat: int
    location: str | None
    to_hit: int
    hit: float | None
    threatens: float | None
    crippled: float | None
    permanent: float | None
    dead: float | None
    damage: float | None
    best: bool = False


class AimOdds(Struct):
    """`basis` says in words what the best choice is best at."""

    attacker: str
    target: str
    basis: str
    choices: list[Choice]


def aim_odds(world: World, attack: Attack, goal: str | None) -> AimOdds:
    if goal not in (None, *_GOALS):
        raise Refused(f"{quoted(goal)} is not a goal.", f"it is {listed(_GOALS, 'or')}.")
    if not (world.rules.attack or world.rules.called_shots):
        raise Refused(f"{world.rules.name} has no aiming.")
    if goal and not attack.damage:
        raise Refused("A goal needs the weapon's damage.", "give “Damage”.")
    scene = Draft(world)
    scene.living(attack.targets[0])
    for flag in ("bonus", "defense", "threat_from"):
        scene.needs(world.rules.attack, attack, flag)
    landings: dict[tuple[str | None, bool], Sums] = {}
    weighed = [_weigh(world, attack, aim, landings) for aim in _aims(world, attack)]
    choices, sums = [choice for choice, _ in weighed], [each for _, each in weighed]
    basis = _mark_best(world, attack, choices, sums, goal)
    return AimOdds(world.name_of(attack.by or ""), world.name_of(attack.targets[0]), basis, choices)


def _aims(world: World, attack: Attack) -> Iterator[Aim | None]:
    rules, who, body = world.rules, attack.by or "", world.board[attack.targets[0]].body
    yield None
    if rules.attack:
        totals = parse_dice(rules.attack.die).totals
        widest = (attack.threat_from or totals[-1]) - totals[0] - 1
        yield from (Aim(who, threat) for threat in range(1, min(widest, 20) + 1))
    if rules.called_shots:
        table = table_for(rules, body, attack.side)
        side = attack.side or next(iter(table.sides), None)
        parts = dict.fromkeys(on_side(row, side).part for row in table.rows)
        yield from (Aim(who, None, part, attack.side, table.body) for part in parts)


def _weigh(
    world: World, attack: Attack, aim: Aim | None, landings: dict[tuple[str | None, bool], Sums]
) -> tuple[Choice, Sums]:
    """The roll to hit and the shot are independent, so each kind of shot is worked out once."""
    who, world = attack.by or "", world.copy()
    world.board[who] = replace(Draft(world)[who], aim=None)
    if aim:
        world.fold(decide(world, 0, Play(aim)).outcomes)
    aiming = world.board[who].aim or Aiming(0)
    results: Sums = defaultdict(Fraction, {} if world.rules.attack else {"hit": Fraction(1)})
    for chance, draft in (
        every_roll(world, replace(attack, damage=()), {}) if world.rules.attack else ()
    ):
        results[next(str(e.result) for e in draft.outcomes if isinstance(e, AttackResolved))] += (
            chance
        )
    results.pop("miss", None)
    total: Sums = defaultdict(Fraction, threatens=results["threat"] + results["critical"])
    for result, chance in results.items() if attack.damage else ():
        kind = aiming.location, result == "critical"
        if chance and kind not in landings:
            hit = Hit(attack.targets, attack.damage, who, kind[1], side=attack.side)
            landings[kind] = summed(chances_by_part(world, hit, {}))
        for key in _FIGURES if chance else ():
            total[key] += chance * landings[kind][key]
    rolled = bool(world.rules.attack)
    choice = Choice(
        aiming.threat,
        aiming.location,
        aiming.to_hit,
        float(sum(results.values())) if rolled else None,
        float(total["threatens"]) if rolled else None,
        best=False,
        **{key: float(total[key]) if attack.damage else None for key in _FIGURES},
    )
    return choice, total


def _mark_best(
    world: World, attack: Attack, choices: list[Choice], sums: list[Sums], goal: str | None
) -> str:
    """A tie goes to the cheaper aim."""
    rolled = bool(world.rules.attack)
    if not (attack.damage or rolled):
        return "Give --damage to see what each gains."
    goal = goal or ("crippled" if any(s["crippled"] + s["dead"] for s in sums) else "damage")
    keys = {"threatens"} if not attack.damage else {goal} if goal == "damage" else {goal, "dead"}
    scores = [sum((each[key] for key in keys), Fraction()) for each in sums]
    basis = _GOALS[goal] if attack.damage else "the chance to threaten"
    if not rolled:
        scores = [(s - scores[0]) / max(-c.to_hit, 1) for s, c in zip(scores, choices, strict=True)]
        basis = f"the gain in {basis}, per point of penalty, since these rules have no attack die"
    best = max(range(len(choices)), key=lambda index: (scores[index], choices[index].to_hit))
    choices[best].best = True
    return f"Best by {basis}."
