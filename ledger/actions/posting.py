"""Sending the group its news. Nothing is written to the log, and no lock is held meanwhile."""

import os
import time
from hashlib import sha256
from typing import Literal

from msgspec import Struct

from ledger.actions.unit_of_work import Transaction, UnitOfWork
from ledger.errors import Refused
from ledger.notation.receipts import Receipt
from ledger.notation.text import counted, listed
from ledger.sharing.chat import inert
from ledger.sharing.discord import VARIABLE, NotSent, any_address, discord_address, send
from ledger.sharing.recap import recap
from ledger.store.remembered import Remembered
from ledger.store.tables import Tables

News = Literal["recap", "receipt", "commitment"]
Source = Literal["variable", "saved"]


class Posted(Struct):
    """Of so many `parts`, those that were `sent` just now. The others had gone before."""

    what: News
    parts: int
    sent: list[int]

    @property
    def text(self) -> str:
        if self.parts == 1 or len(self.sent) == self.parts:
            whole = f", in {counted(self.parts, 'part')}" if self.parts > 1 else ""
            return f"The {self.what} was posted to Discord{whole}"
        rest = f"{_parts(self.sent)} of {self.parts}"
        return f"The rest of the {self.what} was posted to Discord: {rest}"


def source_of(tables: Tables) -> Source | None:
    if os.environ.get(VARIABLE, "").strip():
        return "variable"
    return "saved" if tables.can_remember and Remembered(tables, "webhook").all() else None


def save_address(tables: Tables, typed: str | None) -> None:
    kept = Remembered(tables, "webhook")
    kept.forget("address")
    if typed is not None:
        kept.put("address", discord_address(typed))


def address_for(work: UnitOfWork) -> str:
    """It is refused inside a transaction, since what was posted could yet be rolled back."""
    with work.tables() as tables:
        if (source := source_of(tables)) is None:
            raise Refused(
                "No Discord webhook has been given.",
                f"save its address on the screen, under Campaign, or put it in {VARIABLE}.",
                "missing",
            )
        saved = Remembered(tables, "webhook").get("address") or ""
    return any_address(os.environ[VARIABLE]) if source == "variable" else discord_address(saved)


def is_unfinished(work: UnitOfWork, what: News) -> bool:
    address = address_for(work)
    with work.transaction() as txn:
        if what == "commitment" and not txn.story.book.latest.open:
            return False
        name = _digest(address, _news(txn, what, None)[0])
        return Remembered(txn.tables, "posted").get(name) is not None


def post(work: UnitOfWork, what: News, session: int | None) -> Posted:
    """Each part that goes is remembered until the last has, so trying again sends the rest."""
    address = address_for(work)
    with work.transaction() as txn:
        subject, parts = _news(txn, what, session)
        name = _digest(address, subject)
        gone = (Remembered(txn.tables, "posted").get(name) or "").split()
    posted, pause = Posted(what, len(parts), []), 0.0
    for number, part in enumerate(parts, 1):
        if _digest(part) in gone:
            continue
        _remember(work, name, gone)
        time.sleep(pause)
        try:
            pause = send(address, part)
        except NotSent as failure:
            went = [n for n, each in enumerate(parts, 1) if _digest(each) in gone]
            raise _refusal(posted, failure, went, number) from None
        gone.append(_digest(part))
        posted.sent.append(number)
    _remember(work, name, None)
    return posted


def _news(txn: Transaction, what: News, session: int | None) -> tuple[str, list[str]]:
    """What it is about, and its parts."""
    story, title = txn.story, inert(txn.story.title)
    if what == "recap":
        written = recap(txn.tables, story, session, gm=False)
        return f"recap {written.session}", written.parts
    if what == "receipt":
        receipt = Receipt(story.campaign, story.tip.seq, story.tip.hash)
        return what, [f"**{title}**\nA receipt for the record so far: `{receipt}`"]
    if not (latest := story.book.latest).open:
        raise Refused("No session is open.", "start one.").offering("start_session")
    sealed = f"Its dice are sealed under this commitment: `{latest.commitment}`"
    return latest.commitment, [f"**{title}, session {latest.number}**\n{sealed}"]


def _remember(work: UnitOfWork, name: str, gone: list[str] | None) -> None:
    with work.transaction(write=True) as txn:
        kept = Remembered(txn.tables, "posted")
        kept.forget(name)
        if gone is not None:
            kept.put(name, " ".join(gone))


def _refusal(posted: Posted, failure: NotSent, went: list[int], failed: int) -> Refused:
    what, several = f"The {posted.what}", posted.parts > 1
    said = [f"{failure.why}."]
    if went:
        said.append(f"Of the {posted.what}'s {posted.parts} parts, {_parts(went)} went.")
    if failure.may_have_arrived:
        doubtful = f"Part {failed} of {posted.parts}" if several else what
        said.append(f"{doubtful} may or may not have arrived.")
    elif not went:
        said.append(f"{what} was not posted.")
    again = "trying again sends the rest." if went else "try again later."
    return Refused(" ".join(said), failure.hint or again)


def _parts(numbers: list[int]) -> str:
    return f"part{'s' * (len(numbers) > 1)} {listed(map(str, numbers), most=100)}"


def _digest(*texts: str) -> str:
    return sha256("\n".join(texts).encode()).hexdigest()[:32]
