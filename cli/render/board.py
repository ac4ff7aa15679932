"""The whole board, a line to a character, so that a full fight fits one screen."""

from collections.abc import Iterator
from textwrap import wrap

from ledger.narration.words import SECRET
from ledger.notation.calendar import Dates
from ledger.notation.ratios import ratio_text
from ledger.notation.spans import span_text
from ledger.notation.text import listed, spoken
from ledger.views.facts import away_text, facts_of, upcoming
from ledger.views.sheet import Board, Sheet

from ..terminal import Strong, width
from .layout import cells, columns

_SCREEN = 22
_FULL_WIDTH = 80
_SHORTEST = 9


def board_lines(board: Board, dates: Dates) -> Iterator[str]:
    session = f", session {board.session}" if board.session else ""
    yield Strong(f"{board.title}: {dates.now(board.clock)}{session}")
    if not board.characters:
        yield "Nobody is on the board. `add NAME ...` puts someone there."
        return
    (header, *rows), spilled = _table(board)
    yield Strong(header)
    yield from rows
    notes = [wrap(note, width(), subsequent_indent="  ") for note in _notes(board, dates, spilled)]
    room = max(_SCREEN - 2 - len(rows), 2)
    if len(rows) >= _SCREEN or width() < _FULL_WIDTH or sum(map(len, notes)) <= room:
        room = sum(map(len, notes)) + 1
    while notes and len(notes[0]) < room:
        room -= len(notes[0])
        yield from notes.pop(0)
    if notes:
        yield f"{len(notes)} more lines of conditions are on the sheets."


def status_line(board: Board, dates: Dates) -> str:
    """The clock, and whatever must not be forgotten."""
    failing = [
        f"{sheet.name} {_time_left(sheet, brief=True) or ''.join(upcoming(sheet)[:1])}".strip()
        for sheet in board.characters
        if sheet.bleeding or sheet.status == "dying"
    ]
    bleeding = any(sheet.bleeding for sheet in board.characters)
    owed = [f"{s.name} {d.name} #{d.action}" for s in board.characters for d in s.owed[:1]]
    parts: list[object] = [dates.now(board.clock), board.session and f"session {board.session}"]
    parts += [
        failing and f"{'bleeding' if bleeding else 'dying'}: {', '.join(failing)}",
        owed and f"owed: {', '.join(owed)}",
    ]
    return " | ".join(str(part) for part in parts if part)


def _table(board: Board) -> tuple[list[str], list[list[str]]]:
    """Tries whole words, then short ones, then cuts long names and moves columns to the notes.

    It gives its lines, and for each character what was moved.
    """
    pools = list(dict.fromkeys(key.partition(".")[0] for s in board.characters for key in s.pools))
    titles = ["", *pools, "status", "penalties", "move", "bleeding", "down in", "aim", "owes"]
    short = {"bleeding": "bleed", "down in": "down"} | {p: p[:3] for p in pools if len(p) > 6}
    whole = [_row(sheet, pools, brief=False) for sheet in board.characters]
    spilled: list[list[str]] = [[] for _ in whole]
    for brief, gap in ((False, "  "), (True, "  "), (True, " ")):
        rows = [_row(sheet, pools, brief) for sheet in board.characters]
        named = (short.get(title, title) if brief else title for title in titles)
        rows.insert(0, [t if any(row[i] for row in rows) else "" for i, t in enumerate(named)])
        if max(map(cells, lines := columns(rows, gap=gap))) <= width():
            return lines, spilled
    while max(map(cells, lines := columns(rows, gap=" "))) > width():
        names, *widths = (max(map(cells, column)) for column in zip(*rows, strict=True))
        if names > _SHORTEST:
            for row in rows:
                row[0] = _shortened(row[0], names - 1)
            continue
        if not any(widths):
            break
        # The widest goes first, but pools and status last.
        moved = 1 + max(range(len(widths)), key=lambda i: widths[i] * (99 if i > len(pools) else 1))
        for row in rows:
            row[moved] = ""
        for told, row in zip(spilled, whole, strict=True):
            speaks_for_itself = titles[moved] == "penalties" or row[moved].startswith("dies")
            if row[moved]:
                told.append(row[moved] if speaks_for_itself else f"{titles[moved]} {row[moved]}")
    return lines, spilled


def _row(sheet: Sheet, pools: list[str], brief: bool) -> list[str]:
    word = _abbreviated if brief else str
    levels = [_level(sheet, name) for name in pools]
    status = "out" if brief and sheet.status == "unconscious" else sheet.status
    owed = [each.name for each in sheet.owed]
    aim = f"{sheet.aim.to_hit:+} {word(sheet.aim.location or '')}".strip() if sheet.aim else ""
    return [
        sheet.name,
        *levels,
        f"{status}, dismissed" if sheet.dismissed else status,
        (" " if brief else ", ").join(f"{n:+} {word(s)}" for s, n in sheet.penalties.items()),
        "" if sheet.movement == 1 else ratio_text(sheet.movement),
        f"{sheet.bleeding}/min" if sheet.bleeding else "",
        _time_left(sheet, brief),
        aim,
        f"{owed[0][: 4 if brief else None]}{f'+{len(owed) - 1}' if owed[1:] else ''}"
        if owed
        else "",
    ]


def _level(sheet: Sheet, name: str) -> str:
    """Where each part has its own, the worst; the others that are hurt go in the notes."""
    if pool := sheet.pools.get(name):
        return f"{pool.current}/{pool.max}"
    if hurt := _hurt_parts(sheet, name):
        return hurt[0]
    return "whole" if any(key.startswith(f"{name}.") for key in sheet.pools) else ""


def _hurt_parts(sheet: Sheet, name: str) -> list[str]:
    hurt = [
        (k, p) for k, p in sheet.pools.items() if k.startswith(f"{name}.") and p.current < p.max
    ]
    return [
        f"{spoken(key.partition('.')[2])} {pool.current}/{pool.max}"
        for key, pool in sorted(hurt, key=lambda pair: pair[1].current / (pair[1].max or 1))
    ]


def _abbreviated(name: str) -> str:
    """`right-arm` is `R.arm`, and `physical` is `phys`."""
    first, _, rest = name.partition("-")
    if first in ("left", "right"):
        return f"{first[0].upper()}.{rest}"
    return first[:4] if rest or len(first) > 5 else first


def _time_left(sheet: Sheet, brief: bool) -> str:
    """To collapse; or, for one who is down already, to death."""
    at = sheet.dies_at if sheet.collapses_at is None else sheet.collapses_at
    if at is None:
        return ""
    text = " ".join(span_text(at - sheet.clock).split()[:4])
    text = text.replace("min", "m").replace(" ", "") if brief else text
    return text if sheet.collapses_at is not None else f"dies {text}"


def _notes(board: Board, dates: Dates, spilled: list[list[str]]) -> list[str]:
    """Those who have the same share a line, and the longest lines come first."""
    sharing: dict[tuple[str, ...], list[str]] = {}
    for sheet, moved in zip(board.characters, spilled, strict=True):
        names = (
            each.name + SECRET * each.secret
            for each in sheet.injuries
            if each.name and each.kind != "state" and (each.healing or each.fatal_at)
        )
        shown = (
            fact
            for fact in facts_of(sheet)
            if fact.label in ("counters", "abilities", "conditions", "useless", "lost")
        )
        pools = dict.fromkeys(key.partition(".")[0] for key in sheet.pools)
        parts = (part for name in pools for part in _hurt_parts(sheet, name)[1:])
        urgent = (
            upcoming(sheet)[:1] if sheet.status in ("dying", "stable") and not sheet.dies_at else []
        )
        told = (
            *["hidden"] * sheet.secret,
            *urgent,
            *away_text(sheet, dates),
            *moved,
            *(phrase for fact in shown for phrase in fact.phrases),
            *parts,
            *dict.fromkeys(names),
        )
        if told and sheet.status != "dead":
            sharing.setdefault(told, []).append(sheet.name)
    longest_first = sorted(sharing, key=len, reverse=True)
    return [f"{listed(sharing[told], most=4)}: {', '.join(told)}" for told in longest_first]


def _shortened(text: str, most: int) -> str:
    """It spares the end, which is what tells guard-11 from guard-12."""
    start, end = text[:-3], text[-3:]
    if cells(text) <= most:
        return text
    while start and cells(start + end) >= most:
        start = start[:-1]
    return f"{start.rstrip('~')}~{end}"
