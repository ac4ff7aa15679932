"""An action, as it would have been without what is kept from the players."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.evolve import evolve
from ledger.model.records import Play, Revision
from ledger.model.state import UNSEEN, Character
from ledger.model.terms import UNNAMED, action_of
from ledger.narration.words import added
from ledger.notation.text import slug
from ledger.rules.schema import Ruleset
from ledger.sharing.veil import Veil

# It stands for an action of which the players see only the symptoms. It `conceals`.
_UNTOLD = c.Condition(secret=True)
# Pools, counters and status are never secret, and nor is time.
_SYMPTOMS = (
    o.Healed | o.Spent | o.Counted | o.PoolResized | o.StatusChanged | o.RestBanked | o.AimSpent
    | o.TimeApart
)  # fmt: skip


def untold(play: Play, symptoms: Sequence[o.Outcome] = ()) -> Revision:
    bare = Play(_UNTOLD, session=play.session, state=play.state, engine=play.engine)
    return Revision(bare, [*symptoms])


def veiled(veil: Veil, action: int, revision: Revision) -> Revision:
    """`veil` is over the world before it. One that gave, treated or revealed nothing but a secret
    comes back `untold`."""
    play, outcomes = revision
    command = _command(veil, action, revision)
    seen = _Outcomes(veil, play.command, everything=command is None)
    seen.see_all(outcomes)
    if command is None or (
        seen.lost and not _did_more(veil.world.rules, command, seen.in_the_open)
    ):
        return untold(play, seen.kept)
    needed = tuple(filter(None, map(veil.need, play.needed)))
    secret = {need.purpose for need in play.needed} - {need.purpose for need in needed}
    rolls = {purpose: rolled for purpose, rolled in play.rolls.items() if purpose not in secret}
    return Revision(
        replace(play, command=command, needed=needed, rolls=rolls, lapse=None), seen.kept
    )


def _did_more(rules: Ruleset, command: c.Command, in_the_open: list[o.Outcome]) -> bool:
    """Than treat a secret. A mere cure is known only by what it cures."""
    if isinstance(command, c.Treat) and command.treatment:
        has_steps = any(
            each.steps and slug(each.name) == command.treatment for each in rules.treatments
        )
        return has_steps or any(isinstance(each, o.InjuryEnded) for each in in_the_open)
    return bool(in_the_open)


def _command(veil: Veil, action: int, revision: Revision) -> c.Command | None:
    command, secrets = revision.play.command, veil.world.secrets
    made = [*command.secrets(action), *secrets.kept_by(action)]
    hidden = {each for each in made if secrets.hides(each)}
    if hidden and not (isinstance(command, c.Condition) and {*command.secrets(action)} - hidden):
        return None
    match command:
        case c.Condition():
            told = (
                who for n, who in enumerate(command.targets, 1) if f"{action}.{n}" not in hidden
            )
            command = replace(command, targets=tuple(told))
        case c.Reveal():
            return command if revision.play.state == "active" else None
        case c.Treat() | c.Recover() | c.Aid() if command.injury:
            character = veil.world.find(command.target)
            if veil.covers_injury(
                (character and character.injury(command.injury)) or command.injury
            ):
                return None
        case c.Ruling() if command.because and secrets.kept_by(action_of(command.because)):
            command = replace(command, because=None)
        case c.Save() if any(veil.covers_character(each.about) for each in revision.play.needed):
            return None
    command = replace(command, secret=False) if hasattr(command, "secret") else command
    if not any(map(veil.covers_character, c.cast_of(command))):
        return command
    passed = [each.seconds for each in revision.outcomes if isinstance(each, o.TimePassed)]
    return _without_the_hidden(veil, command) or (c.Tick(passed[0]) if passed else None)


def _without_the_hidden(veil: Veil, command: c.Command) -> c.Command | None:
    """None if it is about them alone."""
    if isinstance(command, c.Hit):
        return _hit_without_the_hidden(veil, command)
    for declared in (each for each in command.declared.inputs if each.reads in c.CHARACTERS):
        named = getattr(command, declared.field) or ()
        named = (named,) if isinstance(named, str) else named
        left = tuple(who for who in named if not veil.covers_character(who))
        if named and not left and declared.name not in ("active", "care"):
            return None
        alone = len(left) == 1 and declared.reads == "one or more"
        command = (
            command
            if left == named
            else replace(command, **{declared.field: left[0] if alone else left})
        )
    return command


def _hit_without_the_hidden(veil: Veil, hit: c.Hit) -> c.Hit | None:
    shots = [shot for shot in hit.shots() if not veil.covers_character(shot.target)]
    if not shots:
        return None
    by = UNSEEN.id if veil.covers_character(hit.by) else hit.by
    half = tuple(who for who in hit.half if not veil.covers_character(who))
    targets, each = tuple(dict.fromkeys(shot.target for shot in shots)), len(hit.damage) or 1
    numbers = tuple(shot.number for shot in shots)
    if len(targets) * each == len(shots) and not hit.changes:
        numbers = () if numbers == tuple(range(1, len(shots) + 1)) else numbers
        return replace(hit, by=by, half=half, targets=targets, numbers=numbers)
    # Its shots were amended apart, so each that is left becomes a target's only one.
    changes = {
        s.number: replace(
            hit.changes.get(s.number, c.ShotChange()),
            target=s.target,
            damage=hit.damage_of(s)[0],
            half=half,
        )
        for s in shots
    }
    return replace(
        hit, by=by, half=half, targets=tuple(s.target for s in shots), damage=hit.damage[:1],
        numbers=numbers, changes=changes,
    )  # fmt: skip


class _Outcomes:
    """Follows each character through the action, as they truly are."""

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
        revealed = {each.who for each in outcomes if isinstance(each, o.Revealed)}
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
        self.kept += symptoms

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
        case o.BleedingStopped() | o.DeadlineMet():
            yield change
        case _ if isinstance(change, _SYMPTOMS):
            yield change
