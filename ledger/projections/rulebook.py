"""A ruleset laid out for reading."""

from msgspec import Struct

from ledger.model.state import Effects
from ledger.notation.text import spoken
from ledger.projections.words import effects_text, signed
from ledger.rules.options import DICE_ABOUT, current
from ledger.rules.places import SIDE
from ledger.rules.schema import Row, Ruleset, Share, Value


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


class OptionView(Struct):
    value: Value
    about: str


class RulesView(Struct):
    name: str
    about: str
    credit: str
    pools: list[str]
    stats: dict[str, int]
    options: dict[str, OptionView]
    tables: list[TableView]


def view_of(rules: Ruleset) -> RulesView:
    about = {"dice": DICE_ABOUT} | {name: option.about for name, option in rules.options.items()}
    return RulesView(
        rules.name,
        rules.about,
        rules.credit,
        [pool.name for pool in rules.pools],
        dict(rules.stats),
        {name: OptionView(value, about[name]) for name, value in current(rules).items()},
        [
            TableView(t.name, t.die, [row_view(rules, row) for row in t.rows], t.body, [*t.sides])
            for t in rules.tables
        ],
    )


def row_view(rules: Ruleset, row: Row) -> RowView:
    low, high = row.roll or (None, None)
    part = row.part.replace(f"{SIDE}-", "")
    effects = ", ".join(_effects(rules, row)).replace(f"{SIDE}-", "")
    return RowView(low, high, row.label or spoken(part), part, effects, row.note or None)


def _effects(rules: Ruleset, row: Row) -> list[str]:
    share = row.threshold
    limit = f"{share.fraction} of {share.stat}" if isinstance(share, Share) else share
    hours = rules.number(row.hours_per_damage or 0)
    facts = [
        (rules.called_shots, f"{row.to_hit:+} to hit"),
        (row.save, f"save {row.save:+}"),
        (row.multiplier != 1, f"damage x{row.multiplier}"),
        (limit is not None, f"threshold {limit}{' (vital)' * row.vital}"),
        *((True, f"-damage/{n} {scope}") for scope, n in row.damage_penalties.items()),
        *(
            (True, text)
            for text in effects_text(
                Effects(row.penalties, row.abilities, row.conditions, row.movement)
            )
        ),
        (row.lasts, f"for {row.lasts}"),
        (hours, f"for {hours} h a point"),
        *((True, f"{text} for good") for text in signed(row.permanent)),
        (row.bleed, f"bleeding {row.bleed}"),
        (row.shock_factor != 1, f"shock x{row.shock_factor}"),
        (row.bleed_factor != 1, f"bleeding x{row.bleed_factor}"),
        *((True, spoken(effect)) for effect in row.at_once),
    ]
    return [text for applies, text in facts if applies]
