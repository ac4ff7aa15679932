"""Aiming, and the roll to hit."""

from msgspec.structs import replace

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.scope import Scope
from ledger.deciding.interpreter.shot import land
from ledger.deciding.interpreter.vitals import standing_effects
from ledger.deciding.verbs.hit import checked_shots, course_of, spend_aim
from ledger.errors import Refused
from ledger.model.commands import Aim, Attack, Miss
from ledger.model.outcomes import Aimed, AttackResolved
from ledger.model.state import Character
from ledger.model.terms import Aiming, Modifiers, NeededRoll
from ledger.notation.dice import parse_dice
from ledger.rules.places import parts_of, row_named, table_for
from ledger.rules.schema import ATTACK_BONUS, AttackRule, Ruleset


@decider.register
def decide_aim(aim: Aim, draft: Draft) -> None:
    rules = draft.rules
    _able(draft, aim.target)
    draft.needs(rules.attack, aim, "threat")
    draft.needs(rules.called_shots, aim, "location")
    draft.needs(rules.called_shots, aim, "side")
    threat = aim.threat or 0
    to_hit = -threat * rules.attack.threat_cost if rules.attack else 0
    if aim.location is None:
        if aim.side or aim.body or not rules.attack:
            raise Refused("A called shot needs a part.", "give “Location”.", "missing", "location")
        draft.emit(Aimed(aim.target, Aiming(to_hit, threat)))
        return
    having = (body for body in rules.bodies if aim.location in parts_of(rules, body))
    row = row_named(
        table_for(rules, aim.body or next(having, None), aim.side), aim.side, aim.location
    )
    draft.emit(Aimed(aim.target, Aiming(to_hit + row.to_hit, threat, row.part, aim.side)))


@decider.register
def decide_miss(miss: Miss, draft: Draft) -> None:
    _able(draft, miss.target)
    spend_aim(draft, miss.target)


@decider.register
def decide_attack(attack: Attack, draft: Draft) -> None:
    rule = draft.rules.attack
    if rule is None:
        raise (
            Refused(
                f"{draft.rules.name} has no attack die.",
                "roll to hit at the table, then record the hit or the miss.",
                "not-in-these-rules",
            )
            .offering("hit", target=..., damage=..., by=...)
            .offering("miss", target=...)
        )
    attacker = _able(draft, attack.by or "")
    aim = spend_aim(draft, attacker.id)
    shots = checked_shots(draft, attack, aim)
    resolved = _roll_to_hit(draft, attack, rule, attacker)
    draft.emit(resolved)
    if resolved.result is None:
        for shot in shots:
            draft.owe(replace(draft.needed["attack"], about=shot.target, shot=shot.number))
    elif resolved.result != "miss" and attack.damage:
        for shot in shots:
            own = attack.for_shot(shot.number)
            critical = own.critical and resolved.result in ("threat", "critical")
            land(draft, replace(own, critical=critical), shot, course_of(attack, shot, aim))


def _able(draft: Draft, who: str) -> Character:
    character = draft[who]
    if character.status != "ok":
        raise Refused(f"{character.name} is {character.status}, and cannot aim, attack or miss.")
    return character


def _modifiers(rules: Ruleset, attack: Attack, rule: AttackRule, attacker: Character) -> Modifiers:
    own = 0 if ATTACK_BONUS in rules.stats else attacker.stats.get(ATTACK_BONUS, 0)
    aimed = attacker.aim.to_hit if attacker.aim else 0
    found = [(ATTACK_BONUS, own), ("bonus", attack.bonus), ("aim", aimed)]
    effects = attacker.effects + [effect for _, effect in standing_effects(rules, attacker)]
    for scope in rule.scopes if effects else ():
        found.append((scope, sum([effect.penalties.get(scope, 0) for effect in effects])))
    return tuple([modifier for modifier in found if modifier[1]])


def _roll_to_hit(
    draft: Draft, attack: Attack, rule: AttackRule, attacker: Character
) -> AttackResolved:
    target, dice = draft[attack.targets[0]], parse_dice(rule.die)
    lowest, highest = dice.totals[0], dice.totals[-1]
    widened = attacker.aim.threat if attacker.aim else 0
    resolved = AttackResolved(
        target.id,
        _modifiers(draft.rules, attack, rule, attacker),
        Scope(draft.rules, target).stat(rule.defense) if attack.defense is None else attack.defense,
        threat_from=max((attack.threat_from or highest) - widened, lowest + 1),
    )
    face = draft.roll(NeededRoll("attack", "attack", dice.text, "attack", target.id, attacker.id))
    if face is None:
        return resolved
    total = face + sum([amount for _, amount in resolved.modifiers])
    if face == lowest or (face != highest and total < resolved.defense):
        result = "miss"
    elif face < resolved.threat_from:
        result = "hit"
    else:
        result = "critical" if attack.critical else "threat"
    return replace(resolved, roll=face, total=total, result=result)
