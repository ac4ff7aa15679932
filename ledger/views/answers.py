"""The JSON of what a writing command answers, for the command line and for HTTP."""

from typing import NotRequired, TypedDict, cast

from ledger.views import results as r
from ledger.views.results import Result


class Answer(TypedDict):
    """A `Result`, with only the fields that its kind of action fills."""

    action: int | None
    kind: str
    session: int | None
    text: list[str]
    warnings: list[str]
    commitment: str | None
    injuries: list[r.InjuryGiven]
    hits: NotRequired[list[r.ShotResult]]
    attack: NotRequired[r.AttackResult | None]
    to_hit: NotRequired[int | None]
    save: NotRequired[r.SaveResult | None]
    injury: NotRequired[str | None]
    at_once: NotRequired[list[str]]
    clock: NotRequired[int | None]
    total: NotRequired[int | None]
    dice: NotRequired[list[r.Die]]
    changed: NotRequired[list[int]]
    lapsed: NotRequired[list[int]]
    undone: NotRequired[list[int]]
    redone: NotRequired[list[int]]
    seed: NotRequired[str | None]
    receipt: NotRequired[str | None]
    unknown: NotRequired[r.Unknown]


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
    "turn": ("clock",),
    "rest": ("clock",),
    "offer": ("total", "dice"),
    "roll": ("total", "dice"),
    "session": ("seed", "receipt"),
    "undo": ("undone", "redone"),
    "redo": ("undone", "redone"),
}


def answer_of(result: Result, correction: bool) -> Answer:
    keys = (*_ALWAYS, *_KEYS.get(result.kind, ()), *(_CORRECTION if correction else ()))
    keys += ("unknown",) if result.unknown else ()
    return cast("Answer", {key: getattr(result, key) for key in keys})
