"""Where each roll's total comes from: typed, answered, on record, drawn, or nowhere yet."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence

from ledger import limits
from ledger.actions.whose_dice import Usual
from ledger.deciding.draft import Draft
from ledger.errors import Refused, blaming
from ledger.inputs.form import ANYONE, LATER, OTHERS, ROLL, Form
from ledger.inputs.totals import owner_of
from ledger.model.outcomes import Outcome, RollOwed
from ledger.model.records import Rolled
from ledger.model.terms import NeededRoll
from ledger.narration.words import roll_question
from ledger.notation.dice import Dice, parse_dice
from ledger.notation.ratios import parse_ratio
from ledger.notation.text import listed

# None leaves the die undrawn, as a preview does.
Draw = Callable[[int, NeededRoll, Dice], Rolled | None]


class DiceSource:
    """The engine's `Supply`.

    `asked` has each roll that the engine called for, with any total that was on record.
    """

    def __init__(self, form: Form, usual: Usual, draw: Draw, flagged: tuple[str, ...]) -> None:
        self.form = form
        self.usual = usual
        self.draw = draw
        self.flagged = flagged
        self.undrawn: list[NeededRoll] = []
        self.unanswered: list[NeededRoll] = []
        self.drew = self.drew_before_asking = False
        self.grading: Mapping[str, Callable[[int], object]] = {}
        self.work = 0
        self._queues = {who: deque(values) for who, values in form.queue.items()}
        self._in_turn: dict[str, tuple[NeededRoll, str | None]] = {}
        self.asked: dict[str, tuple[NeededRoll, Rolled | None]] = {}
        self.optional: set[str] = set()

    def __call__(self, need: NeededRoll, recorded: Rolled | None) -> Rolled | None:
        self.asked[need.purpose] = need, recorded
        if len(self.asked) > limits.ROLLS:
            raise Refused(
                f"That needs more than the limit of {limits.ROLLS:,} dice.",
                "take it in steps.",
                input="rolls",
            )
        if need.secret and self.form.by_a_player:
            answer = self.usual(need)
        else:
            usual = self.form.answers.get(OTHERS, self.usual(need))
            answer = self._answer(need) or (None if recorded else usual)
        if answer is None:
            if not recorded:
                self.unanswered.append(need)
            return recorded
        dice = parse_dice(need.dice or "")
        if answer == LATER:
            return None
        if answer == ROLL:
            return self._drawn(need, dice)
        with blaming(self._input_for(need)):
            total = dice.read(answer, need.what if need.kind not in self.flagged else None)
        return recorded if recorded and recorded.total == total else Rolled(dice.text, total)

    def review(self, draft: Draft, before: Sequence[Outcome] = ()) -> None:
        """Nobody is asked for a die that was owed `before`, or that cannot save a dead NPC."""
        self.grading, self.work = draft.grading, draft.budget.spent
        owed = {each.roll.purpose for each in before if isinstance(each, RollOwed)}
        needs = (need for need, _ in self.asked.values())
        self.optional = owed | {need.purpose for need in needs if _dead_wherever_hit(draft, need)}
        self.unanswered = [need for need in self.unanswered if need.purpose not in self.optional]

    def warnings(self) -> Iterator[str]:
        """Until every die is drawn, there is no telling which totals will be needed."""
        answers = self.form.answers.items()
        unasked = (value for purpose, value in answers if purpose not in self.asked)
        queued = (value for queue in self._queues.values() for value in queue)
        left = [value for value in (*unasked, *queued) if value not in ("", LATER, ROLL)]
        if left and not self.undrawn:
            yield f"The rules did not need every total that was typed. Left over: {listed(left)}."
        if ANYONE in self._queues and not self.undrawn:
            yield from self._whose_they_became(too_many=bool(left))

    def _whose_they_became(self, too_many: bool) -> Iterator[str]:
        """Where several characters rolled, and the totals were not one for each die."""
        needs, names = self._in_turn.values(), self.form.names.then
        owners = dict.fromkeys(who for need, _ in needs if (who := owner_of(need)) in names.board)
        untyped = [roll_question(names, need, False) for need, total in needs if total is None]
        typed = [f"{n} for {roll_question(names, need, False)}" for need, n in needs if n]
        if len(owners) > 1 and typed and (untyped or too_many):
            none_left = f" None was left for {listed(untyped, most=6)}." * bool(untyped)
            example = ",".join(f"{names.name_of(who)}=N" for who in [*owners][:2])
            yield (
                f"The totals were taken in turn: {listed(typed, most=6)}.{none_left} "
                f"To say whose each is, write {example}."
            )

    def _answer(self, need: NeededRoll) -> str | None:
        """A queue waits behind an undrawn die of its own, since what comes next may hang on it."""
        form, typed = self.form, None
        if self._queues and need.kind not in self.flagged and need.purpose not in form.spoken_for:
            whose = ANYONE if ANYONE in self._queues else owner_of(need)
            waiting = any(whose in (ANYONE, owner_of(each)) for each in self.undrawn)
            if (queue := self._queues.get(whose)) and not waiting:
                typed = queue.popleft()
            self._in_turn[need.purpose] = need, typed
        return typed or form.answers.get(need.purpose)

    def _drawn(self, need: NeededRoll, dice: Dice) -> Rolled | None:
        if rolled := self.draw(self.form.action, need, dice):
            self.drew = True
            self.drew_before_asking |= not self.unanswered
        else:
            self.undrawn.append(need)
        return rolled

    def _input_for(self, need: NeededRoll) -> str:
        dice = (each for each in self.form.command.declared.inputs if each.reads == "die")
        return next((each.name for each in dice if each.field == need.purpose), "rolls")


def _dead_wherever_hit(draft: Draft, need: NeededRoll) -> bool:
    """Unlocated, the shot killed them; and no part has armour of its own, or takes less."""
    if need.kind != "location" or not need.about:
        return False
    character = draft[need.about]
    if not character.npc or character.status != "dead" or any(character.armour):
        return False
    rows = (row for table in draft.rules.location_tables for row in table.rows)
    return all(parse_ratio(row.multiplier) >= 1 for row in rows)
