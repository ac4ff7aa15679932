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
    match = _RECEIPT.fullmatch(_as_pasted(typed))
    if not match:
        raise Refused(
            f"{quoted(typed)} is not a receipt.",
            "paste the whole word that was given as the receipt.",
        )
    return Receipt(match[1], int(match[2]), match[3])


def parse_commitment(typed: str) -> str:
    text = _as_pasted(typed)
    if _RECEIPT.fullmatch(text):
        raise Refused(f"{quoted(typed)} is a receipt, not a commitment.", "give it as “Receipt”.")
    if not re.fullmatch("[0-9a-f]{64}", text):
        raise Refused(
            f"{quoted(typed)} is not a commitment.",
            "paste the 64 letters and digits that were printed when the session began.",
        )
    return text


def is_miscopied(typed: str, true: str) -> bool:
    """Two hashes of different things agree in few places, so a near miss is a slip of the hand."""
    return (
        len(typed) == len(true) and 0 < sum(a != b for a, b in zip(typed, true, strict=True)) <= 16
    )


def _as_pasted(typed: str) -> str:
    return "".join(typed.split()).strip("`'\".").lower()
