"""An affliction as its ruleset has it, in words."""

from collections.abc import Iterator

from ledger.deciding.interpreter.named_injuries import left_by
from ledger.model.terms import Effect
from ledger.narration.step_words import steps_text
from ledger.narration.words import curable_text, effects_text
from ledger.notation.text import capital, counted
from ledger.notation.voice import either, label, plainly
from ledger.rules.schema import INSTANT, Affliction, Stage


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
        told.append(
            f"After each stage, {save.roll}{added} against {save.target}: a success goes one stage "
            "down, and a failure one up"
        )
    elif stages[-1].lasts and stages[-1].fatal_in != INSTANT:
        told.append("There is no save. It goes through its stages, and then ends")
    return [*told, *filter(None, [capital(curable_text(affliction.cured_by)), affliction.note])]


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
    if left := left_by(stage):
        yield f"leaves {', '.join(effects_text(left)) or 'a scar'} for good"
    if stage.steps:
        yield either(steps_text(stage.steps), "more, by the rules")
    yield from filter(None, [stage.note])
