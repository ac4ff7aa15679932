"""What will become of an injury, and what became of it, in words that every view shares."""

from ledger.narration.words import curable_text, cure_text
from ledger.notation.calendar import Dates
from ledger.notation.spans import span_ahead, span_text
from ledger.notation.text import listed, spoken
from ledger.notation.voice import either
from ledger.rules.schema import FIRST_AID
from ledger.views.facts import stage_text
from ledger.views.history import Death, PastHit, PastInjury, Record
from ledger.views.sheet import InjuryView, Sheet


def life_of(record: Record, dates: Dates) -> list[str]:
    """A record of a lifetime, in phrases."""
    if isinstance(record, Death):
        told = [death_text(record, dates), record.story]
    elif isinstance(record, PastHit):
        damage = "hit" if record.damage is None else f"{record.damage} damage"
        told = [damage + (", saved" if record.saved else "")]
    else:
        lasting = record.permanent or "a scar" if record.for_good else None
        told = [
            "a secret" if record.secret else None,
            record.story and f'"{record.story}"',
            f"reached stage {record.worst_stage}" if record.worst_stage else None,
            record.temporary,
            lasting and (lasting if record.state == "cured" else f"{lasting} for good"),
            {"healing": "not healed", "ended": "until death"}.get(record.state),
            *_fate(record, dates),
        ]
    return [text for text in (*told, record.note and f"note: {record.note}") if text]


def _fate(injury: PastInjury, dates: Dates) -> list[str]:
    told = []
    if injury.healed_at not in (None, injury.cured_at):
        mended = (
            "the wound closed"
            if injury.lost
            else "over"
            if injury.kind == "affliction"
            else "healed"
        )
        mended = (
            cure_text(False, injury.cured_by) + ","
            if injury.cured_by and injury.cured_at is None
            else mended
        )
        told.append(f"{mended} {dates.moment(injury.healed_at or 0)}")
    for aid in injury.aids:
        until = "" if aid.removed_at is None else f" to {dates.day(aid.removed_at)}"
        told.append(f"{aid.text} from {dates.day(aid.fitted_at)}{until}")
    if injury.cured_at is not None:
        told.append(f"{cure_text(injury.lost, injury.cured_by)}, {dates.day(injury.cured_at)}")
    return told


def death_text(death: Death, dates: Dates) -> str:
    told = f"died ({spoken(death.cause)})" if death.cause else "died"
    if death.revived_at is not None:
        by = f" ({death.revived_by})" if death.revived_by else ""
        told += f"; brought back to life{by}, {dates.day(death.revived_at)}"
    return told


def prospects_of(sheet: Sheet, injury: InjuryView, dates: Dates, recover: str) -> list[str]:
    """Its deadline, and when what is temporary will end. `recover` is this view's word for that."""
    told, unless = [], "unless cured" if injury.lingering else "unless treated"
    if injury.fatal_at is not None:
        words = span_ahead if injury.lingering else span_text
        told.append(f"fatal in {words(injury.fatal_at - sheet.clock)} {unless}")
    elif injury.fatal:
        told.append(f"fatal {unless}, in a time not yet rolled")
    if (stage := stage_text(injury)) and injury.next and sheet.status != "dead":
        told.insert(0, _next(sheet, injury, dates))
        if injury.heals_at not in (None, injury.next_at):
            told.append(f"all over in {span_ahead((injury.heals_at or 0) - sheet.clock)}")
        told += filter(None, [curable_text(injury.cured_by)])
    elif injury.healing:
        told.append(_healing(sheet, injury, dates, recover))
    return [stage, *told] if stage else told


def curable_for_good(injury: InjuryView) -> str:
    """What cures an affliction does nothing for what it leaves."""
    return "" if injury.kind == "affliction" else curable_text(injury.cured_by)


def _next(sheet: Sheet, injury: InjuryView, dates: Dates) -> str:
    if injury.awaits:
        return f"{injury.next} after {injury.awaits}"
    if injury.next_at is None:
        return "it waits for a roll that is owed"
    wait = f"{injury.next} in {span_ahead(injury.next_at - sheet.clock)}"
    return (
        f"{wait}, once they are back"
        if sheet.dismissed
        else f"{wait} ({dates.moment(injury.next_at)})"
    )


def _healing(sheet: Sheet, injury: InjuryView, dates: Dates, recover: str) -> str:
    if sheet.status == "dead":
        return "as it stood"
    if injury.unrolled:
        return f"heals in {injury.unrolled}, not yet rolled"
    if injury.heals_at is None:
        ends = ["treated" if cure == FIRST_AID else spoken(cure) for cure in injury.cured_by]
        otherwise = "the rules end it" if injury.by_the_rules else recover
        return f"lasts until {listed(ends, 'or') or otherwise}"
    if injury.heals_at == sheet.clock:
        return "ends with first aid"
    in_danger = sheet.bleeding or sheet.status == "dying"
    proviso = either("if treated, ", "if they live, ")
    treated = proviso if in_danger and injury.kind != "state" else ""
    verb = "ends" if injury.kind == "state" else "heals"
    left = injury.heals_at - sheet.clock
    wait = f"{verb} in {span_ahead(left)}"
    if sheet.dismissed:
        return f"{treated}{wait}, once they are back"
    return f"{treated}{wait} ({dates.moment(injury.heals_at)})"
