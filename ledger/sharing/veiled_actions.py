"""An action, as it would have been without what is kept from the players."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.past import Past
from ledger.model.records import Play, Revision
from ledger.model.state import UNSEEN
from ledger.model.terms import action_of
from ledger.notation.text import slug
from ledger.rules.schema import Ruleset
from ledger.sharing.veil import Veil
from ledger.sharing.veiled_outcomes import SeenOutcomes

# It stands for an action of which the players see only the symptoms. It `conceals`.
_UNTOLD = c.Condition(secret=True)


def untold(play: Play, symptoms: Sequence[o.Outcome] = ()) -> Revision:
    bare = Play(_UNTOLD, session=play.session, state=play.state, engine=play.engine)
    return Revision(bare, [*symptoms])


def veiled(veil: Veil, action: int, revision: Revision) -> Revision:
    """`veil` is over the world before it. One that gave, treated or revealed nothing but a secret
    comes back `untold`."""
    play, outcomes = revision
    command = _command(veil, action, revision)
    seen = SeenOutcomes(veil, play.command, everything=command is None)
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
        given = (each for each in rules.treatments if slug(each.name) == command.treatment)
        has_steps = any(each.steps and each.only_cures is None for each in given)
        return has_steps or any(isinstance(e, o.InjuryEnded | o.Counted) for e in in_the_open)
    return bool(in_the_open)


def _command(veil: Veil, action: int, revision: Revision) -> c.Command | None:
    command, secrets = revision.play.command, veil.world.secrets
    made = [*command.secrets(action), *secrets.kept_by(action)]
    hidden = {each for each in made if secrets.hides(each)} - {*command.carried_secrets(action)}
    if hidden and not (isinstance(command, c.Condition) and {*command.secrets(action)} - hidden):
        return None
    match command:
        case c.Condition():
            told = (
                who for n, who in enumerate(command.targets, 1) if f"{action}.{n}" not in hidden
            )
            command = replace(command, targets=tuple(told))
        case c.Add(recruits=[recruit]) if past := recruit.past:
            told_of = replace(recruit, past=Past(past.game, past.campaign))
            command = replace(command, recruits=(told_of,))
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
