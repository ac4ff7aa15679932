"""Checks a parsed file against the schema, finding every fault where a decoder stops at one."""

import types
from functools import cache
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec

from ledger import limits
from ledger.notation.expectations import expected_by
from ledger.notation.text import listed, nearest, quoted
from ledger.rules.ranges import parse_range
from ledger.rules.schema import Row

_BAD = object()
fields_of = cache(msgspec.structs.fields)


def shaped(raw: object, kind: Any, faults: list[str]) -> Any:
    """The section, less whatever is faulty in it, or None if it cannot stand without that."""
    if _depth(raw) > limits.NESTING:
        faults.append(f"its lists and tables are nested more than {limits.NESTING} deep.")
        return None
    cleaned = _clean(raw, kind, "", faults)
    return None if cleaned is _BAD else msgspec.convert(cleaned, kind)


def _depth(raw: object) -> int:
    level, depth = [raw], 0
    while level:
        inner = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level, depth = [item for items in inner for item in items], depth + 1
    return depth


def _clean(raw: object, kind: Any, place: str, faults: list[str]) -> object:
    choices = get_args(kind) if get_origin(kind) in (Union, types.UnionType) else (kind,)
    for choice in choices:
        choice = get_args(choice)[0] if get_origin(choice) is Annotated else choice
        origin, inner = get_origin(choice), get_args(choice)
        if (
            isinstance(raw, dict)
            and isinstance(choice, type)
            and issubclass(choice, msgspec.Struct)
        ):
            return _section(raw, choice, place, faults)
        if isinstance(raw, dict) and origin is dict:
            pairs = {
                name: _clean(value, inner[1], f"{place}.{name}", faults)
                for name, value in raw.items()
                if _clean(name, inner[0], place, faults) is not _BAD
            }
            return {name: value for name, value in pairs.items() if value is not _BAD}
        if isinstance(raw, list) and origin is tuple and inner[-1] is ...:
            items = [
                _clean(item, inner[0], _item_place(place, number, item), faults)
                for number, item in enumerate(raw, 1)
            ]
            raw = [item for item in items if item is not _BAD]
    try:
        msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        faults.append(f"{place}: {_plainly(error, kind, raw)}")
        return _BAD
    return raw


def _section(
    raw: dict[str, Any], kind: type[msgspec.Struct], place: str, faults: list[str]
) -> object:
    fields = {field.encode_name: field for field in fields_of(kind)}
    cleaned = {}
    for name, value in raw.items():
        here = f"{place}.{name}".lstrip(".")
        if name not in fields:
            hint = nearest(name, fields) or f"the keys here are {listed(fields, most=30)}."
            faults.append(f"{here}: unknown key; {hint}")
            continue
        if kind is Row and name == "roll" and not isinstance(value, list):
            value = parse_range(str(value))
            if value is None:
                faults.append(f'{here}: {quoted(raw[name])} is not a roll such as 7 or "8-12".')
                continue
        if (value := _clean(value, fields[name].type, here, faults)) is not _BAD:
            cleaned[name] = value
    missing = [name for name, field in fields.items() if field.required and name not in cleaned]
    faults += [f"{place}.{name}: missing.".lstrip(".") for name in missing if name not in raw]
    return _BAD if missing else cleaned


def _item_place(place: str, number: int, item: object) -> str:
    name = isinstance(item, dict) and (item.get("injury") or item.get("part") or item.get("name"))
    return f"{place}[{number}{f', {name}' if name else ''}]"


def _plainly(error: Exception, kind: Any, raw: object) -> str:
    if str(error).startswith("Invalid enum"):
        words = [word for each in get_args(kind) for word in get_args(each) or [each]]
        return (
            f"must be {listed((w for w in words if isinstance(w, str)), 'or')}, not {quoted(raw)}."
        )
    return f"must be {expected_by(error)}, not {quoted(raw)}."
