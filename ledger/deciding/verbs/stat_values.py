"""Reading STAT=N against a ruleset."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ledger import limits
from ledger.deciding.interpreter.scope import Scope
from ledger.deciding.interpreter.vitals import goes_below_zero
from ledger.errors import Refused, blaming
from ledger.model.state import Character, pool_key
from ledger.notation.damage import amount_in
from ledger.notation.dice import parse_dice
from ledger.notation.text import listed, nearest, quoted, slug, whole
from ledger.notation.voice import either
from ledger.rules.looks import look_of
from ledger.rules.places import part_id, parts_of
from ledger.rules.schema import (
    ATTACK_BONUS,
    ATTACK_DAMAGE,
    ELSEWHERE,
    Counter,
    PoolRule,
    Ruleset,
    Stat,
)
from ledger.rules.uses import damage_type

CHANGES = ("+", "-")  # after a name, as in `level+=1`


@dataclass
class Stats:
    """A pool is (current, maximum); its current value is None where only a maximum was given.

    Where the rules work out the maximum, what was typed is in `levels`.
    """

    body: str | None = None
    elsewhere: bool = False
    numbers: dict[str, int] = field(default_factory=dict)
    pools: dict[str, tuple[int | None, int]] = field(default_factory=dict)
    armour: dict[str, int] = field(default_factory=dict)
    lists: dict[str, tuple[str, ...]] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    levels: dict[str, tuple[int, int | None]] = field(default_factory=dict)

    def level_of(self, name: str, most: int) -> int:
        current, typed = self.levels.get(name, (most, None))
        if current > most or typed not in (None, most):
            raise Refused(f"The rules make the maximum of {name} {most}.", input="stats")
        return current


def stat_names(rules: Ruleset) -> list[str]:
    names = [*(pool.name for pool in rules.pools), *rules.stats]
    names += (counter.name for counter in rules.counters if counter.shown)
    if rules.attack:
        names += (name for name in (ATTACK_BONUS, ATTACK_DAMAGE) if name not in names)
    if rules.has_armour:
        names.append("armour")
    if len(rules.bodies) > 1:
        names.append("body")
    return names


def wanting(rules: Ruleset, typed: Mapping[str, str]) -> list[str]:
    """Those that a newcomer must be given, and has not been."""
    given = {*typed, *(rules.numbers if typed.get(rules.life) == ELSEWHERE else ())}
    return [name for name in rules.required if name not in given]


def kept_elsewhere(rules: Ruleset, character: Character) -> Refused:
    pool = either(rules.life, look_of(rules, rules.life).label)
    return Refused(
        f"{character.name} has {pool} kept elsewhere, so that is not entered here.",
        "enter it in your other tool, and here only what lasts.",
        "not-allowed",
    ).offering("edit", target=character.name, stats={rules.life: ...})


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
        with blaming("stats", name):
            _read_stat(rules, stats, name, text, stats.body or body)
    for name in (*stats.pools, *stats.levels) if stats.elsewhere else ():
        raise Refused(f"With {rules.life} kept elsewhere, so is {name}.", "leave it out.")
    return stats


def _read_stat(rules: Ruleset, stats: Stats, name: str, text: str, body: str | None) -> None:
    stem, _, part = name.partition(".")
    stat, rule = rules.stat_rules.get(name), rules.numbers.get(stem)
    if name.endswith(CHANGES):
        raise Refused(f"{name}= changes a counter or a stat that they have already.")
    if stat and stat.is_list:
        stats.lists[name] = _list(rules, name, stat, text)
    elif stat:
        stats.numbers[name] = whole(text.removeprefix("d" * stat.die), name, stat.min, stat.max)
    elif rule and stem in stat_names(rules) and (rule.per_part or not part):
        if rule.per_part and not part:
            example = pool_key(stem, next(iter(parts_of(rules, body)), None))
            raise Refused(f"Each part has its own {stem}.", f"name the part, as in {example}.")
        _read_number(rules, stats, rule, pool_key(stem, _part(rules, body, part)), text)
    elif rules.attack and name == ATTACK_BONUS:
        stats.numbers[name] = whole(text, name)
    elif rules.attack and name == ATTACK_DAMAGE:
        stats.lists[name] = () if text == "none" else (_damage(text),)
    elif rules.has_armour and stem == "armour":
        stats.armour[_part(rules, body, part)] = whole(text, name, 0, rules.most_armour)
    elif stem == "armour" and rules.armour:
        raise Refused("Armour is switched off.", "an option of the rules allows it.").offering(
            "set_rules", options={rules.armour: "true"}
        )
    elif name != "body":
        known = stat_names(rules)
        raise Refused(
            f"{rules.name} has no stat {quoted(name)}.",
            nearest(name, known) or f"it has {listed(known) or 'none'}.",
        )


def _list(rules: Ruleset, name: str, stat: Stat, text: str) -> tuple[str, ...]:
    words = [word.strip() for word in text.split(",") if word.strip() not in ("", "none")]
    if stat.among:
        for word in (word for word in words if word not in stat.among):
            hint = nearest(word, stat.among) or f"it takes {listed(stat.among, 'or', most=30)}."
            raise Refused(f"{name} cannot have {quoted(word)}.", hint, "unknown-name")
        return tuple(dict.fromkeys(words))
    if not stat.amounts:
        return tuple(dict.fromkeys(damage_type(rules, word) for word in words))
    entries: dict[str, str] = {}
    for word in words:
        turned = re.sub(r"^(d?\d.*?) +([^\W\d]\D*)$", r"\2:\1", word)  # `1d6 fire`, as in a hit
        if not (found := re.fullmatch(r"(\D+?) *[: ] *([\dd].*)", turned)):
            example = f"{word if word in rules.damage_types else rules.damage_types[0]}:5"
            raise Refused(f"Each type in {name} has an amount.", f"write {example}.")
        type, amount = damage_type(rules, found[1]), found[2]
        if type in entries:
            raise Refused(f"{name} has {type} twice.", "give it one amount.")
        with_dice = stat.amounts == "dice"
        entries[type] = amount_in(amount, name) if with_dice else str(whole(amount, name, low=0))
    return tuple(f"{type}:{amount}" for type, amount in entries.items())


def as_they_come_to(
    rules: Ruleset, character: Character, typed: Mapping[str, str]
) -> dict[str, str]:
    """With each change, such as `level+`, as the number that it leaves. It stops at any bound."""
    found = {}
    for name, text in typed.items():
        stem = name[:-1] if name.endswith(CHANGES) else ""
        stat, rule = rules.stat_rules.get(stem), rules.numbers.get(stem.partition(".")[0])
        if isinstance(rule, Counter):
            now, low, high = character.counters.get(stem, 0), 0, rule.max
        elif stat and not stat.is_list:
            now, low, high = Scope(rules, character).stat(stem), stat.min, stat.max
        else:
            found[name if rule or stat else stem or name] = text
            continue
        with blaming("stats", name):
            changed = now + int(f"{name[-1]}1") * whole(text, name + "=")
        found[stem] = str(min(max(changed, low), high))
    return found


def _damage(text: str) -> str:
    return parse_dice(text).text if "d" in text else str(whole(text, ATTACK_DAMAGE, low=0))


def _read_number(
    rules: Ruleset, stats: Stats, rule: PoolRule | Counter, name: str, text: str
) -> None:
    if isinstance(rule, Counter):
        stats.counters[name] = whole(text, name, 0, rule.max)
    elif text == ELSEWHERE:
        if not rule.elsewhere:
            hint = f"only {rules.life} can be." if rules.may_be_elsewhere else "give a number."
            raise Refused(f"These rules do not let {name} be kept elsewhere.", hint)
        stats.elsewhere = True
    elif rule.max is None:
        stats.pools[name] = _pool(rules, name, text)
    else:
        current, slash, most = text.partition("/")
        floor = -limits.NUMBER if goes_below_zero(rules, name) else 0
        stats.levels[name] = whole(current, name, floor), whole(most, name) if slash else None


def _pool(rules: Ruleset, name: str, text: str) -> tuple[int | None, int]:
    current, slash, most = text.rpartition("/")
    last = name == rules.life
    maximum = whole(most, name, low=int(last))
    if not slash:
        return None, maximum
    floor = -limits.NUMBER if goes_below_zero(rules, name) else 0
    return whole(current, f"Current {name}", floor, maximum), maximum


def _part(rules: Ruleset, body: str | None, typed: str) -> str:
    if not typed:
        return ""
    parts = {part_id(part): part for part in parts_of(rules, body)}
    if part_id(typed) not in parts:
        raise Refused(f"There is no part {quoted(typed)}.", nearest(typed, parts.values()))
    return parts[part_id(typed)]
