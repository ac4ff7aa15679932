"""The fields in which an affliction is designed, and what they hold for one that exists."""

from collections.abc import Iterator

from ledger.errors import Refused
from ledger.notation.dice import parse_dice
from ledger.notation.durations import parse_duration
from ledger.notation.ratios import ratio_text
from ledger.notation.text import capital, spoken
from ledger.notation.voice import label
from ledger.rules.schema import INSTANT, Affliction, Leaves, Ruleset, Stage, StageSave
from ledger.server.fields import SHARES, Choice, Field, choices_of, scope_choices, span_values

_KINDS = ("disease", "poison", "curse", "madness")
_RARER, _WORSE = "More about it", "More at this stage"
_READ = "The players can read this, unless you give it as a secret."


def fields_of_an_affliction(rules: Ruleset) -> list[Field]:
    stats = [
        Choice(n, capital(label(n))) for n, stat in rules.stat_rules.items() if not stat.is_list
    ]
    stats = [] if rules.usual_affliction.modifier else stats
    own = (each.kind for each in rules.afflictions)
    kinds = choices_of(dict.fromkeys([*_KINDS, *own]))
    return [
        Field("name", "What it is called", required=True),
        Field("kind", "It is a", "choice", choices=kinds, other="Something else…", value=_KINDS[0]),
        Field(
            "onset",
            "It shows after",
            "span",
            "A number, or dice such as 1d4. If this is empty, at once.",
        ),
        Field("cured_by", "Its cures", "list", "Such as willow bark. Commas separate several."),
        Field(
            "target",
            "They save against",
            "number",
            "After each stage, by this game's own rule."
            if rules.usual_affliction.moves
            else "After each stage. A success goes a stage down, and a failure a stage up.",
        ),
        *([Field("modifier", "To that save they add", "choice", choices=stats)] if stats else []),
        Field("most", "It lasts at the most", "span", "From when it shows.", group=_RARER),
        Field("die", "The save's dice", group=_RARER, value="d20"),
        Field("note", "What it is like", help=_READ, group=_RARER),
    ]


def fields_of_a_stage(rules: Ruleset) -> list[Field]:
    scopes, types = scope_choices(rules, "penalties"), choices_of(rules.damage_types)
    return [
        Field("lasts", "It lasts", "span", "If this is empty, until it is cured."),
        Field("conditions", "Conditions", "list", "Such as poisoned."),
        Field("damage", "Damage", help="Such as 1d6, each time that it begins or repeats."),
        Field(
            "penalties",
            "Penalties",
            "losses",
            "For the sheet. They are added to none of its saves.",
            choices=scopes,
            other="Something else…",
        ),
        *([Field("type", "Its type", "choice", choices=types, group=_WORSE)] if types else []),
        Field("movement", "Movement left", "choice", choices=SHARES, group=_WORSE),
        Field("leaves", "It leaves for good", "list", "Such as a wheeze.", group=_WORSE),
        Field("note", "What it is like", help=_READ, group=_WORSE),
        Field("unconscious", "They are unconscious", "switch", group=_WORSE),
        Field("dies", "They die", "switch", group=_WORSE),
    ]


def values_of(rules: Ruleset, affliction: Affliction) -> dict[str, str] | None:
    """As `screen/drafts.js` holds them. None if it has anything for which there is no field."""
    save, stages = affliction.save, affliction.stages
    beyond = affliction.critical_stage or affliction.again or affliction.tallies or affliction.until
    if beyond or not all(map(_fits_the_form, stages)):
        return None
    if save and not (isinstance(save.target, int) and save.modifier in (0, *rules.stats)):
        return None
    if save and save != StageSave(save.target, save.roll, save.modifier):
        return None
    values = {"name": affliction.name, "kind": affliction.kind, "note": affliction.note}
    values["cured_by"] = ", ".join(map(spoken, affliction.cured_by))
    try:
        if save:
            values["die"] = parse_dice(save.roll).text
            values |= {"target": str(save.target), "modifier": str(save.modifier or "")}
        values |= _span(rules, "onset", affliction.onset) | _span(rules, "most", affliction.most)
        for number, stage in enumerate(stages, 1):
            values |= {f"stage{number}.{name}": text for name, text in _of_a_stage(rules, stage)}
    except Refused:  # It has a formula where the form takes dice.
        return None
    return values


def _fits_the_form(stage: Stage) -> bool:
    left = stage.leaves
    return not (
        stage.permanent
        or stage.abilities
        or stage.steps
        or stage.fatal_in not in (None, INSTANT)
        or ratio_text(stage.movement) not in (each.value for each in SHARES)
        or (left and (not left.conditions or left != Leaves(conditions=left.conditions)))
        or any(isinstance(points, str) for points in stage.penalties.values())
    )


def _of_a_stage(rules: Ruleset, stage: Stage) -> Iterator[tuple[str, str]]:
    yield from _span(rules, "lasts", stage.lasts).items()
    for row, (scope, points) in enumerate(stage.penalties.items()):
        yield from ((f"penalties:{row}", scope), (f"penalties:{row}:number", str(-int(points))))
    damage = stage.damage
    yield "damage", parse_dice(damage).text if isinstance(damage, str) else str(damage or "")
    yield from (("type", stage.type or ""), ("note", stage.note))
    yield "conditions", ", ".join(stage.conditions)
    yield "leaves", ", ".join(stage.leaves.conditions if stage.leaves else ())
    yield "movement", "" if stage.movement == 1 else ratio_text(stage.movement)
    yield "unconscious", "true" if stage.unconscious else ""
    yield "dies", "true" if stage.fatal_in else ""


def _span(rules: Ruleset, name: str, text: str | None) -> dict[str, str]:
    if text is None:
        return {}
    span = parse_duration(text, rules.round_seconds)
    return span_values(name, span if isinstance(span, int) else str(span), rules)
