"""Foundry VTT roll tables and journals. Versions are told apart by their fields."""

from collections.abc import Iterator
from typing import Any

from ledger.errors import Refused
from ledger.notation.dice import parse_dice
from ledger.notation.text import quoted
from ledger.rules.importers.blocks import Block
from ledger.rules.importers.found import Found, FoundRow, tidy
from ledger.rules.importers.html import html_blocks
from ledger.rules.importers.markup import BREAK, bold_name, plain
from ledger.rules.importers.roll_ranges import roll_between


def foundry_tables(values: list[object], title: str) -> list[Found]:
    """One table, a list of them, or a compendium pack with one to a line."""
    return [
        _table(document, title)
        for value in values
        for document in (value if isinstance(value, list) else [value])
        if isinstance(document, dict) and isinstance(document.get("results"), list)
    ]


def journal_blocks(values: list[object], title: str) -> Iterator[Block]:
    """The HTML tables of a journal: in its pages, or before version 10 in its content."""
    documents = (
        each for value in values for each in (value if isinstance(value, list) else [value])
    )
    for document in (each for each in documents if isinstance(each, dict)):
        pages = document.get("pages")
        for page in pages if isinstance(pages, list) else [document]:
            match page:
                case {"text": {"content": str(html)}} | {"content": str(html)}:
                    yield from html_blocks(html, tidy(page.get("name") or title))


def _paragraphs(html: object) -> list[str]:
    return list(filter(None, map(plain, BREAK.split(html)))) if isinstance(html, str) else []


def _table(document: dict[str, Any], title: str) -> Found:
    found = Found(" ".join(_paragraphs(document.get("name"))) or title, None, [])
    if formula := tidy(document.get("formula") or ""):
        try:
            found.die = parse_dice(formula)
        except Refused:
            found.messages.append(f"Its formula, {quoted(formula)}, is not plain dice.")
    if document["results"] and all(isinstance(each, str) for each in document["results"]):
        found.refusal = Refused(
            f"The results of {found.name} are ids of other files, not rows.",
            "in Foundry, right-click the table and choose Export Data.",
        )
    for number, result in enumerate(document["results"], 1):
        fields = result if isinstance(result, dict) else {}
        texts = [
            p for name in ("name", "text", "description") for p in _paragraphs(fields.get(name))
        ]
        first, *notes = [*dict.fromkeys(texts)] or [f"result {number}"]
        label, rest = bold_name(first, first) or (str(first), "")
        match fields.get("range"):
            case [low, high] if roll := roll_between(str(low), str(high)):
                found.rows.append(FoundRow(*roll, label, " ".join([rest, *notes]).strip()))
            case _:
                found.leave_out(f"Result {number}", label)
    return found
