"""Text for a group chat: inert, and cut into messages."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ledger.notation.text import UNPRINTABLE

MESSAGE = 2_000
_ROOM = MESSAGE - len("\n(999/999)")
_BREAK = "\N{ZERO WIDTH SPACE}"


def inert(text: str) -> str:
    """It cannot format, link or ping. A backslash does not stop a mention; an unseen break does."""
    text = re.sub(r"[\\*_~`|<>\[\]#&]", r"\\\g<0>", UNPRINTABLE.sub(" ", text))
    return re.sub(r"@|:(?=//)|(?<=\w)\.(?=[^\W\d]{2})", rf"\g<0>{_BREAK}", text)


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways that chats count."""
    return len(text.encode("utf-16-le")) // 2


def in_parts(lines: Iterable[str]) -> list[str]:
    parts = [""]
    for line in chain.from_iterable(map(_pieces, lines)):
        if length(parts[-1] + line) >= _ROOM:
            parts.append("")
        parts[-1] += f"{line}\n"
    if len(parts) == 1:
        return [parts[0].strip()]
    return [f"{part.strip()}\n({n}/{len(parts)})" for n, part in enumerate(parts, 1)]


def _pieces(line: str) -> Iterator[str]:
    """An overlong line is cut between words where it can be, and never inside an escape."""
    piece = ""
    for word in re.findall(r"(?:\\.|[^ ]){1,200} *| +", line):
        if length(piece + word) >= _ROOM - 1:
            yield piece
            piece = ""
        piece += word
    yield piece
