"""Foundry VTT roll tables. Its versions are told apart by their fields, not by their stamp."""

import json
import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from ledger.errors import Refused
from ledger.notation.dice import parse_dice
from ledger.notation.text import quoted
from ledger.rules.importers.found import Found, FoundRow, tidy
from ledger.rules.importers.rolls import roll_between

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_BREAK = re.compile(r"</?(?:p|br|div|li|tr|td|h[1-6])\b[^<>]*>", re.IGNORECASE)
# A link to a document, @UUID[...]{Label}, and an inline roll, [[/r 1d4]].
_LINK = re.compile(r"@\w{1,20}\[[^\]]{0,200}\]\{([^}]{0,200})\}|\[\[(?:/\w+ )?([^\]]{0,200})\]\]")


def _paragraphs(html: object) -> list[str]:
    """By pattern, because `html.parser` takes quadratic time over unclosed tags."""
    blocks = _BREAK.split(html) if isinstance(html, str) else []
    plain = (tidy(_LINK.sub(r"\1\2", unescape(_TAG.sub("", block)))) for block in blocks)
    return [text for text in plain if text]


def foundry_tables(text: str, title: str) -> list[Found]:
    """One table, a list of them, or a compendium pack with one to a line."""
    return [
        _table(document, title)
        for value in _values(text)
        for document in (value if isinstance(value, list) else [value])
        if isinstance(document, dict) and isinstance(document.get("results"), list)
    ]


def _values(text: str) -> Iterator[object]:
    decoder, gap, position = json.JSONDecoder(), re.compile(r"\s*"), 0
    try:
        while (match := gap.match(text, position)) and match.end() < len(text):
            value, position = decoder.raw_decode(text, match.end())
            yield value
    except (ValueError, RecursionError) as error:
        raise Refused(f"The file starts as JSON, but is not valid: {error}.") from error


def _table(document: dict[str, Any], title: str) -> Found:
    found = Found(" ".join(_paragraphs(document.get("name"))) or title, None, [])
    if formula := tidy(document.get("formula") or ""):
        try:
            found.die = parse_dice(formula)
        except Refused:
            found.messages.append(f"Its formula, {quoted(formula)}, is not plain dice.")
    for number, result in enumerate(document["results"], 1):
        fields = result if isinstance(result, dict) else {}
        texts = [
            p for name in ("name", "text", "description") for p in _paragraphs(fields.get(name))
        ]
        label, *notes = [*dict.fromkeys(texts)] or [f"result {number}"]
        match fields.get("range"):
            case [low, high] if roll := roll_between(str(low), str(high)):
                found.rows.append(FoundRow(*roll, label, " ".join(notes)))
            case _:
                found.leave_out(f"Result {number}", label)
    return found
