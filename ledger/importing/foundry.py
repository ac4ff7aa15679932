"""Foundry VTT roll tables. Its versions are told apart by their fields, not by their stamp."""

import json
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Any

from ledger.errors import Refused
from ledger.importing.found import Found, FoundRow, tidy
from ledger.importing.rolls import roll_between
from ledger.notation.dice import parse_dice
from ledger.notation.text import quoted

# A link to a document, @UUID[...]{Label}, and an inline roll, [[/r 1d4]].
_LINK = re.compile(r"@\w{1,20}\[[^\]]{0,200}\]\{([^}]{0,200})\}|\[\[(?:/\w+ )?([^\]]{0,200})\]\]")


class _Text(HTMLParser):
    def __init__(self, html: object) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.feed(html.replace("<![", "<!") if isinstance(html, str) else "")
        self.close()

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.pieces.append(" " * (tag not in ("b", "i", "em", "strong", "span", "a", "u")))

    def __str__(self) -> str:
        return tidy(_LINK.sub(r"\1\2", "".join(self.pieces)))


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
    found = Found(str(_Text(document.get("name"))) or title, None, [])
    if formula := tidy(document.get("formula") or ""):
        try:
            found.die = parse_dice(formula)
        except Refused:
            found.messages.append(f"Its formula, {quoted(formula)}, is not plain dice.")
    for number, result in enumerate(document["results"], 1):
        fields = result if isinstance(result, dict) else {}
        texts = [str(_Text(fields.get(name))) for name in ("name", "text", "description")]
        label, *notes = [*dict.fromkeys(filter(None, texts))] or [f"result {number}"]
        match fields.get("range"):
            case [low, high] if roll := roll_between(str(low), str(high)):
                found.rows.append(FoundRow(*roll, label, " ".join(notes)))
            case _:
                found.leave_out(f"Result {number}", label)
    return found
