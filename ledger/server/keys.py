"""Who holds which key. Keys are kept beside the log, so that they survive a restart."""

import hmac
import secrets
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ledger.store.remembered import Remembered
from ledger.store.tables import Tables

Role = Literal["gm", "player", "table", "nobody"]
GM, TABLE = "gm", "table"


class Caller(NamedTuple):
    """`name` is what their key is kept under: for a player, their character's id. A GM who is
    `peeking` has their own key, and the name of whoever's screen they are looking at."""

    name: str = ""
    key: str = ""
    peeking: bool = False

    @property
    def role(self) -> Role:
        return (
            "gm"
            if self.name == GM
            else "table"
            if self.name == TABLE
            else "player"
            if self.name
            else "nobody"
        )


class Keys:
    """Until there is a campaign to keep them in, there is only the GM's."""

    def __init__(self) -> None:
        self.by_name = {GM: _fresh()}

    def holder(self, key: str) -> Caller | None:
        fitting = (
            n for n, own in self.by_name.items() if hmac.compare_digest(own.encode(), key.encode())
        )
        return next((Caller(name, key) for name in fitting), None)

    def load(self, tables: Tables) -> dict[str, str]:
        """Another server may have changed them. The GM is never left without one."""
        self.by_name = keys = {GM: self.by_name[GM]} | Remembered(tables, "key").all()
        return keys

    def provide(self, tables: Tables, characters: Iterable[str]) -> dict[str, str]:
        """One that is damaged is replaced."""
        kept = Remembered(tables, "key")
        known = kept.all()
        for name in (each for each in (GM, TABLE, *characters) if each not in known):
            kept.put(name, self.by_name[GM] if name == GM else _fresh())
        return self.load(tables)

    def revoke(self, tables: Tables, name: str) -> None:
        """A new key takes its place."""
        Remembered(tables, "key").put(name, _fresh())
        self.load(tables)

    def withdraw(self, tables: Tables, name: str) -> None:
        Remembered(tables, "key").forget(name)
        self.load(tables)


def _fresh() -> str:
    return secrets.token_urlsafe(24)
