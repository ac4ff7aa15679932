"""What a sound ruleset may still not mean."""

from collections.abc import Iterator

from ledger.notation.durations import is_misread
from ledger.notation.spans import parse_span, span_text
from ledger.notation.text import quoted
from ledger.rules.doubts import doubts_in
from ledger.rules.schema import Row, Ruleset
from ledger.rules.walking import pieces_in


def warnings_for(rules: Ruleset) -> Iterator[str]:
    """Where it has a meaning that its writer can hardly have had."""
    yield from doubts_in(rules)
    for place, row in pieces_in(rules) if rules.pools and not rules.life else ():
        if isinstance(row, Row) and row.bleed:
            yield f"{place.text}: `bleed` costs nothing where each part has its own pool."
    for table in rules.tables if rules.format == 1 else ():
        for row in table.rows:
            if row.lasts and is_misread(row.lasts):
                yield (
                    f"table {quoted(table.name)}, {row.part}: in format 1, {quoted(row.lasts)} is "
                    f"always {span_text(parse_span(row.lasts))}. Write format = 2 to roll it."
                )
