"""How the dice have fallen, and which rolls were taken back."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ledger.model.commands import Hit
from ledger.model.outcomes import SaveResolved
from ledger.model.records import Corrected, Revision, Rolled
from ledger.notation.dice import parse_dice
from ledger.store import codec
from ledger.store.tables import Tables
from ledger.story.story import Scene, Story
from ledger.views.fairness import chance_of_worse, in_words
from ledger.views.revisions import dice_used, versions_of


class Spread(Struct):
    """`roller` is None for everyone together. `chance` is how often fair dice stray as far."""

    dice: str
    source: str
    roller: str | None
    rolls: int
    mean: float
    expected_mean: float
    totals: dict[int, int]
    chance: float | None
    verdict: str


class TakenBack(Struct):
    action: int
    purpose: str
    roller: str
    dice: str
    total: int
    source: str
    how: str


class Tally(Struct):
    spreads: list[Spread]
    taken_back: list[TakenBack]


def tally(tables: Tables, story: Story, session: int | None) -> Tally:
    """Rolls that were taken back count too, except a typed one that was amended as a slip."""
    counts: dict[tuple[str, str, str], Counter[int]] = defaultdict(Counter)
    taken_back = []
    corrections = map(codec.decode, tables.bookkeeping(codec.NAMES[Corrected]))
    corrected = {switch.action for event in corrections for switch in event.switches}
    for scene in story.scenes() if session is None else story.session_scenes(session):
        action, revisions = scene.entry.action, [Revision(scene.play, scene.outcomes)]
        if action in corrected:
            revisions = [version.revision for version in versions_of(tables, action)]
        state = "undone" if scene.entry.undone else scene.play.state
        once_used = {purpose for revision in revisions for purpose in dice_used(revision)}
        set_aside = once_used - dice_used(Revision(scene.play, scene.outcomes))
        for purpose, rolled, kept in _rolls(scene, revisions):
            who = _roller(revisions, purpose)
            roller = (story.world.find(who) or scene.world.find(who)) if who else None
            name = roller.name if roller else "GM"
            if kept or rolled.faces:
                for group in (name, ""):
                    counts[rolled.dice, rolled.source, group][rolled.total] += 1
            if not kept or state != "active" or purpose in set_aside:
                how = state if kept and state != "active" else "amended"
                taken_back.append(
                    TakenBack(action, purpose, name, rolled.dice, rolled.total, rolled.source, how)
                )
    return Tally([_spread(*key, totals) for key, totals in sorted(counts.items())], taken_back)


def _rolls(scene: Scene, revisions: Sequence[Revision]) -> Iterator[tuple[str, Rolled, bool]]:
    """Each throw once, with whether the action still holds it."""
    every = dict.fromkeys(pair for revision in revisions for pair in revision.play.rolls.items())
    for purpose, rolled in every:
        yield purpose, rolled, scene.play.rolls.get(purpose) == rolled


def _roller(revisions: Sequence[Revision], purpose: str) -> str | None:
    command = revisions[-1].play.command
    if not purpose.startswith("save"):
        return getattr(command, "by", None)
    if isinstance(command, Hit):
        return next((s.target for s in command.shots() if purpose == f"save.{s.number}"), None)
    saves = (
        e for each in reversed(revisions) for e in each.outcomes if isinstance(e, SaveResolved)
    )
    return next((save.who for save in saves), None)


def _spread(notation: str, source: str, roller: str, totals: Counter[int]) -> Spread:
    dice, rolls = parse_dice(notation), totals.total()
    chance = chance_of_worse(dice, totals)
    return Spread(
        notation,
        source,
        roller or None,
        rolls,
        sum(total * count for total, count in totals.items()) / rolls,
        (dice.totals[0] + dice.totals[-1]) / 2,
        dict(sorted(totals.items())),
        chance,
        in_words(chance),
    )
