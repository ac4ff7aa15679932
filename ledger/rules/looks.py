"""How a game looks on a screen: what its ruleset says, and plain defaults for the rest."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from ledger.notation.text import capital, slug, spoken
from ledger.rules.afflictions import PASSED
from ledger.rules.options import declared
from ledger.rules.schema import (
    ATTACK_BONUS,
    ATTACK_DAMAGE,
    CheckLook,
    Counter,
    Look,
    PoolRule,
    Ruleset,
    Screen,
)

_MOST_PIPS = 6
_UNSAID = Screen()
# Those that a character may have without the ruleset's declaring them.
UNDECLARED = {
    "armour": Look("armour", "Taken off each hit"),
    "body": Look("body"),
    ATTACK_BONUS: Look("attack bonus", "Added to each of their attack rolls"),
    ATTACK_DAMAGE: Look("usual damage", "A number, or dice such as 2d6+3"),
}


def worded(rules: Ruleset) -> Ruleset:
    """Where to find its words. A built-in game from before it had any borrows today's."""
    return (_built_in(rules.name) if rules.screen == _UNSAID else None) or rules


def look_of(rules: Ruleset, name: str) -> Look:
    """Of a pool, a counter or a stat, with nothing left unsaid."""
    look = worded(rules).screen.numbers.get(name) or UNDECLARED.get(name, Look())
    label = look.label or name.replace("_", " ")
    rule = rules.numbers.get(name)
    if look.shown_as and rule:
        shown_as = look.shown_as
    elif isinstance(rule, PoolRule):
        shown_as = "bar" if rule.takes_damage else "chip"
    elif isinstance(rule, Counter) and rule.shown:
        shown_as = "pips" if rule.max <= _MOST_PIPS and not rule.per_part else "chip"
    else:
        shown_as = "chip" if look.shown_as == "chip" else "sheet"
    return replace(look, label=label, short=look.short or label, shown_as=shown_as)


def other_names(rules: Ruleset, name: str) -> tuple[str, ...]:
    """A built-in game from before it listed any borrows today's."""
    today = _built_in(rules.name) or rules
    return look_of(rules, name).also or today.screen.numbers.get(name, Look()).also


def meanings_of(rules: Ruleset) -> dict[str, str]:
    """Two games mean the same by a number if they give it the same name and the same label."""
    today = _built_in(rules.name) or rules
    return {name: look_of(today, name).label for name in (*rules.numbers, *rules.stats)}


def look_of_check(rules: Ruleset, name: str) -> CheckLook:
    """A check that the ruleset does not have is the save against an affliction."""
    easing = (PASSED, *(grade for grade, by in rules.usual_affliction.moves.items() if by < 0))
    usual = CheckLook(() if any(each.name == name for each in rules.checks) else easing)
    return worded(rules).screen.checks.get(name, usual)


def title_of(rules: Ruleset) -> str:
    return worded(rules).screen.title or rules.name


def about_game(rules: Ruleset) -> str:
    """For use under its title, which it does not repeat."""
    return capital(worded(rules).about.removeprefix(f"{title_of(rules)}: "))


def about_option(rules: Ruleset, name: str) -> str:
    option = worded(rules).options.get(name) or declared(rules)[name]
    return option.about or name.replace("_", " ")


def about_care(rules: Ruleset) -> dict[str, str]:
    """What each rest, treatment and rule that is called does, by its name."""

    def abouts(source: Ruleset) -> Iterator[tuple[str, str]]:
        yield from ((slug(each.name), each.about) for each in source.rests)
        yield from ((slug(each.name), each.about) for each in source.treatments)
        yield from ((slug(each.name), each.about) for each in source.called)

    return dict(abouts(rules)) | dict(abouts(worded(rules)))


def labels_of(rules: Ruleset) -> dict[str, str]:
    """The words for each of its stored names."""
    names = [*rules.numbers, *rules.stats, *UNDECLARED]
    options = {name: name.replace("_", " ") for name in declared(rules)}
    treatments = {slug(each.name): spoken(slug(each.name)) for each in rules.treatments}
    return treatments | options | {name: look_of(rules, name).label for name in names}


@cache
def built_in_game(name: str) -> Ruleset:
    from ledger.rules.loading import load

    return load(name)


@cache
def _built_in(name: str) -> Ruleset | None:
    from ledger.rules.loading import built_in

    return built_in_game(name) if name in built_in() else None
