"""What an affliction must hold to. Its formulas and steps are checked with all the others."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from ledger.errors import Refused
from ledger.notation.dice import parse_dice
from ledger.notation.spans import ROUND
from ledger.notation.text import key, quoted, slug, spoken
from ledger.rules.afflictions import courses_of, moves_of, save_against
from ledger.rules.faults import is_no_time, known, span_faults
from ledger.rules.schema import FIRST_AID, INSTANT, Affliction, Ruleset, Stage, StageSave


def affliction_faults(rules: Ruleset) -> Iterator[str]:
    names = Counter(key(spoken(each.name)) for each in rules.afflictions)
    yield from (f"afflictions: two are called {quoted(n)}." for n in names if names[n] > 1)
    for affliction in courses_of(rules):
        place = f"affliction {quoted(affliction.name)}"
        yield from _affliction(affliction, place)
        if (save := affliction.save) and (check := save_against(affliction)):
            rests = [slug(each.name) for each in rules.rests]
            yield from known(f"{place}, save, after", save.after, rests, "rest")
            for grade in (*moves_of(save), *save.on):
                yield from known(f"{place}, save", grade, [g.name for g in check.grades], "grade")


def _affliction(affliction: Affliction, place: str) -> Iterator[str]:
    stages = affliction.stages
    if affliction.onset is not None:
        yield from _span(f"{place}, onset", affliction.onset, "Leave it out.")
    if affliction.most is not None:
        yield from _span(f"{place}, most", affliction.most, "Leave it out.")
    if {"", FIRST_AID} & {*map(slug, affliction.cured_by)}:
        yield f"{place}, cured_by: each is a treatment's name, and first aid cures no affliction."
    if (affliction.critical_stage or 0) > len(stages):
        yield f"{place}, critical_stage: it has no stage {affliction.critical_stage}."
    for number, stage in enumerate(stages, 1):
        here = f"{place}, stage {number}"
        if stage.lasts is not None:
            repeats = affliction.save and number == len(stages)
            why = "It repeats: a loop that takes no time." if repeats else "Give it some."
            yield from _span(f"{here}, lasts", stage.lasts, why)
        if stage.fatal_in not in (None, INSTANT):
            yield from _span(f"{here}, fatal_in", str(stage.fatal_in), f'Write "{INSTANT}".')
        if stage.type and stage.damage is None:
            yield f"{here}: `type` goes with damage."
        entered = number + 1 == affliction.critical_stage or affliction.again
        if number < len(stages) and not entered and (end := _dead_end(stage, affliction.save)):
            yield f"{place}, stage {number + 1}: it can never be reached: stage {number} {end}."


def _span(place: str, text: str, advice: str) -> Iterator[str]:
    if is_no_time(text):
        yield f"{place}: {quoted(text)} is no time at all. {advice}"
    else:
        yield from span_faults(place, text, ROUND)


def _dead_end(stage: Stage, save: StageSave | None) -> str | None:
    if stage.fatal_in == INSTANT:
        return "kills at once"
    if stage.lasts is None and not (save and save.after):
        return "lasts until it is cured"
    with suppress(Refused):
        if (
            save
            and not save.grades
            and isinstance(save.modifier, int)
            and isinstance(save.target, int)
        ):
            sure = parse_dice(save.roll).totals[0] + save.modifier >= save.target
            return "ends in a save that cannot be failed" if sure else None
    return None
