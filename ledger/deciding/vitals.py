"""What a pool's rising and falling does to a character."""

from ledger.deciding.draft import Draft
from ledger.model.outcomes import Died, Healed, InjuryEnded, RestBanked, StatusChanged
from ledger.model.state import Character
from ledger.model.terms import Status
from ledger.rules.schema import Ruleset


def standing(points: int) -> Status:
    """The status of someone who is not losing ground."""
    return "ok" if points > 0 else "unconscious" if points == 0 else "stable"


def after_loss(rules: Ruleset, points: int) -> Status:
    if rules.dying and points <= rules.number(rules.dying.dead_at):
        return "dead"
    return "dying" if points < 0 else standing(points)


def bearable(rules: Ruleset, character: Character, pool: str, amount: int) -> int:
    """Only the last pool goes below 0, and only under rules with dying."""
    if pool == rules.life and rules.dying:
        return amount
    return min(amount, max(character.pools[pool].current, 0))


def set_status(draft: Draft, who: str, status: Status, at: int = 0) -> None:
    if status != draft[who].standing:
        draft.emit(Died(who, at) if status == "dead" else StatusChanged(who, status, at))


def die(draft: Draft, who: str, at: int = 0, cause: str | None = None) -> None:
    if draft[who].standing != "dead":
        draft.emit(Died(who, at, cause))


def settle_loss(draft: Draft, who: str, at: int = 0) -> None:
    points = draft[who].pools[draft.rules.life].current
    set_status(draft, who, after_loss(draft.rules, points), at)


def come_under_rules(draft: Draft, who: str) -> None:
    """Nobody keeps a status that the rules now in force could never end."""
    rules, character = draft.rules, draft[who]
    if character.status == "dead":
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


def stat(rules: Ruleset, character: Character, name: str) -> int:
    """A pool stands for its maximum."""
    if name in character.pools:
        return character.pools[name].max
    return character.stats.get(name, rules.stats.get(name, 0))
