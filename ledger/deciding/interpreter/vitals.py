"""What a pool's rising and falling does to a character."""

from contextlib import suppress

from ledger.deciding.draft import Draft
from ledger.deciding.format1.dying import is_fatal
from ledger.deciding.format1.fatigue import fatigue_of
from ledger.deciding.interpreter.scope import Scope
from ledger.errors import Refused
from ledger.model.outcomes import Died, Healed, InjuryEnded, RestBanked, StatusChanged
from ledger.model.state import Character
from ledger.model.terms import Effect, Status
from ledger.rules.schema import Ruleset
from ledger.rules.step_kinds import Become
from ledger.rules.walking import kinds_among, pieces_in


def standing(points: int) -> Status:
    """The status of someone who is not losing ground."""
    return "ok" if points > 0 else "unconscious" if points == 0 else "stable"


def after_loss(rules: Ruleset, character: Character, points: int) -> Status:
    if rules.status == "rules":
        return character.standing
    if is_fatal(rules, character, points):
        return "dead"
    return "dying" if points < 0 else standing(points)


def goes_below_zero(rules: Ruleset, pool: str) -> bool:
    """The life pool does under rules with dying, and any other if it says so."""
    return pool.partition(".")[0] in rules.below_zero


def bearable(rules: Ruleset, character: Character, pool: str, amount: int) -> int:
    left = character.pools[pool].current
    return amount if amount <= max(left, 0) or goes_below_zero(rules, pool) else max(left, 0)


def set_status(draft: Draft, who: str, status: Status, at: int = 0) -> None:
    if status != draft[who].standing:
        draft.emit(Died(who, at) if status == "dead" else StatusChanged(who, status, at))


def die(draft: Draft, who: str, at: int = 0, cause: str | None = None) -> None:
    if draft[who].standing != "dead":
        draft.emit(Died(who, at, cause))


def settle_loss(draft: Draft, who: str, at: int = 0) -> None:
    character = draft[who]
    points = character.pools[draft.rules.life].current
    set_status(draft, who, after_loss(draft.rules, character, points), at)


def come_under_rules(draft: Draft, who: str) -> None:
    """Nobody keeps a status that the rules now in force could never end."""
    rules, character = draft.rules, draft[who]
    if character.status == "dead":
        return
    if rules.status == "rules":
        given = {each.status for each in kinds_among(pieces_in(rules)) if isinstance(each, Become)}
        if character.standing not in {"ok", *given}:
            set_status(draft, who, "stable" if "stable" in given else "ok")
        return
    tracked = rules.life in character.pools
    if (
        not tracked and not any(pool.required for pool in rules.pools if pool.name == rules.life)
    ) or (tracked and character.pools[rules.life].current > 0):
        set_status(draft, who, "ok")
    elif character.standing == "dying" and not (tracked and rules.dying):
        set_status(draft, who, "stable")


def restore(draft: Draft, who: str, name: str, amount: int, at: int = 0) -> None:
    pool = draft[who].pools[name]
    amount = min(amount, pool.max - pool.current)
    if amount <= 0:
        return
    draft.emit(Healed(who, name, amount, at))
    clear_rest_if_full(draft, who, name)
    if name != draft.rules.life:
        return
    if draft.rules.status == "pools":
        set_status(draft, who, standing(pool.current + amount), at)
    if pool.current + amount == pool.max:
        for injury in draft[who].injuries:
            if injury.convalescence:
                draft.emit(InjuryEnded(who, injury.id, "healed", at))


def clear_rest_if_full(draft: Draft, who: str, name: str) -> None:
    pool = draft[who].pools[name]
    if pool.rested and pool.current == pool.max:
        draft.emit(RestBanked(who, name, -pool.rested))


def is_whole(rules: Ruleset, character: Character) -> bool:
    pool = character.pools.get(rules.life)
    return pool is None or pool.current == pool.max


def standing_effects(rules: Ruleset, character: Character) -> list[tuple[str, Effect]]:
    """Those that come of no injury, by name."""
    found = []
    if fatigue := fatigue_of(rules, character):
        found.append(("fatigue, from the pools above", fatigue))
    if rules.effects:
        with suppress(Refused):  # a formula that fails refuses an action, and never a view
            found += Scope(rules, character).effects()
    return found
