"""The phrases that every view shares, so that one thing is always said one way."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from ledger.model.records import Rolled
from ledger.model.state import Effects, Injury, Modifiers
from ledger.notation.text import listed, spoken


def signed(numbers: Mapping[str, int]) -> list[str]:
    return [f"{number:+} {name}" for name, number in numbers.items()]


def pace_text(movement: float) -> str:
    share = Fraction(movement).limit_denominator(1024)
    return str(share) if share or not movement else f"{movement:.2g}"


def effects_text(effects: Effects | None) -> list[str]:
    if effects is None:
        return []
    words = [*signed(effects.penalties), *signed(effects.abilities), *effects.conditions]
    if effects.movement != 1:
        words.append(f"movement {pace_text(effects.movement)}")
    if effects.useless:
        words.append(f"{listed(map(spoken, effects.useless))} useless")
    return words


def passing_text(injury: Injury) -> str:
    """A penalty is given whole, with its permanent part, since that is what applies now."""
    passing = injury.temporary or Effects()
    penalties = Counter(passing.penalties)
    penalties.update(injury.fading)
    if injury.permanent:
        penalties.update({s: n for s, n in injury.permanent.penalties.items() if s in penalties})
    now = Effects(dict(penalties), passing.abilities, passing.conditions, passing.movement)
    bleeding = [f"bleeding {injury.bleeding} a minute"] if injury.bleeding else []
    return ", ".join(effects_text(now) + bleeding)


def lasting_text(injury: Injury) -> str:
    return ", ".join(effects_text(injury.permanent))


def injury_text(injury: Injury) -> str:
    passing, lasting = passing_text(injury), lasting_text(injury)
    if passing and lasting:
        return f"{passing} ({lasting} for good)"
    return passing or f"{lasting} for good"


def injury_name(injury: Injury) -> str:
    return f"{spoken(injury.location) if injury.location else 'ruling'} ({injury.id})"


def sum_text(face: int, modifiers: Modifiers, total: int | None) -> str:
    terms = "".join(f" {amount:+}" for _, amount in modifiers)
    return f"{face}{terms} = {total}" if terms else str(face)


def roll_text(rolled: Rolled) -> str:
    faces = f" ({', '.join(map(str, rolled.faces))})" if len(rolled.faces) > 1 else ""
    return f"{rolled.dice} = {rolled.total}{faces}"
