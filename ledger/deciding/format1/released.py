"""What the first release named after its own game, and programs still rely on."""

from msgspec import Struct

FIRST_GAME = "spycraft"


class FirstShotResult(Struct):
    """`wounds` is what the life pool lost, in any game."""

    target: str
    damage: int | None
    location: str | None
    wounds: int
