"""An affliction of the GM's own, from a form: its fields, and its place in the rules."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refused, blaming
from ledger.inputs.readers import penalties_in, share_in, word_in
from ledger.narration.affliction_words import affliction_lines
from ledger.notation.dice import parse_dice
from ledger.notation.durations import parse_duration
from ledger.notation.text import capital, is_whole, key, one_line, quoted, spoken, whole
from ledger.rules.afflictions import course_of
from ledger.rules.loading import examine
from ledger.rules.schema import FORMAT, INSTANT, Affliction, Leaves, Ruleset, Stage, StageSave
from ledger.rules.to_toml import to_toml
from ledger.rules.uses import damage_type
from ledger.server.adopting import adopt
from ledger.server.calls import Call
from ledger.server.design_forms import fields_of_a_stage, fields_of_an_affliction, values_of
from ledger.server.fields import Field
from ledger.server.requests import Nothing, Pairs, Word, Writing
from ledger.views.answers import Answer


class StageDesign(Struct, forbid_unknown_fields=True):
    lasts: str | None = None
    penalties: Pairs = {}
    conditions: list[str] = []
    damage: Word | None = None
    type: str | None = None
    movement: Word | None = None
    unconscious: bool = False
    leaves: list[str] = []
    dies: bool = False
    note: str = ""


class Design(Struct, forbid_unknown_fields=True):
    """With a `target` it has a save, on that `die`, to which they add the stat `modifier`."""

    name: str
    stages: list[StageDesign]
    kind: str = "affliction"
    onset: str | None = None
    most: str | None = None
    target: Word | None = None
    modifier: str | None = None
    die: str = "d20"
    cured_by: list[str] = []
    note: str = ""


class Designing(Writing, kw_only=True):
    """With no `design`, the one that it `replaces` is taken out of the rules."""

    design: Design | None = None
    replaces: str | None = None


class Designed(Struct):
    """`values` fill the form in. One that says more than the form can has none."""

    name: str
    lines: list[str]
    stages: int
    values: dict[str, str] | None


class Designs(Struct):
    afflictions: list[Designed]
    fields: list[Field]
    of_a_stage: list[Field]
    most_stages: int


def designs(call: Call, sent: Nothing) -> Designs:
    """The afflictions in the rules, and the form for another."""
    with call.reading() as txn:
        rules = txn.story.world.rules
        return Designs(
            [
                Designed(
                    each.name,
                    affliction_lines(course_of(rules, each)),
                    len(each.stages),
                    values_of(rules, each),
                )
                for each in rules.afflictions
            ],
            fields_of_an_affliction(rules),
            fields_of_a_stage(rules),
            limits.STAGES,
        )


def design(call: Call, sent: Designing) -> Answer:
    """Put an affliction into the rules in force, change one or take it out."""

    def change(rules: Ruleset) -> tuple[Ruleset, list[str]]:
        old = next((each for each in rules.afflictions if each.name == sent.replaces), None)
        if not old and (sent.replaces or not sent.design):
            raise Refused("That affliction is not in the rules.", cause="stale")
        others = [each for each in rules.afflictions if each is not old]
        if not sent.design:
            return replace(rules, afflictions=tuple(others)), []
        new = _affliction(rules, sent.design)
        if any(key(spoken(each.name)) == key(spoken(new.name)) for each in others):
            raise Refused(
                f"There is already one called {quoted(new.name)}.", None, "conflict", "name"
            )
        if old and values_of(rules, new) == values_of(rules, old):
            raise Refused("Nothing about it has been changed.")
        others.insert(rules.afflictions.index(old) if old else len(others), new)
        changed = replace(rules, afflictions=tuple(others), format=FORMAT)
        for fault in examine(to_toml(changed))[1]:
            raise Refused(capital(fault.removeprefix(f"affliction {quoted(new.name)}, ")))
        told, old = affliction_lines(course_of(rules, new)), old and course_of(rules, old)
        if old:
            told += [f"It was: {line}" for line in affliction_lines(old) if line not in told]
            told.append("Whoever has it already goes on as it was")
        return changed, [capital(new.name), *told]

    return adopt(call, sent, change)


def _affliction(rules: Ruleset, design: Design) -> Affliction:
    if not 0 < len(design.stages) <= limits.STAGES:
        raise Refused(f"An affliction has from 1 to {limits.STAGES} stages.")
    with blaming("name"):
        name = one_line(design.name, "Its name")
    with blaming("kind"):
        kind = one_line(design.kind, "Its kind").lower()
    with blaming("onset"):
        onset = _span(rules, design.onset)
    with blaming("cured_by"):
        cures = tuple(dict.fromkeys(word_in(each, "A cure") for each in design.cured_by))
    with blaming("note"):
        note = design.note and one_line(design.note, "That", limits.NOTE)
    stages = tuple(_stage(rules, each, f"stage{n}") for n, each in enumerate(design.stages, 1))
    for number, stage in enumerate(stages[:-1], 1):
        if stage.fatal_in or not stage.lasts:
            why = "is their death" if stage.fatal_in else "has no end"
            with blaming(f"stage{number}", "dies" if stage.fatal_in else "lasts"):
                raise Refused(f"Stage {number} {why}, so stage {number + 1} would never come.")
    with blaming("most"):
        most = _span(rules, design.most)
    return Affliction(name, stages, kind, note, onset, _save(rules, design), cures, most=most)


def _save(rules: Ruleset, design: Design) -> StageSave | None:
    if design.target is None and design.modifier:
        raise Refused("A save needs the number that it is against.", None, "missing", "target")
    if design.target is None:
        return None
    if design.modifier and design.modifier not in rules.stats:
        raise Refused(f"There is no stat {quoted(design.modifier)}.", input="modifier")
    with blaming("die"):
        die = parse_dice(design.die).text
    with blaming("target"):
        return StageSave(
            whole(str(design.target).lower().removeprefix("dc").strip(), "That"),
            die,
            design.modifier or 0,
        )


def _stage(rules: Ruleset, design: StageDesign, name: str) -> Stage:
    stage = Stage(unconscious=design.unconscious, fatal_in=INSTANT if design.dies else None)
    readers: dict[str, Callable[[Any], object]] = {
        "lasts": lambda typed: _span(rules, typed),
        "penalties": penalties_in,
        "conditions": _conditions,
        "damage": _damage,
        "type": lambda typed: damage_type(rules, typed),
        "movement": share_in,
        "leaves": lambda typed: Leaves(conditions=_conditions(typed)),
        "note": lambda typed: one_line(typed, "That", limits.NOTE),
    }
    for field, read in readers.items():
        if (typed := getattr(design, field)) or typed == 0:
            with blaming(name, field):
                stage = replace(stage, **{field: read(typed)})
    if stage.type and stage.damage is None:
        with blaming(name, "damage"):
            raise Refused(f"How much {stage.type} damage is it?")
    return stage


def _span(rules: Ruleset, typed: str | None) -> str | None:
    if typed is None:
        return None
    parse_duration(typed, rules.round_seconds)
    return re.sub(r"^(1 \w+)s$", r"\1", " ".join(typed.lower().split()))


def _conditions(typed: list[str]) -> tuple[str, ...]:
    return tuple(key(one_line(each, "A condition")) for each in typed)


def _damage(typed: Word) -> int | str:
    return whole(typed, "Damage", low=0) if is_whole(str(typed)) else parse_dice(str(typed)).text
