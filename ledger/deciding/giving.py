"""Giving an injury that has a name: a table's row, or the GM's own."""

from dataclasses import dataclass, replace

from msgspec import structs

from ledger.deciding.draft import Draft
from ledger.deciding.durations import seconds_of
from ledger.deciding.injuries import nonzero, telling
from ledger.deciding.vitals import die
from ledger.model.outcomes import Injured, InjuryEnded, Staggered
from ledger.model.terms import Effect, Ending, InjuryTerms, NeededRoll
from ledger.notation.text import slug
from ledger.rules.places import lost_with
from ledger.rules.schema import FOR_GOOD, HIT_PART, INSTANT, Row


@dataclass(frozen=True)
class Occasion:
    """To whom something happens, and when: `at` seconds into the action, or `ago` before it.

    `part` is where a shot landed, and `named_part` is the GM's word on where an injury is.
    """

    who: str
    shot: int = 0
    at: int = 0
    part: str | None = None
    named_part: str | None = None
    story: str | None = None
    ago: int | str = 0
    depth: int = 0

    def deeper(self) -> "Occasion":
        return replace(self, depth=self.depth + 1)

    def key(self, draft: Draft, kind: str, name: str) -> str:
        """Names one thing of this action, in a way that no correction changes."""
        return draft.unique(f"{kind}.{self.shot or 1}/{slug(name)[:40]}")

    def need(self, draft: Draft, kind: str, name: str, what: str) -> NeededRoll:
        return NeededRoll(
            self.key(draft, kind, name), kind, None, what, self.who, self.who, self.shot
        )


def give(draft: Draft, occasion: Occasion, row: Row, source: str) -> None:
    """`source` tells this injury from others of its shot, so that it keeps its id."""
    part = occasion.named_part or (occasion.part if row.part == HIT_PART else row.part) or None
    for_good = row.lasts == FOR_GOOD or (row.lost and row.lasts is None)
    ends: Ending = "never" if for_good else "span" if row.lasts else "recover"
    passing = {scope: n - row.permanent.get(scope, 0) for scope, n in row.penalties.items()}
    own = Effect(ends, nonzero(passing), nonzero(row.abilities), row.conditions, row.movement)
    left = row.leaves
    lasting = Effect("never", nonzero(row.permanent))
    if left:
        lasting = Effect("never", lasting.penalties, left.abilities, left.conditions, left.movement)
    effects = (own, lasting) if left is not None else (own, *telling(lasting))
    terms = InjuryTerms(
        draft.injury_id(occasion.shot or 1, occasion.key(draft, "injury-of", source)),
        "injury",
        part,
        effects,
        bleeding=row.bleed,
        clots=ends == "span",
        name=row.injury,
        description=row.note or None,
        cured_by=tuple(map(slug, row.cured_by)),
    )
    lasts = row.lasts if ends == "span" else None
    begin(draft, occasion, with_loss(draft, terms) if row.lost else terms, lasts, row.fatal_in)
    if row.at_once and not occasion.ago and draft[occasion.who].status != "dead":
        draft.emit(Staggered(occasion.who, terms.id, row.at_once))


def with_loss(draft: Draft, terms: InjuryTerms) -> InjuryTerms:
    """The part goes for good, with those below it, and their movement if none is said."""
    limb = lost_with(draft.rules, terms.location) if terms.location else None
    slowed = any(effect.movement != 1 for effect in terms.effects)
    pace = limb.movement if limb and not slowed else 1.0
    gone = Effect("never", movement=pace, useless=limb.parts if limb else ())
    return structs.replace(terms, effects=(*terms.effects, gone), lost=True)


def begin(
    draft: Draft,
    occasion: Occasion,
    terms: InjuryTerms,
    lasts: int | str | None,
    fatal_in: int | str | None,
) -> None:
    """Starts its timers, which may be rolled. While their dice are owed, it is in force."""
    who, name, first = occasion.who, terms.name or terms.kind, len(draft.outcomes)

    def timer(kind: str, what: str, span: int | str) -> int:
        return seconds_of(draft, span, occasion.need(draft, kind, name, what)) or 0

    terms = structs.replace(terms, story=occasion.story)
    if lasts:
        terms = structs.replace(terms, lasts=timer("duration", "healing time", lasts))
        terms = structs.replace(terms, unrolled=None if terms.lasts else str(lasts))
    if occasion.ago:
        ago = timer("ago", "time since", occasion.ago)
        _begin_long_ago(draft, who, structs.replace(terms, ago=ago, backstory=True, bleeding=0))
        return
    if fatal_in and fatal_in != INSTANT:
        terms = structs.replace(terms, fatal_in=timer("deadline", "time left to live", fatal_in))
    if terms.effects or terms.healing:
        draft.emit(Injured(who, terms, occasion.at), before=first)
    if fatal_in == INSTANT:
        die(draft, who, occasion.at, terms.name)


def _begin_long_ago(draft: Draft, who: str, terms: InjuryTerms) -> None:
    """Its deadline was met, its bleeding is over, and its other timers have run that long."""
    if not terms.effects:
        return
    draft.emit(Injured(who, terms))
    if 0 < terms.lasts <= terms.ago:
        draft.emit(InjuryEnded(who, terms.id, "expired", terms.lasts - terms.ago))
    elif 0 < terms.convalescence <= terms.ago:
        draft.emit(InjuryEnded(who, terms.id, "healed", terms.convalescence - terms.ago))
