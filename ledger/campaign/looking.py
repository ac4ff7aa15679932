"""Views of the story. None of them writes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.campaign.door import Door
from ledger.inputs.names import Names, resolve
from ledger.story.lookup import moment
from ledger.views.sheet import Board, Sheet, board_of, sheet_of

if TYPE_CHECKING:
    from datetime import date

    from ledger.notation.files import Place
    from ledger.sharing.recap import Recap
    from ledger.story.bookkeeping import Dispute
    from ledger.views.dice import Tally
    from ledger.views.history import Lifetime
    from ledger.views.log import Action, SessionSummary
    from ledger.views.rulebook import RulesView
    from ledger.views.trace import Trace
    from ledger.views.vocabulary import Vocabulary
    from ledger.views.why import Explanation


class Looking(Door):
    def sheet(
        self,
        name: str,
        *,
        at: int | None = None,
        session: int | None = None,
        as_played: bool = False,
    ) -> Sheet:
        """One character: now, just after an action, or at a session's end."""
        with self._store.transaction() as txn:
            world = moment(txn.tables, txn.story, at, session, as_played).world
            return sheet_of(world, Names(world, txn.story.world).one(name))

    def status(
        self,
        *,
        everyone: bool = False,
        at: int | None = None,
        session: int | None = None,
        as_played: bool = False,
    ) -> Board:
        """The whole board; with `everyone`, the dismissed too."""
        with self._store.transaction() as txn:
            return board_of(*moment(txn.tables, txn.story, at, session, as_played), everyone)

    def history(self, name: str) -> Lifetime:
        """Every injury of a lifetime, healed ones too."""
        from ledger.views.history import lifetime_of

        with self._store.transaction() as txn:
            return lifetime_of(txn.story, resolve(txn.story.world, name))

    def log(
        self,
        *,
        session: int | None = None,
        character: str | None = None,
        since: date | str | None = None,
        everything: bool = False,
    ) -> list[Action]:
        """The story's actions; with `everything`, the undone, the void and bookkeeping too."""
        from ledger.views.log import actions_of

        with self._store.transaction() as txn:
            who = None if character is None else resolve(txn.story.world, character).id
            return actions_of(txn.tables, txn.story, session, who, since, everything)

    def replay(self, session: int | None = None) -> list[Action]:
        """A session's actions, by default the latest's."""
        with self._store.transaction() as txn:
            number = txn.story.book.session(session).number
        return self.log(session=number)

    def sessions(self) -> list[SessionSummary]:
        """Every session, oldest first, with its receipt."""
        from ledger.views.log import sessions_of

        with self._store.transaction() as txn:
            return sessions_of(txn.story)

    def why(self, action: int) -> Explanation:
        """An action's dice, table rows, arithmetic, consequences, revisions and disputes."""
        from ledger.views.why import explain

        with self._store.transaction() as txn:
            return explain(txn.tables, txn.story, action)

    def trace(self, name: str) -> Trace:
        """Each number on a sheet, with the actions that made it."""
        from ledger.views.trace import trace

        with self._store.transaction() as txn:
            return trace(txn.story, resolve(txn.story.world, name))

    def disputes(self) -> list[Dispute]:
        """Every dispute, open or resolved."""
        from copy import deepcopy

        with self._store.transaction() as txn:
            return deepcopy(txn.story.book.disputes)

    def dice(self, *, session: int | None = None) -> Tally:
        """How the dice have fallen, and every roll that was taken back."""
        from ledger.views.dice import tally

        with self._store.transaction() as txn:
            return tally(txn.tables, txn.story, session)

    def rules(self) -> RulesView:
        """The rules now in force."""
        from ledger.views.rulebook import view_of

        with self._store.transaction() as txn:
            return view_of(txn.story.world.rules)

    def recap(self, session: int | None = None, *, gm: bool = False) -> Recap:
        """A session, by default the latest, as Markdown in parts that fit a chat message."""
        from ledger.sharing.recap import recap

        with self._store.transaction() as txn:
            return recap(txn.tables, txn.story, session, gm)

    def report(self, path: Place, *, gm: bool = False, overwrite: bool = False) -> None:
        """Writes one HTML page for the players; with `gm`, NPCs and notes are on it too."""
        from ledger.sharing.report import write_report

        with self._store.transaction() as txn:
            write_report(txn.story, path, gm, overwrite)

    def vocabulary(self) -> Vocabulary:
        """The names, parts, sides, stats and options that can be typed now, for completion."""
        from ledger.views.vocabulary import vocabulary_of

        with self._store.transaction() as txn:
            return vocabulary_of(txn.story.world)

    def rules_toml(self) -> str:
        """The rules now in force, as a ruleset file."""
        from ledger.rules.to_toml import to_toml

        with self._store.transaction() as txn:
            return to_toml(txn.story.world.rules)
