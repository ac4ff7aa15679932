"""Whether words are for a terminal or for a screen.

A screen shows no command, no stored name and no injury's id. Nothing that goes into the log may
hang on this, so a decider never asks, and a refusal's message is put plainly only as it is shown.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from ledger.notation.text import spoken

_labels: ContextVar[Mapping[str, str] | None] = ContextVar("labels", default=None)
_ID = re.compile(r"\b([Ii]njury|[Ss]hot) \d+(?:\.\d+)+")
# What someone typed, in quotes; a form's label; or a word that may be a stored name, with its part.
_WORD = re.compile(r'"[^"]*"|“[^”]*”|(?P<name>[\w-]+)(?:\.(?P<part>[a-z][a-z-]*))?')


@contextmanager
def for_a_screen(labels: Mapping[str, str]) -> Iterator[None]:
    """`labels` are the words for the game's stored names."""
    token = _labels.set(labels)
    try:
        yield
    finally:
        _labels.reset(token)


def on_a_screen() -> bool:
    return _labels.get() is not None


def either(at_a_terminal: str, on_the_screen: str) -> str:
    return on_the_screen if on_a_screen() else at_a_terminal


def label(name: str) -> str:
    """Of a pool, a stat, an option, a scope or a condition. `hp.head` is `head hit points`."""
    if (labels := _labels.get()) is None:
        return name
    stem, _, part = name.partition(".")
    if stem in labels:
        return f"{spoken(part)} {labels[stem]}".strip()
    return spoken(name).replace("_", " ") if re.fullmatch(r"[a-z\d_-]+", name) else name


def without_ids(text: str) -> str:
    return _ID.sub(r"\1", text) if on_a_screen() else text


def plainly(text: str) -> str:
    """A phrase that the engine made, with labels in place of the stored names in it."""
    if (labels := _labels.get()) is None:
        return text

    def labelled(word: re.Match[str]) -> str:
        if word["name"] not in labels or word.string.startswith(label(word[0]), word.start()):
            return word[0]
        return label(word[0])

    return _WORD.sub(labelled, without_ids(text))
