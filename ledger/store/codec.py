"""Events to and from their stored text.

The names here are the stored format. Whenever an event's shape changes, its version goes up. If
fields were only added, today's shape reads the old bodies; otherwise list the old shape in OLDER.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

import msgspec

from ledger.errors import Refused, StoreError
from ledger.model import format1
from ledger.model import outcomes as o
from ledger.model import records as r
from ledger.model.commands import BLANKS, WRITTEN
from ledger.store.rows import Columns, Row

Reader = Callable[[str], Any]
RESTORE = "`import FILE --replace` restores a backup or an export."
UPGRADE = "upgrade Injury Ledger to open it."

TYPES: dict[type, tuple[str, int]] = {
    r.CampaignStarted: ("campaign_started", 7),
    r.SessionStarted: ("session_started", 2),
    r.WordGiven: ("word_given", 2),
    r.SeedAbandoned: ("seed_abandoned", 2),
    r.DiceDrawn: ("dice_drawn", 2),
    r.SessionEnded: ("session_ended", 2),
    r.DiceSalted: ("dice_salted", 1),
    r.RollOffered: ("roll_offered", 1),
    r.Tied: ("tied", 1),
    r.Concealed: ("concealed", 1),
    r.Corrected: ("corrected", 3),
    r.Rewound: ("rewound", 3),
    r.Disputed: ("disputed", 3),
    r.Resolved: ("resolved", 3),
    o.Added: ("added", 5),
    o.Edited: ("edited", 3),
    o.PoolResized: ("pool_resized", 2),
    o.Dismissed: ("dismissed", 1),
    o.Recalled: ("recalled", 1),
    o.PassedOver: ("passed_over", 1),
    o.Aimed: ("aimed", 1),
    o.AimSpent: ("aim_spent", 1),
    o.AttackResolved: ("attack_resolved", 1),
    o.ShotLanded: ("shot_landed", 3),
    o.RollOwed: ("roll_owed", 6),
    o.SaveResolved: ("save_resolved", 1),
    o.Injured: ("injured", 6),
    o.Staggered: ("staggered", 1),
    o.Bled: ("bled", 1),
    o.Healed: ("healed", 1),
    o.RestBanked: ("rest_banked", 1),
    o.Convalesced: ("convalesced", 1),
    o.BleedingStopped: ("bleeding_stopped", 1),
    o.PenaltyFaded: ("penalty_faded", 1),
    o.InjuryEnded: ("injury_ended", 2),
    o.StatusChanged: ("status_changed", 1),
    o.Died: ("died", 2),
    o.TimePassed: ("time_passed", 1),
    o.OptionsSet: ("options_set", 1),
    o.RulesAdopted: ("rules_adopted", 7),
    o.RollMade: ("roll_made", 1),
    o.TableRolled: ("table_rolled", 1),
    o.Aided: ("aided", 1),
    o.DeadlineMet: ("deadline_met", 1),
    o.TimeMadeUp: ("time_made_up", 1),
    o.TimeApart: ("time_apart", 1),
    o.CalendarSet: ("calendar_set", 2),
    o.Checked: ("checked", 1),
    o.Counted: ("counted", 1),
    o.Spent: ("spent", 1),
    o.TimerMoved: ("timer_moved", 1),
    o.Warned: ("warned", 1),
    o.Secretly: ("secretly", 1),
    o.Revealed: ("revealed", 1),
    o.Staged: ("staged", 1),
    o.Damaged: ("damaged", 2),
    o.Resumed: ("resumed", 1),
    o.Remembered: ("remembered", 1),
    o.Tallied: ("tallied", 1),
    o.Retimed: ("retimed", 1),
    o.LeftToTheTable: ("left_to_the_table", 1),
}
OLDER: dict[tuple[str, int], type] = {
    ("injured", 1): format1.Injured,
    ("roll_owed", 1): format1.RollOwed,
}
NAMES = {shape: name for shape, (name, _) in TYPES.items()}
_PLAYED = {type(verb): f"{verb.kind}_played" for verb in BLANKS.values()}
PLAYS = {name: verb.version for verb, name in _PLAYED.items()}
# An action may hold words of the GM's own if it is of one of these types, or has this in its body.
WORDED = {name for kind, name in _PLAYED.items() if {*WRITTEN} & {*kind.__struct_fields__}}
NOTED = 'note":'
VERSIONS = dict(TYPES.values()) | PLAYS
_ONLY_TOLD = {NAMES[shape] for shape in get_args(o.OnlyTold)}


class NewerRelease(StoreError):
    """Nothing need be wrong with the campaign, but this release cannot tell."""


def _reader(kind: tuple[str, int]) -> Reader:
    name, version = kind
    if version < 1:
        raise damaged(f"{name} has no version {version}")
    if version > VERSIONS.get(name, 0):
        raise NewerRelease(
            f"The campaign holds events from a newer release ({name}, version {version}).", UPGRADE
        )
    shape = OLDER.get(kind) or next((s for s in NAMES if NAMES[s] == name), r.Play)
    read: Reader = msgspec.json.Decoder(shape).decode
    return (lambda body: read(body).upcast()) if kind in OLDER else read


class _Lazily(dict[Any, Any]):
    """Each value is made from its key on first use: a single command needs only a few."""

    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> Any:
        self[key] = self._make(key)
        return self[key]


def _fold_reader(name: str, version: int) -> Reader | None:
    read = READERS[name, version] if name else None
    return None if name in PLAYS or name in _ONLY_TOLD else read


READERS: dict[tuple[str, int], Reader] = _Lazily(_reader)
_FOLD_READERS = _Lazily(lambda name: _Lazily(partial(_fold_reader, name)))
# What a forged or damaged log can make the code trip over. A sound one raises none of these.
NONSENSE = (
    LookupError, ValueError, TypeError, ArithmeticError, AttributeError, StopIteration,
    AssertionError,
)  # fmt: skip
UNREADABLE = (msgspec.DecodeError, TypeError, ValueError, LookupError, RecursionError)


def name_of(event: r.Event) -> str:
    return _PLAYED[type(event.command)] if isinstance(event, r.Play) else NAMES[type(event)]


def encode(event: r.Event) -> str:
    return msgspec.json.encode(event).decode()


def decode(row: Row) -> Any:
    try:
        return READERS[row.type, row.version](row.body)
    except UNREADABLE as error:
        raise unreadable(row.seq, error) from error


def check_readable(row: Row) -> None:
    """A program can pass a value of the wrong type, and the log could never be rid of it."""
    try:
        READERS[row.type, row.version](row.body)
    except UNREADABLE as error:
        raise Refused(f"An argument has the wrong type: {error}.") from error


def decode_all(rows: Sequence[Row]) -> list[Any]:
    try:
        return [READERS[row.type, row.version](row.body) for row in rows]
    except UNREADABLE:
        return [decode(row) for row in rows]  # to name the one at fault


def fold_readers(events: Columns) -> list[Reader | None]:
    """An event that changes nothing in the world is recognised, but has none."""
    by_version = map(_FOLD_READERS.__getitem__, events.types)
    return list(map(_Lazily.__getitem__, by_version, events.versions))


def revision_in(rows: Sequence[Row]) -> r.Revision:
    play, *outcomes = decode_all(rows) or [None]
    if not isinstance(play, r.Play):
        raise damaged("a revision of an action does not begin with its inputs")
    return format1.revision_of(play, outcomes)


def unreadable(seq: int, error: Exception) -> StoreError:
    return damaged(f"event {seq} cannot be read ({error})")


def damaged(what: str) -> StoreError:
    return StoreError(f"The log is damaged: {what}.", f"`verify` shows where; {RESTORE}")
