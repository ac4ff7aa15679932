"""From a shot's damage as it was given to what it takes from each pool."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.steps import apply, rules_for
from ledger.deciding.interpreter.vitals import bearable, settle_loss
from ledger.model.commands import Hit
from ledger.model.outcomes import ShotLanded
from ledger.model.state import Character, pool_key
from ledger.notation.ratios import parse_ratio
from ledger.rules.schema import Row, Rule, Ruleset


def armour_at(hit: Hit, character: Character, row: Row | None = None) -> int:
    if hit.armour is not None:
        return hit.armour
    return character.armour.get("", 0) + (
        character.armour.get(row.part, 0) + row.armour if row else 0
    )


def costed(
    rules: Ruleset, character: Character, landed: ShotLanded, armour: int, row: Row | None = None
) -> ShotLanded:
    """Halving comes first, then armour; what is left is multiplied and rounded down."""
    armour = armour if rules.has_armour else 0
    if armour != landed.armour:
        landed = replace(landed, armour=armour)
    dealt = sum([amount for _, amount in _by_type(landed, row)])
    return _dealing(rules, character, landed, dealt, row.part if row else None)


def _by_type(landed: ShotLanded, row: Row | None) -> list[tuple[str, int]]:
    """Each is halved by itself. Armour stops the first before the second."""
    found, armour = [], landed.armour
    for type, amount in landed.parts or [(landed.damage_type or "", landed.damage or 0)]:
        amount //= 2 if landed.halved else 1
        amount, armour = max(amount - armour, 0), max(armour - amount, 0)
        if row and row.multiplier != 1:
            amount = int(amount * parse_ratio(row.multiplier))
        found.append((type, amount))
    return found


def of_types(landed: ShotLanded, parts: Iterable[tuple[str, int]]) -> ShotLanded:
    """With the damage of those parts. Those of one type are added."""
    by_type = Counter[str]()
    for type, amount in parts:
        by_type[type] += amount
    first, several = next(iter(by_type), None) or None, len(by_type) > 1
    return replace(
        landed, damage=by_type.total(), damage_type=None if several else first,
        parts=tuple(by_type.items()) if several else (),
    )  # fmt: skip


def armour_left(context: RuleContext, landed: ShotLanded, armour: int) -> int:
    """As the rules on armour leave it. While one of them waits for a die, it stops everything."""
    if not (rules := rules_for(context, "armour")):
        return armour
    damage = sum(amount for _, amount in _by_type(replace(landed, armour=0), None))
    context.names.update(damage=damage, armour=armour)
    armour = context.result("armour") if apply(context, rules) else damage
    del context.names["armour"]
    return armour


def straight_from(
    pool: str, rules: Ruleset, character: Character, landed: ShotLanded
) -> ShotLanded:
    landed = costed(rules, character, landed, armour=0)
    lost = bearable(rules, character, pool, landed.harm) if pool in character.pools else 0
    return replace(landed, losses={pool: lost} if lost else {})


def adjusted(context: RuleContext, landed: ShotLanded, row: Row | None = None) -> ShotLanded:
    """As the rules leave the damage of each type, and then their sum."""
    of_each, of_all = rules_for(context, "damage"), rules_for(context, "sum")
    if of_each or of_all:
        added, dealt, parts = dict[str, int](), 0, _by_type(landed, row)
        for context.names["type"], amount in parts:
            dealt += _through(context, of_each, amount, added)
        context.names["type"] = parts[0][0]
        dealt = _through(context, of_all, dealt, added)
        landed = replace(landed, adjusted=tuple(each for each in added.items() if each[1]))
        landed = _dealing(context.draft.rules, context.character, landed, dealt, landed.location)
    context.names.update(damage=landed.harm, excess=landed.harm - sum(landed.losses.values()))
    return landed


def _through(context: RuleContext, rules: list[Rule], damage: int, added: dict[str, int]) -> int:
    """What each rule `added` is noted. While one of them waits for a die, the damage is nothing."""
    for rule in rules:
        context.names["damage"] = before = damage
        damage = context.result("damage") if before and apply(context, [rule]) else 0
        if damage != before:
            added[rule.name] = added.get(rule.name, 0) + damage - before
    return damage


def drain(context: RuleContext, landed: ShotLanded, first: int | None = None) -> None:
    """It is told before what the rules did to its damage, which begins at the outcome `first`."""
    draft = context.draft
    draft.emit(landed, before=first)
    if draft.rules.life in landed.losses and context.character.standing != "dead":
        settle_loss(draft, landed.who)


def _dealing(
    rules: Ruleset, character: Character, landed: ShotLanded, dealt: int, part: str | None
) -> ShotLanded:
    left, losses = dealt, {}
    for pool in rules.pools:
        if not left:
            break
        key = pool_key(pool.name, part) if pool.per_part else pool.name
        skipped = not pool.takes_damage or (landed.critical and pool.skipped_by_criticals)
        if (
            key in character.pools
            and not skipped
            and (lost := bearable(rules, character, key, left))
        ):
            losses[key] = lost
            left -= lost
    return replace(landed, losses=losses, dealt=None if dealt == landed.damage else dealt)
