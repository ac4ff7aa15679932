"""What players have kept: receipts, commitments, slips and salts. A bad one is refused."""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from ledger.errors import Refused
from ledger.notation.dice import parse_dice
from ledger.notation.files import Place, read_text
from ledger.notation.receipts import Receipt, parse_commitment, parse_receipt
from ledger.notation.text import one_line


class SeenSession(Struct, frozen=True):
    session: int
    commitment: str
    engine: int | None = None


class OwnWord(Struct, frozen=True):
    session: int
    word: str


class AskedRoll(Struct, frozen=True):
    """It is written down before it is sent, so one with no `total` got no answer, unless it was
    `refused`, and `told` why."""

    session: int
    salt: str
    dice: str
    what: str = "a roll"
    commitment: str | None = None
    owed: str | None = None
    total: int | None = None
    refused: bool = False
    told: str = ""


class Slip(Struct):
    """From format 2 it is one `character`'s. It `begins` when the log had that many events, and
    was `watching` as the log grew from one length to another. Its player has said that they gave
    the salts in `elsewhere` by some other way."""

    slip: Literal[1, 2]
    campaign: str
    characters: list[str] = []
    character: str | None = None
    begins: int = 0
    watching: list[tuple[int, int]] = []
    elsewhere: list[OwnWord] = []
    sessions: list[SeenSession] = []
    words: list[OwnWord] = []
    rolls: list[AskedRoll] = []
    receipts: list[str] = []

    @property
    def whose(self) -> list[str]:
        return [self.character] if self.character else self.characters


class Kept(NamedTuple):
    receipts: Sequence[Receipt] = ()
    commitments: Sequence[str] = ()
    slips: Sequence[tuple[str, Slip]] = ()
    salts: Sequence[str] = ()


def read_kept(
    receipts: Sequence[str],
    commitments: Sequence[str],
    slips: Sequence[Place],
    salts: Sequence[str] = (),
) -> Kept:
    """Each may also be given alone, without a list."""
    return Kept(
        [parse_receipt(each) for each in ([receipts] if isinstance(receipts, str) else receipts)],
        [
            parse_commitment(each)
            for each in ([commitments] if isinstance(commitments, str) else commitments)
        ],
        [
            (str(path), _slip(path))
            for path in ([slips] if isinstance(slips, str | PathLike) else slips)
        ],
        [one_line(each, "A salt") for each in ([salts] if isinstance(salts, str) else salts)],
    )


def _slip(path: Place) -> Slip:
    text = read_text(path)
    try:
        slip = msgspec.json.decode(text, type=Slip)
        sealed = [each.commitment for each in slip.sessions]
        for commitment in (*sealed, *(each.commitment for each in slip.rolls if each.commitment)):
            if parse_commitment(commitment) != commitment:
                raise Refused("a commitment is written in lower case.")
        for roll in slip.rolls:
            parse_dice(roll.dice)
        for receipt in slip.receipts:
            if parse_receipt(receipt).campaign != slip.campaign:
                raise Refused("one of its receipts is from another campaign.")
    except (msgspec.DecodeError, RecursionError, Refused) as error:
        raise Refused(
            f"The slip {path} cannot be read, so it shows nothing either way: "
            f"{str(error).rstrip('.')}.",
            "save it again from the phone.",
            input="slips",
        ) from error
    return slip
