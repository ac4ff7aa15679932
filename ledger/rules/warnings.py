"""What a sound ruleset may still not mean."""

from collections.abc import Iterator

from ledger.notation.durations import is_misread
from ledger.notation.spans import parse_span, span_text
from ledger.notation.text import quoted
from ledger.rules.schema import Ruleset


def warnings_for(rules: Ruleset) -> Iterator[str]:
    """Where a format 1 file keeps a meaning that its writer can hardly have had."""
    for table in rules.tables if rules.format == 1 else ():
        for row in table.rows:
            if row.lasts and is_misread(row.lasts):
                yield (
                    f"table {quoted(table.name)}, {row.part}: in format 1, {quoted(row.lasts)} is "
                    f"always {span_text(parse_span(row.lasts))}. Write format = 2 to roll it."
                )
