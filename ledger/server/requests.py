"""The shapes of requests, and reading one. A verb's shape follows from its declaration."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar, cast

import msgspec
from msgspec import Meta, Struct

from ledger import limits
from ledger.errors import Refused, labelled
from ledger.notation.expectations import expected_by
from ledger.notation.files import Uploaded
from ledger.notation.text import UNPRINTABLE, nearest, quoted
from ledger.verbs.declaring import Input, Verb

# A number and the same number as text mean the same, as they do at a terminal.
Word = str | int | float
Words = Word | list[Word | None]
Pairs = dict[str, Word | bool | None]
Shape = TypeVar("Shape", bound=Struct)
_SWITCHES = {"yes": "true", "on": "true", "no": "false", "off": "false"}


class Nothing(Struct):
    """Whatever is sent with it is passed over."""


class Writing(Struct, kw_only=True, forbid_unknown_fields=True):
    """Any action. `yes` consents: to one `proposal`, to one `position` of the log, or to anything.

    `answers`, even with none in it, says that someone is there to be asked for dice. It holds a
    total, "roll", "later" or "player" under each die's purpose; `replies` pairs the same with the
    words of each question. `review` asks for a preview even where no consent is needed. An undo or
    a redo is refused unless it is of the action that it `expect`s.
    """

    verbs: ClassVar[tuple[Verb, ...]] = ()

    note: str | None = None
    yes: bool | None = None
    proposal: str | None = None
    position: int | None = None
    answers: dict[str, Word] | None = None
    replies: list[tuple[str, Word]] | None = None
    review: bool | None = None
    expect: int | None = None


class Uploading(Writing, kw_only=True):
    """With a file of the GM's."""

    name: str
    data: bytes

    @property
    def file(self) -> Uploaded:
        name = " ".join(UNPRINTABLE.sub(" ", self.name).split()).rpartition("/")[2]
        return Uploaded(name[-limits.NAME :] or "the file", self.data)


# The keys that change from one turn of a request to the next.
OF_A_TURN = ("yes", "proposal", "position", "answers", "replies")


class Playing(Writing, kw_only=True):
    """An action of the story, or a correction."""

    entered_by: str | None = None
    dry_run: bool | None = None
    rolls: Words | None = None
    before: int | None = None
    end_of: int | None = None
    salt: str | None = None
    commitment: str | None = None

    def inputs(self) -> dict[str, Any]:
        """Those of the verb's own, as the Python method takes them."""
        own = {*self.__struct_fields__} - {*Playing.__struct_fields__} | {"rolls"}
        given = ((name, getattr(self, name)) for name in self.__struct_fields__ if name in own)
        return {name: value for name, value in given if value is not None}


class Declared(Playing, kw_only=True):
    def inputs(self) -> dict[str, Any]:
        return {name: _as_typed(value) for name, value in super().inputs().items()}


def request_for(
    name: str, verbs: Iterable[Verb], base: type[Declared] = Declared
) -> type[Declared]:
    """With several verbs, as for an amendment, an input takes whatever any of them allows."""
    verbs, found = tuple(verbs), dict[str, list[Input]]()
    for declared in (each for verb in verbs for each in verb.inputs):
        for key in {declared.name: None, declared.alias: None} if verbs[1:] else [declared.name]:
            found.setdefault(key, []).append(declared)
    fields = [
        (key, Annotated[_type_of(inputs) | None, Meta(description=inputs[-1].help or None)], None)
        for key, inputs in found.items()
    ]
    made = msgspec.defstruct(name, fields, bases=(base,), namespace={"verbs": verbs}, kw_only=True)
    return cast("type[Declared]", made)


def read_request(shape: type[Shape], sent: Mapping[str, object]) -> Shape:
    fields, given = _switches_of(shape), {}
    for name, value in sent.items():
        key = name if name in fields else _field_for(shape, name)
        is_word = fields.get(key) and isinstance(value, str)
        given[key] = _SWITCHES.get(str(value).lower(), value) if is_word else value
    if shape.__struct_config__.forbid_unknown_fields:
        for name in (name for name in given if name not in fields):
            message = f"That request has no {quoted(name)}."
            raise Refused(message, nearest(name, fields), "unknown-name", name)
    try:
        return msgspec.convert(given, shape, strict=False)
    except msgspec.ValidationError as error:
        raise _refusal(error) from error


def query_of(shape: type[Struct], sent: Mapping[str, str]) -> dict[str, str]:
    """In an address, a switch with no value is on, and anything else with none is left out."""
    switches = _switches_of(shape)
    return {name: value or "true" for name, value in sent.items() if value or switches.get(name)}


@cache
def _switches_of(shape: type[Struct]) -> dict[str, bool]:
    """Every field, and whether it is a switch."""

    def is_switch(kind: Any) -> bool:
        return bool(getattr(kind, "__origin__", kind) in (bool, bool | None))

    return {field.name: is_switch(field.type) for field in msgspec.structs.fields(shape)}


def _field_for(shape: type[Struct], name: str) -> str:
    """An input also answers to its flag, and to its name in an amendment."""
    declared = (verb.input(name) for verb in getattr(shape, "verbs", ()))
    return next((each.name for each in declared if each), name)


def _type_of(inputs: list[Input]) -> Any:
    if any(each.reads == "amounts" for each in inputs):
        return Pairs | Word
    if any(each.shape in ("pairs", "keyed") for each in inputs):
        return Pairs
    if any(each.several or each.reads == "character" for each in inputs):
        return Words
    return bool if all(each.shape == "switch" for each in inputs) else Word


def _as_typed(value: object) -> object:
    if isinstance(value, list):
        return ["" if each is None else str(each) for each in value]
    return str(value) if type(value) in (int, float) else value


def _refusal(error: msgspec.ValidationError) -> Refused:
    if missing := re.match(r"Object missing required field `(\w+)`", str(error)):
        return Refused(
            f"That cannot do without {labelled(missing[1])}.", None, "missing", missing[1]
        )
    place = re.search(r"`\$\.(\w+)(.*)`$", str(error))
    assert place, error
    what = f"{'Each part of ' if place[2] else ''}{labelled(place[1])}"
    if not str(error).startswith("Expected"):
        return Refused(f"{what} cannot be that.", input=place[1])
    wanted = expected_by(error, object="names with their values")
    return Refused(f"{what} must be {wanted}.", input=place[1])
