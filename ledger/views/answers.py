"""The JSON of what a writing command answers, for the command line and for HTTP."""

from ledger.views.results import Result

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
    "offer": ("total", "dice"),
    "roll": ("total", "dice"),
    "session": ("seed", "receipt"),
    "undo": ("undone", "redone"),
    "redo": ("undone", "redone"),
}


def answer_of(result: Result, correction: bool) -> dict[str, object]:
    keys = (*_ALWAYS, *_KEYS.get(result.kind, ()), *(_CORRECTION if correction else ()))
    return {key: getattr(result, key) for key in keys}
