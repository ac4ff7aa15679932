"""What a ruleset must hold to, beyond its shape, for the engine to run it."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from ledger import limits
from ledger.errors import Refused
from ledger.notation.damage import type_word
from ledger.notation.dice import Dice, parse_dice
from ledger.notation.ratios import parse_ratio
from ledger.notation.spans import ROUND, parse_span
from ledger.notation.text import is_whole, listed, quoted, slug
from ledger.rules.affliction_checks import affliction_faults
from ledger.rules.faults import known, readable, span_faults
from ledger.rules.format_checks import needs_format_2, needs_format_3
from ledger.rules.formula_checks import formula_faults
from ledger.rules.injury_checks import injury_faults
from ledger.rules.name_checks import name_faults
from ledger.rules.options import declared, read_option, uses
from ledger.rules.places import SIDE, SIDES, rows_of
from ledger.rules.ranges import range_text, runs
from ledger.rules.schema import HIT_PART, Row, Ruleset, Share, Table
from ledger.rules.screen_checks import screen_faults
from ledger.rules.step_checks import pool_faults, step_faults

RESERVED_PARTS = ("none", "later", "roll")
_RESERVED_STATS = ("name", "npc", "count", "body", "armour", "armor")
_MOST_TOTALS = 10_000


def faults_in(rules: Ruleset) -> list[str]:
    if sum(len(table.rows) for table in rules.tables) > limits.ROWS:
        return [f"tables: more than the limit of {limits.ROWS:,} rows."]
    lists = (
        rules.pools,
        rules.counters,
        rules.stats,
        rules.values,
        rules.effects,
        rules.checks,
        rules.rules,
        rules.timers,
        rules.treatments,
        rules.rests,
        rules.afflictions,
        rules.conditions,
        rules.tallies,
    )
    if rules.format > 1 and max(map(len, lists)) > limits.RULES:
        return [f"A ruleset can have {limits.RULES} each of rules, timers, values and the like."]
    per_part = sum(each.per_part for each in (*rules.numbers.values(), *rules.timers))
    if per_part * sum(len(table.rows) for table in rules.location_tables) > limits.ROWS:
        return [f"per_part: the parts can have {limits.ROWS:,} pools, counters and timers in all."]
    faults = [*_stats(rules), *_options(rules), *_mechanisms(rules), *_bodies(rules)]
    faults += [*needs_format_2(rules), *needs_format_3(rules), *name_faults(rules)]
    faults += [*injury_faults(rules), *affliction_faults(rules)]
    faults += [*formula_faults(rules), *step_faults(rules), *screen_faults(rules)]
    for table in rules.tables:
        faults += _table(rules, table)
    return list(dict.fromkeys(faults))


def coverage(
    dice: Dice, rows: Sequence[tuple[int, int, str]], open_ended: bool = False
) -> Iterator[str]:
    """Gaps, overlaps, and faces that cannot be rolled; which, if `open_ended`, a modifier may."""
    totals = dice.totals
    if len(totals) > _MOST_TOTALS:
        yield f"{dice.text} has more than the limit of {_MOST_TOTALS:,} totals."
        return
    taken: dict[int, str] = {}
    for low, high, label in rows:
        row = f"{range_text(low, high)} ({label[:40]})"
        if low > high:
            yield f"{row} runs backwards."
        elif lacking := [
            str(end)
            for end in sorted({low, high})
            if end not in totals and not (open_ended and not totals[0] < end < totals[-1])
        ]:
            yield f"{row}: {listed(lacking)} cannot be rolled on {dice.text}."
        faces = [n for n in range(max(low, totals[0]), min(high, totals[-1]) + 1) if n in totals]
        if shared := [face for face in faces if face in taken]:
            yield f"{row} overlaps {taken[shared[0]]} at {listed(runs(shared, totals))}."
        taken |= dict.fromkeys(faces, row)
    if gaps := runs(set(totals) - set(taken), totals):
        yield f"a gap: {dice.text} can roll {listed(gaps)}, which no row covers."


def _stats(rules: Ruleset) -> Iterator[str]:
    names = [*rules.stats, *(pool.name for pool in rules.pools)]
    names += [*(counter.name for counter in rules.counters), *rules.values, *rules.tally_names]
    for name in [*names, *rules.options]:
        if not re.fullmatch(r"[^\W\d]\w*", name) or name != name.casefold():
            yield f"{quoted(name)}: a stat, pool or option is one lower-case word."
    for name in names:
        if names.count(name) > 1 or name in _RESERVED_STATS:
            yield f"{quoted(name)}: that name is taken, and cannot be a stat or a pool."
    for name, stat in rules.stat_rules.items():
        if stat.types and not rules.damage_types:
            yield f"stats.{name}: a list of types needs damage_types, at the top."
        if stat.amounts and not stat.types:
            yield f"stats.{name}: `amounts` is for a list of types."
    for name in (name for name in rules.damage_types if name != type_word(name)):
        yield f"damage_types: write {quoted(name)} as {quoted(type_word(name))}."


def _options(rules: Ruleset) -> Iterator[str]:
    if "dice" in rules.options:
        yield "options.dice: every ruleset has this option already."
    for use in uses(rules):
        if isinstance(use.value, str) and (
            rules.format == 1 or not use.formula or use.value in rules.options
        ):
            yield from known(use.place, use.value, list(rules.options), "option")
            option = rules.options.get(use.value)
            if option and isinstance(option.default, bool) != use.switch:
                wanted = "a switch" if use.switch else "a number"
                yield f"{use.place}: the option {use.value} must be {wanted}."
    for name, option in rules.options.items():
        yield from readable(f"options.{name}", partial(read_option, rules, name, option.default))
    for name, value in rules.settings.items():
        yield from readable(f"settings.{name}", partial(read_option, rules, name, value))
        if name in declared(rules) and isinstance(value, str):
            yield f"settings.{name}: write the value without quotes."
        if name == "dice" and value != slug(str(value)):
            yield "settings.dice: write ledger, table or players in lower case."


def _mechanisms(rules: Ruleset) -> Iterator[str]:
    stats = list(rules.stats)
    yield from readable("round", lambda: rules.round_seconds)
    yield from known("life", rules.life_pool, [pool.name for pool in rules.pools], "pool")
    if rules.status == "rules" and rules.dying:
        yield 'dying: with status = "rules", it is the rules that say who is dying.'
    if rules.locate == "named" and rules.location_tables:
        yield 'locate: "named" is for a game with no table of locations.'
    for pool in rules.pools:
        yield from pool_faults(rules, pool)
        if pool.rest:
            yield from readable(f"pool {pool.name}, rest", partial(parse_span, pool.rest.every))
            yield from known(f"pool {pool.name}, rest.per", pool.rest.per, stats, "stat")
    if rules.attack:
        yield from readable("attack.die", partial(parse_dice, rules.attack.die))
        yield from known("attack.defense", rules.attack.defense, stats, "stat")
    if rules.save:
        yield from readable("save.die", partial(parse_dice, rules.save.die))
        yield from known("save.stat", rules.save.stat, stats, "stat")
    for span in (rules.healing.rest_if_full, rules.healing.fade_every):
        yield from readable("healing", partial(parse_span, span))
    if not rules.life and (rules.dying or rules.locate == "wounding" or rules.healing.when_full):
        yield 'pools: dying, healing.when_full and locate = "wounding" each need a pool.'
    parts = [row.part for table in rules.tables for row in rows_of(table)]
    for limb in rules.thresholds.limbs:
        for part in {name.replace(SIDE, side): 0 for name in limb.parts for side in SIDES}:
            yield from known("thresholds.limbs", part, parts, "part")


def _bodies(rules: Ruleset) -> Iterator[str]:
    if not rules.tables and rules.format == 1:
        yield "tables: a ruleset needs at least one."
    if not rules.location_tables and (rules.called_shots or rules.save):
        yield "tables: called_shots and [save] each need a table of locations."
    for body in rules.bodies:
        tables = [table for table in rules.location_tables if table.body == body]
        sides = [side for table in tables for side in table.sides]
        if len(set(sides)) < len(sides) or (len(tables) > 1 and not all(t.sides for t in tables)):
            yield f"body {body}: each of its tables needs sides of its own in `from`."
        for name in (body, *sides):
            if name != slug(name):
                yield f"body {body}: write {quoted(name)} as {quoted(slug(name))}."


def _table(rules: Ruleset, table: Table) -> Iterator[str]:
    place = f"table {quoted(table.name)}"
    try:
        rolled = [(*row.roll, row.injury or row.part) for row in table.rows if row.roll]
        faults = coverage(parse_dice(table.die), rolled, open_ended=not table.locates)
        yield from (f"{place}: {fault}" for fault in faults)
    except Refused as error:
        yield f"{place}, die: {error.message}"
    for row in table.rows:
        yield from _row(rules, table, row, f"{place}, {row.injury[:40] or row.part}")


def _row(rules: Ruleset, table: Table, row: Row, place: str) -> Iterator[str]:
    part = row.part.replace(SIDE, "left")
    misnamed = part != slug(part) or part in RESERVED_PARTS or is_whole(part)
    if misnamed and not (row.injury and part == HIT_PART):
        yield f"{place}: a part is lower-case words with hyphens, and not none, later or roll."
    if SIDE in row.part and not table.sides:
        yield f"{place}: {SIDE} needs a table with `from`."
    if SIDE not in row.part and any(SIDE in s for s in (*row.penalties, *row.damage_penalties)):
        yield f"{place}: a scope can hold {SIDE} only if the part does."
    yield from readable(f"{place}, multiplier", partial(parse_ratio, row.multiplier))
    if isinstance(row.threshold, Share):
        stats = [*rules.stats, *(pool.name for pool in rules.pools)]
        yield from known(f"{place}, threshold", row.threshold.stat, stats, "stat or pool")
        yield from readable(f"{place}, threshold", partial(parse_ratio, row.threshold.fraction))
    if row.lasts is not None:
        if rules.format == 1:
            yield from readable(f"{place}, lasts", partial(parse_span, row.lasts))
        elif not row.injury:
            yield from span_faults(f"{place}, lasts", row.lasts, ROUND)
        if row.hours_per_damage is not None:
            yield f"{place}: give lasts or hours_per_damage, not both."
    if row.save and not rules.save:
        yield f"{place}: a save modifier needs a [save] section."
    for scope, stays in row.permanent.items():
        if isinstance(whole := row.penalties.get(scope), int) and stays < whole:
            yield f"{place}: permanent.{scope} is the part that stays, so it cannot be worse."
