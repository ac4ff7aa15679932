"""A ruleset laid out for reading."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.model.terms import Effect
from ledger.narration.affliction_words import affliction_lines
from ledger.narration.step_words import steps_text
from ledger.narration.words import curable_text, effects_text
from ledger.notation.formulas import parse_formula
from ledger.notation.text import listed, slug, spoken
from ledger.notation.voice import label, on_a_screen
from ledger.rules.afflictions import courses_of
from ledger.rules.options import DICE_ABOUT, current, declared
from ledger.rules.places import SIDE
from ledger.rules.schema import (
    FOR_GOOD,
    HIT_PART,
    INSTANT,
    Formula,
    Row,
    Rule,
    Ruleset,
    Share,
    Table,
    Treatment,
    Value,
)
from ledger.rules.walking import treatment_names
from ledger.rules.warnings import warnings_for


class RowView(Struct):
    """A part that can only be aimed at has no `low` or `high`."""

    low: int | None
    high: int | None
    label: str
    part: str
    effects: str
    note: str | None


class TableView(Struct):
    name: str
    die: str
    rows: list[RowView]
    body: str | None = None
    sides: list[str] = []
    messages: list[str] = []
    injuries: bool = False
    when: list[str] = []


class OptionView(Struct):
    value: Value
    about: str


class RulesView(Struct):
    name: str
    about: str
    credit: str
    pools: list[str]
    stats: dict[str, int | str | None]
    options: dict[str, OptionView]
    tables: list[TableView]
    warnings: list[str] = []
    required: list[str] = []
    counters: list[str] = []
    damage_types: list[str] = []
    rests: dict[str, str] = {}
    treatments: dict[str, str] = {}
    rules: list[str] = []
    afflictions: dict[str, list[str]] = {}
    calls: dict[str, str] = {}
    template: bool = False


def view_of(rules: Ruleset) -> RulesView:
    about = {"dice": DICE_ABOUT} | {name: option.about for name, option in declared(rules).items()}
    return RulesView(
        rules.name,
        rules.about,
        rules.credit,
        [pool.name for pool in rules.pools],
        {name: stat.default for name, stat in rules.stat_rules.items()},
        {name: OptionView(value, about[name]) for name, value in current(rules).items()},
        [_table_view(rules, table) for table in rules.tables],
        list(warnings_for(rules)),
        rules.required,
        [counter.name for counter in rules.counters if counter.shown],
        list(rules.damage_types),
        {slug(r.name): ". ".join(filter(None, [r.lasts, r.about])) for r in rules.rests},
        dict.fromkeys(treatment_names(rules), "Cures the injuries that name it")
        | {slug(each.name): _with_inputs(each) for each in rules.treatments},
        [rule.name for rule in rules.rules] + [t.name for t in rules.timers if t.shown],
        {each.name: affliction_lines(each) for each in courses_of(rules)},
        {slug(each.name): _with_inputs(each) for each in rules.called},
        rules.screen.template,
    )


def _with_inputs(taker: Treatment | Rule) -> str:
    inputs = [f"{name}={'|'.join(map(str, e.choices)) or 'N'}" for name, e in taker.inputs.items()]
    return ". ".join(filter(None, [taker.about, f"It takes {listed(inputs)}" if inputs else ""]))


def _table_view(rules: Ruleset, table: Table) -> TableView:
    rows = [row_view(rules, row) for row in table.rows]
    if table.locates:
        return TableView(table.name, table.die, rows, table.body, [*table.sides])
    return TableView(table.name, table.die, rows, injuries=True, when=[*table.when])


def row_view(rules: Ruleset, row: Row) -> RowView:
    low, high = row.roll or (None, None)
    part = row.part.replace(f"{SIDE}-", "")
    effects = ", ".join(_effects(rules, row)).replace(f"{SIDE}-", "")
    return RowView(
        low, high, row.injury or row.label or spoken(part), part, effects, row.note or None
    )


def _effects(rules: Ruleset, row: Row) -> Iterator[str]:
    if row.injury and row.part:
        yield ("where it lands" if row.part == HIT_PART else spoken(row.part)) + (
            " lost" if row.lost else ""
        )
    elif row.lost:
        yield "a part is lost"
    if rules.called_shots and row.part and not row.injury:
        yield f"{row.to_hit:+} to hit"
    if row.save:
        yield f"save {row.save:+}"
    if row.multiplier != 1:
        yield f"damage x{row.multiplier}"
    if (limit := row.threshold) is not None:
        text = f"{limit.fraction} of {limit.stat}" if isinstance(limit, Share) else limit
        yield f"threshold {text}{' (vital)' if row.vital else ''}"
    yield from (
        f"-damage/{divisor} {label(scope)}" for scope, divisor in row.damage_penalties.items()
    )
    for scope, points in (row.permanent | row.penalties).items():
        stays = row.permanent.get(scope)
        rest = " for good" if stays == points else f" ({stays} for good)" if stays else ""
        yield f"{points} {label(scope)}{rest}"
    yield from effects_text(Effect("recover", {}, row.abilities, row.conditions, row.movement))
    if row.lasts:
        yield row.lasts if row.lasts == FOR_GOOD else f"for {row.lasts}"
    if left := row.leaves:
        effect = Effect("never", {}, left.abilities, left.conditions, left.movement)
        kept = [*effects_text(effect), *_losses(row, left.losses)]
        yield f"{'leaves' if left.test is True else 'may leave'} {', '.join(kept) or 'a scar'}"
    yield from _losses(row, row.losses)
    if row.fatal_in:
        yield "kills at once" if row.fatal_in == INSTANT else f"fatal in {row.fatal_in}"
    if row.cured_by:
        yield curable_text(row.cured_by)
    if row.parts:
        yield f"d{len(row.parts)} for the part"
    if row.armour:
        yield f"armour {row.armour}"
    if not on_a_screen():
        yield from _formulas(row)
    elif row.until or row.steps or row.on_end or row.timer:
        yield "more, by the rules"
    if row.roll_on:
        yield f"roll on {row.roll_on}"
    if hours := rules.number(row.hours_per_damage or 0):
        yield f"for {hours} h a point"
    if row.bleed:
        yield f"bleeding {row.bleed}"
    factors = {"shock": row.shock_factor, "bleeding": row.bleed_factor}
    yield from (f"{what} x{factor}" for what, factor in factors.items() if factor != 1)
    yield from map(spoken, row.at_once)


def _losses(row: Row, losses: dict[str, Formula]) -> list[str]:
    """One that is a tally of the row's is told by that tally's dice, if it has any."""
    told = []
    for name, formula in losses.items():
        nodes = parse_formula(row.tallies.get(str(formula), formula)).walk()
        told.append(
            f"-{next((n.value.text for n in nodes if n.op == 'dice'), formula)} {label(name)}"
        )
    return told


def _formulas(row: Row) -> Iterator[str]:
    yield from (f"{name} {number:+}" for name, number in row.values.items())
    if row.until:
        yield f"until {row.until}"
    for when, steps in (("at once", row.steps), ("when it ends", row.on_end)):
        if steps:
            yield f"{when}: {steps_text(steps)}"
    if row.timer:
        yield f"every {row.timer.every}: {steps_text(row.timer.steps)}"
