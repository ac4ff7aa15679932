"""Telling what kind of file was given, so that a refusal can say what to do with it."""

import json
import re
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from ledger.errors import Refused
from ledger.notation.files import Place

CHARACTER_MARK = "injury_ledger_character"


class Kind(NamedTuple):
    """One that is read somewhere has that `use`."""

    name: str
    hint: str | None = None
    use: Literal["character", "roster", "calendar", "table", "campaign"] | None = None


CHARACTER = Kind("a character's file", "bring it in as a character.", "character")
ACTOR = CHARACTER._replace(name="a Foundry actor")
CALENDAR = Kind("a Simple Calendar file", "set it as the calendar.", "calendar")
ANY_JSON = Kind("JSON")
_TABLE = Kind("a table of rolls", "bring it in as a table.", "table")
_EXPORT = Kind("a whole campaign's export", "import it as a campaign.", "campaign")
FROM_FOUNDRY = "in Foundry, right-click it and choose Export Data, which gives JSON."
# By keys that only it has.
_JSON_KINDS = [
    ({CHARACTER_MARK}, CHARACTER),
    ({"results"}, _TABLE),
    ({"table"}, _TABLE),
    ({"colLabels"}, _TABLE),
    ({"calendars"}, CALENDAR),
    ({"calendar"}, CALENDAR),
    ({"monthSettings"}, CALENDAR),
    ({"months", "leapYear"}, CALENDAR),
    ({"seq", "hash"}, _EXPORT),
    ({"pages"}, Kind("a Foundry journal")),
    ({"name", "content"}, Kind("a Foundry journal")),
    ({"type", "items", "system"}, ACTOR),
    ({"type", "items", "data"}, ACTOR),
    ({"type", "system"}, Kind("a Foundry item")),
    ({"monster"}, Kind("a 5etools bestiary")),
    ({"baseHitPoints"}, Kind("a D&D Beyond character")),
    ({"success", "build"}, Kind("a Pathbuilder character")),
    ({"attribs"}, Kind("a Roll20 character")),
    ({"static_data"}, Kind("a Fantasy Calendar file")),
]
_COPY = "copy the table out of it, and save that as text or CSV."
_AS_CSV = 'save it as "CSV UTF-8".'
_KINDS = [
    (rb"%PDF", "a PDF", _COPY),
    (rb"\{\\rtf", "an RTF document", _COPY),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", "a picture", "type the table in as text."),
    (rb"\xd0\xcf\x11\xe0", "an old Excel or Word file", _AS_CSV),
    (rb"PK\x03\x04.{26}mimetype.{0,40}opendocument", "an OpenDocument file", _AS_CSV),
    (rb"PK\x03\x04.*word/document\.xml", "a Word document", _COPY),
    (rb"PK\x03\x04.*Index/Document\.iwa", "a Numbers or Pages file", _AS_CSV),
    (rb"PK\x03\x04(?!.*xl/)", "a ZIP archive", "unpack it, and give one file."),
    (rb"SQLite format 3", "a database", "export the table as CSV."),
    (rb"(?=(?:.*\n)?results: *\r?\n *- )(?:.*\n)?(?:formula|name|_id):", "YAML", FROM_FOUNDRY),
]
_YAML_LINE = re.compile(r"\s*(?:- )?[\w.'\"-]+:(?: [^;\t]*)?|\s+\S.*|- .*")
_LINES_LOOKED_AT = 50


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*["}]', text))


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def unread_kind(data: bytes) -> Kind | None:
    """One in which nothing is ever looked for."""
    found = (Kind(name, hint) for mark, name, hint in _KINDS if re.match(mark, data, re.S))
    return next(found, None)


def parse_json(text: str, name: Place) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{name} starts as JSON, but is not valid: {error}.") from error


def kind_of(data: bytes) -> Kind | None:
    """None for any other text, such as CSV or TOML."""
    if kind := unread_kind(data):
        return kind._replace(hint=None)  # Its own is for a table.
    if is_zip(data):
        return Kind("a workbook")
    text = data.decode("utf-8-sig", "replace")
    if is_json(text):
        return _json_kind(text)
    lines = (line.rstrip() for line in text.splitlines()[:_LINES_LOOKED_AT])
    said = [line for line in lines if line and not line.startswith(("#", "---"))]
    is_yaml = said[1:] and re.match(r"(- )?[^\W\d][\w-]*:( |$)", said[0])
    return Kind("YAML") if is_yaml and all(map(_YAML_LINE.fullmatch, said)) else None


def _json_kind(text: str) -> Kind:
    with suppress(ValueError, RecursionError):
        value = json.JSONDecoder().raw_decode(text.lstrip())[0]
        first = value[0] if isinstance(value, list) else value
        wrapped = first.get("data") if "success" in first else None
        keys = {*first, *(wrapped if isinstance(wrapped, dict) else ())}
        return next((kind for marks, kind in _JSON_KINDS if marks <= keys), ANY_JSON)
    return ANY_JSON


def mistaken(path: Place, kind: Kind, wanted: str, hint: str) -> Refused:
    """`wanted` says what should have been given, and `hint` how to make one."""
    refusal = Refused(f"{path} is {kind.name}, and {wanted}.", kind.hint or hint)
    match kind.use:
        case "character":
            refusal.offering("add", file=str(path))
        case "roster":
            refusal.offering("add", roster=str(path))
        case "calendar":
            refusal.offering("set_calendar", calendar=str(path))
        case "table":
            refusal.offering("import_tables", file=str(path))
        case "campaign":
            refusal.offering("import", file=str(path))
    return refusal
