"""Giving an injury that has a name: a table's row, a rule's, or the GM's own."""

from msgspec.structs import replace

from ledger.deciding.draft import Draft
from ledger.deciding.interpreter.conditions import under_the_rules
from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.location_injuries import nonzero, passing_penalties
from ledger.deciding.interpreter.vitals import die
from ledger.model.outcomes import Injured, InjuryEnded, Staggered
from ledger.model.terms import Effect, Ending, InjuryTerms
from ledger.notation.dice import parse_dice
from ledger.notation.text import slug
from ledger.rules.places import lost_with
from ledger.rules.schema import FOR_GOOD, HIT_PART, INSTANT, Formula, Row, Stage


def give(context: RuleContext, row: Row, source: str) -> bool:
    """`source` tells this injury from others of its shot, so that it keeps its id.

    False if the die for its part is owed.
    """
    draft, first = context.draft, len(context.draft.outcomes)
    part = _part(context, row)
    for_good = row.lasts == FOR_GOOD or (row.lost and row.lasts is None)
    ends: Ending = "never" if for_good else "span" if row.lasts else "recover"
    useless = (part,) if row.useless and part else ()
    tallies = {
        name: max(context.whole(each, f"{name.replace('_', ' ')} ({context.rule})"), 0)
        for name, each in row.tallies.items()
    }
    context = replace(context, names=context.names | tallies) if tallies else context
    own = replace(effect_of(context, row), ends=ends, useless=useless)
    own = replace(own, abilities=_less(context, own.abilities, row.losses)) if row.losses else own
    left = left_by(context, row)
    terms = InjuryTerms(
        draft.injury_id(context.shot or 1, context.key("injury-of", source)),
        "state" if row.state else "injury",
        part,
        (own, left) if left else (own,),
        bleeding=max(context.whole(row.bleed), 0),
        clots=ends == "span",
        name=row.injury,
        description=row.note or None,
        cured_by=tuple(map(slug, row.cured_by)),
        until=row.until,
        recoverable=row.recoverable,
        on_end=row.on_end,
        timer=row.timer,
    )
    terms = with_tallies(draft, with_loss(draft, terms) if row.lost else terms, tallies)
    begin(context, terms, row.lasts if ends == "span" else None, row.fatal_in, first)
    if row.at_once and not context.ago and context.character.status != "dead":
        draft.emit(Staggered(context.who, terms.id, row.at_once))
    return bool(part or not row.parts)


def effect_of(context: RuleContext, row: Row | Stage) -> Effect:
    """What it does while it lasts."""
    penalties, abilities = passing_penalties(context, row), nonzero(row.abilities)
    return Effect(
        "recover", penalties, abilities, row.conditions, row.movement, (), row.unconscious
    )


def left_by(context: RuleContext, row: Row | Stage) -> Effect | None:
    """What stays for good, if anything does."""
    penalties, left = nonzero(row.permanent), row.leaves
    if left is None or not context.holds(left.test):
        return Effect("never", penalties) if penalties else None
    abilities = _less(context, left.abilities, left.losses) if left.losses else left.abilities
    return Effect("never", penalties, abilities, left.conditions, left.movement)


def with_tallies(draft: Draft, terms: InjuryTerms, tallies: dict[str, int]) -> InjuryTerms:
    shown = tuple(each.name for each in draft.rules.tallies if each.shown and each.name in tallies)
    return replace(terms, tallies=nonzero(tallies), shown=shown) if tallies else terms


def _less(
    context: RuleContext, abilities: dict[str, int], losses: dict[str, Formula]
) -> dict[str, int]:
    lost = {
        name: abilities.get(name, 0) - context.whole(each, f"loss of {name} ({context.rule})")
        for name, each in losses.items()
    }
    return nonzero(abilities | lost)


def _part(context: RuleContext, row: Row) -> str | None:
    if context.named_part or not row.parts:
        return context.named_part or (context.part if row.part == HIT_PART else row.part) or None
    need = context.need("part", row.injury, "part").on(parse_dice(f"d{len(row.parts)}").text)
    face = context.draft.roll_or_owe(need, context.at)
    return row.parts[face - 1] if face else None


def with_loss(draft: Draft, terms: InjuryTerms) -> InjuryTerms:
    """The part goes for good, with those below it, and their movement if none is said."""
    limb = lost_with(draft.rules, terms.location) if terms.location else None
    slowed = any(effect.movement != 1 for effect in terms.effects)
    pace = limb.movement if limb and not slowed else 1.0
    gone = Effect("never", movement=pace, useless=limb.parts if limb else ())
    return replace(terms, effects=(*terms.effects, gone), lost=True)


def begin(
    context: RuleContext,
    terms: InjuryTerms,
    lasts: int | str | None,
    fatal_in: int | str | None,
    first: int | None = None,
) -> None:
    """Starts its timers, which may be rolled. While their dice are owed, it is in force.

    It is told before its dice, which begin at the outcome `first`.
    """
    draft, who = context.draft, context.who
    first = len(draft.outcomes) if first is None else first

    def timer(kind: str, what: str, span: int | str) -> int:
        seconds = context.seconds(span, kind, terms.name or terms.kind, what)
        return 0 if seconds is None else max(seconds, 1)

    terms = replace(under_the_rules(draft.rules, terms), story=context.story, secret=draft.secret)
    if lasts:
        what = "duration" if terms.is_a_state else "healing time"
        terms = replace(terms, lasts=timer("duration", what, lasts))
        terms = replace(terms, unrolled=None if terms.lasts else str(lasts))
    if context.ago:
        ago = timer("ago", "time since", context.ago)
        _begin_long_ago(draft, who, replace(terms, ago=ago, backstory=True, bleeding=0))
        return
    if fatal_in and fatal_in != INSTANT:
        terms = replace(terms, fatal_in=timer("deadline", "time left to live", fatal_in))
    if terms.effects or terms.healing:
        draft.emit(Injured(who, terms, context.at), before=first)
    if fatal_in == INSTANT:
        die(draft, who, context.at, terms.name)


def _begin_long_ago(draft: Draft, who: str, terms: InjuryTerms) -> None:
    """Its deadline was met, its bleeding is over, and its other timers have run that long."""
    if not terms.effects:
        return
    draft.emit(Injured(who, terms))
    if 0 < terms.lasts <= terms.ago:
        draft.emit(InjuryEnded(who, terms.id, "expired", terms.lasts - terms.ago))
    elif 0 < terms.convalescence <= terms.ago:
        draft.emit(InjuryEnded(who, terms.id, "healed", terms.convalescence - terms.ago))
