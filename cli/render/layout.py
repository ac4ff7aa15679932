"""Columns, and wall-clock times."""

from collections.abc import Sequence
from datetime import datetime

from ..terminal import harmless


def cells(text: str) -> int:
    """How wide a terminal draws it."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(harmless(text))


def columns(rows: Sequence[Sequence[str]], indent: str = "", gap: str = "  ") -> list[str]:
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    padded = (
        (
            text + " " * (width - cells(text))
            for text, width in zip(row, widths, strict=True)
            if width
        )
        for row in rows
    )
    return [(indent + gap.join(row)).rstrip() for row in padded]


def local_time(stamp: str) -> str:
    return datetime.fromisoformat(stamp).astimezone().strftime("%Y-%m-%d %H:%M %Z")
