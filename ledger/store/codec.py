"""Events to and from their stored text.

The names here are the stored format. To change a body, write it as a new version and keep a
reader for the old one.
"""

from collections.abc import Callable, Iterable
from typing import Any, get_args

import msgspec

from ledger.errors import Refused, StoreError
from ledger.model import outcomes as o
from ledger.model import records as r
from ledger.model.commands import Command
from ledger.store.rows import Row

VERSION = 1
UPGRADE = "upgrade Injury Ledger to open it."

NAMES: dict[type, str] = {
    r.CampaignStarted: "campaign_started",
    r.SessionStarted: "session_started",
    r.WordGiven: "word_given",
    r.SeedAbandoned: "seed_abandoned",
    r.DiceDrawn: "dice_drawn",
    r.SessionEnded: "session_ended",
    r.Corrected: "corrected",
    r.Rewound: "rewound",
    r.Disputed: "disputed",
    r.Resolved: "resolved",
    o.Added: "added",
    o.Edited: "edited",
    o.PoolResized: "pool_resized",
    o.Dismissed: "dismissed",
    o.Recalled: "recalled",
    o.PassedOver: "passed_over",
    o.Aimed: "aimed",
    o.AimSpent: "aim_spent",
    o.AttackResolved: "attack_resolved",
    o.ShotLanded: "shot_landed",
    o.RollOwed: "roll_owed",
    o.SaveResolved: "save_resolved",
    o.Injured: "injured",
    o.Staggered: "staggered",
    o.Bled: "bled",
    o.Healed: "healed",
    o.RestBanked: "rest_banked",
    o.Convalesced: "convalesced",
    o.BleedingStopped: "bleeding_stopped",
    o.PenaltyFaded: "penalty_faded",
    o.InjuryEnded: "injury_ended",
    o.StatusChanged: "status_changed",
    o.Died: "died",
    o.TimePassed: "time_passed",
    o.OptionsSet: "options_set",
    o.RulesAdopted: "rules_adopted",
}
PLAYS = frozenset(f"{command().kind}_played" for command in get_args(Command))


class _Readers(dict[tuple[str, int], Callable[[str], Any]]):
    """Each is built on first use: a single command needs only a few."""

    def __missing__(self, kind: tuple[str, int]) -> Callable[[str], Any]:
        name, version = kind
        shapes = {name: shape for shape, name in NAMES.items()} | dict.fromkeys(PLAYS, r.Play)
        if name not in shapes or version != VERSION:
            raise StoreError(
                f"The campaign holds events from a newer release ({name}, version {version}).",
                UPGRADE,
            )
        self[kind] = msgspec.json.Decoder(shapes[name]).decode
        return self[kind]


READERS = _Readers()
UNREADABLE = (msgspec.DecodeError, TypeError, RecursionError)


def name_of(event: r.Event) -> str:
    return f"{event.command.kind}_played" if isinstance(event, r.Play) else NAMES[type(event)]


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


def decode_all(rows: Iterable[Row]) -> list[Any]:
    return [decode(row) for row in rows]


def unreadable(seq: int, error: Exception) -> StoreError:
    return damaged(f"event {seq} cannot be read ({error})")


def damaged(what: str) -> StoreError:
    return StoreError(
        f"The log is damaged: {what}.", "`verify` shows where; restore a backup or an export."
    )
