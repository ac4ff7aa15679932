"""Pipe tables, each named for the heading above it."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ledger.notation.sheets import Line
from ledger.rules.importers.blocks import Block
from ledger.rules.importers.found import check_rows, tidy
from ledger.rules.importers.rolls import roll_in

_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{0,200})\]\]")
_MOST_LINKS = 8
_BLOCKS = MarkdownIt("commonmark").enable("table").disable("inline")
_INLINE = MarkdownIt("commonmark")


def markdown_blocks(text: str, title: str) -> list[Block]:
    blocks: list[Block] = []
    tokens = _BLOCKS.parse(_WIKI_LINK.sub(r"\1", text))
    for opening, token in pairwise([Token("", "", 0), *tokens]):
        if token.type == "table_open":
            blocks.append(Block(title, [], []))
        elif token.type == "tr_open" and token.map:
            check_rows(title, len(blocks[-1].lines))
            blocks[-1].lines.append(Line(token.map[0] + 1, []))
        elif token.type == "inline" and opening.type == "heading_open":
            title = _plain(token.content) or title
        elif token.type == "inline" and opening.type in ("th_open", "td_open"):
            blocks[-1].lines[-1].cells.append(_plain(token.content))
    for block in blocks:
        # Markdown demands a header, so a table that has none puts its first row there.
        if not any(map(roll_in, block.lines[0].cells)):
            block.header.extend(block.lines.pop(0).cells)
        block.lines[:] = [line for line in block.lines if any(line.cells)]
    return blocks


def _plain(text: str) -> str:
    """Without its emphasis and links. Brackets by the hundred would take the parser minutes."""
    if text.count("[") > _MOST_LINKS or not re.search(r"[*_`\[<&\\]", text):
        return tidy(text)
    children = _INLINE.parseInline(text)[0].children or []
    return tidy("".join(" " if c.type == "html_inline" else c.content for c in children))
