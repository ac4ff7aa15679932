"""Game time, which is whole seconds from 0."""

import re
from functools import lru_cache

from ledger import limits
from ledger.errors import Refused
from ledger.notation.text import counted, quoted
from ledger.notation.voice import either

ROUND, MINUTE, HOUR, DAY = 6, 60, 3_600, 86_400
YEAR = 365 * DAY
LONGEST = limits.YEARS * YEAR
AWAY = HOUR  # one whose clock is less far ahead than this is still with the others

_UNITS = {
    word: seconds
    for seconds, words in {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        7 * DAY: "w wk wks week weeks",
        30 * DAY: "mo month months",
        YEAR: "y yr yrs year years",
    }.items()
    for word in words.split()
}
_TOLD_IN = (
    (YEAR, "y", "year"),
    (DAY, "d", "day"),
    (HOUR, "h", "hour"),
    (MINUTE, "min", "minute"),
    (1, "s", "second"),
)
_ROUNDS = ("r", "rd", "rds", "round", "rounds")
SPELLED_UNITS = "second|round|minute|hour|day|week|month|year"
_PART = re.compile(r"(\d+)(?:\.(\d+))? *([a-z]*)(?: *,| +and)? *", re.ASCII)


def unit_of(word: str, round: int = ROUND) -> int:
    """In seconds; 0 for a word that is no unit. A round's length belongs to the ruleset."""
    return round if word in _ROUNDS else _UNITS.get(word, 0)


@lru_cache(maxsize=256)
def parse_span(typed: str, round: int = ROUND) -> int:
    """Seconds. A bare number is hours, but only by itself: `1h30` could mean two things."""
    text = typed.strip().lower() if len(typed) <= limits.NAME else ""
    parts = _PART.findall(text)
    units = [unit_of(unit, round) if unit or len(parts) > 1 else HOUR for _, _, unit in parts]
    if not parts or _PART.sub("", text) or not all(units):
        raise Refused(
            f"{quoted(typed)} is not a span of time.",
            either(
                "write 3 (hours), 2r, 90m, 1h30m, 2d, 1w, 6mo or 1y.",
                "give a number, or dice such as 1d4.",
            ),
        )
    seconds = 0
    for (number, decimals, _), unit in zip(parts, units, strict=True):
        part, left_over = divmod(int(number + decimals) * unit, 10 ** len(decimals))
        if left_over:
            raise Refused(f"{quoted(typed)} is not a whole number of seconds.")
        seconds += part
    if not 0 < seconds <= LONGEST:
        raise Refused(f"A span runs from 1 second to {limits.YEARS:,} years, not {quoted(typed)}.")
    return seconds


def span_text(seconds: int) -> str:
    """Exact, and readable back by `parse_span`."""
    parts: list[str] = []
    for size, short, spelled in _TOLD_IN:
        count, seconds = divmod(seconds, size)
        if count or (size == 1 and not parts):
            parts.append(either(f"{count} {short}", counted(count, spelled)))
    return " ".join(parts)


def rough_span(seconds: int) -> str:
    """To the nearest of one unit: six seconds short of a week is still 7 days."""
    return span_text(_rounded(seconds))


def span_ahead(seconds: int) -> str:
    """For people: exact where that is short to say, and else as `about 7 days`."""
    if seconds < HOUR or (rounded := _rounded(seconds)) == seconds:
        return span_text(seconds)
    size, _, unit = next(each for each in _TOLD_IN if not rounded % each[0])
    return f"about {counted(rounded // size, unit)}"


def _rounded(seconds: int) -> int:
    size = next((size for size, *_ in _TOLD_IN if seconds >= size * (1 if size < DAY else 2)), 1)
    return (seconds + size // 2) // size * size


def time_text(clock: int) -> str:
    seconds = clock % DAY
    time = f"{seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}"
    return time + (f":{seconds % MINUTE:02}" if seconds % MINUTE else "")


def clock_text(clock: int) -> str:
    if clock < 0:
        return f"{' '.join(span_text(-clock).split()[:4])} before day 1"
    return f"day {clock // DAY + 1}, {time_text(clock)}"
