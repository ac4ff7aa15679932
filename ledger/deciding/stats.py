"""Reading STAT=N against a ruleset."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ledger import limits
from ledger.errors import Refused, blaming
from ledger.notation.text import listed, nearest, quoted, slug, whole
from ledger.rules.places import part_id, parts_of
from ledger.rules.schema import Ruleset


@dataclass
class Stats:
    """A pool is (current, maximum); its current value is None where only a maximum was given."""

    body: str | None = None
    numbers: dict[str, int] = field(default_factory=dict)
    pools: dict[str, tuple[int | None, int]] = field(default_factory=dict)
    armour: dict[str, int] = field(default_factory=dict)


def stat_names(rules: Ruleset) -> list[str]:
    names = [*(pool.name for pool in rules.pools), *rules.stats]
    if rules.armour:
        names.append("armour")
    if len(rules.bodies) > 1:
        names.append("body")
    return names


def read_body(rules: Ruleset, typed: str) -> str:
    if slug(typed) not in rules.bodies:
        raise Refused(
            f"{rules.name} has no body {quoted(typed)}.", f"it has {listed(rules.bodies)}."
        )
    return slug(typed)


@blaming("stats")
def read_stats(rules: Ruleset, typed: Mapping[str, str], body: str | None = None) -> Stats:
    stats = Stats(read_body(rules, typed["body"]) if "body" in typed else None)
    for name, text in typed.items():
        if name in rules.stats:
            stats.numbers[name] = whole(text, name)
        elif any(pool.name == name for pool in rules.pools):
            stats.pools[name] = _pool(rules, name, text)
        elif rules.armour and name.partition(".")[0] == "armour":
            part = _part(rules, stats.body or body, name.partition(".")[2])
            stats.armour[part] = whole(text, name, low=0)
        elif name != "body":
            known = stat_names(rules)
            raise Refused(
                f"{rules.name} has no stat {quoted(name)}.",
                nearest(name, known) or f"it has {listed(known) or 'none'}.",
            )
    return stats


def _pool(rules: Ruleset, name: str, text: str) -> tuple[int | None, int]:
    current, slash, most = text.rpartition("/")
    last = name == rules.life
    maximum = whole(most, name, low=int(last))
    if not slash:
        return None, maximum
    floor = -limits.NUMBER if last and rules.dying else 0
    return whole(current, f"Current {name}", floor, maximum), maximum


def _part(rules: Ruleset, body: str | None, typed: str) -> str:
    parts = {part_id(part): part for part in parts_of(rules, body)}
    if typed and part_id(typed) not in parts:
        raise Refused(
            f"There is no part {quoted(typed)} to armour.", nearest(typed, parts.values())
        )
    return parts.get(part_id(typed), "")
