"""The checks that every part of a ruleset needs."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from ledger.errors import Refused
from ledger.notation.arithmetic import constant
from ledger.notation.durations import parse_duration
from ledger.notation.formulas import parse_formula, span_formula
from ledger.notation.text import nearest, quoted


def readable(place: str, read: Callable[[], object]) -> Iterator[str]:
    try:
        read()
    except Refused as error:
        yield f"{place}: {error.message}"


def known(place: str, name: str | None, names: Collection[str], what: str) -> Iterator[str]:
    if name is not None and name not in names:
        yield f"{place}: there is no {what} {quoted(name)}; {nearest(name, names) or 'declare it.'}"


def loop_in(leads: Mapping[str, Collection[str]]) -> list[str]:
    """Names that lead round to the first of them, if any do."""
    try:
        TopologicalSorter({name: sorted(others) for name, others in leads.items()}).prepare()
    except CycleError as error:
        return list(error.args[1][::-1])
    return []


def span_faults(place: str, text: str, round: int) -> Iterator[str]:
    """A span with a formula in it is checked with the other formulas."""
    if not span_formula(text):
        yield from readable(place, lambda: parse_duration(text, round))


def is_less_than_no_time(span: str) -> bool:
    with suppress(Refused):
        if computed := span_formula(span):
            return constant(parse_formula(computed[0])) < 0
    return False


def is_no_time(span: str) -> bool:
    """Whether it is sure to come to nothing."""
    with suppress(Refused):
        if computed := span_formula(span):
            return constant(parse_formula(computed[0])) <= 0
    return bool(re.fullmatch(r"0+ *[a-z]*", span.strip()))
