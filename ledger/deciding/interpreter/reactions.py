"""What follows from a change in a character, whatever made it."""

from contextlib import suppress

from msgspec.structs import replace

from ledger import limits
from ledger.deciding.draft import Draft
from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.numbers import fit_caps, maxima, resize
from ledger.deciding.interpreter.scope import fits, to_be_mended
from ledger.deciding.interpreter.steps import apply, rules_for, take_steps
from ledger.deciding.interpreter.timers import forgiving, start_and_stop
from ledger.errors import Refused
from ledger.model.outcomes import InjuryEnded
from ledger.model.state import Character
from ledger.notation.text import listed, quoted
from ledger.rules.schema import Ruleset


def may_react(rules: Ruleset, character: Character) -> bool:
    burden = character.burden
    return bool(rules.reacts or character.timers or burden.with_steps or burden.staged)


def is_watched(rules: Ruleset, character: Character) -> bool:
    """Whether something may follow from each point lost or regained. No affliction asks that."""
    burden = character.burden
    return bool(rules.reacts or burden.with_steps or len(character.timers) > burden.staged)


def is_due(draft: Draft, who: str) -> bool:
    """Whether they have changed, and anything could follow from that."""
    now, was = draft[who], _last_seen(draft, who)
    rules = draft.rules
    return was is not now and (may_react(rules, now) or (was is not None and may_react(rules, was)))


def _last_seen(draft: Draft, who: str) -> Character | None:
    return draft.reacted_to[who] if who in draft.reacted_to else draft.world.find(who)


def react(context: RuleContext, typed: bool = False, new_options: bool = False) -> None:
    """Applies the rules on `change` until no value changes. `typed` marks the GM's numbers."""
    draft, who = context.draft, context.who
    if not is_due(draft, who) and not (new_options and may_react(draft.rules, draft[who])):
        return
    was = _last_seen(draft, who)
    for _ in range(limits.DEPTH):
        now = draft.reacted_to[who] = draft[who]
        if now.status == "dead":
            if was and was.status != "dead":
                _follow_a_death(context)
            return
        _fit_maxima(draft, now)
        applied = _apply_change_rules(context, was, now, typed) + _end_injuries(context, was)
        if draft[who] == now:
            start_and_stop(context)
            context.scope().effects()  # one that fails must refuse the action, not the sheet
            draft.reacted_to[who] = draft[who]
            return
        was = now
    raise to_be_mended(
        Refused(
            f"The rules set each other off for {draft[who].name} more than {limits.DEPTH} times: "
            f"{listed(map(quoted, dict.fromkeys(applied))) or 'a maximum keeps changing'}.",
            cause="rule-failed",
        )
    )


def react_afresh(draft: Draft, who: str) -> None:
    """For a newcomer, or under new rules, every number counts as changed."""
    draft.reacted_to[who] = None
    react(RuleContext(draft, who, shared=True), typed=True)


def _follow_a_death(context: RuleContext) -> None:
    for rule in rules_for(context, "death"):
        with suppress(Owed):
            if (own := context.afresh().under(rule.name)).holds(rule.test):
                take_steps(own, rule.steps)


def _fit_maxima(draft: Draft, character: Character) -> None:
    for key, most in maxima(draft, character).items() if fits(draft.rules, character) else ():
        resize(draft, character.id, key, None, most)
    if draft.rules.has_caps:
        fit_caps(draft, character.id)


def _apply_change_rules(
    context: RuleContext, was: Character | None, now: Character, typed: bool
) -> list[str]:
    stats = context.draft.rules.watched_stats
    old, new = _numbers(was, stats) if was else {}, _numbers(now, stats)
    changed = [key for key in sorted(old | new) if not was or old.get(key) != new.get(key)]
    applied = []
    for rule in rules_for(context, "change"):
        parts = (key.partition(".")[2] for key in changed if key.partition(".")[0] in rule.of)
        for part in dict.fromkeys(parts):
            apply(replace(context.afresh(part or None, typed=typed), was=was), [rule])
            applied.append(rule.name)
    return applied


def _numbers(character: Character, stats: list[str]) -> dict[str, object]:
    pools = {key: (pool.current, pool.max) for key, pool in character.pools.items()}
    as_they_stand = {
        name: (character.stats.get(name), sum(e.abilities.get(name, 0) for e in character.effects))
        for name in stats
    }
    return {**pools, **character.counters, **as_they_stand}


def _end_injuries(context: RuleContext, was: Character | None) -> list[str]:
    """Takes the steps of those that have ended, and ends those whose test now holds."""
    draft, who, applied = context.draft, context.who, []
    seen = draft.reacted_to[who] or draft[who]
    for injury in (each for each in was.injuries if each.on_end and each.healing) if was else ():
        left = seen.injury(injury.id)
        if not (left and left.healing) and draft[who].status != "dead":
            applied.append(injury.name or injury.id)
            with forgiving(injury), suppress(Owed), context.part_of(injury):
                take_steps(context.about(injury), injury.on_end)
    for injury in (each for each in seen.injuries if each.until):
        with forgiving(injury):
            own = context.about(injury)
            left = draft[who].injury(injury.id)
            if left and left.until and draft[who].status != "dead" and own.holds(left.until):
                draft.emit(InjuryEnded(who, injury.id, "healed", context.at))
    return applied
