"""What rules, checks, timers, treatments and rests must hold to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from ledger import limits
from ledger.errors import Refused
from ledger.notation.arithmetic import constant
from ledger.notation.formulas import parse_formula, span_formula
from ledger.notation.spans import ROUND, parse_span
from ledger.notation.text import key, listed, quoted, slug
from ledger.rules.faults import known, loop_in, readable, span_faults
from ledger.rules.formula_names import OF_A_CHARACTER, OF_AN_EVENT
from ledger.rules.schema import ACTIONS, FIRST_AID, PoolRule, Rule, Ruleset, Step, Timer
from ledger.rules.walking import Place, injuries_in, pieces_in, pieces_of

_MAY_BE_LET = {"damage": "damage", "amount": "heal"}


def step_faults(rules: Ruleset) -> Iterator[str]:
    pieces = list(pieces_in(rules))
    timers = [piece.name for _, piece in pieces if isinstance(piece, Timer)]
    injuries = [key(row.injury) for row in injuries_in(rules)]
    for place, piece in pieces:
        if isinstance(piece, Step):
            yield from _step(rules, place, piece)
            yield from known(place.text, piece.end and key(piece.end), injuries, "injury")
            for name in piece.restart:
                yield from known(place.text, name, timers, "timer")
        elif isinstance(piece, Timer):
            yield from _timer(rules, place, piece)
    yield from _sections(rules)
    yield from _loops(rules)


def _sections(rules: Ruleset) -> Iterator[str]:
    for what in ("effects", "checks", "rules", "timers", "treatments", "rests"):
        names = Counter(slug(each.name) for each in getattr(rules, what))
        yield from (
            f"{what}: two are called {quoted(n)}." for n, count in names.items() if count > 1
        )
    for rule in rules.rules:
        place, watches = f"rule {quoted(rule.name)}", rule.when in ("change", "heal")
        if watches != bool(rule.of):
            yield f"{place}: `of` names the pools or counters, for when = change or heal alone."
        for name in rule.of:
            yield from known(f"{place}, of", name, rules.numbers, "pool or counter")
    for check in rules.checks:
        if check.grades[-1].test is not True:
            yield f"check {quoted(check.name)}: its last grade takes no `if`, so that one fits."
    for rest in rules.rests:
        yield from readable(f"rest {quoted(rest.name)}, lasts", partial(parse_span, rest.lasts))
    if any(slug(each.name) in ("", FIRST_AID) for each in rules.treatments):
        yield f"treatments: a name needs a letter or a digit, and cannot be {FIRST_AID}."


def _step(rules: Ruleset, place: Place, step: Step) -> Iterator[str]:
    here, actions = place.text, [name for name in ACTIONS if getattr(step, name)]
    if len(actions) > 1:
        yield f"{here}: a step does one thing, not {listed(actions)}. Put several under `then`."
    if not (actions or step.stop or step.otherwise):
        yield f"{here}: it does nothing. A step has one of {listed(ACTIONS, 'or', most=20)}."
    if place.depth == limits.DEPTH // 2:
        yield f"{here}: steps can be nested {limits.DEPTH // 2 - 1} deep."
    if step.status and rules.status != "rules":
        yield f'{here}: a step can set the status only with status = "rules", at the top.'
    if step.give and not step.give.injury:
        yield f"{here}: what it gives needs a name, as `injury`."
    if not step.roll_on and (step.total is not None or step.modifier):
        yield f"{here}: total and modifier go with roll_on."
    yield from known(
        here, step.roll_on, [each.name for each in rules.injury_tables], "injury table"
    )
    yield from known(here, step.check, [each.name for each in rules.checks], "check")
    grades = [g.name for check in rules.checks if check.name == step.check for g in check.grades]
    for name in step.on if grades or not step.check else ():
        yield from known(f"{here}, on", name, grades, "grade")
    taken = {*rules.numbers, *rules.stats, *rules.options, *rules.values, *OF_A_CHARACTER}
    for name in step.let:
        if name in taken or (name in OF_AN_EVENT and _MAY_BE_LET.get(name) != place.event):
            yield f"{here}: `let` cannot take the name {name} here."
    for name in step.change | step.set:
        yield from _target(rules, place, name)


def _target(rules: Ruleset, place: Place, name: str) -> Iterator[str]:
    sized = (f"{pool.name}.max" for pool in rules.pools if pool.max is None)
    yield from known(place.text, name, [*rules.numbers, *sized], "pool or counter to change called")
    rule = rules.numbers.get(name)
    if rule and rule.per_part and not place.part:
        yield f"{place.text}: each part has its own {name}, and there is no part here."


def _timer(rules: Ruleset, place: Place, timer: Timer) -> Iterator[str]:
    yield from span_faults(f"{place.text}, every", timer.every, ROUND)
    if timer.per_part and not rules.location_tables:
        yield f"{place.text}: per_part needs a table of locations."
    with suppress(Refused):
        if (computed := span_formula(timer.every)) and constant(parse_formula(computed[0])) <= 0:
            yield f"{place.text}, every: {quoted(timer.every)} is no time at all."


def _loops(rules: Ruleset) -> Iterator[str]:
    """A rule may change what it watches only under an `if`, which can then end it."""
    watching = [rule for rule in rules.rules if rule.when == "change"]
    leads = {}
    for rule in watching:
        changed = _changed_by(rule.steps)
        leads[rule.name] = [
            other.name
            for other in watching
            if changed & {*other.of} and (other is not rule or _never_ends(rule))
        ]
    if loop := loop_in(leads):
        yield f"rules: a loop, since {' sets off '.join(map(quoted, loop))}."


def _changed_by(steps: Sequence[Step]) -> set[str]:
    within = (piece for _, piece in pieces_of(Place(""), steps) if isinstance(piece, Step))
    return {name.partition(".")[0] for step in within for name in step.change | step.set}


def _never_ends(rule: Rule) -> bool:
    always = (step for step in rule.steps if step.test is True and rule.test is True)
    return any(step.change.keys() & {*rule.of} for step in always)


def pool_faults(rules: Ruleset, pool: PoolRule) -> Iterator[str]:
    place = f"pool {pool.name}"
    if pool.per_part and (pool.max is None or not rules.location_tables):
        yield f"{place}: per_part needs a `max`, and a table of locations."
    if pool.per_part and (pool.rest or pool.direct or pool.name == rules.life):
        yield f"{place}: a pool for each part cannot be `life` or `direct`, and heals by a timer."
