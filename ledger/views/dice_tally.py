"""What the dice have shown, and which rolls were taken back."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ledger.model.commands import Hit
from ledger.model.records import Corrected, Play, Revision, Rolled, Span
from ledger.notation.dice import parse_dice
from ledger.store import codec
from ledger.store.tables import Tables
from ledger.story.story import Scene, Story
from ledger.views.fairness import chance_of_worse, in_words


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
    salt: str | None = None


class Tally(Struct):
    spreads: list[Spread]
    taken_back: list[TakenBack]


def tally(tables: Tables, story: Story, session: int | None) -> Tally:
    """Rolls that were taken back count too, except a typed one that was amended as a slip."""
    counts: dict[tuple[str, str, str], Counter[int]] = defaultdict(Counter)
    taken_back = []
    spans: dict[int, tuple[Span | None, ...]] = {}
    for correction in map(codec.decode, tables.bookkeeping(codec.NAMES[Corrected])):
        for switch in correction.switches:
            spans[switch.action] = (*spans.get(switch.action, ()), switch.was, switch.now)
    for scene in story.scenes() if session is None else story.session_scenes(session):
        action, revisions = scene.entry.action, [Revision(scene.play, scene.outcomes)]
        if action in spans:
            revisions = [
                story.revision(span) for span in sorted({*filter(None, spans.pop(action))})
            ]
        state = "undone" if scene.entry.undone else scene.play.state
        needs = {need.purpose: need for revision in revisions for need in revision.play.needed}
        once_used = {purpose for revision in revisions for purpose in revision.play.used}
        set_aside = once_used - scene.play.used.keys()
        for purpose, rolled, kept in _rolls(scene, revisions):
            who = needs[purpose].roller if purpose in needs else _meant_for(scene.play, purpose)
            roller = (story.world.find(who) or scene.world.find(who)) if who else None
            name = roller.name if roller else "GM"
            if kept or rolled.faces:
                for group in (name, ""):
                    counts[parse_dice(rolled.dice).text, rolled.source, group][rolled.total] += 1
            if not kept or state != "active" or purpose in set_aside:
                how = state if kept and state != "active" else "amended"
                told = (
                    rolled.dice,
                    rolled.total,
                    rolled.source,
                    how,
                    story.salt_at(rolled.drew or 0),
                )
                taken_back.append(TakenBack(action, purpose, name, *told))
    return Tally([_spread(*key, totals) for key, totals in sorted(counts.items())], taken_back)


def _rolls(scene: Scene, revisions: Sequence[Revision]) -> Iterator[tuple[str, Rolled, bool]]:
    """Each roll once, with whether the action still holds it."""
    every = dict.fromkeys(pair for revision in revisions for pair in revision.play.rolls.items())
    for purpose, rolled in every:
        yield purpose, rolled, scene.play.rolls.get(purpose) == rolled


def _meant_for(play: Play, purpose: str) -> str | None:
    """Whose a total is that a hit's flag gave, and that the rules never came to need."""
    hit = play.command
    if isinstance(hit, Hit) and purpose.startswith("save"):
        return next((shot.target for shot in hit.shots() if purpose == f"save.{shot.number}"), None)
    return getattr(hit, "by", None)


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
