"""What rules, checks, timers, treatments and rests must hold to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, assert_never

from ledger import limits
from ledger.notation.spans import ROUND, parse_span
from ledger.notation.text import key, listed, quoted, slug
from ledger.rules import step_kinds as k
from ledger.rules.afflictions import checks_of
from ledger.rules.faults import is_no_time, known, loop_in, readable, span_faults
from ledger.rules.formula_names import OF_A_CHARACTER, is_of_an_event
from ledger.rules.schema import FIRST_AID, PoolRule, Rule, Ruleset, Step, Timer
from ledger.rules.walking import Place, injury_names, kinds_among, pieces_in, pieces_of

_MAY_BE_LET = {("damage", "damage"), ("damage", "sum"), ("amount", "heal"), ("armour", "armour")}


class _Named(NamedTuple):
    """What a step may name, wherever in the ruleset that stands."""

    injuries: list[str]
    timers: list[str]


def step_faults(rules: Ruleset) -> Iterator[str]:
    pieces = list(pieces_in(rules))
    timers = [piece.name for _, piece in pieces if isinstance(piece, Timer)]
    named = _Named([*map(key, injury_names(rules))], timers)
    for place, piece in pieces:
        if isinstance(piece, Step):
            yield from _step(place, piece)
            for kind in piece.does.values():
                yield from _kind(rules, named, place, kind)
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
        place, watches = f"rule {quoted(rule.name)}", rule.when in ("change", "heal", "pool")
        if watches != bool(rule.of):
            yield f"{place}: `of` names the pools or counters, for when = change, heal or pool."
        for name in rule.of:
            stats = rules.stats if rule.when == "change" and rules.format > 2 else ()
            yield from known(f"{place}, of", name, [*rules.numbers, *stats], "pool or counter")
        if (rule.inputs or rule.about) and rule.when != "called":
            yield f'{place}: `inputs` and `about` are for when = "called".'
    for check in checks_of(rules):
        if check.grades[-1].test is not True:
            yield f"check {quoted(check.name)}: its last grade takes no `if`, so that one fits."
    for rest in rules.rests:
        yield from readable(f"rest {quoted(rest.name)}, lasts", partial(parse_span, rest.lasts))
    if any(slug(each.name) in ("", FIRST_AID) for each in rules.treatments):
        yield f"treatments: a name needs a letter or a digit, and cannot be {FIRST_AID}."


def _step(place: Place, step: Step) -> Iterator[str]:
    here = place.text
    if len(step.does) > 1:
        yield f"{here}: a step does one thing, not {listed(step.does)}. Put several under `then`."
    if not (step.does or step.stop or step.otherwise):
        yield f"{here}: it does nothing. A step has one of {listed(k.KINDS, 'or', most=30)}."
    if place.depth == limits.DEPTH // 2:
        yield f"{here}: steps can be nested {limits.DEPTH // 2 - 1} deep."
    if not step.roll_on and (step.total is not None or (step.modifier and not step.check)):
        yield f"{here}: total and modifier go with roll_on, and a modifier also with check."
    if step.type and step.damage is None and not step.drop:
        yield f"{here}: `type` goes with damage or drop."
    if step.on and not step.check:
        yield f"{here}: `on` goes with check."


def _kind(rules: Ruleset, named: _Named, place: Place, kind: k.StepKind) -> Iterator[str]:
    """Its formulas, rows and inner steps are checked where `walking.py` finds them."""
    here = place.text
    match kind:
        case k.Let():
            yield from _let(rules, place, kind)
        case k.ChangeBy() | k.SetTo():
            for name in kind.numbers:
                yield from _target(rules, place, name)
        case k.Give():
            if not kind.row.injury:
                yield f"{here}: what it gives needs a name, as `injury`."
        case k.End():
            yield from known(here, kind.injury and key(kind.injury), named.injuries, "injury")
        case k.Each() | k.While():
            if not kind.steps:
                yield f"{here}: the steps that it repeats go under `then`."
        case k.Drop():
            lists = [name for name, stat in rules.stat_rules.items() if stat.types]
            yield from known(here, kind.list, lists, "list of types")
            yield from known(f"{here}, type", kind.type, rules.damage_types, "damage type")
        case k.Retime():
            yield from span_faults(f"{here}, lasts", kind.span, ROUND)
        case k.MakeCheck():
            yield from known(here, kind.check, [each.name for each in rules.checks], "check")
            grades = [
                g.name for each in rules.checks if each.name == kind.check for g in each.grades
            ]
            for name in kind.on if grades else ():
                yield from known(f"{here}, on", name, grades, "grade")
        case k.RollOn():
            tables = [each.name for each in rules.injury_tables]
            yield from known(here, kind.table, tables, "injury table")
        case k.Become():
            if rules.status != "rules":
                yield f'{here}: a step can set the status only with status = "rules", at the top.'
        case k.Restart():
            for name in kind.timers:
                yield from known(here, name, named.timers, "timer")
        case k.Deal():
            yield from known(f"{here}, type", kind.type, rules.damage_types, "damage type")
        case k.Kill() | k.FirstAid() | k.Regrow() | k.Refuse() | k.Warn() | k.Then():
            pass
        case _:
            assert_never(kind)


def _let(rules: Ruleset, place: Place, let: k.Let) -> Iterator[str]:
    taken = {*rules.numbers, *rules.stats, *rules.options, *rules.values, *rules.tally_names}
    for name in let.names:
        ours = name in OF_A_CHARACTER or is_of_an_event(rules, name)
        if name in taken or (ours and (name, place.event) not in _MAY_BE_LET):
            yield f"{place.text}: `let` cannot take the name {name} here."


def _target(rules: Ruleset, place: Place, name: str) -> Iterator[str]:
    sized = (f"{pool.name}.max" for pool in rules.pools if pool.max is None)
    names = [*rules.numbers, *sized, *rules.tally_names]
    yield from known(place.text, name, names, "pool or counter to change called")
    rule = rules.numbers.get(name)
    if rule and rule.per_part and not place.part:
        yield f"{place.text}: each part has its own {name}, and there is no part here."


def _timer(rules: Ruleset, place: Place, timer: Timer) -> Iterator[str]:
    yield from span_faults(f"{place.text}, every", timer.every, ROUND)
    if timer.per_part and not rules.location_tables:
        yield f"{place.text}: per_part needs a table of locations."
    if is_no_time(timer.every):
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
    for rule in rules.rules:
        deals = any(isinstance(kind, k.Deal) for kind in _always_done(rule))
        if deals and rule.when in ("damage", "sum", "shot"):
            yield f"rule {quoted(rule.name)}: a loop, since its own damage sets it off."


def _changed_by(steps: Sequence[Step]) -> set[str]:
    kinds = kinds_among(pieces_of(Place(""), steps))
    changes = (kind for kind in kinds if isinstance(kind, k.ChangeBy | k.SetTo))
    return {name.partition(".")[0] for kind in changes for name in kind.numbers}


def _always_done(rule: Rule) -> Iterator[k.StepKind]:
    always = (step for step in rule.steps if step.test is True and rule.test is True)
    return (kind for step in always for kind in step.does.values())


def _never_ends(rule: Rule) -> bool:
    kinds = _always_done(rule)
    return any(isinstance(kind, k.ChangeBy) and kind.numbers.keys() & {*rule.of} for kind in kinds)


def pool_faults(rules: Ruleset, pool: PoolRule) -> Iterator[str]:
    place = f"pool {pool.name}"
    if pool.per_part and (pool.max is None or not rules.location_tables):
        yield f"{place}: per_part needs a `max`, and a table of locations."
    if pool.per_part and (pool.rest or pool.direct or pool.name == rules.life):
        yield f"{place}: a pool for each part cannot be `life` or `direct`, and heals by a timer."
    if pool.elsewhere and (pool.name != rules.life or pool.max is not None):
        yield f"{place}: `elsewhere` is for the `life` pool, with no `max`."
