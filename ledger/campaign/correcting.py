"""Sessions, undo, corrections and disputes."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Unpack

from ledger.actions import disputes, sessions, undo
from ledger.actions.transaction import Confirm
from ledger.campaign.door import Care, Door
from ledger.inputs.inputs import Inputs
from ledger.views.results import Result

if TYPE_CHECKING:
    from ledger.actions.corrections import Correction


class Correcting(Door):
    def start_session(
        self, title: str | None = None, *, number: int | None = None, note: str | None = None
    ) -> Result:
        """Opens a session, and commits to the seed of its dice."""
        return self._write(lambda d, t: sessions.start(d, title, number, t.note), Care(note=note))

    def add_word(self, word: str, *, note: str | None = None) -> Result:
        """Mixes a player's word into the open session's dice, before their first roll."""
        return self._write(lambda d, t: sessions.add_word(d, word, t.note), Care(note=note))

    def end_session(self, *, note: str | None = None) -> Result:
        """Closes the session, reveals its seed and gives its receipt."""
        return self._write(lambda d, t: sessions.end(d, t.note), Care(note=note))

    def undo(
        self, steps: int = 1, *, last_session: bool = False, note: str | None = None
    ) -> Result:
        """Takes back the latest actions and corrections, or the whole latest session."""
        return self._write(lambda d, t: undo.undo(d, steps, last_session, t.note), Care(note=note))

    def redo(self, steps: int = 1, *, note: str | None = None) -> Result:
        """Reverses `undo`, until something new is done."""
        return self._write(lambda d, t: undo.redo(d, steps, t.note), Care(note=note))

    def amend(
        self,
        action: int,
        *,
        unset: Sequence[str] = (),
        note: str | None = None,
        dry_run: bool = False,
        confirm: Confirm | None = None,
        **inputs: Unpack[Inputs],
    ) -> Result:
        """Changes an earlier action's inputs, and recomputes all that followed."""
        care = Care(note=note, dry_run=dry_run, confirm=confirm)
        names = [unset] if isinstance(unset, str) else unset
        return self._correct(lambda correction: correction.amend(action, inputs, names), care)

    def void(self, *actions: int, session: int | None = None, **care: Unpack[Care]) -> Result:
        """Strikes earlier actions, or a session's, and keeps later play."""
        return self._correct(lambda correction: correction.void(actions, session), care)

    def restore(self, *actions: int, session: int | None = None, **care: Unpack[Care]) -> Result:
        """Puts void actions back."""
        return self._correct(lambda correction: correction.restore(actions, session), care)

    def dispute(self, action: int, note: str) -> Result:
        """Marks an action as contested."""
        return self._write(lambda txn, _: disputes.dispute(txn, action, note), Care())

    def resolve(self, action: int, note: str) -> Result:
        """Records how a dispute ended."""
        return self._write(lambda txn, _: disputes.resolve(txn, action, note), Care())

    def _correct(self, work: Callable[["Correction"], Result], care: Care) -> Result:
        from ledger.actions.corrections import Correction

        if stray := care.keys() - Care.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {stray.pop()!r}")
        return self._write(lambda txn, terms: work(Correction(txn, terms)), care)
