"""One outcome in a few words, as it can be told within a tick or by itself."""

from typing import assert_never

from ledger.model import outcomes as o
from ledger.model.state import Character
from ledger.narration import injury_lines
from ledger.narration.table_totals import to_apply
from ledger.narration.words import adjustment, check_text, damage_text, number_name, points_of
from ledger.notation.text import listed, spoken
from ledger.notation.voice import label, plainly
from ledger.rules.schema import Ruleset


def phrase(rules: Ruleset, change: o.Change, before: Character, after: Character) -> str | None:
    """Every change is matched, so one that has no words fails type checking."""
    match change:
        case o.Bled() | o.Healed() | o.Spent():
            pool = after.pools[change.pool]
            left = f"{points_of(change.amount, change.pool)} ({pool.current}/{pool.max})"
            if isinstance(change, o.Healed):
                return f"regains {left}"
            if isinstance(change, o.Spent):
                return f"loses {left}"
            return f"bleeds {left}" if change.cause == "bleeding" else f"loses {left} dying"
        case o.Damaged():
            return _damage(change, after)
        case o.LeftToTheTable():
            return f"{to_apply(change)} (to be applied at the table)"
        case o.StatusChanged():
            if before.status == "dead":
                return "returns to life" + ("" if after.status == "ok" else f", {after.status}")
            if before.status != after.status:
                return _status(after)
        case o.Died():
            return f"dies ({plainly(spoken(change.cause))})" if change.cause else "dies"
        case o.PoolResized():
            pool = after.pools[change.pool]
            if change.cut and not change.current:
                return f"maximum {number_name(change.pool)} {pool.max}"
            return f"{number_name(change.pool)} {pool.current}/{pool.max}"
        case o.Counted():
            rule = rules.numbers.get(change.counter.partition(".")[0])
            if getattr(rule, "shown", False):
                return f"{number_name(change.counter)} {after.counters.get(change.counter, 0)}"
        case o.Checked():
            return check_text(change)
        case o.RollMade():
            return f"{plainly(change.what)}: {change.dice} = {change.total}"
        case o.TableRolled():
            return injury_lines.table_roll(change)
        case o.Injured():
            return next(injury_lines.beginning(change.injury))
        case (
            o.BleedingStopped()
            | o.InjuryEnded()
            | o.PenaltyFaded()
            | o.DeadlineMet()
            | o.Aided()
            | o.Staged()
        ):
            return injury_lines.change_to(change, before, after)
        case o.Resumed():
            return injury_lines.resumption(after.injuries[-1])
        case o.Remembered():
            pass  # `actions.py` counts these.
        case o.Tallied() | o.Retimed():
            return injury_lines.alteration(change, after)
        case o.Edited():
            lists = change.lists.items()
            return "; ".join(f"{label(n)} is now {listed(w) or 'none'}" for n, w in lists) or None
        case o.TimerMoved():
            return injury_lines.onset(change, after)
        case o.ShotLanded() | o.AttackResolved() | o.SaveResolved() | o.Staggered() | o.Aimed():
            pass  # `actions.py` gives each of these lines of its own,
        case o.RollOwed() | o.PassedOver() | o.TimeMadeUp() | o.TimeApart():
            pass  # as it or `time_lines.py` does these.
        case o.Secretly() | o.Revealed():
            pass  # `secret_marks.py` and `revelation_lines.py` tell these.
        case o.Warned():
            pass  # It is one of the answer's warnings.
        case o.RestBanked() | o.Convalesced() | o.AimSpent():
            pass  # These only keep count, and the sheet shows what they come to.
        case _:
            assert_never(change)
    return None


def _damage(change: o.Damaged, after: Character) -> str:
    told = [
        f"takes {damage_text(change)} from {plainly(change.rule)}",
        *map(adjustment, change.adjusted),
    ]
    pools = ((number_name(key), after.pools[key]) for key in change.losses)
    left = ", ".join(f"{pool.current}/{pool.max} {name}" for name, pool in pools)
    return ", ".join(told) + (f" ({left} left)" if left else "")


def turn_of(change: o.Change, before: Character, after: Character) -> str | None:
    """A change of status that comes of an injury, and so has no outcome of its own."""
    if before.status == after.status or isinstance(change, o.StatusChanged | o.Died):
        return None
    return (
        "is out of danger" if (before.status, after.status) == ("dying", "ok") else _status(after)
    )


def _status(character: Character) -> str:
    return "is conscious" if character.status == "ok" else f"is {character.status}"
