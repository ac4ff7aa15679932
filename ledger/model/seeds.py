"""Sealed dice. docs/formats.md gives the same recipe for other programs to follow."""

import hmac
import re
from collections.abc import Sequence
from hashlib import sha256
from itertools import count

from ledger.notation.dice import Dice

_RANGE = 2**64


def opens(seed: str, commitment: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{64}", seed)) and commitment_to(seed) == commitment


def commitment_to(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


def faces(
    seed: str, campaign: str, session: int, words: Sequence[str], counter: int, dice: Dice
) -> tuple[int, ...]:
    spoken = sha256("\n".join(words).encode()).hexdigest()
    return tuple(
        _face(bytes.fromhex(seed), f"{campaign}\n{session}\n{spoken}\n{number}", sides)
        for number, sides in enumerate(dice.sides, counter)
    )


def salted_faces(seed: str, campaign: str, session: int, salt: str, dice: Dice) -> tuple[int, ...]:
    """Once the salt is given, the GM has nothing left to vary."""
    return tuple(
        _face(bytes.fromhex(seed), f"salted\n{campaign}\n{session}\n{salt}\n{place}", sides)
        for place, sides in enumerate(dice.sides)
    )


def _face(key: bytes, message: str, sides: int) -> int:
    """A value past the last whole multiple of `sides` is drawn again, so no face is favoured."""
    digests = (hmac.digest(key, f"{message}\n{attempt}".encode(), "sha256") for attempt in count())
    values = (int.from_bytes(digest[:8]) for digest in digests)
    return next(value for value in values if value < _RANGE - _RANGE % sides) % sides + 1
