"""Ranges of a die as people write them: 7, 01–02, 98-00, 12 - 20, 3 to 5."""  # noqa: RUF002

import re
from collections.abc import Iterable, Sequence

_FACE = r"(-?\d{1,6})"
RANGE = rf"{_FACE}(?:\s?(?:[-\u2010-\u2015\u2212~]{{1,2}}|to|thru|through|\.\.)\s?{_FACE})?"
_WHOLE_RANGE = re.compile(RANGE, re.IGNORECASE)


def parse_range(text: str) -> tuple[int, int] | None:
    """`00` is 100, and a `0` that ends a range is 10, unless the range starts from nothing."""
    match = _WHOLE_RANGE.fullmatch(" ".join(text.split()))
    if not match:
        return None
    low, high = int(match[1]), int(match[2] or match[1])
    last = match[2] or match[1]
    if high == 0 and (low > 0 or (match[2] is None and len(last) > 1)):
        high = 10 ** max(len(last), len(str(low)))
        low = low or high
    return low, high


def range_text(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def runs(faces: Iterable[int], among: Sequence[int]) -> list[str]:
    """Faces as ranges. They run on over numbers that the die lacks, as 16 does to 21 on a d66."""
    order = {face: index for index, face in enumerate(among)}
    found: list[list[int]] = []
    for face in sorted(faces):
        if found and order[face] == order[found[-1][1]] + 1:
            found[-1][1] = face
        else:
            found.append([face, face])
    return [range_text(low, high) for low, high in found]
