"""Names, notes and numbers as people type them."""

import re
import shlex
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ledger import limits
from ledger.errors import Refused

# Control characters, line separators, and the marks that reorder the text around them.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_WHOLE = re.compile(r"[+-]?\d{1,18}")
_WORD = re.compile(r"[^\W_]+")


def quoted(text: object) -> str:
    """Someone's input, cut short enough to repeat in a message."""
    text = str(text)
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'


def as_word(name: str) -> str:
    """A name as it must be typed in a command."""
    if re.fullmatch(r"[\w.,+=/-]+", name):
        return name
    return f'"{name}"' if "'" in name and re.fullmatch(r"[\w' .,-]+", name) else shlex.quote(name)


def listed(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    items = list(words)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def nearest(typed: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """A "did you mean" hint, where something known is close enough."""
    from difflib import get_close_matches

    by_key = {key(word): word for word in known}
    close = get_close_matches(key(typed[: limits.NAME]), by_key, 1, likeness)
    return f"did you mean {by_key[close[0]]}?" if close else None


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What two spellings of one name have in common."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def searchable(text: str) -> str:
    """In any letter case. `left knee` finds `left-knee`, and `zoe` finds `Zoë`."""
    text = key(text.replace("-", " "))
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def slug(text: str) -> str:
    """A letter's marks, such as the vowel signs of Bengali, are part of its word."""
    folded = key(text)
    if folded.isascii():
        return "-".join(_WORD.findall(folded))
    kept = [" "]
    for char in folded:
        is_mark = unicodedata.category(char)[0] == "M" and kept[-1] != " "
        kept.append(char if char.isalnum() or is_mark else " ")
    return "-".join("".join(kept).split())


def spoken(identifier: str) -> str:
    return identifier.replace("-", " ")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def free_text(text: str, what: str = "A note", most: int = limits.NOTE) -> str:
    if len(text) > most:
        raise Refused(f"{what} can be {most:,} characters long; this one is {len(text):,}.")
    if _SURROGATE.search(text):
        raise Refused(f"{what} holds bytes that are not text.", "use UTF-8.")
    return text


def as_note(text: str | None) -> str | None:
    return free_text(text) if text else None


def one_line(text: str, what: str = "A name", most: int = limits.NAME) -> str:
    line = " ".join(free_text(text, what, most).split())
    if not line:
        raise Refused(f"{what} cannot be empty.")
    if UNPRINTABLE.search(line):
        raise Refused(f"{what} cannot hold control characters: {quoted(line)}.")
    return line


def is_whole(text: str) -> bool:
    return bool(_WHOLE.fullmatch(text))


def whole(value: object, what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
    text = str(value).strip().replace("\N{MINUS SIGN}", "-")
    if not is_whole(text):
        raise Refused(f"{what} must be a whole number, not {quoted(value)}.")
    if not low <= (number := int(text)) <= high:
        raise Refused(f"{what} must be from {low:,} to {high:,}, not {text}.")
    return number
