"""A proposal as a screen lays it out: the characters today, before and after, and then what changes
on the way."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger.actions.proposals import Proposal
from ledger.model.world import World
from ledger.notation.text import counted, listed
from ledger.notation.voice import without_ids
from ledger.server.screens import Seen, seen
from ledger.sharing.tiles import Chip
from ledger.views.changes import FactChange, SheetChange, Turnabout
from ledger.views.sheet import Sheet

_MOST_PAIRS, _MOST_ON_THE_WAY = 8, 20


class Pair(Struct):
    """A character is None where they are not in the story, or where it is not `known` what the
    ledger's dice will do to them. `verdicts` are the deaths and scars that come or go. Unless
    their tiles `show_it`, only the `facts` do."""

    name: str
    before: Seen | None
    after: Seen | None
    known: bool
    verdicts: list[Chip]
    facts: list[FactChange]
    show_it: bool


class Shown(Struct):
    """`told` is the action itself, as it would be. `others` tells of everyone who has no pair, and
    `besides` of whatever else changes on the way."""

    told: list[str]
    warnings: list[str]
    unknown: list[str]
    pairs: list[Pair]
    others: str
    on_the_way: list[Turnabout]
    besides: list[str]


def shown_for(world: World, proposal: Proposal) -> Shown:
    preview, turns = proposal.preview, proposal.on_the_way
    unknown = preview.unknown.text if preview.unknown else []
    gravest = sorted(turns, key=lambda turn: turn.rank)[:_MOST_ON_THE_WAY]
    besides = (
        [f"And {len(turns) - len(gravest):,} more like these."] if turns[len(gravest) :] else []
    )
    if unknown:
        besides.append("More may change, once that is rolled.")
    elif minor := len({*preview.changed} - {turn.action for turn in turns}):
        besides.append(f"In {counted(minor, 'later action')}, only the numbers change.")
    shown = shown_of(world, proposal.changes)
    shown.told = [line for line in proposal.told if line not in (*unknown, *proposal.clock)]
    shown.warnings += (f"{line}." for line in proposal.clock)
    shown.warnings[:0], shown.unknown = preview.warnings, [f"{line}." for line in unknown]
    shown.on_the_way, shown.besides = [turn for turn in turns if turn in gravest], besides
    return shown


def shown_of(world: World, changes: list[SheetChange]) -> Shown:
    """The party comes first. A foe who is dead or off the board either way is only named."""
    changes = sorted(changes, key=lambda change: (_is_foe(change), change.facts[0].rank))
    present = [each for each in changes if not (_is_foe(each) and _is_away(each))]
    drawn = present[:_MOST_PAIRS]
    changed = {change.who for change in changes}
    same = [each.name for each in world.board.values() if not each.npc and each.id not in changed]
    others = [] if changes else ["Nobody is any different today."]
    if changes and same:
        others.append(
            f"{listed(same, most=8)} {'are as they were' if same[1:] else 'is unchanged'}."
        )
    if more := [change.name for change in present[_MOST_PAIRS:]]:
        others.append(f"It also changes {listed(more)}.")
    if gone := [change.name for change in changes if change not in present]:
        others.append(f"Only the old record changes for {listed(gone)} (dead or off the board).")
    owing = [line for change in drawn for line in _newly_owed(change)]
    return Shown([], owing, [], [_pair(world, each) for each in drawn], " ".join(others), [], [])


def _is_away(change: SheetChange) -> bool:
    return all(
        sheet.dismissed or sheet.status == "dead"
        for sheet in (change.before, change.after)
        if sheet
    )


def _newly_owed(change: SheetChange) -> Iterator[str]:
    had = {owed.id for owed in change.before.owed} if change.before else set()
    for owed in (
        each for each in (change.after.owed if change.after else ()) if each.id not in had
    ):
        yield (
            f"{change.name} would owe a roll: {owed.name}, for #{owed.action}. "
            "Whatever hangs on it waits until it is given."
        )


def _is_foe(change: SheetChange) -> bool:
    return any(sheet.npc for sheet in (change.before, change.after) if sheet)


def _pair(world: World, change: SheetChange) -> Pair:
    known = all(fact.known for fact in change.facts)
    sides = zip(change.worlds or (world, world), (change.before, change.after), strict=True)
    before, after = (seen(its_world, sheet) if sheet else None for its_world, sheet in sides)
    return Pair(
        change.name,
        before,
        after if known else None,
        known,
        [*_verdicts(change.before, change.after)]
        if known and change.before and change.after
        else [],
        [replace(fact, what=without_ids(fact.what)) for fact in change.facts],
        not (before and after) or before.tile != after.tile or before.card.name != after.card.name,
    )


def _verdicts(before: Sheet, after: Sheet) -> Iterator[Chip]:
    if (before.status == "dead") != (after.status == "dead"):
        yield Chip("is dead", "bad") if after.status == "dead" else Chip("is alive", "good")
    if after.dismissed != before.dismissed:
        yield Chip("off the board" if after.dismissed else "back on the board")
    elif after.dismissed:
        yield Chip("still off the board, where no time passes")
    had, has = ({i.id: i.title for i in sheet.injuries if i.for_good} for sheet in (before, after))
    yield from (Chip(f"has for good: {has[id]}", "bad") for id in has if had.get(id) != has[id])
    healing = {(each.id, each.title) for each in after.injuries}
    for id in (each for each in had if has.get(each) != had[each]):
        verdict = "no longer for good" if (id, had[id]) in healing else "is rid of"
        yield Chip(f"{verdict}: {had[id]}", "good")
