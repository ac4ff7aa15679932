"""What the bookkeeping events add up to: sessions, the dice counter, corrections and disputes."""

from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import Refused
from ledger.model import records as r
from ledger.notation.receipts import Receipt
from ledger.store.rows import Row
from ledger.story.pages import PageCache


class SessionState(Struct, frozen=True):
    """The latest session, with what its next die depends on. Number 0 is before the first."""

    number: int = 0
    open: bool = False
    commitment: str = ""
    words: tuple[str, ...] = ()
    counter: int = 0

    @property
    def session(self) -> int | None:
        return self.number if self.open else None

    def after(self, event: r.Event) -> "SessionState":
        match event:
            case r.DiceDrawn():
                return replace(self, counter=event.counter + len(event.rolled.faces))
            case r.SessionStarted():
                return SessionState(event.session, True, event.commitment)
            case r.WordGiven():
                return replace(self, words=(*self.words, event.word))
            case r.SeedAbandoned():
                return replace(self, commitment=event.commitment)
            case r.SessionEnded():
                return SessionState(self.number)
        return self


class Reseal(Struct, array_like=True):
    """A seed was abandoned in that action, for the one under this commitment."""

    action: int
    at: str
    commitment: str


class Session(Struct, array_like=True):
    """`first` and `last` are the actions that began and ended it; `seq` and `hash` its receipt."""

    number: int
    title: str | None
    first: int
    started: str
    commitment: str
    last: int | None = None
    seq: int | None = None
    hash: str | None = None
    words: list[str] = []
    reseals: list[Reseal] = []

    def receipt(self, campaign: str) -> str | None:
        return str(Receipt(campaign, self.seq, self.hash)) if self.seq and self.hash else None


class Dispute(Struct):
    """`action` is the one contested, perhaps `by` a player's character. The `resolution` is the
    GM's own note, and the `answer` is for the players. Times are UTC."""

    action: int
    note: str
    opened: str
    resolution: str | None = None
    resolved: str | None = None
    answer: str | None = None
    by: str | None = None
    closed_in: int | None = None


class Switching(Struct, array_like=True, gc=False):
    """A correction, an undo or a redo, and the `earliest` action that it has to do with."""

    action: int
    seq: int
    earliest: int


class Correction(Struct, array_like=True, gc=False):
    verb: r.Correcting
    targets: tuple[int, ...]
    note: str | None
    undone: bool = False


class Bookkeeping:
    def __init__(self, pages: PageCache, latest: SessionState) -> None:
        self.pages = pages
        self.latest = latest

    @property
    def sessions(self) -> list[Session]:
        return self.pages.read("sessions", list[Session])

    @property
    def disputes(self) -> list[Dispute]:
        return self.pages.read("disputes", list[Dispute])

    @property
    def contested(self) -> set[int]:
        return {dispute.action for dispute in self.disputes if dispute.resolved is None}

    @property
    def inserted(self) -> dict[int, int]:
        """For each action played with --before, the action that it was put before."""
        return self.pages.read("inserted", dict[int, int])

    @property
    def corrections(self) -> dict[int, Correction]:
        """By their own actions."""
        return self.pages.read("corrections", dict[int, Correction])

    @property
    def amended(self) -> set[int]:
        standing = (each for each in self.corrections.values() if not each.undone)
        return {action for each in standing if each.verb == "amend" for action in each.targets}

    def switchings_after(self, action: int) -> list[int]:
        """The later events that may have switched this action, or anything that came before it."""
        switchings = self.pages.read("switchings", list[Switching])
        return [each.seq for each in switchings if each.earliest <= action < each.action]

    @property
    def ties(self) -> dict[int, list[int]]:
        """For an action, or 0 for the clock, the actions that have ever depended on it."""
        return self.pages.read("ties", dict[int, list[int]])

    @property
    def concealed(self) -> list[int]:
        """The actions that have ever been secret."""
        return self.pages.read("concealed", list[int])

    @property
    def salts(self) -> dict[str, int]:
        """Each salt of the open session, and the event that last drew with it."""
        return self.pages.read("salts", dict[str, int])

    @property
    def offers(self) -> dict[str, r.Rolled]:
        """By the id of the owed roll."""
        return self.pages.read("offers", dict[str, r.Rolled])

    def session(self, number: int | None) -> Session:
        """None is the latest."""
        for session in reversed(self.sessions):
            if number in (None, session.number):
                return session
        if number is None:
            raise Refused("No session has been played yet.", "start one.").offering("start_session")
        raise Refused(f"There is no session {number}.", "see the list of sessions.").offering(
            "sessions"
        )

    def note(self, row: Row, event: r.Event) -> None:
        self.latest = self.latest.after(event)
        match event:
            case r.DiceDrawn():
                pass
            case r.SessionStarted():
                session = Session(event.session, event.title, row.action, row.at, event.commitment)
                self.pages.edit("sessions", list[Session]).append(session)
            case r.SessionEnded():
                for session in self.pages.edit("sessions", list[Session])[-1:]:
                    session.last, session.seq, session.hash = row.action, row.seq, row.hash
                if self.salts:
                    self.pages.edit("salts", dict[str, int]).clear()
            case r.DiceSalted():
                self.pages.edit("salts", dict[str, int])[event.salt] = row.seq
            case r.RollOffered():
                offers = self.pages.edit("offers", dict[str, r.Rolled])
                offers[f"{event.subject}:{event.purpose}"] = event.rolled
            case r.WordGiven():
                for session in self.pages.edit("sessions", list[Session])[-1:]:
                    session.words.append(event.word)
            case r.SeedAbandoned():
                for session in self.pages.edit("sessions", list[Session])[-1:]:
                    session.reseals.append(Reseal(row.action, row.at, event.commitment))
            case r.Corrected() | r.Rewound():
                self._switching(row, event)
            case r.Tied():
                ties = self.pages.edit("ties", dict[int, list[int]])
                ties.setdefault(event.to, []).append(event.subject)
            case r.Concealed():
                self.pages.edit("concealed", list[int]).append(event.subject)
            case r.Disputed():
                dispute = Dispute(event.subject, event.note, row.at, by=event.by)
                self.pages.edit("disputes", list[Dispute]).append(dispute)
            case r.Resolved():
                for dispute in self.pages.edit("disputes", list[Dispute]):
                    if dispute.action == event.subject and dispute.resolved is None:
                        dispute.resolution, dispute.resolved = event.note or None, row.at
                        dispute.answer, dispute.closed_in = event.answer, event.session

    def _switching(self, row: Row, event: r.Corrected | r.Rewound) -> None:
        about = [switch.action for switch in event.switches]
        if isinstance(event, r.Corrected):
            made = Correction(event.verb, event.targets, event.note)
            self.pages.edit("corrections", dict[int, Correction])[row.action] = made
            if event.before is not None:
                self.pages.edit("inserted", dict[int, int])[row.action] = event.before
                about.append(event.before)
        else:
            rewound = (*event.undone, *event.redone)
            about += rewound
            for action in (each for each in rewound if each in self.corrections):
                corrections = self.pages.edit("corrections", dict[int, Correction])
                corrections[action].undone = action in event.undone
        switching = Switching(row.action, row.seq, min(about, default=row.action))
        self.pages.edit("switchings", list[Switching]).append(switching)
