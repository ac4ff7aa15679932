"""The phrases that every view shares, so that one thing is always said one way."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from math import prod

from msgspec.structs import replace

from ledger.model.commands import Hit
from ledger.model.outcomes import Checked, Damaged, ShotLanded
from ledger.model.records import Play, Rolled
from ledger.model.state import UNSEEN
from ledger.model.terms import AidTerms, Effect, InjuryTerms, Modifiers, NeededRoll
from ledger.model.world import World
from ledger.notation.dice import parse_dice
from ledger.notation.ratios import ratio_text
from ledger.notation.spans import MINUTE, span_text
from ledger.notation.text import capital, counted, listed, spoken
from ledger.notation.voice import either, label, plainly

SECRET = " (secret)"


def signed(numbers: Mapping[str, int]) -> list[str]:
    return [f"{number:+} {label(name)}" for name, number in numbers.items()]


def number_name(key: str) -> str:
    """A pool or a counter: `hp.left-arm` is `left arm hp`."""
    name, _, part = key.partition(".")
    return f"{spoken(part)} {label(name)}".strip()


def points_of(amount: int, key: str) -> str:
    """`3 wounds`, but `1 wound` and `1 hit die`."""
    name = number_name(key)
    singular = re.sub(r"(?<=[^isu])s$|(?<= di)c(?=e$)", "", name)
    return f"{amount} {singular if amount == 1 else name}"


def added(maps: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for numbers in maps:
        total.update(numbers)
    return {name: number for name, number in total.items() if number}


def effects_text(*effects: Effect) -> list[str]:
    words = signed(added(effect.penalties for effect in effects))
    words += signed(added(effect.abilities for effect in effects))
    words += (label(condition) for effect in effects for condition in effect.conditions)
    if any(effect.unconscious for effect in effects):
        words.append("unconscious")
    if (movement := prod(effect.movement for effect in effects)) != 1:
        words.append(f"movement {ratio_text(movement)}")
    if useless := [spoken(part) for effect in effects for part in effect.useless]:
        words.append(f"{listed(useless)} useless")
    return words


def passing_text(injury: InjuryTerms) -> str:
    """A penalty is given whole, with its permanent part, since that is what applies now."""
    scopes = {scope for effect in injury.temporary for scope in effect.penalties}
    staying = added(effect.penalties for effect in injury.permanent)
    shared = Effect(penalties={scope: n for scope, n in staying.items() if scope in scopes})
    bleeding = [f"bleeding {injury.bleeding} a minute"] if injury.bleeding else []
    return ", ".join(tallies_text(injury) + effects_text(*injury.temporary, shared) + bleeding)


def tallies_text(injury: InjuryTerms) -> list[str]:
    counts = ((name, injury.tallies.get(name)) for name in injury.shown)
    return [f"{count} {name.replace('_', ' ')}" for name, count in counts if count]


def lasting_text(injury: InjuryTerms) -> str:
    if not injury.severed:
        return ", ".join(effects_text(*injury.permanent))
    others = (replace(effect, useless=()) for effect in injury.permanent)
    return ", ".join([f"{spoken(injury.location or 'a part')} lost", *effects_text(*others)])


def injury_text(injury: InjuryTerms) -> str:
    """What it does, without its name."""
    passing, lasting = passing_text(injury), lasting_text(injury)
    if not injury.permanent:
        return passing
    stays = f"{lasting or 'a scar'} for good"
    return f"{passing} ({stays})" if passing else stays


def injury_title(name: str | None, location: str | None, kind: str) -> str:
    """Its name and its part, or whichever it has."""
    part = spoken(location or "")
    if name and part and part not in name.lower():
        return f"{name.rstrip('.')} ({part})"
    return name or part or either(kind, "an injury")


def injury_label(injury: InjuryTerms) -> str:
    """For where it stands alone. A name of one word has its part too, and one with no name and no
    part is known by what it does."""
    if injury.name and " " not in injury.name:
        return capital(injury_title(injury.name, injury.location, injury.kind))
    if injury.name or not injury.location:
        return capital(injury.name or injury_text(injury) or "an injury")
    return capital(spoken(injury.location)) + (" lost" if injury.severed else "")


def injury_name(injury: InjuryTerms) -> str:
    return (injury.name or spoken(injury.location or injury.kind)) + either(f" ({injury.id})", "")


def details_text(details: Mapping[str, str]) -> str:
    """The inputs that were given, to follow a treatment's name."""
    told = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in details.items())
    return f" ({told})" if told else ""


def aid_text(aid: AidTerms) -> str:
    eased = [f"{label(scope)} eased by {points}" for scope, points in aid.offsets.items()]
    if aid.movement is not None:
        eased.append(f"movement {ratio_text(aid.movement)}")
    return f"{aid.text} ({', '.join(eased)})" if eased else aid.text


def curable_text(cures: Iterable[str]) -> str:
    """Empty where nothing cures it."""
    known = listed(map(spoken, cures), "or")
    return known and f"can be cured by {known}"


def cure_text(severed: bool, by: str | None) -> str:
    return ("restored" if severed else "cured") + (f" by {spoken(by)}" if by else "")


def sum_text(face: int, modifiers: Modifiers, total: int | None) -> str:
    terms = "".join(f" {amount:+}" for _, amount in modifiers)
    return f"{face}{terms} = {total}" if terms else str(face)


def damage_text(dealt: ShotLanded | Damaged) -> str:
    parts = dealt.parts or [(dealt.damage_type or "", dealt.damage or 0)]
    return " + ".join(f"{amount} {type}".strip() for type, amount in parts)


def adjustment(made: tuple[str, int]) -> str:
    """What a rule added to some damage."""
    rule, amount = made
    in_words = f"{'less' if amount < 0 else 'plus'} {abs(amount)} for {plainly(rule)}"
    return either(f"{amount:+} {rule}", in_words)


def check_text(made: Checked) -> str:
    modifiers = (("", made.modifier),) if made.modifier else ()
    against = "" if made.target is None else f" against {made.target}"
    total = sum_text(made.roll, modifiers, made.roll + made.modifier)
    return f"{plainly(made.check)} {total}{against}: {made.grade}"


def roll_text(rolled: Rolled) -> str:
    faces = f" ({', '.join(map(str, rolled.faces))})" if len(rolled.faces) > 1 else ""
    return f"{rolled.dice} = {rolled.total}{faces}"


def salt_line(salt: str, rolled: Rolled) -> str:
    """The salt is given whole, since a player must be able to see that it is exactly theirs."""
    return f'The {rolled.dice} that came to {rolled.total} was salted with "{salt}"'


def salts_in(world: World, play: Play) -> list[tuple[str, Rolled]]:
    drawn = (rolled for rolled in play.rolls.values() if rolled.drew)
    return [(salt, rolled) for rolled in drawn if (salt := world.salt_at(rolled.drew or 0))]


def salts_text(world: World, play: Play) -> str:
    """For the end of an action that is told in one line."""
    return "".join(f'; salt "{salt}"' for salt, _ in salts_in(world, play))


def roll_name(need: NeededRoll) -> str:
    return short_name(need.kind, need.what)


def purpose_name(purpose: str) -> str:
    """A die that is no longer needed has only its purpose to go by, as `check.1/nerve@4`."""
    names = map(spoken, re.findall(r"/([^\W\d][^@#]*)", purpose))
    shots = (f"shot {number}" for number in re.findall(r"\.(\d+)", purpose))
    return ", ".join([purpose.partition(".")[0], *names, *shots][:2])


def as_a_roll(need: NeededRoll) -> str:
    """`death save roll`, but not `roll roll`."""
    return f"{roll_name(need).removesuffix('roll')} roll".strip()


def short_name(kind: str, what: str) -> str:
    """A roll's name, without the particulars that `what` gives in brackets."""
    return kind if kind == "save" else plainly(what.partition(" (")[0]) or kind


def roll_question(world: World, need: NeededRoll, discreet: bool) -> str:
    """A `discreet` one tells nothing that an earlier die decided."""
    about = world.name_of(need.about) if need.about and world.find(need.about) else None
    if discreet:
        shot = need.kind + (f" for shot {need.shot}" if need.shot else "")
        return either(shot, f"{need.kind} for {about}" if about and need.shot else shot)
    if need.roller and need.roller != need.about and need.kind == "attack":
        return f"{world.name_of(need.roller)}'s attack on {about}"
    if about and need.roller == need.about and need.kind != "location":
        return f"{about}'s {plainly(need.what)}"
    return capital(plainly(need.what)) + (f" on {about}" if about else "")


def total_wanted(dice: str | None) -> str:
    """Exactly what to type, so that no modifier is added twice."""
    if not dice:
        return "A number, or dice such as 2d6+3"
    rolled = parse_dice(dice)
    if rolled.bonus:
        return f"Your {dice}, counting the {rolled.bonus:+} and nothing else"
    return f"Your {dice}, with nothing added"


def state_text(state: str) -> str:
    return either(state, {"void": "struck out", "lapsed": "no longer possible"}.get(state, state))


def striker(world: World, hit: Hit) -> str:
    """To begin a sentence. A name keeps the case in which it was typed."""
    return capital(UNSEEN.name) if hit.by == UNSEEN.id else world.name_of(hit.by or "")


def how_long(span: int | str, world: World) -> str:
    if isinstance(span, str):
        return span
    rounds, left = divmod(span, world.rules.round_seconds)
    return counted(rounds, "round") if rounds and not left and span < MINUTE else span_text(span)
