"""Carrying on with what a newcomer brings from another campaign."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from ledger.deciding.draft import Draft
from ledger.model import outcomes as o
from ledger.model.past import OldDeath, Past
from ledger.model.terms import FirstPool, secret_of
from ledger.rules.schema import Ruleset


def as_they_left(rules: Ruleset, new: o.Newcomer, past: Past, stats: Collection[str]) -> o.Newcomer:
    """Whoever has no pools here is neither dying nor down."""
    if (state := past.state) and not (new.elsewhere and state.pools):
        pools = {
            key: _kept(state.pools.get(key), pool, key in stats) for key, pool in new.pools.items()
        }
        new = replace(
            new, pools=pools, standing=state.standing, dying_for=state.dying_for, shock=state.shock
        )
    if state:
        counted = (each for each in state.counters.items() if each[1])
        new = replace(new, counters={k: n for k, n in counted if k.split(".")[0] in rules.numbers})
    return new if past.dead_for is None else replace(new, standing="dead", dead_for=past.dead_for)


def _kept(old: FirstPool | None, new: FirstPool, is_typed: bool) -> FirstPool:
    """With another maximum, one that was full is still so, and any other has as much left."""
    if not (old and is_typed and new.max != old.max + old.cut):
        return old or new
    return FirstPool(new.max if old.current == old.max else min(old.current, new.max), new.max)


def resume(draft: Draft, who: str, past: Past) -> None:
    ids, secret_ids = _ids_for(draft, past), past.secrets_by_id
    for each in past.injuries:
        id = ids[each.terms.id]
        secret = each.terms.secret and secret_of(id)
        with draft.as_part_of(who, secret):
            draft.emit(o.Injured(who, replace(each.terms, id=id, secret=secret, backstory=True)))
            draft.emit(o.Resumed(who, id, each.progress))
    for key, seconds in past.timers.items():
        name, slash, injury = key.rpartition("/")
        carried = slash and injury in ids
        draft.emit(o.TimerMoved(who, f"{name}/{ids[injury]}" if carried else key, seconds))
    if past.state and past.state.aim:
        draft.emit(o.Aimed(who, past.state.aim))
    for record in past.record:
        id = who if isinstance(record, OldDeath) else ids[record.id]
        is_secret = not isinstance(record, OldDeath) and secret_ids[record.id]
        with draft.as_part_of(who, secret_of(id) if is_secret else None):
            draft.emit(o.Remembered(who, id, record))


def _ids_for(draft: Draft, past: Past) -> dict[str, str]:
    """What is in the open is under the character's own id, and each secret under one of its own."""
    shots = {secret: number for number, secret in enumerate([None, *past.secrets], 1)}
    ids, counts = {}, Counter[int]()
    for old, secret in past.secrets_by_id.items():
        counts[shot := shots[secret or None]] += 1
        ids[old] = f"{draft.action}.{shot}" + (f".{counts[shot]}" if counts[shot] > 1 else "")
        draft.claim(ids[old])
    return ids
