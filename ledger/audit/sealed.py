"""Checking the ledger's dice against the seeds that sessions reveal."""

from collections.abc import Mapping

from ledger.audit.verdict import Check
from ledger.history.book import Sitting
from ledger.model import records as r
from ledger.model import seeds
from ledger.notation.dice import parse_dice
from ledger.notation.text import counted
from ledger.projections.revisions import dice_used


class DiceAudit:
    def __init__(self, campaign: str) -> None:
        self.campaign = campaign
        self.seeds, self.dice, self.counter = Check("seeds"), Check("dice"), Check("counter")
        self.sitting = Sitting()
        self._commitments: set[str] = set()
        self._sealed: list[tuple[int, r.DiceDrawn]] = []
        self._unspent: dict[tuple[int, str], tuple[int, r.Throw]] = {}
        self._revealed = self._recomputed = self._drawn = self._abandoned = self._lost = 0

    def see(self, seq: int, event: r.Event) -> None:
        sitting = self.sitting
        if isinstance(event, r.SessionStarted | r.SeedAbandoned):
            if event.commitment in self._commitments:
                self.seeds.fail(seq, "it commits to a seed that was used before")
            self._commitments.add(event.commitment)
        match event:
            case r.SessionStarted() if sitting.open or event.session <= sitting.number:
                self.seeds.fail(seq, f"session {event.session} starts out of turn")
            case r.WordGiven() | r.DiceDrawn() | r.SeedAbandoned() | r.SessionEnded() if (
                event.session != sitting.session
            ):
                self.seeds.fail(seq, f"session {event.session} is not open")
            case r.WordGiven() if sitting.counter:
                self.dice.fail(seq, "a word is given after the session's first roll")
            case r.DiceDrawn():
                self._draw(seq, event)
            case r.SeedAbandoned():
                self._abandoned += 1
                self._lost += self._waiting()
                self._sealed = []
            case r.SessionEnded():
                self._reveal(seq, event)
        self.sitting = sitting.after(event)

    def see_play(
        self, seq: int, action: int, revision: r.Revision, old: Mapping[str, r.Throw]
    ) -> None:
        """A ledger's die in an action was drawn for it, now or for an earlier revision."""
        for purpose, throw in revision.play.throws.items():
            _, drawn = self._unspent.pop((action, purpose), (0, None))
            if throw.total not in parse_dice(throw.dice).totals:
                self.dice.fail(seq, f"{throw.total} cannot come up on {throw.dice}")
            elif (throw.faces or throw.drew or drawn) and throw != (drawn or old.get(purpose)):
                self.dice.fail(seq, f"its {purpose} is not the die that the ledger drew")
            elif drawn and purpose not in dice_used(revision):
                self.dice.fail(seq, f"a {purpose} was drawn for it that it had no need of")

    def end_command(self) -> None:
        for seq, _ in self._unspent.values():
            self.dice.fail(seq, "this die was drawn, but its action does not hold it")
        self._unspent.clear()

    def conclude(self, doubt: str | None) -> list[Check]:
        still = f"session {self.sitting.number} is open, so its seed is still sealed"
        abandoned = f"{counted(self._abandoned, 'seed')} abandoned on import"
        doubts = [doubt, self.sitting.open and still, self._abandoned and abandoned]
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
        return sum(len(drawn.throw.faces) for _, drawn in self._sealed)

    def _draw(self, seq: int, drawn: r.DiceDrawn) -> None:
        if drawn.counter != self.sitting.counter:
            self.counter.fail(seq, f"die {drawn.counter} comes where {self.sitting.counter} should")
        if parse_dice(drawn.throw.dice).total(drawn.throw.faces) != drawn.throw.total:
            self.dice.fail(seq, "its faces do not add up to its total")
        if drawn.throw.drew != seq:
            self.dice.fail(seq, "it claims to be another draw")
        if (drawn.subject, drawn.purpose) in self._unspent:
            self.dice.fail(seq, f"the {drawn.purpose} is drawn a second time")
        self._drawn += len(drawn.throw.faces)
        self._sealed.append((seq, drawn))
        self._unspent[drawn.subject, drawn.purpose] = seq, drawn.throw

    def _reveal(self, seq: int, ended: r.SessionEnded) -> None:
        sitting = self.sitting
        if not seeds.opens(ended.seed, sitting.commitment):
            self.seeds.fail(seq, f"the seed is not the one that session {ended.session} sealed")
            self._lost += self._waiting()
        else:
            self._revealed += 1
            for place, drawn in self._sealed:
                dice = parse_dice(drawn.throw.dice)
                faces = seeds.faces(
                    ended.seed, self.campaign, sitting.number, sitting.words, drawn.counter, dice
                )
                self._recomputed += len(faces)
                if faces != drawn.throw.faces:
                    given, recorded = (", ".join(map(str, f)) for f in (faces, drawn.throw.faces))
                    self.dice.fail(place, f"the seed gives {given}, but the log says {recorded}")
        self._sealed = []
