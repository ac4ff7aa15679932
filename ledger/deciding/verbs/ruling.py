"""The GM's word."""

from msgspec.structs import replace

from ledger.deciding.draft import Draft, decider
from ledger.deciding.format1.dying import least_alive
from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.location_injuries import (
    injury_from,
    nonzero,
    stagger,
    telling,
    with_rest,
)
from ledger.deciding.interpreter.named_injuries import begin, with_loss
from ledger.deciding.interpreter.steps import apply, rules_for
from ledger.deciding.interpreter.vitals import die, set_status, standing
from ledger.errors import Refused, blaming
from ledger.model.commands import Ruling
from ledger.model.outcomes import Healed
from ledger.model.state import Character
from ledger.model.terms import Effect, Ending, InjuryTerms
from ledger.notation.dice import parse_dice
from ledger.notation.text import is_whole
from ledger.rules.places import part_named, row_named, row_rolled, rows_of, tables_of
from ledger.rules.schema import FIRST_AID, Row


@decider.register
def decide_ruling(ruling: Ruling, draft: Draft) -> None:
    _check(draft, ruling)
    draft.claim(f"{draft.action}.1")
    if ruling.alive:
        _revive(draft, draft[ruling.target])
    character = draft.living(ruling.target)
    context = RuleContext(draft, character.id, story=ruling.story, ago=ruling.ago)
    if ruling.crippled:
        _cripple(draft, ruling, context)
    else:
        terms = _terms(draft, ruling, _part(draft, character, ruling.location))
        begin(context, _curable(terms, ruling), ruling.lasts, ruling.fatal_in)
    if ruling.dead:
        die(draft, character.id, cause=ruling.name)


def _effect(ruling: Ruling) -> Effect:
    """A name with no other effect is a scar, unless it has an end or a cure."""
    stated = Effect(
        "recover",
        nonzero(ruling.penalties),
        nonzero(ruling.abilities),
        ruling.conditions,
        ruling.movement,
    )
    scar = ruling.lost or (
        stated.empty and not (ruling.bleed or ruling.fatal_in or ruling.cured_by)
    )
    ends: Ending = "span" if ruling.lasts else "never" if ruling.permanent or scar else "recover"
    return replace(stated, ends=ends)


def _terms(draft: Draft, ruling: Ruling, part: str | None) -> InjuryTerms:
    effect = _effect(ruling)
    # The name of a death, or of a return from one, leaves no scar.
    stands_alone = effect.ends != "recover" or ruling.cured_by
    by_name = ruling.name and not (ruling.dead or ruling.alive) and stands_alone
    terms = InjuryTerms(
        f"{draft.action}.1",
        "ruling",
        part,
        (effect,) if by_name else telling(effect),
        bleeding=ruling.bleed,
        clots=bool(ruling.lasts),
        name=ruling.name,
    )
    return with_loss(draft, terms) if ruling.lost else terms


def _curable(terms: InjuryTerms, ruling: Ruling) -> InjuryTerms:
    if not ruling.cured_by:
        return terms
    lingering = bool(ruling.fatal_in) and ruling.cured_by != FIRST_AID
    return replace(terms, cured_by=(ruling.cured_by,), lingering=lingering)


def _cripple(draft: Draft, ruling: Ruling, context: RuleContext) -> None:
    who = context.who
    row = _row(draft, draft[who], ruling.location or "")
    terms = injury_from(context.under(row.part), row, f"{draft.action}.1", damage=0)
    if ruling.healed:
        terms = InjuryTerms(terms.id, terms.kind, row.part, terms.permanent)
    begin(
        context,
        with_rest(draft, who, _curable(replace(terms, name=ruling.name), ruling)),
        None,
        ruling.fatal_in,
    )
    if not (ruling.healed or ruling.ago):
        stagger(draft, who, terms.id, row.at_once)


def _check(draft: Draft, ruling: Ruling) -> None:
    draft.needs(draft.rules.save, ruling, "crippled")
    for first, second in (
        ("dead", "alive"),
        ("permanent", "lasts"),
        ("dead", "ago"),
        ("dead", "cured_by"),
    ):
        if ruling.has(first) and ruling.has(second):
            raise ruling.conflict(first, second)
    if ruling.healed and not ruling.crippled:
        raise Refused(
            "“Healed” is for an old crippling.",
            "give “Crippled” and “Location” too.",
            "missing",
            "crippled",
        )
    for name in ("crippled", "lost"):
        if ruling.has(name) and not ruling.location:
            raise Refused(
                f"{ruling.label(name)} needs a part.", "give “Location”.", "missing", "location"
            )
    effects = not _effect(ruling).empty or ruling.bleed or ruling.lost
    if ruling.crippled and (effects or ruling.permanent or ruling.lasts):
        raise Refused(
            "“Crippled” gives the table's own row, and takes no other effect.",
            "record the rest as a second ruling.",
            "conflict",
            "crippled",
        )
    if not (effects or any(map(ruling.has, ("crippled", "dead", "alive", "name", "fatal_in")))):
        raise Refused(
            "The ruling has no effect.",
            "give “Name”, “Penalty”, “Condition”, “Lost”, “Dead” or another effect.",
            "missing",
        )
    if ruling.because and not draft.world.stands(ruling.because):
        what = "injury " if "." in ruling.because else "#"
        raise Refused(
            f"It is tied to {what}{ruling.because}, which is not in the story.",
            cause="not-allowed",
            input="because",
        )


@blaming("location")
def _part(draft: Draft, character: Character, location: str | None) -> str | None:
    if location and is_whole(location):
        return _row(draft, character, location).part
    return part_named(draft.rules, character.body, location) if location else None


@blaming("location")
def _row(draft: Draft, character: Character, location: str) -> Row:
    tables = tables_of(draft.rules, character.body)
    if not tables:
        raise Refused(f"{draft.rules.name} has no table of locations.", "name the part.")
    if is_whole(location):
        return row_rolled(tables[0], None, parse_dice(tables[0].die).read(location))
    exact = (row for table in tables for row in rows_of(table) if row.part == location)
    return next(exact, None) or row_named(tables[0], None, location)


def _revive(draft: Draft, character: Character) -> None:
    if character.status != "dead":
        raise Refused(f"{character.name} is not dead.")
    rules = draft.rules
    points = character.pools[rules.life].current if rules.life in character.pools else 1
    least = least_alive(rules, character, points)
    if points < least:
        draft.emit(Healed(character.id, rules.life, least - points))
    context = RuleContext(draft, character.id).afresh()
    set_status(draft, character.id, "ok" if rules.status == "rules" else standing(least))
    apply(context, rules_for(context, "revived"))
