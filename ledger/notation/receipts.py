"""A receipt pins the log up to one event, in one word that survives a group chat."""

import re
from typing import NamedTuple

from ledger.errors import Refused
from ledger.notation.text import quoted

_RECEIPT = re.compile(r"([0-9a-f]{16})-([1-9][0-9]{0,8})-([0-9a-f]{64})")


class Receipt(NamedTuple):
    campaign: str
    seq: int
    hash: str

    def __str__(self) -> str:
        return f"{self.campaign}-{self.seq}-{self.hash}"


def parse_receipt(typed: str) -> Receipt:
    match = _RECEIPT.fullmatch("".join(typed.split()).strip("`'\".").lower())
    if not match:
        raise Refused(
            f"{quoted(typed)} is not a receipt.", "paste the whole word that `session end` printed."
        )
    return Receipt(match[1], int(match[2]), match[3])
