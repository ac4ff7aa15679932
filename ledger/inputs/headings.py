"""Which of a ruleset's numbers a heading in someone else's file means, and what its cells say."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from ledger.deciding.verbs.stat_values import stat_names
from ledger.notation.text import key, slug
from ledger.rules.looks import look_of, other_names
from ledger.rules.schema import PoolRule, Ruleset

Side = Literal["", "max", "current"]
_SIDES: dict[str, Side] = {
    **dict.fromkeys(("max", "maximum", "total", "full"), "max"),
    **dict.fromkeys(("current", "cur", "now", "left", "remaining"), "current"),
}
_NOTHING = ("-", "\N{EN DASH}", "\N{EM DASH}", "n/a")


class Heading(NamedTuple):
    """Of a pool, it may give one `side` alone."""

    stat: str
    side: Side = ""


def headings_of(rules: Ruleset) -> dict[str, Heading]:
    """By `heading_key`. Where two share a name, the one that lists it comes before a label."""
    names, found = stat_names(rules), dict[str, Heading]()
    pools = [each for each in rules.numbers.values() if isinstance(each, PoolRule)]
    # The label of a pool whose size the rules work out is as likely to mean that size.
    labelled = [name for name in names if all(p.name != name or p.max is None for p in pools)]
    known = [(name, other) for name in names for other in other_names(rules, name)]
    known += ((name, word) for name in labelled for word in (name, look_of(rules, name).label))
    for name, word in known:
        found.setdefault(heading_key(word), Heading(name))
    for word, heading in [*found.items()]:
        for adverb, side in _SIDES.items() if heading.stat in {p.name for p in pools} else ():
            for both in (adverb + word, word + adverb):
                found.setdefault(both, Heading(heading.stat, side))
    return found


def heading_key(text: str) -> str:
    """`Max. HP`, `max_hp` and `maxHP` are one."""
    return slug(text[:200]).replace("-", "").replace("armor", "armour")


def as_typed(rules: Ruleset, stat: str, cell: str) -> str:
    """A cell as it would be typed after `STAT=`."""
    rule = rules.stat_rules.get(stat)
    if rule and rule.is_list:
        return "none" if key(cell) in _NOTHING else re.sub(r"\s*[;/&]\s*|,? and ", ",", key(cell))
    if rule and rule.score:
        cell = re.sub(r"(?<=\d) ?\([-+\u2212]?\d+\)$", "", cell)  # its modifier, beside it
    if rule and rule.die:
        cell = re.sub(r"^\d+(?=d\d+$)", "", key(cell))
    # A spreadsheet may write a whole number as 10.0, or keep it as text behind an apostrophe.
    number, _, decimals = cell.removeprefix("'").replace(",", ".").partition(".")
    return number if decimals in ("", "0", "00") else cell


def stats_in(rules: Ruleset, cells: Mapping[Heading, str]) -> dict[str, str]:
    """A pool's two sides make one, as `7/10`. Beside its maximum, a bare one is what is left."""
    typed = {heading: as_typed(rules, heading.stat, cell) for heading, cell in cells.items()}
    stats = {}
    for stat in dict.fromkeys(heading.stat for heading in typed):
        bare, most, current = (typed.get(Heading(stat, side)) for side in ("", "max", "current"))
        now, most = (current or bare, most) if most else (current, bare)
        if getattr(rules.numbers.get(stat), "max", None) is not None and not most:
            now, most = None, now
        if most:
            stats[stat] = f"{now.partition('/')[0]}/{most.rpartition('/')[2]}" if now else most
    return stats
