"""The part of a phone's screen that is its player's alone."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ledger.actions.unit_of_work import Transaction
from ledger.model import records as r
from ledger.model.commands import Roll, Save, cast_of
from ledger.model.state import Character
from ledger.notation.spans import AWAY
from ledger.notation.text import capital
from ledger.rules.looks import worded
from ledger.server import care
from ledger.server.edit_form import edit_values
from ledger.server.handing import Handing
from ledger.server.latest import Happening
from ledger.server.needs import Needed, needed
from ledger.sharing.rolls_seen import Worked, worked, worked_in
from ledger.sharing.witnessed import told_of
from ledger.store import codec
from ledger.story.story import Story
from ledger.views.sheet import sheet_of
from ledger.views.standing import GivenRoll, standing_of

_LOOKED_AT = 30


class Own(Struct):
    """They are asked for the roll that is `needed`, and owe so many `more`. `rolled` is their
    latest that still stands, and `latest` the last thing that befell them, which they may be able
    to `take_back`. One who is away has a `now` of their own. Only one who `enters` their own
    damage is given the fields after that."""

    needed: Needed | None = None
    more: int = 0
    rolled: Worked | None = None
    latest: Happening | None = None
    take_back: bool = False
    now: str = ""
    enters: bool = False
    treatments: list[care.Offer] = []
    turn: str = ""
    lacks: list[str] = []
    short_of: list[str] = []
    values: dict[str, str] = {}


def own_of(txn: Transaction, who: str) -> Own:
    world, handing = txn.story.world, Handing(txn)
    character = world.board.get(who)
    if not character or character.npc:
        return Own()
    theirs = (owed for holder, owed in handing.owed_by(who) if handing.is_theirs(holder, owed))
    owing = sorted(theirs, key=lambda owed: owed.id in txn.story.book.offers)
    own = Own(needed(txn, owing[0]) if owing else None, max(len(owing) - 1, 0))
    if character.ahead >= AWAY:
        own.now = f"{capital(world.dates.now(world.clock + character.ahead))}, away from the others"
    recent = [*islice(_known(txn.story), _LOOKED_AT)]
    rolled_in, own.rolled = next(_rolls(txn, recent, who), (0, None))
    since = (action for action in recent if action > rolled_in)
    own.latest = next(_befell(txn, since, who), _in_brief(own.rolled) if own.rolled else None)
    if world.rules.players_enter:
        sheet, allowed = sheet_of(world, character), worded(world.rules).screen.for_players
        offers = care.treatment_offers(world.rules, sheet)
        own.treatments = [each for each in offers if each.inputs.get("treatment") in allowed]
        shown = own.latest is not None and own.latest.action == txn.story.tip.action
        own.enters, own.take_back = True, shown and may_take_back(txn, character)
        own.lacks, own.short_of = care.pools_lacked(world.rules, sheet), care.pools_short(sheet)
        own.turn = care.turn_for(world.rules, sheet)
        own.values = edit_values(world.rules, sheet)
    return own


def _known(story: Story) -> Iterator[int]:
    """The latest commands first, less the actions that are secrets."""
    latest = range(story.tip.action, 0, -1)
    return (
        each
        for each in latest
        if story is story.whole or story.entry(each) or not story.whole.entry(each)
    )


def may_take_back(txn: Transaction, character: Character) -> bool:
    """Their own entry, while it is the very latest. A die is never taken back by its roller."""
    story = txn.story.whole
    entry = story.entry(story.tip.action)
    if not entry or entry.action in story.book.inserted:
        return False
    play = story.revision(entry).play
    theirs = play.entered_by == character.name and play.command.cast == [character.id]
    rolled = isinstance(play.command, Save | Roll) or any(r.faces for r in play.rolls.values())
    return theirs and not rolled


def _befell(txn: Transaction, actions: Iterable[int], who: str) -> Iterator[Happening]:
    """It is read from the story as it stands, so none of it is out of date."""
    story = txn.story
    for entry in filter(None, map(story.entry, actions)):
        play, outcomes = story.revision(entry)
        theirs = who in (*cast_of(play.command), *(getattr(each, "who", "") for each in outcomes))
        if theirs and not (entry.undone or entry.action in story.book.inserted):
            if play.command.conceals:
                return  # Its symptoms have outdated whatever came before.
            text = told_of(story, next(story.scenes(entry.action)), who)
            yield from [Happening(entry.action, text, True)] * bool(text)


def _rolls(txn: Transaction, commands: Iterable[int], who: str) -> Iterator[tuple[int, Worked]]:
    """Those that they made by themselves and that still stand, each with its command."""
    story = txn.story
    for command in commands:
        for roll in given_in(txn, command):
            working, waits, _ = standing_of(story, roll)
            if working and working.roller == who:
                scene = next(story.scenes(roll.action))
                plain = replace(worked(scene.world, roll.action, working, roll.rolled), waits=waits)
                yield command, next((w for w in worked_in(scene) if w.id == plain.id), plain)


def given_in(txn: Transaction, command: int) -> list[GivenRoll]:
    """The owed roll that it gave, if any."""
    story = txn.story
    if entry := story.whole.entry(command):
        play = story.revision(entry).play
        alone = isinstance(play.command, Save) and command not in story.book.inserted
        return [GivenRoll(command, purpose, play.rolls[purpose]) for purpose in play.used if alone]
    match event := codec.decode(txn.tables.closing(command)):
        case r.RollOffered():
            return [GivenRoll(event.subject, event.purpose, event.rolled, offered=True)]
        case r.Corrected(verb="settle", targets=(target,)):
            switch = next(each for each in event.switches if each.action == target)
            was, now = (story.revision(span).play for span in (switch.was, switch.now) if span)
            old = was.used
            return [GivenRoll(target, p, now.rolls[p]) for p in now.used if p not in old][:1]
    return []


def _in_brief(rolled: Worked) -> Happening:
    text = [f"{rolled.name}, rolled {rolled.roll}", "" if rolled.waits else rolled.upshot]
    return Happening(rolled.action, [*filter(None, text)], True)
