"""Damage of several types at once, and lists that have an amount for each type."""

import re
from collections.abc import Iterable, Sequence

from ledger import limits
from ledger.errors import Refused
from ledger.notation.dice import parse_dice
from ledger.notation.text import is_whole, key, listed, nearest, quoted, slug, whole

_AMOUNT = r"[\dd%][\dd%khl*x+\- ]*?"


def type_word(typed: str) -> str:
    """A type may end in signs, as `pi+` does."""
    text = key(typed)
    return slug(text) + text[len(text.rstrip("+-")) :]


def amount_in(text: str, what: str) -> str:
    """A number or dice, as it is stored."""
    if "d" in text:
        return parse_dice(text).text
    terms = text.split("+") if re.fullmatch(r"[\d +]+\d *", text) else [text]
    return str(whole(sum(whole(each, what, low=0) for each in terms), what))


def has_types(text: str) -> bool:
    """Whether a word that is no part of dice follows a number in it."""
    return bool(re.search(r"[\d%] *(?!(?:d[\d%]|k[hl]|x *\d))[^\W\d]", text))


def read_parts(typed: str, types: Sequence[str]) -> str:
    """`9 piercing + 1d6 fire`, as it is stored. A plus with no space is within a part, as in
    `1d8+3 slashing`. A part may have no type."""
    if len(typed) > limits.FORMULA:
        raise Refused(f"A damage can be {limits.FORMULA} characters long.")
    known = "|".join(re.escape(each) for each in sorted(types, key=len, reverse=True))
    part = re.compile(rf" *({_AMOUNT}) *(?:({known}) *(?:\+(?!$)|$)|$)")
    parts, at = list[str](), 0
    while at < len(typed):
        if not (found := part.match(typed, at)):
            raise _no_such_type(typed, typed[at:], types)
        parts += (amount_in(each, "Damage") for each in re.split(r" +\+ *|\+ +", found[1].strip()))
        parts[-1] = f"{parts[-1]} {found[2] or ''}".strip()
        at = found.end()
    return " + ".join(parts)


def _no_such_type(typed: str, rest: str, types: Sequence[str]) -> Refused:
    word = (re.findall(r"[^\W\d]{2,}[\w-]*", rest) or [""])[0]
    if not word or word in types:
        return Refused(f"{quoted(typed)} is not damage.", 'write it as "9 piercing + 1d6 fire".')
    hint = nearest(word, types) or f"the types are {listed(types, most=30)}."
    return Refused(f"There is no damage type {quoted(word)}.", hint, "unknown-name")


def parts_in(stored: str) -> list[tuple[str, str]]:
    """Each amount, with its type or else with nothing."""
    return [(amount, type) for amount, _, type in (p.partition(" ") for p in stored.split(" + "))]


def purposed_parts(stored: str, purpose: str) -> list[tuple[str, str, str]]:
    """Each after the purpose of its roll, which is that of the whole if it has no types."""
    parts = enumerate(parts_in(stored), 1)
    return [(f"{purpose}/{n}" if " " in stored else purpose, *part) for n, part in parts]


def amounts_in(entries: Iterable[str]) -> dict[str, str]:
    """Of a list such as `fire:5`, by type. Where a list has no amounts, each is 0."""
    return {type: amount or "0" for type, _, amount in (each.partition(":") for each in entries)}


def is_fixed(stored: str) -> bool:
    return all(is_whole(amount) for amount, _ in parts_in(stored))
