"""The two checks that every part of a ruleset needs."""

from collections.abc import Callable, Collection, Iterator

from ledger.errors import Refused
from ledger.notation.text import nearest, quoted


def readable(place: str, read: Callable[[], object]) -> Iterator[str]:
    try:
        read()
    except Refused as error:
        yield f"{place}: {error.message}"


def known(place: str, name: str | None, names: Collection[str], what: str) -> Iterator[str]:
    if name is not None and name not in names:
        yield f"{place}: there is no {what} {quoted(name)}; {nearest(name, names) or 'declare it.'}"
