"""An action's outcomes without its secrets, of which only the symptoms are left."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.evolve import evolve, joined
from ledger.model.state import Character
from ledger.model.terms import UNNAMED
from ledger.narration.words import added
from ledger.sharing.veil import Veil

# Pools, counters and status are never secret, and nor is time.
_SYMPTOMS = (
    o.Healed | o.Spent | o.Counted | o.PoolResized | o.StatusChanged | o.RestBanked | o.AimSpent
    | o.TimeApart
)  # fmt: skip


def brought_into_sight(outcomes: Sequence[o.Outcome]) -> set[str]:
    """The hidden characters whom they reveal."""
    return {each.who for each in outcomes if isinstance(each, o.Revealed) and not each.secret}


class SeenOutcomes:
    """Follows each character through the action, as they truly are. Of what is `kept`, some
    happened `in_the_open`, and the rest is symptoms. It says whether anything was `lost`."""

    def __init__(self, veil: Veil, command: c.Command, everything: bool) -> None:
        self.veil, self.command, self.everything = veil, command, everything
        self.kept: list[o.Outcome] = []
        self.in_the_open: list[o.Outcome] = []
        self.lost = False
        self._cast: dict[str, Character] = {}
        self._within: dict[str, bool] = {}
        self._rules: set[tuple[str, str]] = set()

    def see_all(self, outcomes: Sequence[o.Outcome]) -> None:
        marks = (each for each in outcomes if isinstance(each, o.Secretly))
        self._rules = {(each.who, each.rule) for each in marks if self.veil.covers(each.secret)}
        revealed = brought_into_sight(outcomes)
        for outcome in outcomes:
            who = getattr(outcome, "who", None)
            if isinstance(outcome, o.Secretly):
                self._within[outcome.who] = self.veil.covers(outcome.secret)
            elif who not in revealed and self.veil.covers_character(who):
                self.lost = True
            elif isinstance(outcome, o.Change) and (
                before := self._cast.get(outcome.who) or self.veil.world.find(outcome.who)
            ):
                self._cast[outcome.who] = after = evolve(before, outcome)
                self._see(outcome, before, after)
            elif not self.everything:
                self._keep(outcome)
                if isinstance(outcome, o.Added):
                    self._cast[outcome.who] = joined(outcome.character)

    def _keep(self, outcome: o.Outcome) -> None:
        self.kept.append(outcome)
        self.in_the_open.append(outcome)

    def _see(self, change: o.Change, before: Character, after: Character) -> None:
        of_a_secret = self._is_of_a_secret_injury(change, before)
        if not (of_a_secret or self.everything or self._within.get(change.who)):
            if not (
                isinstance(change, o.StatusChanged)
                and before.burden.secrets
                and before.status == after.status
            ):
                self._keep(self._without_causes(change, before))
            return
        self.lost = True
        symptoms = [] if of_a_secret else [*_symptoms_of(change)]
        if before.status != after.status and not isinstance(change, o.StatusChanged | o.Died):
            symptoms.append(o.StatusChanged(change.who, after.status, getattr(change, "at", 0)))
        # The mark parts them from whatever came before, which is not their cause.
        self.kept += [o.Secretly(change.who), *symptoms] if symptoms else []

    def _is_of_a_secret_injury(self, change: o.Change, before: Character) -> bool:
        injury = getattr(change, "injury", None)
        if isinstance(change, o.TimerMoved):
            injury = before.injury(change.timer.rpartition("/")[2])
        elif isinstance(injury, str):
            injury = before.injury(injury) or injury
        return injury is not None and self.veil.covers_injury(injury)

    def _without_causes(self, change: o.Change, before: Character) -> o.Change:
        veil = self.veil
        match change:
            case o.Bled(cause="bleeding") if (
                before.bleeding and not veil.character(before).bleeding
            ):
                return o.Spent(change.who, change.pool, change.amount, change.at)
            case o.RollOwed():
                return replace(change, roll=veil.need(change.roll) or change.roll)
            case o.ShotLanded() | o.Damaged():
                rules = (
                    (UNNAMED if (change.who, r) in self._rules else r, n)
                    for r, n in change.adjusted
                )
                return replace(change, adjusted=tuple(rules))
            case o.AttackResolved() if attacker := veil.world.find(getattr(self.command, "by", "")):
                gone = (each for each in attacker.injuries if veil.covers_injury(each))
                secret = added(effect.penalties for each in gone for effect in each.in_force)
                parts = [(name, n - secret.get(name, 0)) for name, n in change.modifiers]
                parts.append((UNNAMED, sum(secret.get(name, 0) for name, _ in change.modifiers)))
                return replace(change, modifiers=tuple(each for each in parts if each[1]))
        return change


def _symptoms_of(change: o.Change) -> Iterator[o.Change]:
    at = getattr(change, "at", 0)
    match change:
        case o.ShotLanded() | o.Damaged():
            yield from (o.Spent(change.who, pool, n, at) for pool, n in change.losses.items())
        case o.Died():
            yield replace(change, cause=None)
        case o.LeftToTheTable():
            yield replace(change, of=None) if change.how == "takes" else change
        case o.InjuryEnded():  # of one that they can see
            yield replace(change, by=None)
        case o.BleedingStopped() | o.DeadlineMet() | o.Tallied() | o.Retimed():
            yield change
        case _ if isinstance(change, _SYMPTOMS):
            yield change
