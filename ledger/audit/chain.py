"""Checking the hash chain, and receipts against it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from ledger.audit.verdict import MOST_FAULTS, Check
from ledger.errors import Refused
from ledger.notation.receipts import Receipt, is_miscopied
from ledger.notation.text import counted
from ledger.store.rows import GENESIS, Row, link


class Chain:
    """`readable` counts the events that come in order from the first, so that a replay can use
    them; `sound` counts those whose hashes hold as well. A good receipt has `vouched` so far."""

    def __init__(self, receipts: Sequence[Receipt]) -> None:
        self.check = Check("chain")
        self.events = self.readable = self.sound = self.highest = 0
        self.vouched: int | None = None
        self._hashes = {receipt.seq: "" for receipt in receipts}
        self._places = {receipt.hash: 0 for receipt in receipts}
        self._previous: str | None = GENESIS
        self._expected = 1

    def follow(self, blocks: Iterable[Sequence[Row | str]]) -> Iterator[list[Row]]:
        """Checks every event, and passes on those that are readable."""
        for block in blocks:
            readable = self.readable
            for row in block:
                self._take(row)
                if not self.highest and self.events >= MOST_FAULTS:
                    return
            for row in block if self._hashes else ():
                if not isinstance(row, str):
                    self._note(row)
            yield cast("list[Row]", block[: self.readable - readable])
        if not self.events:
            self.check.fail(None, "there are no events at all")
        self.check.conclude(f"{counted(self.events, 'event')}, each hashed onto the one before")

    def _take(self, row: Row | str) -> None:
        previous, expected = self._previous, self._expected
        self.events += 1
        if isinstance(row, str):
            self.check.fail(expected, row)
            self._previous, self._expected = None, expected + 1
            return
        if row.seq != expected:
            self.check.fail(
                min(expected, max(row.seq, self.readable + 1)),
                f"event {row.seq} stands where event {expected} should",
            )
        elif previous is not None and row.hash != link(previous, row):
            self.check.fail(row.seq, "its hash does not match its content and the one before")
        if row.seq == self.events == self.readable + 1:
            self.readable += 1
        if not self.check.faults:
            self.sound = row.seq
        self.highest = max(self.highest, row.seq)
        self._previous, self._expected = row.hash, row.seq + 1

    def _note(self, row: Row) -> None:
        if row.seq in self._hashes:
            self._hashes[row.seq] = row.hash
        if row.hash in self._places:
            self._places[row.hash] = row.seq

    def against(self, receipts: Iterable[Receipt], campaign: str | None) -> list[Check]:
        """A check for each, in the order of their events."""
        checks, holding = [], [0]
        for receipt in sorted(set(receipts), key=lambda receipt: receipt.seq):
            self._check_copied_rightly(receipt, campaign)
            check = Check(f"receipt for event {receipt.seq}")
            if campaign not in (None, receipt.campaign):
                check.fail(None, "it is from another campaign, so it shows nothing about this one")
            elif receipt.seq > self.highest:
                check.fail(
                    self.highest + 1, f"the log ends at event {self.highest}: its tail is cut"
                )
            elif receipt.seq > self.sound:
                check.fail(self.sound + 1, "the chain breaks before it reaches the receipt")
            elif self._hashes[receipt.seq] != receipt.hash:
                first = next(seq for seq in reversed(holding) if seq < receipt.seq) + 1
                events = f"something in events {first} to " if first < receipt.seq else "event "
                since = "was rewritten, or an earlier copy was restored and played on"
                check.fail(receipt.seq, f"{events}{receipt.seq} {since}")
            else:
                holding.append(receipt.seq)
                self.vouched = max(self.vouched or 0, receipt.seq)
            check.conclude("nothing up to it has changed")
            checks.append(check)
        return checks

    def _check_copied_rightly(self, receipt: Receipt, campaign: str | None) -> None:
        place, fits = self._places[receipt.hash], campaign in (None, receipt.campaign)
        misplaced = place and not self.check.faults and (place != receipt.seq or not fits)
        if misplaced or is_miscopied(receipt.hash, self._hashes[receipt.seq]):
            raise Refused(
                f"The receipt for event {receipt.seq} is nearly one of this log's, so it was "
                "miscopied. That shows nothing either way.",
                "paste it again, whole.",
                input="receipts",
            )
