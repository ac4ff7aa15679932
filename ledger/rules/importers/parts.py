"""Short names to type, for rows whose labels may be whole sentences."""

import re
from collections.abc import Sequence
from os.path import commonprefix

from ledger.notation.text import is_whole, key, slug
from ledger.rules.checking import RESERVED_PARTS
from ledger.rules.places import part_id

_MOST_WORDS = 4
_SIDES = {"l": "left", "r": "right"}


def part_names(labels: Sequence[str]) -> list[str]:
    """Rows with the same label are the same part. Any others are told apart."""
    opening = re.match(r".*[:\u2013\u2014-] ", commonprefix(list(labels)))  # noqa: RUF071
    skip = opening.end() if opening and len(set(labels)) > 1 else 0
    names: dict[str, str] = {}
    taken: set[str] = set()
    for label in labels:
        if key(label) not in names:
            stem = name = _shortened(label[skip:])
            number = 1
            while name in taken:
                number += 1
                name = f"{stem}-{number}"
            names[key(label)] = name
            taken.add(name)
    return [names[key(label)] for label in labels]


def says_more(label: str, part: str) -> bool:
    return len(slug(label).split("-")) > len(part.split("-"))


def _shortened(label: str) -> str:
    clause = re.split(r"[:;!(|]|(?<=\w\w)\. | [-\u2013\u2014] ", re.sub("['\u2019]", "", label))[0]
    words = [_SIDES.get(word, word) for word in slug(clause or label).split("-")]
    name = slug("-".join(words[: _MOST_WORDS + 1])[:40])
    name = part_id(name) if len(words) < _MOST_WORDS else name
    return slug(f"part-{name}") if not name or name in RESERVED_PARTS or is_whole(name) else name
