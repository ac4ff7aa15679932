"""The lines that tell how an injury begins and ends."""

from collections.abc import Iterator

from ledger.deciding.interpreter.stages import DOSES
from ledger.model import outcomes as o
from ledger.model.state import Character, Injury
from ledger.model.terms import InjuryTerms
from ledger.narration.words import (
    aid_text,
    curable_text,
    cure_text,
    effects_text,
    injury_name,
    injury_text,
    injury_title,
    lasting_text,
    tallies_text,
)
from ledger.notation.spans import span_text
from ledger.notation.text import capital, counted, spoken
from ledger.notation.voice import either, on_a_screen
from ledger.rules.schema import FIRST_AID

InjuryChange = (
    o.BleedingStopped | o.InjuryEnded | o.PenaltyFaded | o.DeadlineMet | o.Aided | o.Staged
)


def beginning(injury: InjuryTerms) -> Iterator[str]:
    if injury.kind == "condition":
        lasts = span_text(injury.lasts) if injury.lasts else injury.unrolled
        yield f"is {injury.name}" + (f", for {lasts}" if lasts else "")
        return
    # An affliction is named by the headline.
    title = (
        injury_title(injury.name, injury.location, injury.kind)
        if injury.name and not injury.course
        else ""
    )
    terms = [injury_text(injury)]
    if injury.lasts or injury.unrolled:
        terms.append(f"for {span_text(injury.lasts) if injury.lasts else injury.unrolled}")
    if injury.fatal_in is not None:
        terms.append(f"fatal in {span_text(injury.fatal_in)}" if injury.fatal_in else "fatal")
    terms.append(curable_text(cure for cure in injury.cured_by if cure != FIRST_AID))
    if FIRST_AID in injury.cured_by:
        terms.append("unless treated" if injury.lasts or injury.fatal_in else "until treated")
    if injury.ago:
        terms.append(f"from {span_text(injury.ago)} ago")
    if terms[0] == title.lower():
        title, terms[0] = "", title
    told = ": ".join(filter(None, [title, ", ".join(filter(None, terms))]))
    sort = capital(injury.course.kind) if injury.course else "Injury"
    yield (
        told
        if injury.is_a_state
        else f"{sort}{either(f' {injury.id}', '')}: {told}".removesuffix(": ")
    )
    yield from filter(None, [injury.description, injury.story])


def resumption(injury: Injury) -> str:
    """One from another campaign, as it stands now."""
    terms = [injury_text(injury)] if injury.kind != "condition" else []
    if injury.course:
        terms.insert(0, f"stage {injury.stage}" if injury.stage else "not showing yet")
    if injury.lasts:
        terms.append(f"for {span_text(injury.lasts - injury.age)} more")
    if injury.fatal_in:
        terms.append(f"fatal in {span_text(injury.fatal_in - injury.age)}")
    if injury.aid:
        terms.append(f"with {aid_text(injury.aid)}")
    if injury.ago and not injury.is_a_state:
        terms.append(f"from {span_text(injury.ago)} ago")
    title = injury_title(injury.name, injury.location, injury.kind) + either(f" ({injury.id})", "")
    return ": ".join(filter(None, [title, ", ".join(filter(None, terms))]))


def table_roll(rolled: o.TableRolled) -> str:
    total = f"{rolled.roll} {rolled.modifier:+} = {rolled.roll + rolled.modifier}"
    return f"{rolled.table} {total if rolled.modifier else rolled.roll}: {rolled.result}"


def change_to(change: InjuryChange, before: Character, after: Character) -> str:
    was, now = before.injury(change.injury), after.injury(change.injury)
    assert was
    if was.kind == "condition":
        return f"is no longer {was.name}"
    name = injury_name(was)
    match change:
        case o.BleedingStopped():
            return f"{name} stops bleeding"
        case o.Staged():
            return f"{name} {_staging(change, was.stage)}"
        case o.DeadlineMet():
            return f"{name} will no longer kill"
        case o.Aided(aid=None):
            return f"{name} no longer has {was.aid.text if was.aid else 'an aid'}"
        case o.Aided(aid=aid) if aid:
            return f"{name} now has {aid_text(aid)}"
        case o.InjuryEnded(how="cured") if was.severed:
            part = spoken(was.location or "lost part")
            return f"the {part}{either(f' ({was.id})', '')} is {cure_text(True, change.by)}"
        case o.InjuryEnded(how="cured"):
            return f"{name} is {cure_text(False, change.by)}"
    if now and now.healing:
        return f"{name} eases to {injury_text(now) or 'no more than its deadline'}"
    stays = f", leaving {lasting_text(now) or 'a scar'} for good" if now else ""
    if was.severed:
        return f"{name} has closed{stays}"
    if isinstance(change, o.InjuryEnded) and change.by:
        return f"{name} is {cure_text(False, change.by)}{stays}"
    passing = was.is_a_state or bool(was.course) or (was.kind == "ruling" and not was.location)
    passing |= on_a_screen() and bool(was.until)
    return f"{name} {'is over' if passing else 'has healed'}{stays}"


def _staging(change: o.Staged, was: int) -> str:
    moves = "reaches" if change.stage > was else "eases to" if change.stage < was else "stays at"
    terms = effects_text(change.effect) if change.stage != was else []
    if change.fatal_in:
        terms.append(f"fatal in {span_text(change.fatal_in)}")
    if change.left:
        terms.append(f"{', '.join(effects_text(change.left)) or 'a scar'} for good")
    return f"{moves} stage {change.stage}" + (f" ({', '.join(terms)})" if terms else "")


def alteration(change: o.Tallied | o.Retimed, character: Character) -> str | None:
    if not (injury := character.injury(change.injury)):
        return None
    if isinstance(change, o.Retimed):
        when = "later" if change.seconds > 0 else "sooner"
        return f"{injury_name(injury)} will heal {span_text(abs(change.seconds))} {when}"
    if change.tally == DOSES:
        return f"{injury_name(injury)} will begin {counted(change.amount, 'stage')} worse"
    told = tallies_text(injury) if change.tally in injury.shown else []
    return f"{injury_name(injury)}: {', '.join(told)}" if told else None


def onset(change: o.TimerMoved, character: Character) -> str | None:
    """If that is what the timer has begun to count."""
    waiting = (each for each in character.injuries if each.course and not each.stage)
    injury = next((each for each in waiting if each.stage_timer == change.timer), None)
    begins = injury and change.seconds > 0
    return f"{injury.name} shows in {span_text(change.seconds)}" if injury and begins else None
