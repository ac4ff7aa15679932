"""Pipe tables, each named for the heading above it."""

from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ledger.importing.found import tidy
from ledger.importing.grid import Block
from ledger.notation.sheets import Line


def markdown_blocks(text: str, title: str) -> list[Block]:
    blocks: list[Block] = []
    reader = MarkdownIt("commonmark").enable("table")
    for opening, token in pairwise([Token("", "", 0), *reader.parse(text)]):
        if token.type == "table_open":
            blocks.append(Block(title, [], []))
        elif token.type == "tr_open" and opening.type != "thead_open" and token.map:
            blocks[-1].lines.append(Line(token.map[0] + 1, []))
        elif token.type == "inline" and opening.type == "heading_open":
            title = _plain(token) or title
        elif token.type == "inline" and opening.type == "th_open":
            blocks[-1].header.append(_plain(token))
        elif token.type == "inline" and opening.type == "td_open":
            blocks[-1].lines[-1].cells.append(_plain(token))
    for block in blocks:
        block.lines[:] = [line for line in block.lines if any(line.cells)]
    return blocks


def _plain(token: Token) -> str:
    """Without its emphasis and links. A tag, such as <br>, leaves a space."""
    children = token.children or []
    return tidy("".join(" " if c.type == "html_inline" else c.content for c in children))
