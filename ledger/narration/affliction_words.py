"""An affliction as its ruleset has it, in words."""

from collections.abc import Iterator

from ledger.model.terms import Effect
from ledger.narration.step_words import steps_text
from ledger.narration.words import curable_text, effects_text
from ledger.notation.formulas import parse_formula
from ledger.notation.text import capital, counted, spoken
from ledger.notation.voice import either, label, on_a_screen, plainly
from ledger.rules.schema import INSTANT, Affliction, Leaves, Stage, StageSave


def affliction_gist(affliction: Affliction) -> str:
    save = affliction.save and f"saves against {plainly(str(affliction.save.target))}"
    told = [_opening(affliction), counted(len(affliction.stages), "stage"), save or "no save"]
    return "; ".join(map(str, told))


def _opening(affliction: Affliction) -> str:
    onset = f", showing after {affliction.onset}" if affliction.onset else ""
    return capital(affliction.kind) + onset


def affliction_lines(affliction: Affliction) -> list[str]:
    save, stages = affliction.save, affliction.stages
    told = [_opening(affliction)]
    told += (f"Stage {n}, {', '.join(_stage(stage))}" for n, stage in enumerate(stages, 1))
    if save:
        added = f" + {plainly(str(save.modifier))}" if save.modifier else ""
        when = f"each {spoken(save.after)} rest" if save.after else "each stage"
        roll = save.roll if parse_formula(save.roll).op == "dice" else "a save"
        told.append(f"After {when}, {roll}{added} against {save.target}: {_results(save)}")
    elif stages[-1].lasts and stages[-1].fatal_in != INSTANT:
        told.append("There is no save. It goes through its stages, and then ends")
    if affliction.most:
        told.append(f"It lasts {affliction.most} at the most")
    return [*told, *filter(None, [capital(curable_text(affliction.cured_by)), affliction.note])]


def _results(save: StageSave) -> str:
    if not (save.moves or save.on):
        return "a success goes one stage down, and a failure one up"
    told = [
        f"a {grade} goes {counted(abs(by), 'stage')} {'up' if by > 0 else 'down'}"
        for grade, by in save.moves.items()
    ]
    own = (f"if {grade} ({steps_text(steps)})" for grade, steps in save.on.items())
    return ", ".join([*told, *(["as its rules say"] * bool(save.on) if on_a_screen() else own)])


def _stage(stage: Stage) -> Iterator[str]:
    if stage.fatal_in == INSTANT:
        yield "death"
        return
    yield f"for {stage.lasts}" if stage.lasts else "until it is cured"
    yield from (f"{points} {label(scope)}" for scope, points in stage.penalties.items())
    yield from effects_text(
        Effect(
            "recover", {}, stage.abilities, stage.conditions, stage.movement, (), stage.unconscious
        )
    )
    if stage.damage is not None:
        yield " ".join(filter(None, [str(stage.damage), stage.type, "damage"]))
    if stage.fatal_in:
        yield f"fatal in {stage.fatal_in}"
    if stage.leaves or stage.permanent:
        kept = stage.leaves or Leaves()
        left = Effect("never", stage.permanent, kept.abilities, kept.conditions, kept.movement)
        yield f"leaves {', '.join(effects_text(left)) or 'a scar'} for good"
    if stage.steps:
        yield either(steps_text(stage.steps), "more, by the rules")
    yield from filter(None, [stage.note])
