"""Checking the ledger's dice against the seeds that sessions reveal."""

from collections.abc import Mapping

from ledger.audit.verdict import Check
from ledger.model import records as r
from ledger.model import seeds
from ledger.notation.dice import parse_dice
from ledger.notation.text import counted
from ledger.store import codec
from ledger.store.log import Log
from ledger.store.rows import Row
from ledger.story.bookkeeping import SessionState

Drawn = r.DiceDrawn | r.DiceSalted
_OF_SESSIONS = (
    r.SessionStarted,
    r.WordGiven,
    r.DiceDrawn,
    r.DiceSalted,
    r.SeedAbandoned,
    r.SessionEnded,
)


class DiceAudit:
    """After an event of a session that cannot be read, it is `_blind` until the next session."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.campaign = ""
        self.seeds, self.dice, self.counter = Check("seeds"), Check("dice"), Check("counter")
        self.latest = SessionState()
        self._commitments: set[str] = set()
        self._sealed: list[tuple[int, Drawn]] = []
        self._offered: dict[tuple[int, str], r.Rolled] = {}
        self._salts: dict[tuple[int, str], r.DiceSalted] = {}
        self._unspent: dict[tuple[int, str], tuple[int, r.Rolled]] = {}
        self._revealed = self._recomputed = self._drawn = self._abandoned = self._lost = 0
        self._blind = False
        self._unread: list[int] = []

    def see(self, row: Row, event: r.Event | None) -> None:
        if event is None and row.type in (codec.NAMES[kind] for kind in _OF_SESSIONS):
            self._blind = True
            self._unread.append(row.seq)
        elif isinstance(event, r.CampaignStarted) and row.seq == 1:
            self.campaign = event.campaign
        elif self._blind and isinstance(event, r.SessionStarted):
            self._blind, self._sealed, self.latest = False, [], SessionState(self.latest.number)
            self._follow(row.seq, event)
        elif event and not self._blind:
            self._follow(row.seq, event)

    def _follow(self, seq: int, event: r.Event) -> None:
        latest = self.latest
        if isinstance(event, r.SessionStarted | r.SeedAbandoned):
            if event.commitment in self._commitments:
                self.seeds.fail(seq, "it commits to a seed that was used before")
            self._commitments.add(event.commitment)
        match event:
            case r.SessionStarted() if latest.open or event.session <= latest.number:
                self.seeds.fail(seq, f"session {event.session} starts out of turn")
            case (
                r.WordGiven()
                | r.DiceDrawn()
                | r.DiceSalted()
                | r.SeedAbandoned()
                | r.SessionEnded()
            ) if event.session != latest.session:
                self.seeds.fail(seq, f"session {event.session} is not open")
            case r.WordGiven() if latest.counter:
                self.dice.fail(seq, "a word is given after the session's first roll")
            case r.DiceDrawn() | r.DiceSalted():
                self._draw(seq, event)
            case r.RollOffered():
                self._offer(seq, event)
            case r.SeedAbandoned():
                self._abandoned += 1
                self._lost += self._waiting()
                self._sealed = []
            case r.SessionEnded():
                self._reveal(seq, event)
        self.latest = latest.after(event)

    def see_play(
        self, seq: int, action: int, play: r.Play, held: Mapping[str, r.Rolled] | None
    ) -> None:
        """A ledger's die in an action was drawn for it now, or `held` by its last revision."""
        used = play.used if self._unspent else {}
        for purpose, rolled in play.rolls.items():
            _, drawn = self._unspent.pop((action, purpose), (0, None))
            if rolled.total not in parse_dice(rolled.dice).totals:
                self.dice.fail(seq, f"{rolled.total} cannot come up on {rolled.dice}")
            elif self._blind or not (drawn or self._claims_a_draw(action, purpose, rolled)):
                continue
            elif rolled != (drawn or self._earlier(action, purpose, rolled, held)):
                self.dice.fail(seq, f"its {purpose} is not the die that the ledger drew")
            elif drawn and purpose not in used:
                self.dice.fail(seq, f"a {purpose} was drawn for it that it had no need of")

    def _claims_a_draw(self, action: int, purpose: str, rolled: r.Rolled) -> bool:
        """A player's offer was checked when it was made."""
        return bool(rolled.faces or rolled.drew) and rolled != self._offered.get((action, purpose))

    def _earlier(
        self, action: int, purpose: str, rolled: r.Rolled, held: Mapping[str, r.Rolled] | None
    ) -> r.Rolled | None:
        """Where the story is not known, it is enough that the die was once drawn for this."""
        if held is not None or not 0 < (rolled.drew or 0) <= self.log.size:
            return (held or {}).get(purpose)
        if rolled.drew in self._unread:
            return rolled
        row = self.log.row(rolled.drew or 0)
        drawn = (
            codec.decode(row)
            if row.type in (codec.NAMES[r.DiceDrawn], codec.NAMES[r.DiceSalted])
            else None
        )
        return (
            drawn.rolled if drawn and (drawn.subject, drawn.purpose) == (action, purpose) else None
        )

    def check_all_spent(self) -> None:
        for seq, _ in self._unspent.values():
            self.dice.fail(seq, "this die was drawn, but its action does not hold it")

    def end_command(self) -> None:
        self._unspent.clear()

    def conclude(self, doubt: str | None) -> list[Check]:
        if self._unread:
            doubt = f"event {self._unread[0]} cannot be read, so its session went unchecked"
        still = f"session {self.latest.number} is open, so its seed is still sealed"
        abandoned = f"{counted(self._abandoned, 'seed')} abandoned"
        doubts = [doubt, self.latest.open and still, self._abandoned and abandoned]
        self.seeds.conclude(
            f"{self._revealed:,} revealed, each matching its commitment",
            "; ".join(str(text) for text in doubts if text),
        )
        unchecked = self._lost + self._waiting()
        self.dice.conclude(
            f"{self._recomputed:,} recomputed",
            doubt or (f"{unchecked:,} without a revealed seed" if unchecked else None),
        )
        self.counter.conclude(f"{self._drawn:,} drawn, with no gap", doubt)
        return [self.seeds, self.dice, self.counter]

    def _waiting(self) -> int:
        return sum(len(drawn.rolled.faces) for _, drawn in self._sealed)

    def _draw(self, seq: int, drawn: Drawn) -> None:
        if isinstance(drawn, r.DiceSalted):
            if not drawn.repeats(self._salts.setdefault((drawn.session, drawn.salt), drawn)):
                self.dice.fail(seq, "its salt was used for another roll of this session")
        elif drawn.counter != self.latest.counter:
            self.counter.fail(seq, f"die {drawn.counter} comes where {self.latest.counter} should")
        if parse_dice(drawn.rolled.dice).total(drawn.rolled.faces) != drawn.rolled.total:
            self.dice.fail(seq, "its faces do not add up to its total")
        if drawn.rolled.drew != seq:
            self.dice.fail(seq, "it claims to be another draw")
        if (drawn.subject, drawn.purpose) in self._unspent:
            self.dice.fail(seq, f"the {drawn.purpose} is drawn a second time")
        self._drawn += len(drawn.rolled.faces)
        self._sealed.append((seq, drawn))
        self._unspent[drawn.subject, drawn.purpose] = seq, drawn.rolled

    def _offer(self, seq: int, offer: r.RollOffered) -> None:
        """It holds a drawn die until its action does."""
        _, drawn = self._unspent.pop((offer.subject, offer.purpose), (0, None))
        if (drawn or offer.rolled.faces or offer.rolled.drew) and offer.rolled != drawn:
            self.dice.fail(seq, "it is not the die that the ledger drew")
        self._offered[offer.subject, offer.purpose] = offer.rolled

    def _reveal(self, seq: int, ended: r.SessionEnded) -> None:
        latest = self.latest
        if not seeds.opens(ended.seed, latest.commitment):
            self.seeds.fail(seq, f"the seed is not the one that session {ended.session} sealed")
            self._lost += self._waiting()
        else:
            self._revealed += 1
            for place, drawn in self._sealed:
                faces = self._faces(ended.seed, drawn)
                self._recomputed += len(faces)
                if faces != drawn.rolled.faces:
                    given, recorded = (", ".join(map(str, f)) for f in (faces, drawn.rolled.faces))
                    self.dice.fail(place, f"the seed gives {given}, but the log says {recorded}")
        self._sealed = []

    def _faces(self, seed: str, drawn: Drawn) -> tuple[int, ...]:
        dice, latest = parse_dice(drawn.rolled.dice), self.latest
        if isinstance(drawn, r.DiceSalted):
            return seeds.salted_faces(seed, self.campaign, latest.number, drawn.salt, dice)
        return seeds.faces(seed, self.campaign, latest.number, latest.words, drawn.counter, dice)
