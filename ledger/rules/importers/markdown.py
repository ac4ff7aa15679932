"""Markdown by its structure: pipe tables, and the passages between its headings and tables."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ledger.notation.sheets import Line
from ledger.rules.importers.blocks import Block, headed
from ledger.rules.importers.found import check_rows
from ledger.rules.importers.markup import plain
from ledger.rules.importers.pasted import Passage, TextLine

_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)([^\[\]|\n]{0,200})\]\]")
_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:).*?\n(?:---|\.\.\.)$", re.DOTALL | re.MULTILINE)
# Obsidian's name for a block, a rule across the page, and a fence.
_NO_TEXT = re.compile(r"^(?:\^[\w-]+|(?<=\n\n)[-*_]{3,}|```\w*) *$", re.MULTILINE)
_BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")


class Document(NamedTuple):
    blocks: list[Block]
    passages: list[Passage]


def read_markdown(text: str, title: str) -> Document:
    """Plain text is one passage."""
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines = _NO_TEXT.sub("", _WIKI_LINK.sub(r"\1", text)).split("\n")
    tokens = _BLOCKS.parse("\n".join(lines))
    in_items, blocks, passages = _mark_lists(tokens, lines), [], []
    start, heading = 0, None

    def end_passage(end: int) -> None:
        held = [TextLine(n + 1, lines[n], n in in_items) for n in range(start, end)]
        passages.append(Passage(heading, [line for line in held if line.text.strip()]))

    for index, token in enumerate(tokens):
        if token.map and token.type == "table_open":
            end_passage(token.map[0])
            blocks.append(headed(heading or title, list(_rows(tokens, index, heading or title))))
            start = token.map[1]
        elif token.map and token.type == "heading_open" and "\n" not in tokens[index + 1].content:
            end_passage(token.map[0])
            start, heading = token.map[1], plain(tokens[index + 1].content) or heading
    end_passage(len(lines))
    return Document(blocks, passages)


def _rows(tokens: Sequence[Token], start: int, title: str) -> Iterator[Line]:
    line, count = Line(0, []), 0
    while (token := tokens[start := start + 1]).type != "table_close":
        if token.type == "tr_open" and token.map:
            check_rows(title, count)
            line, count = Line(token.map[0] + 1, []), count + 1
        elif token.type == "inline":
            line.cells.append(plain(token.content))
        elif token.type == "tr_close":
            yield line


def _mark_lists(tokens: Sequence[Token], lines: list[str]) -> set[int]:
    """The lines of items, after their first. A list typed as 1, 1, 1 is numbered as it is shown."""
    in_items: set[int] = set()
    items: list[tuple[int, str]] = []
    for token in tokens:
        if token.type == "list_item_open" and token.map and token.level == 1:
            in_items.update(range(token.map[0] + 1, token.map[1]))
            items.append((token.map[0], token.info))
        elif token.type.endswith("_list_close") and token.level == 0:
            if {typed for _, typed in items} == {"1"}:
                for number, (line, _) in enumerate(items, 1):
                    lines[line] = lines[line].replace("1", str(number), 1)
            items = []
    return in_items
