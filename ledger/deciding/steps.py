"""Taking a ruleset's steps. The list of what a step can do is closed."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.deciding.checks import make_check
from ledger.deciding.first_aid import see_to_all
from ledger.deciding.giving import give
from ledger.deciding.meanings import Undeclared, fits
from ledger.deciding.numbers import change_number
from ledger.deciding.occasion import Occasion, Owed
from ledger.deciding.tables import find_row
from ledger.deciding.timers import restart
from ledger.deciding.vitals import die, set_status
from ledger.errors import Refused
from ledger.model.outcomes import InjuryEnded, Warned
from ledger.notation.text import key, quoted, slug, spoken
from ledger.rules.schema import Row, Rule, Step

_WORK_OF_A_STEP = 30


def rules_for(occasion: Occasion, when: str, of: str | None = None) -> list[Rule]:
    rules = occasion.draft.rules
    if not rules.rules:
        return []
    found = [rule for rule in rules.rules if rule.when == when and (of is None or of in rule.of)]
    return found if found and fits(rules, occasion.character) else []


def apply(occasion: Occasion, rules: Sequence[Rule]) -> bool:
    """In their order. False if a die is owed, and those after it are waiting."""
    try:
        for rule in rules:
            own = occasion.under(rule.name)
            if occasion.character.status != "dead" and own.holds(rule.test):
                take_steps(own, rule.steps)
    except Owed:
        return False
    return True


def take_steps(occasion: Occasion, steps: Sequence[Step]) -> bool:
    """False if one said to stop, or killed. Raises Owed."""
    for step in steps:
        before = occasion.character
        with occasion.blamed():
            occasion.draft.budget.spend(_WORK_OF_A_STEP + len(before.injuries))
        if not occasion.holds(step.test):
            going = take_steps(occasion.under(occasion.rule), step.otherwise)
        else:
            going = _take(occasion, step) and not step.stop
        if not going or occasion.character.status == "dead" != before.status:
            return False
    return True


def take_row(occasion: Occasion, row: Row, source: str) -> None:
    """Raises Owed. The sheet already shows whatever the steps of an old injury did."""
    own = occasion.under(row.injury or source)
    if row.injury and not give(own, row, source):
        raise Owed
    if not occasion.ago and own.character.status != "dead":
        take_steps(own, row.steps)
    if row.roll_on and own.character.status != "dead":
        roll_on(own, row.roll_on)


def roll_on(occasion: Occasion, name: str, modifier: int = 0, total: int | None = None) -> None:
    table = next((each for each in occasion.draft.rules.injury_tables if each.name == name), None)
    if table is None:
        raise occasion.failure(f"There is no injury table {quoted(name)}.", sort=Undeclared)
    take_row(occasion, find_row(replace(occasion, rule=name), table, modifier, total), name)


def give_first_aid(occasion: Occasion, bleeding: bool = True) -> None:
    own = occasion.afresh()
    see_to_all(occasion.draft, occasion.who, bleeding, occasion.at)
    apply(own, rules_for(own, "treat"))


def _take(occasion: Occasion, step: Step) -> bool:
    draft, who, at = occasion.draft, occasion.who, occasion.at
    for name, formula in step.let.items():
        occasion.names[name] = occasion.whole(formula)
    for name, formula in (step.change | step.set).items():
        change_number(occasion, name, formula, by=name in step.change)
    if step.give:
        take_row(occasion, step.give, step.give.injury)
    elif step.end or step.regrow:
        _end(occasion, step.end)
    elif step.check:
        graded = step.on.get(make_check(occasion, step.check), ())
        return take_steps(occasion.under(occasion.rule), graded)
    elif step.roll_on:
        total = None if step.total is None else occasion.whole(step.total)
        roll_on(occasion, step.roll_on, occasion.whole(step.modifier), total)
    elif step.status:
        set_status(draft, who, step.status, at)
    elif step.die:
        die(draft, who, at, step.die)
    elif step.treat:
        give_first_aid(occasion.under(occasion.rule))
    elif step.restart:
        restart(occasion, step.restart)
    elif step.refuse:
        raise Refused(_filled(occasion, step.refuse), cause="not-allowed")
    elif step.warn:
        draft.emit(Warned(who, _filled(occasion, step.warn)))
    return not step.then or take_steps(occasion.under(occasion.rule), step.then)


def _end(occasion: Occasion, name: str | None) -> None:
    """With no name, every lost part is restored."""
    who, here = occasion.who, occasion.meanings().is_here
    for injury in occasion.character.injuries:
        if name is None and injury.severed:
            occasion.draft.emit(
                InjuryEnded(who, injury.id, "cured", occasion.at, slug(occasion.rule))
            )
        elif (
            name
            and key(injury.name or "") == key(name)
            and injury.healing
            and here(injury.location)
        ):
            occasion.draft.emit(InjuryEnded(who, injury.id, "healed", occasion.at))


def _filled(occasion: Occasion, text: str) -> str:
    return text.replace("{part}", spoken(occasion.part or "part")).replace(
        "{name}", occasion.character.name
    )
