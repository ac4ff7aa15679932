"""Naming a kind of file that is not read, so that a refusal can say what to do with it."""

import re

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
    (
        rb"(?=(?:.*\n)?results: *\r?\n *- )(?:.*\n)?(?:formula|name|_id):",
        "YAML",
        "in Foundry, right-click the table and choose Export Data, which gives JSON.",
    ),
]


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*["}]', text))


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def unread_kind(data: bytes) -> tuple[str, str] | None:
    """What it is, and what to do."""
    return next(((kind, hint) for mark, kind, hint in _KINDS if re.match(mark, data, re.S)), None)
