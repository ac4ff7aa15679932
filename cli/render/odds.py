"""Chances, as tables."""

from collections.abc import Iterator

from ledger.notation.text import spoken
from ledger.odds.aim import AimOdds, Choice
from ledger.odds.hit import HitOdds
from ledger.odds.survival import SurvivalOdds

from ..terminal import Strong
from .layout import columns


def _percent(chance: float | None) -> str:
    """Nothing that can happen is shown as never, nor anything that can fail as certain."""
    if not chance:
        return "" if chance is None else "-".rjust(6)
    text = "<0.1%" if chance < 0.0005 else ">99.9%" if 0.9995 <= chance < 1 else f"{chance:.1%}"
    return text.rjust(6)


def hit_lines(odds: HitOdds) -> Iterator[str]:
    yield Strong(f"One shot at {odds.target}, {odds.damage:.1f} damage on average")
    whole = {"Crippled or injured": odds.crippled, "Something permanent": odds.permanent}
    whole |= {"Down or dead": odds.down, "Killed outright": odds.dead}
    yield from columns([[what, _percent(chance)] for what, chance in whole.items()], "  ")
    rows = [
        [
            spoken(p.location or "no location"),
            *map(_percent, (p.chance, p.crippled, p.permanent, p.dead)),
        ]
        for p in odds.locations
    ]
    header, *lines = columns([["By location", " lands", "cripples", "scars", " kills"], *rows])
    if any(part.location for part in odds.locations):
        yield from ("", Strong(header), *lines)


def survival_lines(odds: SurvivalOdds) -> Iterator[str]:
    yield Strong(f"{odds.target}, if nobody helps")
    ends = {"Lives": odds.lives, "Dies": odds.dies}
    if odds.undecided >= 5e-7:
        ends["Still undecided"] = odds.undecided
    yield from columns([[what, f"{chance:9.4%}"] for what, chance in ends.items()], "  ")


def aim_lines(odds: AimOdds) -> Iterator[str]:
    rolled = odds.choices[0].hit is not None
    yield Strong(
        f"{odds.attacker} aiming at {odds.target}{'' if rolled else ', if the shot lands'}"
    )
    rows = [_row(choice) for choice in _worth_showing(odds.choices)]
    titles = ["", "to hit", "  hits", "threat", "cripples", " scars", " kills", "damage", ""]
    titles = [title if any(row[n] for row in rows) else "" for n, title in enumerate(titles)]
    header, *lines = columns([titles, *rows])
    yield from (Strong(header), *lines, odds.basis)


def _worth_showing(choices: list[Choice]) -> Iterator[Choice]:
    """Once only a natural hit is left, a wider threat range changes nothing."""
    for before, choice in zip([None, *choices], choices, strict=False):
        same = before and (before.hit, before.threatens) == (choice.hit, choice.threatens)
        if choice.best or not (choice.threat and same):
            yield choice


def _row(choice: Choice) -> list[str]:
    aim = f"threat +{choice.threat}" if choice.threat else spoken(choice.location or "no aim")
    chances = (choice.hit, choice.threatens, choice.crippled, choice.permanent, choice.dead)
    damage = "" if choice.damage is None else f"{choice.damage:6.1f}"
    return [
        aim,
        f"{choice.to_hit:+4}",
        *map(_percent, chances),
        damage,
        "<- best" if choice.best else "",
    ]
