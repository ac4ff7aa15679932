"""Taking a ruleset's steps. The list of what a step can do is closed."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import assert_never

from msgspec.structs import replace

from ledger.deciding.interpreter.alterations import drop, end, regrow, retime
from ledger.deciding.interpreter.checks import check_called, make_check
from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.first_aid import see_to_all
from ledger.deciding.interpreter.loops import each_of, while_it_holds
from ledger.deciding.interpreter.named_injuries import give
from ledger.deciding.interpreter.numbers import change_number
from ledger.deciding.interpreter.scope import Undeclared, fits
from ledger.deciding.interpreter.table_rolls import find_row
from ledger.deciding.interpreter.timers import restart
from ledger.deciding.interpreter.vitals import die, set_status
from ledger.errors import Refused
from ledger.model.outcomes import Warned
from ledger.notation.text import quoted, spoken
from ledger.rules import step_kinds as k
from ledger.rules.schema import Row, Rule, Step, Table

_WORK_OF_A_STEP = 30


def rules_for(context: RuleContext, when: str, of: str | None = None) -> list[Rule]:
    rules = context.draft.rules
    if not rules.rules:
        return []
    found = [rule for rule in rules.rules if rule.when == when and (of is None or of in rule.of)]
    return found if found and fits(rules, context.character) else []


def apply(context: RuleContext, rules: Sequence[Rule]) -> bool:
    """In their order. False if a die is owed, and those after it are waiting."""
    try:
        for rule in rules:
            own = context.under(rule.name)
            if context.character.status != "dead" and own.holds(rule.test):
                with own.because_of(rule.test):
                    take_steps(own, rule.steps)
    except Owed:
        return False
    return True


def take_steps(context: RuleContext, steps: Sequence[Step]) -> bool:
    """False if one said to stop, or killed. Raises Owed."""
    for step in steps:
        before = context.character
        with context.blamed():
            context.draft.budget.spend(_WORK_OF_A_STEP + len(before.injuries))
        if before.burden.secrets:
            formulas = (
                f for kind in step.does.values() for f in k.contents_of(kind).formulas.values()
            )
            with context.because_of(step.test, *formulas):
                going = _take_step(context, step)
        else:
            going = _take_step(context, step)
        if not going or (context.character.status == "dead" and before.status != "dead"):
            return False
    return True


def _take_step(context: RuleContext, step: Step) -> bool:
    if not context.holds(step.test):
        return take_steps(context.under(context.rule), step.otherwise)
    return all(_take(context, kind) for kind in step.does.values()) and not step.stop


def take_row(context: RuleContext, row: Row, source: str) -> None:
    """Raises Owed. The sheet already shows whatever the steps of an old injury did."""
    own, had = context.under(row.injury or source), context.character.injuries
    if row.injury and not give(own, row, source):
        raise Owed
    if row.steps and (new := own.character.injuries[len(had) :]):
        own = replace(own, injury=new[-1])
    if not context.ago and own.character.status != "dead":
        take_steps(own, row.steps)
    if row.roll_on and own.character.status != "dead":
        roll_on(own, row.roll_on)


def roll_on(context: RuleContext, name: str, modifier: int = 0, total: int | None = None) -> None:
    table = next((each for each in context.draft.rules.injury_tables if each.name == name), None)
    if table is None:
        raise context.failure(f"There is no injury table {quoted(name)}.", sort=Undeclared)
    take_row_of(context, table, find_row(replace(context, rule=name), table, modifier, total))


def take_row_of(context: RuleContext, table: Table, row: Row) -> None:
    """With what its table says of every row. Raises Owed."""
    if table.first and not take_steps(context.under(table.name), table.first):
        return
    if table.tallies or table.until:
        row = replace(row, tallies=table.tallies | row.tallies, until=row.until or table.until)
    take_row(context, row, table.name)


def give_first_aid(context: RuleContext, bleeding: bool = True) -> None:
    own = context.afresh()
    see_to_all(context.draft, context.who, bleeding, context.at)
    apply(own, rules_for(own, "treat"))


def _take(context: RuleContext, kind: k.StepKind) -> bool:
    """False if a step within it said to stop."""
    draft, who, at = context.draft, context.who, context.at
    match kind:
        case k.Let():
            for name, formula in kind.names.items():
                context.names[name] = context.whole(formula)
        case k.ChangeBy() | k.SetTo():
            for name, formula in kind.numbers.items():
                change_number(context, name, formula, by=isinstance(kind, k.ChangeBy))
        case k.Give():
            take_row(context, kind.row, kind.row.injury)
        case k.End():
            end(context, kind.injury)
        case k.Regrow():
            regrow(context)
        case k.MakeCheck():
            check, bonus = check_called(context, kind.check), context.whole(kind.modifier)
            graded = kind.on.get(make_check(context, check, context.entry, bonus), ())
            return take_steps(context.under(context.rule), graded)
        case k.Each():
            return all(_take_for(own, kind.steps) for own in each_of(context, kind.among))
        case k.While():
            return all(take_steps(own, kind.steps) for own in while_it_holds(context, kind.test))
        case k.Drop():
            drop(context, kind.list, kind.type)
        case k.Retime():
            retime(context, kind.span)
        case k.RollOn():
            total = None if kind.total is None else context.whole(kind.total)
            roll_on(context, kind.table, context.whole(kind.modifier), total)
        case k.Become():
            set_status(draft, who, kind.status, at)
        case k.Kill():
            die(draft, who, at, kind.cause)
        case k.Deal():
            # A shot takes steps in its turn.
            from ledger.deciding.interpreter.dealing import deal

            deal(context, kind.damage, kind.type)
        case k.FirstAid():
            give_first_aid(context.under(context.rule))
        case k.Restart():
            restart(context, kind.timers)
        case k.Refuse():
            raise Refused(_filled(context, kind.text), cause="not-allowed")
        case k.Warn():
            draft.emit(Warned(who, _filled(context, kind.text)))
        case k.Then():
            return take_steps(context.under(context.rule), kind.steps)
        case _:
            assert_never(kind)
    return True


def _take_for(context: RuleContext, steps: Sequence[Step]) -> bool:
    with context.part_of(context.injury) if context.injury else nullcontext():
        return take_steps(context, steps)


def _filled(context: RuleContext, text: str) -> str:
    return text.replace("{part}", spoken(context.part or "part")).replace(
        "{name}", context.character.name
    )
