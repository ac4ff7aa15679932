"""Where on a human figure a part is drawn, and how it is marked."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ledger.rules.places import SIDES, part_id
from ledger.views.sheet import Sheet

Mark = Literal["scar", "hurt", "bleeding", "lost"]
GRAVITY: tuple[Mark, ...] = ("scar", "hurt", "bleeding", "lost")

_MIDDLE = {
    "head": ("head",),
    "top-of-head": ("crown",),
    "nose": ("nose",),
    "jaw": ("jaw",),
    "neck": ("neck",),
    "throat": ("neck",),
    "chest": ("chest",),
    "abdomen": ("abdomen",),
    "groin": ("groin",),
    "ribs": ("chest",),
    "rib": ("chest",),
    "skull": ("crown",),
    "hands": ("left-hand", "right-hand"),
    "face": ("head",),
    "torso": ("chest", "abdomen"),
}
_PAIRED = {
    **{name: (name,) for name in ("eye", "shoulder", "upper-arm", "elbow", "forearm", "wrist")},
    **{name: (name,) for name in ("hand", "finger", "thumb", "hip", "thigh", "knee", "calf")},
    **{name: (name,) for name in ("ankle", "foot")},
    "lower-arm": ("forearm", "wrist"),
    "lower-leg": ("calf", "ankle"),
    "arm": ("upper-arm", "elbow", "forearm", "wrist"),
    "leg": ("thigh", "knee", "calf", "ankle"),
}

# What a form offers in a game that has no table of locations.
HUMAN_PARTS = (
    *("head", "nose", "jaw", "neck", "chest", "abdomen"),
    *(f"{side}-{limb}" for limb in ("eye", "arm", "hand", "leg", "knee", "foot") for side in SIDES),
)
_ARM = ("shoulder", "upper-arm", "elbow", "forearm", "wrist", "hand")
_LEG = ("hip", "thigh", "knee", "calf", "ankle", "foot")
_BELOW = {name: (*_ARM[n:], "finger", "thumb") for n, name in enumerate(_ARM, 1)}
_BELOW |= {name: _LEG[n:] for n, name in enumerate(_LEG, 1)}


class Marked(NamedTuple):
    regions: dict[str, Mark]
    elsewhere: dict[str, Mark]


def regions_of(part: str) -> tuple[str, ...]:
    """Empty for a part that the figure lacks."""
    side, _, rest = part_id(part).partition("-")
    if side in SIDES:
        return tuple(f"{side}-{region}" for region in _PAIRED.get(rest, ()))
    return _MIDDLE.get(part, ())


def is_human(sheet: Sheet) -> bool:
    return sheet.body in ("humanoid", "human")


def _below(region: str) -> tuple[str, ...]:
    side, _, rest = region.partition("-")
    return tuple(f"{side}-{each}" for each in _BELOW.get(rest, ()))


def marks_on(sheet: Sheet) -> Marked:
    """Where marks meet, the gravest shows. What hangs from a lost part goes with it."""
    found: list[tuple[str, Mark]] = [(part, "hurt") for part in sheet.useless]
    short = (key.partition(".")[2] for key, pool in sheet.pools.items() if pool.current < pool.max)
    found += ((part, "hurt") for part in short if part)
    found += ((part, "lost") for injury in sheet.injuries for part in injury.lost_parts)
    for injury in sheet.injuries:
        if injury.location:
            mark: Mark = "bleeding" if injury.bleeding else "hurt" if injury.passing else "scar"
            found.append((injury.location, mark))
    marked = Marked({}, {})
    for part, mark in sorted(found, key=lambda pair: GRAVITY.index(pair[1])):
        regions = regions_of(part) if is_human(sheet) else ()
        if mark == "lost" and regions:
            regions += _below(regions[-1])
        marked.regions.update(dict.fromkeys(regions, mark))
        if not regions:
            marked.elsewhere[part] = mark
    return marked


def parts_by_region(parts: Iterable[str]) -> dict[str, str]:
    """Which of these parts a tap on each region means. The smallest wins, or else the one above."""
    largest_first = sorted(parts, key=lambda part: -len(regions_of(part)))
    found = {region: part for part in largest_first for region in regions_of(part)}
    for part in (part for part in largest_first if regions_of(part)):
        found = dict.fromkeys(_below(regions_of(part)[-1]), part) | found
    heads = ("crown", "nose", "jaw", "left-eye", "right-eye")
    return (dict.fromkeys(heads, found["head"]) if "head" in found else {}) | found
