"""The words that make sense in a campaign just now, for completion."""

from msgspec import Struct

from ledger.deciding.verbs.stat_values import stat_names
from ledger.model.state import pool_key
from ledger.model.world import World
from ledger.notation.text import slug
from ledger.rules.looks import worded
from ledger.rules.options import current
from ledger.rules.places import parts_of
from ledger.rules.uses import USES, direct_pools, has_use_for
from ledger.rules.walking import treatment_names


class Vocabulary(Struct):
    """`dismissed` holds only those who left lately. `unused` lists each verb's inputs that the
    game has no use for, where "" is the verb itself."""

    names: list[str]
    dismissed: list[str]
    parts: list[str]
    sides: list[str]
    stats: list[str]
    options: list[str]
    tables: list[str]
    injuries: list[str]
    treatments: list[str]
    rests: list[str]
    types: list[str]
    pools: list[str]
    unused: dict[str, list[str]]
    game: str
    heals: list[str]
    by_part: list[str]
    conditions: list[str]
    afflictions: list[str]
    calls: list[str]


def vocabulary_of(world: World) -> Vocabulary:
    rules = world.rules
    parts = list(dict.fromkeys(part for body in rules.bodies for part in parts_of(rules, body)))
    return Vocabulary(
        [character.name for character in world.board.values()],
        [character.name for character in world.bench.values()],
        parts,
        list(dict.fromkeys(side for table in rules.tables for side in table.sides)),
        stat_names(rules),
        list(current(rules)),
        [table.name for table in rules.injury_tables],
        list(dict.fromkeys(r.injury for t in rules.injury_tables for r in t.rows if r.injury)),
        treatment_names(rules),
        [slug(rest.name) for rest in rules.rests],
        list(rules.damage_types),
        direct_pools(rules),
        {verb: [n for n in uses if not has_use_for(rules, verb, n)] for verb, uses in USES.items()},
        rules.name,
        [pool_key(pool.name, parts[0] if pool.per_part else None) for pool in rules.pools]
        + [name for rule in rules.rules if rule.when == "heal" for name in rule.of],
        [name for name, each in rules.numbers.items() if each.per_part],
        list(worded(rules).screen.conditions),
        [each.name for each in rules.afflictions],
        [slug(each.name) for each in rules.called],
    )
