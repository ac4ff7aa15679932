"""The tables of an HTML page. By pattern: `html.parser` takes quadratic time on unclosed tags."""

import re
from dataclasses import dataclass, field

from ledger.notation.sheets import Line
from ledger.rules.importers.blocks import WIDEST, Block, headed
from ledger.rules.importers.found import check_rows
from ledger.rules.importers.markup import as_bold, plain

_UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", re.I | re.DOTALL)
_TAG = re.compile(r"<(/?)(table|caption|tr|td|th|h[1-6])\b([^<>]*)>", re.IGNORECASE)
_OTHER_TAG = re.compile(r"</?(?!b\b|strong\b|br\b|p\b|li\b|div\b)[a-z][^<>]*>", re.IGNORECASE)
_NO_PROSE = re.compile(r"<(table|title|h[1-6])\b.*?(?:</\1>|\Z)|<[/!a-z][^<>]*>", re.I | re.DOTALL)
_PAGE = re.compile(r"\s*<(?:!doctype|\?xml|html|head|body|meta|table|div|p|h[1-6])\b", re.I)


@dataclass
class _Table:
    title: str
    lines: list[Line] = field(default_factory=list)
    hanging: dict[int, tuple[int, str]] = field(
        default_factory=dict
    )  # last row and text, by column

    def add(self, text: str, attributes: str) -> None:
        """A cell that spans rows is repeated in each; one that spans columns leaves them empty."""
        self.fill()
        cells = self.lines[-1].cells
        self.hanging[len(cells)] = len(self.lines) + _span("row", attributes) - 1, text
        cells += [text, *[""] * (min(_span("col", attributes), WIDEST) - 1)]
        self.fill()

    def fill(self) -> None:
        cells = self.lines[-1].cells
        while (above := self.hanging.get(len(cells))) and above[0] >= len(self.lines):
            cells.append(above[1])


def is_page(text: str) -> bool:
    return bool(_PAGE.match(_UNSEEN.sub("", text)))


def prose_lines(text: str) -> list[int]:
    """Those with words that are in no table, heading or tag."""
    lines = _NO_PROSE.sub(_blank, _UNSEEN.sub(_blank, text)).split("\n")
    return [number for number, line in enumerate(lines, 1) if line.strip()]


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def html_blocks(text: str, title: str) -> list[Block]:
    """Each is named for its caption, or else for the heading above it."""
    text = _UNSEEN.sub(_blank, text)
    tags, tables, inside = list(_TAG.finditer(text)), [], list[_Table]()
    number, counted_to = 1, 0
    for tag, end in zip(tags, [*(each.start() for each in tags[1:]), len(text)], strict=False):
        number, counted_to = number + text.count("\n", counted_to, tag.start()), tag.start()
        closing, name = tag[1], tag[2].lower()
        if closing:
            del inside[len(inside) - (name == "table") :]
            continue
        content = plain(_OTHER_TAG.sub("", as_bold(text[tag.end() : end])).replace("\n", " "))
        if name == "table":
            tables.append(_Table(title))
            inside.append(tables[-1])
        elif not inside:
            title = content if name[0] == "h" and content else title
        elif name == "caption":
            inside[-1].title = content or title
        elif name == "tr":
            check_rows(inside[-1].title, len(inside[-1].lines))
            inside[-1].lines.append(Line(number, []))
        elif inside[-1].lines and name in ("td", "th"):
            inside[-1].add(content, tag[3])
        elif inside[-1].lines and (cells := inside[-1].lines[-1].cells):
            cells[-1] = f"{cells[-1]} {content}".strip()
    return [headed(table.title, table.lines) for table in tables]


def _span(what: str, attributes: str) -> int:
    found = re.search(rf"{what}span\s*=\s*[\"']?(\d{{1,4}})", attributes, re.IGNORECASE)
    return max(int(found[1]), 1) if found else 1
