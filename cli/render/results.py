"""What an action or a correction answers."""

from collections.abc import Iterator

from ledger.views.results import Result

from ..terminal import Strong, Verbatim

_ALWAYS = ("action", "kind", "session", "text", "warnings", "commitment", "injuries")
_CORRECTION = ("changed", "lapsed")
_KEYS = {
    "hit": ("hits",),
    "attack": ("attack", "hits"),
    "settle": ("hits", "attack", "total", "dice", *_CORRECTION),
    "aim": ("to_hit",),
    "save": ("save", "injury", "at_once", "total", "dice"),
    "ruling": ("injury", "at_once"),
    "tick": ("clock",),
    "rest": ("clock",),
    "roll": ("total", "dice"),
    "session": ("seed", "receipt"),
    "undo": ("undone", "redone"),
    "redo": ("undone", "redone"),
}


def data(result: Result, correction: bool) -> dict[str, object]:
    keys = (*_ALWAYS, *_KEYS.get(result.kind, ()), *(_CORRECTION if correction else ()))
    return {key: getattr(result, key) for key in keys}


def lines(result: Result) -> Iterator[str]:
    label = f"#{result.action}  " if result.action else "Not recorded: "
    yield Strong(label + result.text[0])
    for line in result.text[1:]:
        indent = " " * len(label) if result.action else "    "
        yield Verbatim(line) if line == result.receipt else indent + line
