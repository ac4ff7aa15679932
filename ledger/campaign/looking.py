"""Views of the story. None of them writes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.binding.names import Names, resolve
from ledger.campaign.door import Door
from ledger.history.lookup import moment
from ledger.projections.sheet import Board, Sheet, board_of, sheet_of

if TYPE_CHECKING:
    from datetime import date

    from ledger.audit.tally import Tally
    from ledger.history.book import Dispute
    from ledger.notation.files import Place
    from ledger.projections.explain import Explanation
    from ledger.projections.lifetime import Lifetime
    from ledger.projections.listing import Action, SessionSummary
    from ledger.projections.rulebook import RulesView
    from ledger.projections.trace import Trace
    from ledger.projections.vocabulary import Vocabulary
    from ledger.sharing.recap import Recap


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
        with self._access.desk() as desk:
            world = moment(desk.tables, desk.story, at, session, as_played).world
            return sheet_of(world, Names(world, desk.story.world).one(name))

    def status(
        self,
        *,
        everyone: bool = False,
        at: int | None = None,
        session: int | None = None,
        as_played: bool = False,
    ) -> Board:
        """The whole board; with `everyone`, the dismissed too."""
        with self._access.desk() as desk:
            return board_of(*moment(desk.tables, desk.story, at, session, as_played), everyone)

    def history(self, name: str) -> Lifetime:
        """Every injury of a lifetime, healed ones too."""
        from ledger.projections.lifetime import lifetime_of

        with self._access.desk() as desk:
            return lifetime_of(desk.story, resolve(desk.story.world, name))

    def log(
        self,
        *,
        session: int | None = None,
        character: str | None = None,
        since: date | str | None = None,
        everything: bool = False,
    ) -> list[Action]:
        """The story's actions; with `everything`, the undone, the void and bookkeeping too."""
        from ledger.projections.listing import actions_of

        with self._access.desk() as desk:
            who = None if character is None else resolve(desk.story.world, character).id
            return actions_of(desk.tables, desk.story, session, who, since, everything)

    def replay(self, session: int | None = None) -> list[Action]:
        """A session's actions, by default the latest's."""
        with self._access.desk() as desk:
            number = desk.story.book.session(session).number
        return self.log(session=number)

    def sessions(self) -> list[SessionSummary]:
        """Every session, oldest first, with its receipt."""
        from ledger.projections.listing import sessions_of

        with self._access.desk() as desk:
            return sessions_of(desk.story)

    def why(self, action: int) -> Explanation:
        """An action's dice, table rows, arithmetic, consequences, revisions and disputes."""
        from ledger.projections.explain import explain

        with self._access.desk() as desk:
            return explain(desk.tables, desk.story, action)

    def trace(self, name: str) -> Trace:
        """Each number on a sheet, with the actions that made it."""
        from ledger.projections.trace import trace

        with self._access.desk() as desk:
            return trace(desk.story, resolve(desk.story.world, name))

    def disputes(self) -> list[Dispute]:
        """Every dispute, open or resolved."""
        from copy import deepcopy

        with self._access.desk() as desk:
            return deepcopy(desk.story.book.disputes)

    def dice(self, *, session: int | None = None) -> Tally:
        """How the dice have fallen, and every roll that was taken back."""
        from ledger.audit.tally import tally

        with self._access.desk() as desk:
            return tally(desk.tables, desk.story, session)

    def rules(self) -> RulesView:
        """The rules now in force."""
        from ledger.projections.rulebook import view_of

        with self._access.desk() as desk:
            return view_of(desk.story.world.rules)

    def recap(self, session: int | None = None, *, gm: bool = False) -> Recap:
        """A session, by default the latest, as Markdown in parts that fit a chat message."""
        from ledger.sharing.recap import recap

        with self._access.desk() as desk:
            return recap(desk.tables, desk.story, session, gm)

    def report(self, path: Place, *, gm: bool = False, overwrite: bool = False) -> None:
        """Writes one HTML page for the players; with `gm`, NPCs and notes are on it too."""
        from ledger.sharing.report import write_report

        with self._access.desk() as desk:
            write_report(desk.story, path, gm, overwrite)

    def vocabulary(self) -> Vocabulary:
        """The names, parts, sides, stats and options that can be typed now, for completion."""
        from ledger.projections.vocabulary import vocabulary_of

        with self._access.desk() as desk:
            return vocabulary_of(desk.story.world)

    def rules_toml(self) -> str:
        """The rules now in force, as a ruleset file."""
        from ledger.rules.writing import to_toml

        with self._access.desk() as desk:
            return to_toml(desk.story.world.rules)
