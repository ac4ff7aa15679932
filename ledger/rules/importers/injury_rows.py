"""Reading a table's rows as injuries. A cell that cannot be read stays prose, and is reported."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refused
from ledger.notation.durations import parse_duration
from ledger.notation.ratios import parse_ratio
from ledger.notation.spans import SPELLED_UNITS
from ledger.notation.text import is_whole, key, listed, nearest, one_line, quoted, slug, whole
from ledger.notation.voice import either
from ledger.rules.checking import RESERVED_PARTS
from ledger.rules.importers.found import Found, FoundRow
from ledger.rules.places import part_id
from ledger.rules.schema import FOR_GOOD, INSTANT, Row

HEADERS = {
    "name": ("injury", "injuries", "result", "name", "wound"),
    "part": ("part", "body part", "location"),
    "lasts": ("heals", "heals in", "healing time", "duration", "lasts", "recovery time"),
    "fatal": ("fatal in", "time limit", "deadline"),
    "penalty": ("penalty", "penalties"),
    "movement": ("movement",),
    "conditions": ("conditions", "condition"),
    "lost": ("lost",),
    "cured-by": ("cured by", "cure"),
    "note": ("effect", "effects", "note", "notes", "description"),
}
_NOTHING = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "none", "n/a", "no")
_UNIT = re.compile(rf"[(\[, ]+(?:in )?({SPELLED_UNITS})s?[)\]]?$")
_SCOPE = r"[^\W\d][^\d:=]{0,40}?"
_PENALTY = re.compile(rf"(-\d+) (?:to |on )?({_SCOPE})|({_SCOPE})[ :=]+(-\d+)")
_RUNS_ON = re.compile(r"((?:[^\s:.]+ ){0,4}[^\s:.]{3,})(?:[:.] | [-\u2013\u2014] |\u2014)(\S+ .+)")
_MOST_NAMED = 6
_SPANS = 'a span with its unit, as in "2d6 days" or a header that ends in "(days)"'
_TAKES = {
    "part": "one part, such as left leg",
    "lasts": f"permanent, or {_SPANS}",
    "fatal": f"instant, or {_SPANS}",
    "penalty": "a list such as -2 climbing, -1 stealth",
    "movement": "a share such as 1/2 or 50%",
    "conditions": "a list of short names",
    "lost": "yes or no",
    "cured-by": "a list of short names",
}
_Unread = dict[tuple[str, str], list[str]]  # the cells, by their header and its role


def looks_like_injuries(found: Found) -> bool:
    """By its headers, or else by its title."""
    roles = {_role(header) for row in found.rows for header, _ in row.cells}
    named = any(
        _plain(header) in ("injury", "injuries") for r in found.rows for header, _ in r.cells
    )
    return named or bool(
        roles & {"lasts", "fatal"} or re.search("injur", found.name, re.IGNORECASE)
    )


def columns_of(found: Found, columns: Mapping[str, str]) -> dict[str, str | None]:
    """Each header, with what it is taken to hold."""
    headers = _headers(found)
    roles = _roles(headers, columns)
    return {header: roles.get(header) for header in headers if header}


def injury_rows(found: Found, columns: Mapping[str, str]) -> list[Row]:
    """What could not be read is added to the table's messages."""
    headers = _headers(found)
    roles, unread = _roles(headers, columns), _Unread()
    rows = [_row(row, roles, unread) for row in found.rows]
    for (header, role), cells in unread.items():
        said = listed(dict.fromkeys(cells), most=_MOST_NAMED)
        found.messages.append(
            f"In the column {header}, kept as prose and not tracked: {said}. "
            f"It takes {_TAKES[role]}."
        )
    named = [(cell, _name_of(row, roles)) for row in found.rows for cell in row.cells]
    more = {header for (header, cell), name in named if cell not in ("", name)}
    if others := [header for header in headers if header in more - {"", *roles}]:
        found.messages.append(
            f"Kept as prose: the column{'s' if others[1:] else ''} {listed(others)}. "
            + either("--column HEADER=ROLE says what one holds.", "You can say what one holds.")
        )
    if "name" in roles.values():
        found.messages[:] = [
            m for m in found.messages if not m.startswith("Its injuries are named")
        ]
    return rows


def _headers(found: Found) -> list[str]:
    return list(dict.fromkeys(header for row in found.rows for header, _ in row.cells))


def _plain(header: str) -> str:
    """`healingTime` and `Healing time (days)` are both `healing time`."""
    spaced = key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).replace("_", " "))
    return " ".join(slug(_UNIT.sub("", spaced)).split("-"))


def _role(header: str) -> str | None:
    return next((role for role, names in HEADERS.items() if _plain(header) in names), None)


def _roles(headers: list[str], columns: Mapping[str, str]) -> dict[str, str]:
    roles = {}
    for typed, role in columns.items():
        fitting = [each for each in headers if key(typed) in (key(each), _plain(each))]
        if not fitting:
            hint = nearest(typed, headers) or f"its columns are {listed(headers) or 'not named'}."
            raise Refused(f"The table has no column {quoted(typed)}.", hint)
        if slug(role) not in HEADERS:
            raise Refused(f"{quoted(role)} is not a role.", f"it is {listed(HEADERS, 'or')}.")
        roles[fitting[0]] = slug(role)
    for role, names in HEADERS.items():
        fitting = [each for name in names for each in headers if _plain(each) == name]
        for header in (each for each in fitting if each not in roles):
            if role == "note" or role not in roles.values():
                roles[header] = role
    return roles


def _name_of(found: FoundRow, roles: Mapping[str, str]) -> str:
    cells = [(header, cell, roles.get(header)) for header, cell in found.cells if cell]
    spare = (
        cell for _, cell, role in cells if role in (None, "note") and re.search(r"[^\W\d]{2}", cell)
    )
    named = next((cell for _, cell, role in cells if role == "name"), None)
    return named or (None if "name" in roles.values() else next(spare, None)) or found.label


def _name_and_rest(text: str) -> tuple[str, str]:
    """A short name may run on into a sentence about it. `Broken: left arm` is all name."""
    found = _RUNS_ON.fullmatch(text)
    is_a_sentence = found and (found[2].endswith((".", "!")) or found[2].count(" ") > 3)
    return (found[1], found[2]) if found and is_a_sentence else (text, "")


def _row(found: FoundRow, roles: Mapping[str, str], unread: _Unread) -> Row:
    cells = [(header, cell, roles.get(header)) for header, cell in found.cells if cell]
    name, rest = _name_and_rest(whole_name := _name_of(found, roles))
    if len(name) > limits.INJURY_NAME:
        raise Refused(
            f"An injury's name can be {limits.INJURY_NAME:,} characters long: {quoted(name)}."
        )
    row = Row(roll=(found.low, found.high), injury=name)
    prose = [rest] if found.cells else [rest, found.note]
    for header, cell, role in sorted(cells, key=lambda cell: cell[2] != "note"):
        if role == "name" or (cell == whole_name and role in (None, "note")):
            continue
        if role in (None, "note"):
            prose.append(cell if role or not header else f"{header}: {cell}")
        elif key(cell) not in _NOTHING:
            try:
                row = replace(row, **_READERS[str(role)](key(cell).rstrip("."), header))
            except Refused:
                prose.append(f"{header}: {cell}")
                unread.setdefault((header, str(role)), []).append(quoted(cell))
    return replace(row, note=_joined(filter(None, prose)))


def _joined(sentences: Iterable[str]) -> str:
    *first, last = [*sentences] or [""]
    return " ".join([*(text if text[-1] in ".!?" else f"{text};" for text in first), last])


def _span(text: str, header: str) -> str:
    """A number or dice with no unit take the header's, and never a guessed one."""
    if re.fullmatch(r"[-+\d. d]+", text) and not text.endswith("d"):
        if not (unit := _UNIT.search(key(header))):
            raise Refused("It has no unit.")
        text = f"{text} {unit[1]}s"
    parse_duration(text)
    return text


def _lasts(text: str, header: str) -> dict[str, Any]:
    lasting = text in ("permanent", "permanently", "never", "forever", FOR_GOOD)
    return {"lasts": FOR_GOOD if lasting else _span(text, header)}


def _fatal(text: str, header: str) -> dict[str, Any]:
    if text == "never":
        return {}
    at_once = text in (INSTANT, "instantly", "immediate", "immediately", "at once")
    return {"fatal_in": INSTANT if at_once else _span(text, header)}


def _items(text: str) -> list[str]:
    return [one_line(item) for item in re.split(r"[,;]", text) if item.strip()]


def _penalty(text: str, header: str) -> dict[str, Any]:
    penalties = {}
    for item in _items(re.sub("[\u2212\u2013]", "-", text)):
        match = _PENALTY.fullmatch(item)
        scope = slug(match[2] or match[3]) if match else ""
        if (
            not match
            or scope in penalties
            or re.search(r"\b(and|or|if|when|while|until|for)\b", scope)
        ):
            raise Refused("It is not a list of penalties.")
        penalties[scope] = whole(match[1] or match[4], "A penalty")
    return {"penalties": penalties}


def _movement(text: str, header: str) -> dict[str, Any]:
    words = {"half": "1/2", "halved": "1/2", "quarter": "1/4", "full": "1", "normal": "1"}
    text = (
        words.get(text, text).removeprefix("x").replace("\N{FRACTION SLASH}", "/").replace(",", ".")
    )
    share = parse_ratio(text[:-1]) / 100 if text.endswith("%") else parse_ratio(text)
    if share > 1:
        raise Refused("It is no share.")
    return {"movement": float(share)}


def _part(text: str, header: str) -> dict[str, Any]:
    part = part_id(one_line(text))
    if (
        not part
        or part in RESERVED_PARTS
        or is_whole(part)
        or re.search(r"[,/]|\b(and|or)\b", text)
    ):
        raise Refused("It is not one part.")
    return {"part": part}


def _lost(text: str, header: str) -> dict[str, Any]:
    if text not in ("yes", "y", "true", "x", "1", "n", "false", "0"):
        raise Refused("It is neither yes nor no.")
    return {"lost": text not in ("n", "false", "0")}


def _cured_by(text: str, header: str) -> dict[str, Any]:
    names = tuple(slug(item) for item in _items(re.sub(r"\bor\b", ",", text)))
    if not all(names) or any(name.count("-") > 3 or "-and-" in name for name in names):
        raise Refused("It is not a list of names.")
    return {"cured_by": names}


_READERS: dict[str, Callable[[str, str], dict[str, Any]]] = {
    "part": _part,
    "lasts": _lasts,
    "fatal": _fatal,
    "penalty": _penalty,
    "movement": _movement,
    "conditions": lambda text, header: {"conditions": tuple(_items(text))},
    "lost": _lost,
    "cured-by": _cured_by,
}
