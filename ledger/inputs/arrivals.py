"""`add --from`: what these rules can take of a character's file, or of a Foundry actor."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ledger.deciding.verbs.stat_values import read_stats
from ledger.errors import Refused, blaming
from ledger.inputs.character_file import CharacterFile, read_character
from ledger.inputs.form import Form
from ledger.inputs.headings import heading_key, headings_of, stats_in
from ledger.inputs.stat_pairs import as_meant, stat_key, stat_value
from ledger.model.commands import Recruit
from ledger.model.past import Carried, Past
from ledger.model.terms import InjuryTerms
from ledger.notation.files import Place, as_text, read_bytes
from ledger.notation.formats import ACTOR, ANY_JSON, CHARACTER, Kind, kind_of, mistaken, parse_json
from ledger.notation.text import is_whole, listed, quoted, spoken
from ledger.notation.voice import label
from ledger.rules.carried_checks import InjuryRules, check_carried
from ledger.rules.importers.foundry_actor import Actor, read_actor
from ledger.rules.looks import meanings_of
from ledger.rules.schema import ELSEWHERE, Row, Ruleset


@blaming("file")
def brought_from(form: Form, path: Place) -> Recruit:
    kind = kind_of(data := read_bytes(path))
    if kind == CHARACTER:
        return _from_a_campaign(form, read_character(as_text(data, path), path))
    if kind == ACTOR:
        return _from_foundry(form, read_actor(as_text(data, path), path))
    if kind == ANY_JSON:
        parse_json(as_text(data, path), path)
    raise mistaken(
        path,
        kind or Kind("not JSON", "if it is a spreadsheet, bring it in as a roster.", "roster"),
        "a character comes from a ledger's own file or a Foundry actor's",
        "in Foundry, right-click the actor and choose Export Data. Or use a roster.",
    )


def _from_a_campaign(form: Form, file: CharacterFile) -> Recruit:
    rules, past = form.names.then.rules, file.past
    ours, offered = meanings_of(rules), file.stats
    same = {name for name, meaning in file.labels.items() if ours.get(name) == meaning}
    same |= {pool.name for pool in rules.pools if past.state and pool.name in past.state.pools}
    if past.game != rules.name and file.labels != ours:
        offered = offered | dict(_as_they_stand(rules, past, same))
        own = {key: n for key, n in past.timers.items() if "/" in key}
        if past.state and past.state.standing not in ("ok", "dead"):
            form.notices.append(f"They were {past.state.standing}, which these rules judge afresh.")
        past = replace(past, state=None, timers=own)
    else:
        same = {*file.labels}
    other = {name for name in offered if name.partition(".")[0] in file.labels.keys() - same}
    stats, unread = _accepted(rules, {n: text for n, text in offered.items() if n not in other})
    skipped = (
        f"{_called(name, file.labels)} {text}"
        for name, text in offered.items()
        if name in other or name in unread
    )
    _tell(form, [*skipped])
    if file.hidden:
        form.set(secret=True)
    return Recruit(file.name, stats, file.npc, past=_followed(form, past))


def _called(name: str, labels: Mapping[str, str]) -> str:
    stem, _, part = name.partition(".")
    return f"{spoken(part)} {labels.get(stem, stem)}".strip()


def _as_they_stand(rules: Ruleset, past: Past, same: set[str]) -> Iterator[tuple[str, str]]:
    """Under other rules, their pools and counters are as if they had been typed."""
    for name, pool in past.state.pools.items() if past.state else ():
        rule = rules.numbers.get(name) if name in same else None
        if pool.current < pool.max:
            left = pool.current if rule and name in rules.below_zero else max(pool.current, 0)
            is_derived = getattr(rule, "max", None) is not None
            yield name, str(left) if is_derived else f"{left}/{pool.max + pool.cut}"
    yield from ((name, str(n)) for name, n in (past.state.counters.items() if past.state else ()))


def _followed(form: Form, past: Past) -> Past:
    """An injury whose steps these rules cannot take stays as it is, until the GM ends it."""
    ruled = {each.terms.id: rules for each in past.injuries if (rules := _rules_of(each.terms))}
    distinct = {repr(each): each for each in ruled.values()}
    checked = check_carried(form.names.then.rules, [*distinct.values()])
    found, stilled = dict(zip(distinct, checked, strict=True)), set()
    for terms in (each.terms for each in past.injuries if each.terms.id in ruled):
        (faults, lacking), name = found[repr(ruled[terms.id])], quoted(terms.name or terms.id)
        if faults:
            stilled.add(terms.id)
            form.notices.append(
                f"{name} stays as it is until you end it, since these rules cannot follow it: "
                f"{faults[0]}"
            )
        elif lacking:
            words = listed(each.replace("_", " ") for each in dict.fromkeys(lacking))
            form.notices.append(
                f"{name} uses {words}, which these rules lack. It goes on without that."
            )
    injuries = (_stilled(each) if each.terms.id in stilled else each for each in past.injuries)
    timers = {key: n for key, n in past.timers.items() if key.rpartition("/")[2] not in stilled}
    return replace(past, injuries=tuple(injuries), timers=timers)


def _rules_of(terms: InjuryTerms) -> InjuryRules | None:
    row = Row(
        until=terms.until, recoverable=terms.recoverable, on_end=terms.on_end, timer=terms.timer
    )
    return (row, terms.course) if terms.course or row != Row() else None


def _stilled(each: Carried) -> Carried:
    terms = replace(each.terms, course=None, on_end=(), timer=None, until=None, recoverable=True)
    return Carried(terms, replace(each.progress, stage=0, reached=()))


def _from_foundry(form: Form, actor: Actor) -> Recruit:
    rules = form.names.then.rules
    headings = headings_of(rules)
    meant = {name: headings.get(heading_key(name)) for name in actor.numbers}
    cells = {heading: actor.numbers[name] for name, heading in meant.items() if heading}
    lost = [f"{name} {actor.numbers[name]}" for name, heading in meant.items() if not heading]
    offered: dict[str, str] = {}
    for stat, text in stats_in(rules, cells).items():
        words = [each for each in text.split(",") if stat in _accepted(rules, {stat: each})[0]]
        lost += (f"{label(stat)} {each}" for each in text.split(",") if each not in words)
        offered |= {stat: as_meant(form, stat, ",".join(words), True)} if words else {}
    left = next((n for h, n in cells.items() if h == (rules.life, "current")), None)
    stats = _with_what_is_left(form, offered, left)
    _tell(form, [*lost, *actor.skipped])
    form.notices += actor.remarks
    return Recruit(actor.name, stats, actor.npc, dice=actor.dice)


def _with_what_is_left(form: Form, stats: dict[str, str], left: str | None) -> dict[str, str]:
    """The file has what is left of their life, even where the GM must give its maximum."""
    rules, given = form.names.then.rules, form.given.get("stats", {})
    name = next((each for each in given if stat_key(each) == rules.life), None)
    most = name and stat_value(given[name])
    if most == ELSEWHERE or (rules.kept_elsewhere and not most):
        pools = {pool.name for pool in rules.pools}
        return {stat: text for stat, text in stats.items() if stat not in pools}
    was_full = "/" not in stats.get(rules.life, "/")
    if name and most and left and is_whole(most) and int(left) < int(most) and not was_full:
        form.given["stats"] = {**given, name: f"{left}/{most}"}
    return stats


def _accepted(rules: Ruleset, offered: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """And the names of the others."""
    stats, unread = dict[str, str](), []
    for name in sorted(offered, key=lambda name: name != "body"):
        try:
            read_stats(rules, {name: offered[name]}, stats.get("body"))
            stats[name] = offered[name]
        except Refused:
            unread.append(name)
    return stats, unread


def _tell(form: Form, skipped: list[str]) -> None:
    if skipped:
        form.notices.append(f"Skipped: {listed(skipped, most=50)}.")
