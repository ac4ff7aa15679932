"""What an action or a correction answers."""

from collections.abc import Iterator

from ledger.views.results import Result

from ..terminal import Strong, Verbatim


def lines(result: Result) -> Iterator[str]:
    label = f"#{result.action}  " if result.action else "Not recorded: "
    yield Strong(label + result.text[0])
    for line in result.text[1:]:
        indent = " " * len(label) if result.action else "    "
        yield Verbatim(line) if line == result.receipt else indent + line
