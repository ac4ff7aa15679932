"""An action's rolls as the players may see them, laid out: as they stand, and as they once did."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger.model.commands import Treat
from ledger.model.records import Revision, Rolled
from ledger.model.world import World
from ledger.notation.arithmetic import ROLLING
from ledger.notation.formulas import parse_formula
from ledger.notation.text import capital, slug
from ledger.notation.voice import label
from ledger.rules.step_kinds import contents_of
from ledger.rules.walking import Place, kinds_among, pieces_of
from ledger.sharing.witnessed import deed_for_players, open_rolls
from ledger.store.tables import Tables
from ledger.story.revisions import versions_seen
from ledger.story.story import Scene, Story
from ledger.views.standing import GivenRoll, Standing, standing_of
from ledger.views.workings import Working, working_of


class Worked(Struct):
    """A `Working` with its sums done. One that `waits` has not been accepted by the GM. A
    treatment works out its result `using` those of the character's stats."""

    id: str
    action: int
    name: str
    roller: str | None
    whose: str
    dice: str
    roll: int
    source: str
    salt: str | None
    added: list[tuple[str, int]]
    total: int
    against: list[tuple[str, int]]
    target: int | None
    upshot: str
    waits: bool = False
    using: list[tuple[str, int]] = []


def worked(world: World, action: int, working: Working, rolled: Rolled) -> Worked:
    seen = working.seen_in(world)
    return Worked(
        seen.id, action, capital(seen.name), seen.roller,
        world.name_of(seen.roller) if seen.roller else "The GM", seen.dice, seen.roll,
        rolled.source, world.salt_at(rolled.drew or 0), seen.added, seen.total, seen.against,
        seen.target, capital(seen.upshot),
    )  # fmt: skip


def worked_in(scene: Scene) -> Iterator[Worked]:
    entry, play, outcomes, world = scene
    for purpose, rolled in () if entry.undone else open_rolls(scene).items():
        if working := working_of(entry.action, Revision(play, outcomes), purpose, world):
            shown = worked(world, entry.action, working, rolled)
            yield replace(shown, using=_using(scene)) if purpose.startswith("effect") else shown


def _using(scene: Scene) -> list[tuple[str, int]]:
    """Those that stand beside the dice in its formulas."""
    treat, rules = scene.play.command, scene.world.rules
    if not isinstance(treat, Treat):
        return []
    given = (each for each in rules.treatments if slug(each.name) == treat.treatment)
    kinds = kinds_among(piece for each in given for piece in pieces_of(Place(""), each.steps))
    formulas = (each for kind in kinds for each in contents_of(kind).formulas.values())
    names: set[str] = set()
    for nodes in ([*parse_formula(each).walk()] for each in formulas if isinstance(each, str)):
        if dice := [each for each in nodes if each.op == "dice" or each.value in ROLLING]:
            names |= {each.value for each in nodes} - {
                n.value for each in dice for n in each.walk()
            }
    stats = scene.world.board[treat.target].stats
    return [(label(name), number) for name, number in stats.items() if name in names and number]


def rolls_in(scene: Scene) -> dict[str, Standing]:
    """By purpose."""
    entry, play, outcomes, world = scene
    found = {p: working_of(entry.action, Revision(play, outcomes), p) for p in open_rolls(scene)}
    return {purpose: Standing(working).seen_in(world) for purpose, working in found.items()}


def as_it_once_was(tables: Tables, story: Story, scene: Scene) -> list[str]:
    """Whatever was entered or rolled for it, and no longer stands so."""
    action, standing = scene.entry.action, {} if scene.entry.undone else rolls_in(scene)
    told, now = [], deed_for_players(scene)
    for version in versions_seen(tables, story, action):
        then = scene._replace(play=version.revision.play, outcomes=version.revision.outcomes)
        if then.play.command != scene.play.command and (was := deed_for_players(then)) != now:
            told.append(was)
        for purpose, roll in rolls_in(then).items():
            if not standing.get(purpose, Standing()).keeps_to(roll):
                told.append(capital(roll.told_in(scene.world)))
    for id, rolled in story.book.offers.items():
        number, _, purpose = id.partition(":")
        if number == str(action) and scene.play.rolls.get(purpose) != rolled:
            offer = standing_of(story, GivenRoll(action, purpose, rolled, offered=True))
            stands = offer.seen_in(scene.world).told_in(scene.world)
            told.append(f"A player rolled {rolled.total}. {capital(stands)}")
    return [*dict.fromkeys(filter(None, told))]
