"""From a table's row to the injury that it gives."""

from msgspec.structs import replace

from ledger.deciding.draft import Draft
from ledger.deciding.vitals import is_whole
from ledger.model.outcomes import Injured, Staggered
from ledger.model.terms import Effect, InjuryTerms
from ledger.notation.spans import HOUR, parse_span
from ledger.rules.places import lost_with
from ledger.rules.schema import Row, Ruleset


def nonzero(numbers: dict[str, int]) -> dict[str, int]:
    return {name: number for name, number in numbers.items() if number}


def telling(*effects: Effect) -> tuple[Effect, ...]:
    """Those that do anything."""
    return tuple(effect for effect in effects if not effect.empty)


def injury_from(rules: Ruleset, row: Row, shot: str, damage: int, bleeding: int = 0) -> InjuryTerms:
    """A row's penalty includes its permanent part; an injury keeps the two apart."""
    passing = {scope: n - row.permanent.get(scope, 0) for scope, n in row.penalties.items()}
    temporary = Effect(
        "recover", nonzero(passing), nonzero(row.abilities), row.conditions, row.movement
    )
    fading = nonzero({scope: -(damage // n) for scope, n in row.damage_penalties.items()})
    bleeding += row.bleed
    lasts = convalescence = 0
    if row.lasts:
        lasts = parse_span(row.lasts)
    elif row.hours_per_damage is not None:
        lasts = 0 if temporary.empty else rules.number(row.hours_per_damage) * damage * HOUR
    elif rules.healing.when_full and (bleeding or not temporary.empty):
        convalescence = parse_span(rules.healing.rest_if_full)
    temporary = replace(temporary, ends="span" if lasts else "full" if convalescence else "recover")
    return InjuryTerms(
        shot,
        "crippled" if rules.save else "hurt",
        row.part,
        telling(temporary, Effect("never", nonzero(row.permanent)), Effect("fade", fading)),
        fade_every=parse_span(rules.healing.fade_every) if fading else 0,
        bleeding=bleeding,
        lasts=lasts,
        clots=bool(row.lasts),
        convalescence=convalescence,
    )


def destruction(rules: Ruleset, row: Row, shot: str, bleeding: int) -> InjuryTerms:
    limb = lost_with(rules, row.part)
    lost = Effect("never", movement=limb.movement, useless=limb.parts)
    return InjuryTerms(shot, "destroyed", row.part, (lost,), bleeding=bleeding + row.bleed)


def inflict(draft: Draft, who: str, injury: InjuryTerms, at_once: tuple[str, ...] = ()) -> None:
    if injury.convalescence and is_whole(draft.rules, draft[who]):
        injury = replace(injury, rest_left=injury.convalescence)
    if injury.effects or injury.bleeding:
        draft.emit(Injured(who, injury))
    if at_once:
        draft.emit(Staggered(who, injury.id, at_once))
