"""Checking the ledger's dice against the seeds that sessions reveal."""

from collections.abc import Mapping

from ledger.audit.verdict import Check
from ledger.model import records as r
from ledger.model import seeds
from ledger.notation.dice import parse_dice
from ledger.notation.text import counted
from ledger.story.bookkeeping import SessionState
from ledger.views.revisions import dice_used


class DiceAudit:
    def __init__(self, campaign: str) -> None:
        self.campaign = campaign
        self.seeds, self.dice, self.counter = Check("seeds"), Check("dice"), Check("counter")
        self.latest = SessionState()
        self._commitments: set[str] = set()
        self._sealed: list[tuple[int, r.DiceDrawn]] = []
        self._unspent: dict[tuple[int, str], tuple[int, r.Rolled]] = {}
        self._revealed = self._recomputed = self._drawn = self._abandoned = self._lost = 0

    def see(self, seq: int, event: r.Event) -> None:
        latest = self.latest
        if isinstance(event, r.SessionStarted | r.SeedAbandoned):
            if event.commitment in self._commitments:
                self.seeds.fail(seq, "it commits to a seed that was used before")
            self._commitments.add(event.commitment)
        match event:
            case r.SessionStarted() if latest.open or event.session <= latest.number:
                self.seeds.fail(seq, f"session {event.session} starts out of turn")
            case r.WordGiven() | r.DiceDrawn() | r.SeedAbandoned() | r.SessionEnded() if (
                event.session != latest.session
            ):
                self.seeds.fail(seq, f"session {event.session} is not open")
            case r.WordGiven() if latest.counter:
                self.dice.fail(seq, "a word is given after the session's first roll")
            case r.DiceDrawn():
                self._draw(seq, event)
            case r.SeedAbandoned():
                self._abandoned += 1
                self._lost += self._waiting()
                self._sealed = []
            case r.SessionEnded():
                self._reveal(seq, event)
        self.latest = latest.after(event)

    def see_play(
        self, seq: int, action: int, revision: r.Revision, old: Mapping[str, r.Rolled]
    ) -> None:
        """A ledger's die in an action was drawn for it, now or for an earlier revision."""
        for purpose, rolled in revision.play.rolls.items():
            _, drawn = self._unspent.pop((action, purpose), (0, None))
            if rolled.total not in parse_dice(rolled.dice).totals:
                self.dice.fail(seq, f"{rolled.total} cannot come up on {rolled.dice}")
            elif (rolled.faces or rolled.drew or drawn) and rolled != (drawn or old.get(purpose)):
                self.dice.fail(seq, f"its {purpose} is not the die that the ledger drew")
            elif drawn and purpose not in dice_used(revision):
                self.dice.fail(seq, f"a {purpose} was drawn for it that it had no need of")

    def end_command(self) -> None:
        for seq, _ in self._unspent.values():
            self.dice.fail(seq, "this die was drawn, but its action does not hold it")
        self._unspent.clear()

    def conclude(self, doubt: str | None) -> list[Check]:
        still = f"session {self.latest.number} is open, so its seed is still sealed"
        abandoned = f"{counted(self._abandoned, 'seed')} abandoned on import"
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

    def _draw(self, seq: int, drawn: r.DiceDrawn) -> None:
        if drawn.counter != self.latest.counter:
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

    def _reveal(self, seq: int, ended: r.SessionEnded) -> None:
        latest = self.latest
        if not seeds.opens(ended.seed, latest.commitment):
            self.seeds.fail(seq, f"the seed is not the one that session {ended.session} sealed")
            self._lost += self._waiting()
        else:
            self._revealed += 1
            for place, drawn in self._sealed:
                dice = parse_dice(drawn.rolled.dice)
                faces = seeds.faces(
                    ended.seed, self.campaign, latest.number, latest.words, drawn.counter, dice
                )
                self._recomputed += len(faces)
                if faces != drawn.rolled.faces:
                    given, recorded = (", ".join(map(str, f)) for f in (faces, drawn.rolled.faces))
                    self.dice.fail(place, f"the seed gives {given}, but the log says {recorded}")
        self._sealed = []
