"""A game and its options, in words."""

from collections.abc import Iterator, Mapping
from itertools import islice

from msgspec.structs import replace

from ledger.notation.formulas import parse_formula
from ledger.notation.text import counted, key, listed, quoted, spoken
from ledger.notation.voice import either, on_a_screen
from ledger.rules.looks import about_option, look_of, title_of
from ledger.rules.options import current, declared, value_text
from ledger.rules.schema import NamedRest, Rule, Ruleset, Table, Timer, Treatment
from ledger.rules.step_kinds import RollOn
from ledger.rules.walking import kinds_among, pieces_in

WHO_ROLLS = {
    "table": "we roll our own dice",
    "ledger": "the ledger rolls the dice",
    "players": "players roll their own on their phones, and the ledger rolls the rest",
}
_OCCASIONS = {"down": "on going down", "critical": "on a critical"}


def game_name(rules: Ruleset) -> str:
    return either(rules.name, title_of(rules))


def only_afflictions_differ(old: Ruleset, new: Ruleset) -> bool:
    same = replace(new, afflictions=old.afflictions, format=old.format) == old
    return same and new.afflictions != old.afflictions


def adoption(old: Ruleset, new: Ruleset) -> Iterator[str]:
    if only_afflictions_differ(old, new):
        written = [each.name for each in new.afflictions if each not in old.afflictions]
        gone = [each.name for each in old.afflictions if each not in new.afflictions]
        has = "lack" if not written else "have a changed" if written == gone else "have"
        yield f"From now on, the rules {has} {listed(written or gone)}"
        return
    tables = [quoted(each.name) for each in new.tables if each not in old.tables]
    if (
        on_a_screen()
        and tables
        and replace(new, tables=(), thresholds=old.thresholds, format=old.format)
        == replace(old, tables=())
    ):
        yield f"From now on, the rules have a new table: {listed(tables)}"
        return
    yield f"From now on, the rules are {game_name(new)}"
    if new.name == old.name:
        yield from _what_it_brings(old, new)
    if new.settings:
        yield f"Still set: {settings_text(new, new.settings)}"


def _what_it_brings(old: Ruleset, new: Ruleset) -> Iterator[str]:
    """The players read this too, so afflictions are only counted."""
    was = _parts_of(old)
    for what, names in _parts_of(new).items():
        if added := [name for name in names if name not in was[what]]:
            yield f"New {what}: {listed(added, most=20)}"
    had = {each.name for each in old.afflictions}
    if ailments := [each for each in new.afflictions if each.name not in had]:
        yield f"It brings {counted(len(ailments), 'affliction')}"
    if new.bestiary and not old.bestiary:
        yield "It brings a bestiary"
    before, now = ({(type(e), e.name): e for e in _with_steps(rules)} for rules in (old, new))
    if changed := [spoken(e.name) for which, e in now.items() if before.get(which, e) != e]:
        yield f"Rewritten: {listed(changed, most=20)}"


def _parts_of(rules: Ruleset) -> dict[str, list[str]]:
    shown = [name for name, each in rules.numbers.items() if getattr(each, "shown", True)]
    return {
        "numbers": [either(name, look_of(rules, name).label) for name in (*shown, *rules.stats)],
        "conditions with effects": [each.name for each in rules.conditions],
        "treatments": [spoken(each.name) for each in rules.treatments],
        "rests": [spoken(each.name) for each in rules.rests],
        "tables": [each.name for each in rules.tables],
        "options": [either(name, name.replace("_", " ")) for name in rules.options],
    }


def _with_steps(rules: Ruleset) -> list[Rule | Timer | Treatment | NamedRest]:
    return [*rules.rules, *rules.timers, *rules.treatments, *rules.rests]


def settings_text(rules: Ruleset, options: Mapping[str, object]) -> str:
    if on_a_screen():
        return "; ".join(setting_text(rules, name, value) for name, value in options.items())
    return ", ".join(f"{name}={value_text(value)}" for name, value in options.items())


def setting_text(rules: Ruleset, name: str, value: object) -> str:
    if name == "dice":
        return WHO_ROLLS[str(value)]
    about = about_option(rules, name) if name in declared(rules) else name.replace("_", " ")
    return f"{about} ({('turned off', 'turned on')[value] if isinstance(value, bool) else value})"


def when_rolled(rules: Ruleset, table: Table) -> str:
    if table.locates:
        hits = "a hit that wounds" if rules.locate == "wounding" else "each hit"
        sides = f" from the {listed(table.sides, 'or')}" if table.sides else ""
        return f"It is rolled for {hits}{sides}."
    if table.when:
        return _occasions(rules, table)
    called_for = [kind.table for kind in kinds_among(pieces_in(rules)) if isinstance(kind, RollOn)]
    called_for += (row.roll_on or "" for each in rules.tables for row in each.rows)
    if key(table.name) in map(key, called_for):
        return "It is rolled when the game's rules call for it."
    return "It is rolled only when you ask, by “Roll an injury”."


def _occasions(rules: Ruleset, table: Table) -> str:
    """As far as its test can be told from the options, and from who is hit."""
    test = parse_formula(table.test if isinstance(table.test, str) else int(table.test))
    options = {name: bool(value) for name, value in current(rules).items()}

    def holds(occasion: str, **more: bool) -> bool | None:
        return test.truth(options | {each: each == occasion for each in _OCCASIONS} | more)

    live = [each for each in table.when if holds(each) is not False]
    told = []
    if live:
        for_foes = {holds(each, npc=True) for each in live}
        whom = ", never for foes" if for_foes == {False} else ", for foes too" * all(for_foes)
        sure = all(holds(each, npc=False) for each in live)
        when = listed(map(_OCCASIONS.__getitem__, live), "or")
        told.append(f"It is rolled {when}{whom}{'' if sure else ', as the rules allow'}.")
    for off in (each for each in table.when if each not in live):
        would = (name for name in options if holds(off, **{name: True}) is not False)
        until = "".join(f" until you turn on “{about_option(rules, n)}”" for n in islice(would, 1))
        told.append(f"It is not rolled {_OCCASIONS[off]}{until}.")
    return " ".join(told)
