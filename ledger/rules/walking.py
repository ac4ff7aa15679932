"""Every step, injury and formula of a ruleset, each with its place."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ledger.notation.formulas import span_formula
from ledger.notation.text import quoted, slug
from ledger.rules.afflictions import checks_of, courses_of, steps_at
from ledger.rules.schema import (
    FIRST_AID,
    Detail,
    Formula,
    Row,
    Rule,
    Ruleset,
    Stage,
    Step,
    Timer,
    Treatment,
)
from ledger.rules.step_kinds import StepKind, contents_of


class Place(NamedTuple):
    """`event` is a key of `names.GIVEN`, if any. With no `part`, none can be in hand."""

    text: str
    event: str = ""
    part: bool = True
    dice: bool = True
    depth: int = 0

    def at(self, key: str) -> "Place":
        return self._replace(text=f"{self.text}, {key}")

    def still(self, key: str) -> "Place":
        """For a formula that is worked out again and again, and so may roll nothing."""
        return self.at(key)._replace(dice=False, event="")


ON_A_SHOT = ("armour", "damage", "sum", "shot")
Piece = Step | Row | Timer | Stage


def pieces_in(rules: Ruleset) -> Iterator[tuple[Place, Piece]]:
    located = bool(rules.location_tables) or rules.locate == "named"
    for table in rules.tables:
        yield from pieces_of(Place(f"table {quoted(table.name)}, first", "shot"), table.first)
        for row in table.rows:
            place = Place(f"table {quoted(table.name)}, {row.injury[:40] or row.part}", "shot")
            yield from _of_row(place, row)
    for rule in rules.rules:
        yield from pieces_of(rule_place(rules, rule.name, rule.when, rule.of, located), rule.steps)
    for timer in rules.timers:
        yield from _of_timer(Place(f"timer {quoted(timer.name)}", part=timer.per_part), timer)
    for treatment in rules.treatments:
        place = Place(f"treatment {quoted(treatment.name)}", "treatment", treatment.needs_part)
        yield from pieces_of(place, treatment.steps)
    for rest in rules.rests:
        place = Place(f"rest {quoted(rest.name)}", part=False)
        yield from pieces_of(place.at("first"), rest.first)
        yield from pieces_of(place, rest.steps)
    for affliction in rules.afflictions:
        for number, stage in enumerate(affliction.stages, 1):
            place = Place(f"affliction {quoted(affliction.name)}, stage {number}", part=False)
            yield place, stage
            yield from pieces_of(place, steps_at(stage))
        for grade, steps in affliction.save.on.items() if affliction.save else ():
            place = Place(f"affliction {quoted(affliction.name)}, save, {grade}", part=False)
            yield from pieces_of(place, steps)


def rule_place(rules: Ruleset, name: str, when: str, of: Sequence[str], located: bool) -> Place:
    per_part = any(rules.numbers[each].per_part for each in of if each in rules.numbers)
    return Place(f"rule {quoted(name)}", when, located if when in ON_A_SHOT else per_part)


def pieces_of(place: Place, steps: Sequence[Step]) -> Iterator[tuple[Place, Piece]]:
    for number, step in enumerate(steps, 1):
        here = place.at(f"step {number}")._replace(depth=place.depth + 1)
        yield here, step
        for contents in map(contents_of, step.does.values()):
            for key, branch in contents.steps.items():
                yield from pieces_of(here.at(key), branch)
            for key, row in contents.rows.items():
                yield from _of_row(here.at(key), row)
        yield from pieces_of(here.at("else"), step.otherwise)


def _of_row(place: Place, row: Row) -> Iterator[tuple[Place, Piece]]:
    yield place, row
    yield from pieces_of(place, row.steps)
    later = place._replace(event="", part=True, depth=0)
    yield from pieces_of(later.at("on_end"), row.on_end)
    if row.timer:
        yield from _of_timer(later.at("timer"), row.timer)


def _of_timer(place: Place, timer: Timer) -> Iterator[tuple[Place, Piece]]:
    yield place, timer
    yield from pieces_of(place._replace(event="timer"), timer.steps)


def kinds_among(pieces: Iterable[tuple[Place, Piece]]) -> Iterator[StepKind]:
    """What the steps among them do."""
    return (kind for _, each in pieces if isinstance(each, Step) for kind in each.does.values())


def injuries_in(rules: Ruleset) -> Iterator[Row]:
    return (each for _, each in pieces_in(rules) if isinstance(each, Row) and each.injury)


def injury_names(rules: Ruleset) -> list[str]:
    return [*(row.injury for row in injuries_in(rules)), *(a.name for a in rules.afflictions)]


def treatment_names(rules: Ruleset) -> list[str]:
    """Those that are declared, and those that some injury names as its cure."""
    names = [each.name for each in rules.treatments]
    names += (name for row in injuries_in(rules) for name in row.cured_by)
    names += (name for affliction in rules.afflictions for name in affliction.cured_by)
    return [name for name in dict.fromkeys(map(slug, names)) if name != FIRST_AID]


def details_in(rules: Ruleset) -> Iterator[tuple[str, str, Detail]]:
    """Each input, after the name of whatever takes it, and its own."""
    owners: list[Treatment | Rule] = [*rules.treatments, *rules.rules]
    return ((slug(each.name), *item) for each in owners for item in each.inputs.items())


def formulas_in(rules: Ruleset) -> Iterator[tuple[Place, str]]:
    found = [*_of_the_sections(rules)]
    found += (each for place, piece in pieces_in(rules) for each in _of_piece(place, piece))
    return ((place, formula) for place, formula in found if isinstance(formula, str))


def _of_the_sections(rules: Ruleset) -> Iterator[tuple[Place, Formula | None]]:
    def whole(text: str, part: bool = False) -> Place:
        return Place(text, part=part, dice=False)

    yield from ((whole(f"stats.{n}"), stat.default) for n, stat in rules.stat_rules.items())
    yield from ((whole(f"values.{n}", part=True), value) for n, value in rules.values.items())
    yield from ((whole(f"pool {p.name}, max", p.per_part), p.max) for p in rules.pools)
    yield from ((whole(f"pool {p.name}, cap", p.per_part), p.cap) for p in rules.pools)
    for name, stat in rules.stat_rules.items():
        yield whole(f"stats.{name}, score"), stat.score.becomes if stat.score else None
    for name, look in rules.screen.numbers.items():
        yield whole(f"screen.numbers.{name}, pips"), look.pips
    for condition in rules.conditions:
        place = Place(f"condition {quoted(condition.name)}", part=False)
        yield from (_span(place, "lasts", condition.lasts), (place.still("until"), condition.until))
    for treatment in rules.treatments:
        place = Place(f"treatment {quoted(treatment.name)}", "treatment", dice=False)
        yield place.at("only_cures"), treatment.only_cures
        yield place.still("for_injury"), treatment.for_injury
    for owner, name, detail in details_in(rules):
        yield whole(f"{owner}, inputs.{name}"), None if detail.is_a_word else detail.default
    if rules.format > 1:
        yield from (
            (whole(f"pool {p.name}, rest.amount"), p.rest.amount) for p in rules.pools if p.rest
        )
    if rules.format > 1 and rules.dying:
        yield whole("dying.dead_at"), rules.dying.dead_at
        yield whole("dying.loss_per_round"), rules.dying.loss_per_round
    for effect in rules.effects:
        for key, formula in {"while": effect.test, **effect.penalties}.items():
            yield whole(f"effect {quoted(effect.name)}, {key}"), formula
    for table in rules.tables:
        place = Place(f"table {quoted(table.name)}", "shot")
        yield from ((place.at("if"), table.test), (place.at("modifier"), table.modifier))
        yield from (*_of_each(place, table.tallies), (place.still("until"), table.until))
    for affliction in courses_of(rules):
        place = Place(f"affliction {quoted(affliction.name)}", part=False)
        yield from (_span(place, "onset", affliction.onset), _span(place, "most", affliction.most))
        yield from (*_of_each(place, affliction.tallies), (place.still("until"), affliction.until))
        yield place.at("again")._replace(event="again"), affliction.again
    for check in checks_of(rules):
        place = Place(f"check {quoted(check.name)}", "check", dice=False)
        yield place.at("roll")._replace(dice=True, event="shot"), check.roll
        for key, given in {"modifier": check.modifier, "target": check.target}.items():
            yield place.at(key)._replace(event="shot"), given
        yield from ((place.at(f"let.{name}"), formula) for name, formula in check.let.items())
        yield from ((place.at(grade.name), grade.test) for grade in check.grades)
    located = bool(rules.location_tables) or rules.locate == "named"
    for rule in rules.rules:
        yield rule_place(rules, rule.name, rule.when, rule.of, located).at("if"), rule.test


def _of_each(place: Place, formulas: dict[str, Formula]) -> Iterator[tuple[Place, Formula]]:
    return ((place.at(key), formula) for key, formula in formulas.items())


def _span(place: Place, key: str, text: str | None) -> tuple[Place, str | None]:
    computed = span_formula(text or "")
    return place.at(key), computed[0] if computed else None


def _of_piece(place: Place, piece: Piece) -> Iterator[tuple[Place, Formula | None]]:
    if isinstance(piece, Row | Stage):
        yield from (_span(place, key, getattr(piece, key)) for key in ("lasts", "fatal_in"))
        if left := piece.leaves:
            yield from _of_each(place.at("leaves"), {"if": left.test, **left.losses})
    if isinstance(piece, Step):
        yield place.at("if"), piece.test
        for contents in map(contents_of, piece.does.values()):
            yield from ((place.at(key), formula) for key, formula in contents.formulas.items())
    elif isinstance(piece, Timer):
        yield from ((place.still("while"), piece.test), _span(place, "every", piece.every))
    elif isinstance(piece, Stage):
        yield from ((place.at(key), formula) for key, formula in piece.penalties.items())
    else:
        for key, formula in {"bleed": piece.bleed, **piece.penalties}.items():
            yield place.at(key)._replace(dice=bool(piece.injury)), formula
        yield from (*_of_each(place, piece.tallies), *_of_each(place, piece.losses))
        yield place.still("until")._replace(part=True), piece.until
        yield place.still("recoverable")._replace(part=True), piece.recoverable
