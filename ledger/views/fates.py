"""What became of an injury or a death, in words, for `history` and the page alike."""

from ledger.narration.words import cure_text
from ledger.notation.calendar import Dates
from ledger.notation.spans import span_text
from ledger.notation.text import listed, spoken
from ledger.rules.schema import FIRST_AID
from ledger.views.history import Death, PastInjury
from ledger.views.sheet import InjuryView, Sheet


def fate_of(injury: PastInjury, dates: Dates, as_of: int | None = None) -> list[str]:
    """An injury's life in phrases, as far as the clock reading `as_of`."""

    def past(moment: int | None) -> bool:
        return moment is not None and (as_of is None or moment <= as_of)

    told = []
    if (
        injury.healed_at is not None
        and injury.healed_at != injury.cured_at
        and past(injury.healed_at)
    ):
        told.append(f"healed {dates.moment(injury.healed_at)}")
    for aid in (aid for aid in injury.aids if past(aid.fitted_at)):
        until = f" to {dates.day(aid.removed_at or 0)}" if past(aid.removed_at) else ""
        told.append(f"{aid.text} from {dates.day(aid.fitted_at)}{until}")
    if injury.cured_at is not None and past(injury.cured_at):
        told.append(f"{cure_text(injury.lost, injury.cured_by)}, {dates.day(injury.cured_at)}")
    return told


def death_text(death: Death, dates: Dates, revived: bool = True) -> str:
    told = f"died ({spoken(death.cause)})" if death.cause else "died"
    if revived and death.revived_at is not None:
        by = f" ({death.revived_by})" if death.revived_by else ""
        told += f"; brought back to life{by}, {dates.day(death.revived_at)}"
    return told


def ending_of(injury: InjuryView) -> str:
    """What ends one that time does not; empty if that is `recover`."""
    ends = ["treated" if cure == FIRST_AID else spoken(cure) for cure in injury.cured_by]
    return listed(ends, "or") or ("the rules end it" if injury.by_the_rules else "")


def outlook_of(sheet: Sheet, injury: InjuryView, dates: Dates) -> str:
    """When what is temporary will end."""
    if sheet.status == "dead":
        return "as it stood"
    if injury.unrolled:
        return f"heals in {injury.unrolled}, not yet rolled"
    if injury.heals_at is None:
        return f"lasts until {ending_of(injury) or '`recover`'}"
    if injury.heals_at == sheet.clock:
        return "ends with `treat`"
    treated = "if treated, " if sheet.bleeding or sheet.status == "dying" else ""
    wait = span_text(injury.heals_at - sheet.clock)
    ends = "ends" if injury.kind == "state" else "heals"
    return f"{treated}{ends} in {wait} ({dates.moment(injury.heals_at)})"
