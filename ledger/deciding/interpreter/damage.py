"""From a shot's damage as it was given to what it takes from each pool."""

from msgspec.structs import replace

from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.steps import apply, rules_for
from ledger.deciding.interpreter.vitals import bearable, settle_loss
from ledger.model.commands import Hit
from ledger.model.outcomes import ShotLanded
from ledger.model.state import Character, pool_key
from ledger.notation.ratios import parse_ratio
from ledger.rules.schema import Row, Ruleset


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
    dealt = max((landed.damage or 0) // (2 if landed.halved else 1) - armour, 0)
    if row and row.multiplier != 1:
        dealt = int(dealt * parse_ratio(row.multiplier))
    if armour != landed.armour:
        landed = replace(landed, armour=armour)
    return _dealing(rules, character, landed, dealt, row.part if row else None)


def straight_from(
    pool: str, rules: Ruleset, character: Character, landed: ShotLanded
) -> ShotLanded:
    landed = costed(rules, character, landed, armour=0)
    lost = bearable(rules, character, pool, landed.harm) if pool in character.pools else 0
    return replace(landed, losses={pool: lost} if lost else {})


def adjusted(context: RuleContext, landed: ShotLanded) -> ShotLanded:
    """As the rules on damage leave it. While one of them waits for a die, it does nothing."""
    context.names["damage"], steps = landed.harm, []
    rules = rules_for(context, "damage")
    for rule in rules:
        before = context.result("damage")
        if before and not apply(context, [rule]):
            context.names["damage"] = 0
        if added := context.result("damage") - before:
            steps.append((rule.name, added))
    if rules:
        dealt, landed = context.result("damage"), replace(landed, adjusted=tuple(steps))
        landed = _dealing(context.draft.rules, context.character, landed, dealt, landed.location)
    context.names.update(damage=landed.harm, excess=landed.harm - sum(landed.losses.values()))
    return landed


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
