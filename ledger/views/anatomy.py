"""Where on a human figure a part is drawn, and how it is marked."""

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


def marks_on(sheet: Sheet) -> Marked:
    """Where marks meet, the gravest shows. Digits go with a lost hand."""
    found: list[tuple[str, Mark]] = [(part, "lost") for part in sheet.useless]
    for injury in sheet.injuries:
        if injury.location:
            mark: Mark = "bleeding" if injury.bleeding else "hurt" if injury.temporary else "scar"
            found.append((injury.location, mark))
    marked = Marked({}, {})
    for part, mark in sorted(found, key=lambda pair: GRAVITY.index(pair[1])):
        regions = regions_of(part) if is_human(sheet) else ()
        if mark == "lost" and regions and regions[0].endswith("-hand"):
            regions += tuple(regions[0].replace("hand", digit) for digit in ("finger", "thumb"))
        marked.regions.update(dict.fromkeys(regions, mark))
        if not regions:
            marked.elsewhere[part] = mark
    return marked
