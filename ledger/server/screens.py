"""All that a screen shows at once. It is worked out once for each state of the log."""

from collections.abc import Iterator
from hashlib import sha256

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ledger.actions.offers import is_made_now, is_of_a_correction
from ledger.actions.unit_of_work import Transaction
from ledger.deciding.moot import still_owed
from ledger.model import state
from ledger.model.terms import ENGINE
from ledger.model.world import World
from ledger.narration.bookkeeping_lines import command_text
from ledger.narration.words import SECRET, total_wanted
from ledger.notation.receipts import Receipt
from ledger.notation.spans import AWAY
from ledger.notation.text import capital, counted
from ledger.notation.voice import plainly
from ledger.odds.survival import nearness_of_death
from ledger.rules.schema import Ruleset
from ledger.server import care
from ledger.server.calls import Call, version_of
from ledger.server.edit_form import edit_values
from ledger.server.fields import span_values
from ledger.server.handing import Handing
from ledger.server.keys import Role
from ledger.server.latest import Happening, latest
from ledger.server.own import Own, own_of
from ledger.server.requests import Nothing
from ledger.sharing.cards import Card, card_of, marked_card
from ledger.sharing.tiles import Chip, Tile, marked_tile, tile_of
from ledger.sharing.veil import Veil
from ledger.sharing.witnessed import sheet_for_players
from ledger.story import lookup
from ledger.story.bookkeeping import Dispute
from ledger.story.moves import Move, redoable, undoable
from ledger.views.sheet import Sheet, in_order_added, owed_view, sheet_of


class Owed(Struct):
    """It is `theirs` if the `player` of that character may roll it, and it is asked for there if
    their `phone` has been in touch. It is made `now` if it is a save that is not settled in the
    past. One that a correction left owed is `late`. What a player has `offered` waits for the GM.
    """

    id: str
    action: int
    name: str
    what: str
    dice: str | None
    wants: str
    theirs: bool
    now: bool
    late: bool
    offered: int | None
    player: str | None
    phone: bool


class Seen(Struct):
    """A character as they are drawn."""

    id: str
    card: Card
    tile: Tile


class Character(Seen):
    """Only the GM is given what can be done for them, the pools that each `lacks` or is
    `short_of`, and the `values` of the form that edits. One who is away has those of a tick that
    would `wait` for them."""

    body: str
    owed: list[Owed]
    conditions: list[str] = []
    elsewhere: bool = False
    hidden: bool = False
    wait: dict[str, str] | None = None
    secret_conditions: dict[str, str] = {}
    aiming: bool = False
    lacks: list[str] = []
    short_of: list[str] = []
    urgent: list[care.Offer] = []
    treatments: list[care.Offer] = []
    injuries: list[care.InjuryCare] = []
    values: dict[str, str] = {}


class Step(Struct):
    """What an undo would take back, or a redo bring back."""

    action: int
    text: str


class NoScreen(Struct):
    """There is no campaign yet."""

    role: Role
    me: str
    started: bool
    version: str


class Screen(NoScreen):
    """Of the party, whoever is nearest to death comes first. `rules` changes when the forms do.

    Only the GM is given `undo`, `redo`, the `latest` results and the open `disputes`. Only a
    player is given their `own`.
    """

    title: str
    rules: str
    now: str
    events: int
    campaign: str
    receipt: str
    engine: int
    session: int | None
    commitment: str | None
    words: tuple[str, ...]
    takes_words: bool
    characters: list[Character]
    undo: Step | None = None
    redo: Step | None = None
    latest: list[Happening] = []
    disputes: list[Dispute] = []
    own: Own | None = None


def screen(call: Call, sent: Nothing) -> Screen | NoScreen:
    """All that a screen shows at once."""
    if not call.site.started:
        return NoScreen(call.caller.role, call.caller.name, started=False, version="")
    call.site.hear_from(call.caller)
    changes = call.site.changes
    with call.reading() as txn:
        name, version = "gm" if call.gm else "players", version_of(txn.story.tip.hash, changes)
        kept: Screen | None = call.site.screens.get(name)
        if not kept or kept.version != version:
            kept = call.site.screens[name] = _screen(call, txn, version)
        own = own_of(txn, call.caller.name) if call.caller.role == "player" else None
        return replace(kept, role=call.caller.role, me=call.caller.name, own=own)


def seen(world: World, sheet: Sheet) -> Seen:
    card, tile = card_of(sheet, world.dates), tile_of(world.rules, sheet, world.dates)
    has_secrets = sheet.given_in_secret or any(each.secret for each in sheet.injuries)
    if has_secrets and (character := world.find(sheet.id)):
        without = sheet_of(world, Veil(world).character(character))
        tile = marked_tile(tile, tile_of(world.rules, without, world.dates))
        card = marked_card(card, card_of(without, world.dates))
    if sheet.secret:
        tile = replace(tile, chips=[Chip("hidden", "ill", secret=True), *tile.chips])
    return Seen(sheet.id, card, tile)


def rules_key(rules: Ruleset) -> str:
    return sha256(msgspec.json.encode(rules)).hexdigest()[:16]


def next_undo(txn: Transaction) -> int | None:
    move = next(undoable(txn.story.log), None)
    return move.undone[0] if move else None


def next_redo(txn: Transaction) -> int | None:
    move = next(redoable(txn.story.log), None)
    return next(iter(move.redone or move.undone)) if move else None


def _screen(call: Call, txn: Transaction, version: str) -> Screen:
    story, gm, handing = txn.story, call.gm, Handing(txn)
    world, book = story.world, story.book.latest
    shown = Screen(
        role="nobody",
        me="",
        started=True,
        version=version,
        title=story.title,
        rules=rules_key(world.rules),
        now=capital(world.dates.now(world.clock)),
        events=story.tip.seq,
        campaign=story.campaign,
        receipt=str(Receipt(story.campaign, story.tip.seq, story.tip.hash)),
        engine=ENGINE,
        session=book.session,
        commitment=book.commitment or None,
        words=book.words,
        takes_words=book.open and not book.counter,
        characters=[_character(call, txn, each, handing) for each in _in_order_shown(txn)],
    )
    if gm:
        shown.undo = _step(txn, next_undo(txn))
        shown.redo = _step(txn, next_redo(txn), next(redoable(story.log), None))
        shown.latest = latest(txn)
        shown.disputes = [each for each in story.book.disputes if each.resolved is None]
    return shown


def _step(txn: Transaction, action: int | None, move: Move | None = None) -> Step | None:
    if action and move and (count := len(move.redone) + len(move.undone)) > 1:
        return Step(action, f"the whole session, {counted(count, 'action')}")
    return Step(action, command_text(txn.tables, txn.story, action)) if action else None


def _in_order_shown(txn: Transaction) -> list[state.Character]:
    """Foes keep their places, since they are told apart by their numbers."""
    world = txn.story.world
    board = in_order_added(txn.story, world.board.values())
    peril = {each.id: None if each.npc else nearness_of_death(world, each) for each in board}
    return sorted(board, key=lambda each: (not peril[each.id], peril[each.id] or ()))


def sheet_for(world: World, character: state.Character, gm: bool) -> Sheet:
    sheet = sheet_of(world, character)
    return sheet if gm else sheet_for_players(sheet)


def _character(
    call: Call, txn: Transaction, character: state.Character, handing: Handing
) -> Character:
    world, rules, gm = txn.story.world, txn.story.world.rules, call.gm
    sheet = sheet_for(world, character, gm)
    drawn, owed = seen(world, sheet), _owed(call, txn, character, handing)
    shown = Character(
        drawn.id, drawn.card, drawn.tile, sheet.body, [o for o in owed if gm or o.theirs]
    )
    shown.conditions, shown.elsewhere = list(sheet.given), bool(sheet.elsewhere)
    if gm:
        shown.hidden, shown.secret_conditions = sheet.secret, sheet.given_in_secret
        shown.conditions = [*Veil(world).character(character).conditions]
        shown.wait = span_values("span", sheet.ahead, rules) if sheet.ahead >= AWAY else None
        shown.aiming = sheet.aim is not None
        shown.lacks, shown.short_of = care.pools_lacked(rules, sheet), care.pools_short(sheet)
        shown.urgent = [*care.turn_offers(rules, sheet), *care.urgent_offers(world, sheet)]
        shown.treatments = list(care.treatment_offers(rules, sheet))
        gravest_first = sorted(sheet.injuries, key=lambda each: not each.healing)
        shown.injuries = [care.injury_care(world, character, sheet, each) for each in gravest_first]
        shown.values = edit_values(rules, sheet)
    return shown


def _owed(
    call: Call, txn: Transaction, character: state.Character, handing: Handing
) -> Iterator[Owed]:
    rules = txn.story.world.rules
    for roll in still_owed(rules, character):
        view, player = owed_view(rules, character, roll), handing.player(character, roll)
        dice, offered = view.dice, lookup.standing_offer(txn.story, roll)
        yield Owed(
            view.id,
            view.action,
            view.name + SECRET * bool(roll.roll.secret),
            plainly(view.what) + SECRET * bool(roll.roll.secret),
            dice,
            total_wanted(dice),
            handing.is_theirs(character, roll),
            is_made_now(txn, roll),
            is_of_a_correction(txn, roll),
            offered.total if offered else None,
            player.name if player else None,
            bool(player and call.site.has_a_phone(player.id)),
        )
