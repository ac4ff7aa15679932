"""A preview while the ledger has dice to roll. It tries every way that they can come up, and tells
only what is the same in all of them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ledger import limits
from ledger.actions.dice_source import Draw
from ledger.actions.plan import Plan, supposing
from ledger.errors import Refused
from ledger.model.terms import NeededRoll
from ledger.narration.words import roll_question
from ledger.notation.text import listed
from ledger.odds.every_roll import one_of_each
from ledger.views.changes import FactChange, SheetChange, Turnabout
from ledger.views.preview import as_things_stand, gravest
from ledger.views.results import Result, Unknown

NOT_KNOWN = "not known yet"
ANYTHING_NEW = "new injuries, penalties or effects"


class Way(NamedTuple):
    """What would land if the dice came up one way, and which `dice` those would be."""

    dice: list[NeededRoll]
    preview: Result
    opening: list[str]
    changes: list[SheetChange]
    on_the_way: Sequence[Turnabout]


def unrolled_preview(
    plan: Plan, plan_with: Callable[[Draw], Plan], correcting: bool
) -> tuple[Result, list[SheetChange], list[Turnabout]]:
    """`plan` has dice that are undrawn, and `plan_with` makes it again with others."""
    ways, tried_all = _every_way(plan, plan_with)
    changes = sorted(_changes(plan, ways, tried_all), key=lambda change: change.facts[0].rank)
    unknown = _unknown(plan, ways, tried_all)

    def certain(said: Sequence[str], in_each: Callable[[Way], Sequence[str]]) -> list[str]:
        return [each for each in said if all(each in in_each(way) for way in ways)]

    text = certain(plan.opening, lambda way: way.opening) if tried_all else []
    if text[:1] != plan.opening[:1]:
        text.insert(0, plan.title)
    warnings = certain(plan.preview.warnings, lambda way: way.preview.warnings)
    preview = replace(plan.preview, text=text + unknown.text, warnings=warnings, unknown=unknown)
    if correcting:
        sure = [way.preview for way in ways] if tried_all else []
        preview.changed = _in_all([each.changed for each in sure])
        preview.lapsed = _in_all([each.lapsed for each in sure])
        preview.text += as_things_stand(changes)
        preview.gravest = gravest(changes)
        if not tried_all or any(way.preview.consent for way in ways):
            preview.consent = preview.consent or "wanted"
    sure_of = (each for each in plan.on_the_way if all(each in way.on_the_way for way in ways))
    return preview, changes, list(sure_of) if tried_all else []


def _every_way(plan: Plan, plan_with: Callable[[Draw], Plan]) -> tuple[list[Way], bool]:
    """And whether those are all. It counts work, not time, so it stops alike on every machine."""
    ways, spent, waiting = [], 0, list(_next_totals(plan, {}))
    while waiting and spent < limits.SUPPOSING:
        totals = waiting.pop()
        try:
            supposed = plan_with(supposing({need.purpose: n for need, n in totals.items()}))
        except Refused:  # Then nothing would land.
            spent += _work_of(plan)
            continue
        spent += _work_of(supposed)
        if supposed.undrawn:
            waiting += _next_totals(supposed, totals)
        else:
            told = supposed.preview, supposed.opening, supposed.changes(), supposed.on_the_way
            ways.append(Way([*totals], *told))
    return ways, not waiting


def _next_totals(plan: Plan, totals: dict[NeededRoll, int]) -> Iterator[dict[NeededRoll, int]]:
    assert plan.dice
    need = plan.undrawn[0]
    for total in one_of_each(need.dice or "", plan.dice.grading.get(need.purpose)):
        yield totals | {need: total}


def _work_of(plan: Plan) -> int:
    """In later actions looked at, which is the least that anything here costs."""
    formulas = plan.dice.work if plan.dice else 0
    return 10 + 4 * len(plan.preview.text) + plan.looked_at + formulas // 50


def _in_all(lists: list[list[int]]) -> list[int]:
    return sorted(set.intersection(*map(set, lists))) if lists else []


def _unknown(plan: Plan, ways: list[Way], tried_all: bool) -> Unknown:
    assert plan.dice
    world = plan.dice.form.names.then
    dice = [f"{roll_question(world, need, discreet=False)}, {need.dice}" for need in plan.undrawn]
    changes = [change for way in ways for change in way.changes]
    killed = sorted({change.name for change in changes if change.kills})
    maimed = sorted({change.name for change in changes if change.maims})
    risks = [f"{what} {listed(who)}" for what, who in (("kill", killed), ("maim", maimed)) if who]
    text = [f"The result is not known yet. The ledger will roll: {listed(dice, most=6)}"]
    first = {need.purpose for need in plan.undrawn}
    later = (need for way in ways for need in way.dice if need.purpose not in first)
    then: dict[str, set[str]] = {}
    for need in later:
        then.setdefault(roll_question(world, need, discreet=True), set()).add(need.dice or "")
    if each := [what + ("" if len(on) > 1 else f", {min(on)}") for what, on in then.items()]:
        text[0] += f"; and then, if the rules call for it: {listed(each, most=6)}"
    if risks:
        text.append(f"It could {', or '.join(risks)}")
    if not tried_all:
        worse = "do worse" if risks else "kill or maim"
        text.append(f"The dice can come up in too many ways to try them all, so it may {worse}")
    elif not risks:
        text.append("However the dice come up, it kills and maims nobody")
    return Unknown(dice, killed, maimed, tried_all, text)


def _changes(plan: Plan, ways: list[Way], tried_all: bool) -> Iterator[SheetChange]:
    """Each sheet `after` is as far as the rules get without those dice."""
    assert plan.dice
    so_far = {change.who: change for change in plan.changes()}
    in_each = [{change.who: change for change in way.changes} for way in ways]
    undrawn = {f"{plan.dice.form.action}:{need.purpose}" for need in plan.undrawn}
    for who, change in {who: change for each in in_each for who, change in each.items()}.items():
        facts = [each[who].facts if who in each else [] for each in in_each]
        after = so_far[who].after if who in so_far else change.before
        if after:
            after = replace(after, owed=[owed for owed in after.owed if owed.id not in undrawn])
        told = SheetChange(change.name, change.before, after, _facts(facts, tried_all))
        told.worlds = so_far[who].worlds if who in so_far else None
        yield told


def _facts(in_each: list[list[FactChange]], tried_all: bool) -> list[FactChange]:
    """Whatever new thing the dice may bring shares one line."""
    found: dict[str, FactChange] = {}
    for fact in sorted((fact for facts in in_each for fact in facts), key=lambda fact: fact.rank):
        if fact.what in found:
            continue
        if tried_all and all(fact in facts for facts in in_each):
            found[fact.what] = fact
        else:
            what = fact.what if fact.was else ANYTHING_NEW
            found.setdefault(what, FactChange(fact.rank, what, fact.was, NOT_KNOWN, known=False))
    return list(found.values())
