"""From a table's row to the injury that it gives."""

from msgspec.structs import replace

from ledger.deciding.draft import Draft
from ledger.deciding.interpreter.conditions import under_the_rules
from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.vitals import is_whole
from ledger.model.outcomes import Injured, Staggered
from ledger.model.terms import Effect, Ending, InjuryTerms
from ledger.notation.spans import HOUR, parse_span
from ledger.rules.schema import Row, Stage


def nonzero(numbers: dict[str, int]) -> dict[str, int]:
    return {name: number for name, number in numbers.items() if number}


def telling(*effects: Effect) -> tuple[Effect, ...]:
    """Those that do anything."""
    return tuple(effect for effect in effects if not effect.empty)


def passing_penalties(context: RuleContext, row: Row | Stage) -> dict[str, int]:
    """A row's penalty includes its permanent part; an injury keeps the two apart."""
    whole = {scope: context.whole(formula) for scope, formula in row.penalties.items()}
    return nonzero({scope: min(n - row.permanent.get(scope, 0), 0) for scope, n in whole.items()})


def injury_from(
    context: RuleContext, row: Row, shot: str, damage: int, bleeding: int = 0
) -> InjuryTerms:
    rules = context.draft.rules
    temporary = Effect(
        "recover",
        passing_penalties(context, row),
        nonzero(row.abilities),
        row.conditions,
        row.movement,
    )
    fading = nonzero({scope: -(damage // n) for scope, n in row.damage_penalties.items()})
    bleeding += max(context.whole(row.bleed), 0)
    lasts = convalescence = 0
    if row.lasts and rules.format == 1:
        lasts = parse_span(row.lasts)
    elif row.lasts:
        seconds = context.seconds(row.lasts, "duration", row.part, "healing time")
        lasts = 0 if seconds is None else max(seconds, 1)
    elif row.hours_per_damage is not None:
        lasts = 0 if temporary.empty else rules.number(row.hours_per_damage) * damage * HOUR
    elif rules.healing.when_full and (bleeding or not temporary.empty):
        convalescence = parse_span(rules.healing.rest_if_full)
    ends: Ending = "span" if lasts or row.lasts else "full" if convalescence else "recover"
    temporary = replace(temporary, ends=ends)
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
        unrolled=None if lasts else row.lasts,
    )


def with_rest(draft: Draft, who: str, injury: InjuryTerms) -> InjuryTerms:
    """One that would end at full strength, and begins there, takes its rest instead."""
    whole = injury.convalescence and is_whole(draft.rules, draft[who])
    return replace(injury, rest_left=injury.convalescence) if whole else injury


def inflict(draft: Draft, who: str, injury: InjuryTerms, at_once: tuple[str, ...] = ()) -> None:
    if injury.effects or injury.bleeding:
        draft.emit(Injured(who, with_rest(draft, who, under_the_rules(draft.rules, injury))))
    stagger(draft, who, injury.id, at_once)


def stagger(draft: Draft, who: str, injury: str, at_once: tuple[str, ...]) -> None:
    if at_once:
        draft.emit(Staggered(who, injury, at_once))
