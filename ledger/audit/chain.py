"""Checking the hash chain, and receipts against it."""

from collections.abc import Iterable, Sequence

from ledger.audit.verdict import MOST_FAULTS, Check
from ledger.notation.receipts import Receipt
from ledger.notation.text import counted
from ledger.store.rows import GENESIS, Row, link


class Chain:
    """`readable` counts the events that come in order from the first, so that a replay can use
    them; `sound` counts those whose hashes hold as well."""

    def __init__(self, rows: Iterable[Row | str], receipts: Sequence[Receipt]) -> None:
        self.check = Check("chain")
        self.events = self.readable = self.sound = self.highest = 0
        self._receipts = sorted(set(receipts), key=lambda receipt: receipt.seq)
        self._hashes = {receipt.seq: "" for receipt in receipts}
        self._follow(rows)
        if not self.events:
            self.check.fail(None, "there are no events at all")
        self.check.conclude(f"{counted(self.events, 'event')}, each hashed onto the one before")

    def _follow(self, rows: Iterable[Row | str]) -> None:
        previous: str | None = GENESIS
        expected = 1
        for row in rows:
            self.events += 1
            if isinstance(row, str):
                self.check.fail(expected, row)
                previous, expected = None, expected + 1
                if not self.highest and self.events >= MOST_FAULTS:
                    return
                continue
            if row.seq != expected:
                self.check.fail(
                    min(expected, max(row.seq, self.readable + 1)),
                    f"event {row.seq} stands where event {expected} should",
                )
            elif previous is not None and row.hash != link(previous, row):
                self.check.fail(row.seq, "its hash does not match its content and the one before")
            self.readable += row.seq == self.events == self.readable + 1
            self.sound += not self.check.faults
            self.highest = max(self.highest, row.seq)
            if row.seq in self._hashes:
                self._hashes[row.seq] = row.hash
            previous, expected = row.hash, row.seq + 1

    def against_receipts(self, campaign: str | None) -> tuple[list[Check], int | None]:
        """A check for each, and the last event that a good one vouches for."""
        checks, vouched = [], None
        for receipt in self._receipts:
            check = Check(f"receipt for event {receipt.seq}")
            if campaign not in (None, receipt.campaign):
                check.fail(None, "it is from another campaign")
            elif receipt.seq > self.highest:
                check.fail(
                    self.highest + 1, f"the log ends at event {self.highest}: its tail is cut"
                )
            elif receipt.seq > self.sound:
                check.fail(self.sound + 1, "the chain breaks before it reaches the receipt")
            elif self._hashes[receipt.seq] != receipt.hash:
                since = (vouched or 0) + 1
                check.fail(
                    receipt.seq, f"something in events {since} to {receipt.seq} was rewritten"
                )
            else:
                vouched = receipt.seq
            check.conclude("nothing up to it has changed")
            checks.append(check)
        return checks or [Check("receipts", "unverifiable", "none was given")], vouched
