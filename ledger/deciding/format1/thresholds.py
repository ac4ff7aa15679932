"""Thresholds: a shot that does enough to one part destroys it."""

from fractions import Fraction

from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.scope import Scope
from ledger.model.state import Character
from ledger.model.terms import Effect, InjuryTerms
from ledger.notation.ratios import parse_ratio
from ledger.rules.places import lost_with
from ledger.rules.schema import Row, Ruleset, Share


def threshold_of(rules: Ruleset, character: Character, row: Row) -> Fraction | int | None:
    """A share of a stat that the character lacks is no threshold at all."""
    if not rules.number(rules.thresholds.enabled):
        return None
    if isinstance(row.threshold, Share):
        full = Scope(rules, character).stat(row.threshold.stat)
        return full * parse_ratio(row.threshold.fraction) if full > 0 else None
    return row.threshold


def destroys(rules: Ruleset, character: Character, row: Row, dealt: int) -> bool:
    threshold = threshold_of(rules, character, row)
    if threshold is None:
        return False
    return dealt >= threshold if rules.thresholds.when == "reached" else dealt > threshold


def destruction(context: RuleContext, row: Row, shot: str, bleeding: int) -> InjuryTerms:
    limb = lost_with(context.draft.rules, row.part)
    bleeding += max(context.whole(row.bleed), 0)
    lost = Effect("never", movement=limb.movement, useless=limb.parts)
    return InjuryTerms(shot, "destroyed", row.part, (lost,), bleeding=bleeding)
