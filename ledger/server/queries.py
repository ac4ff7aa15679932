"""The command line's views, as each key may see them."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from ledger.errors import Refused
from ledger.inputs.names import resolve
from ledger.notation.receipts import parse_receipt
from ledger.server.calls import Call
from ledger.server.replies import Rejected
from ledger.server.requests import Nothing
from ledger.sharing.audience import Audience
from ledger.sharing.cards import Entry, record_of
from ledger.sharing.players_why import why_for_players
from ledger.sharing.recap import Recap
from ledger.sharing.witnessed import action_for_players, sheet_for_players, witnessed
from ledger.story.bookkeeping import Dispute
from ledger.story.index import Index
from ledger.story.lookup import check_exists, with_everyone_named
from ledger.story.story import Scene
from ledger.views.history import Lifetime, lifetime_of
from ledger.views.log import Action, action_in
from ledger.views.search import Search
from ledger.views.sheet import Board, Sheet
from ledger.views.trace import Figure, trace
from ledger.views.why import Explanation, explain

REACH = 4  # how many chapters of a life a sheet reads at first


class Moment(Struct, kw_only=True):
    """Just after the action `at`, or at the end of a `session`."""

    at: int | None = None
    session: int | None = None


class StatusQuery(Moment):
    all: bool = False


class Named(Struct):
    name: str


class SheetQuery(Moment):
    name: str


class LogQuery(Struct):
    session: int | None = None
    character: str | None = None
    since: str | None = None
    all: bool = False
    find: str | None = None


class Actions(Struct):
    actions: list[Action]


class WhyQuery(Struct):
    action: int


class CharacterQuery(Named):
    reach: Annotated[int, Meta(ge=1)] = REACH


class CharacterRecord(Struct):
    record: list[Entry]
    figures: list[Figure]
    further: int | None


class HoldsQuery(Struct):
    receipt: str = ""


class Holds(Struct):
    holds: bool


class Disputes(Struct):
    disputes: list[Dispute]


class RecapQuery(Struct):
    session: int | None = None


def status(call: Call, sent: StatusQuery) -> Board:
    """The whole board; for the GM with `all`, the dismissed too."""
    board = call.campaign.status(everyone=call.gm and sent.all, at=sent.at, session=sent.session)
    if not call.gm:
        board.characters = [sheet_for_players(sheet) for sheet in board.characters]
    return board


def sheet(call: Call, sent: SheetQuery) -> Sheet:
    """One character."""
    found = call.campaign.sheet(sent.name, at=sent.at, session=sent.session)
    return found if call.gm else sheet_for_players(found)


def history(call: Call, sent: Named) -> Lifetime:
    """Every injury of a lifetime."""
    return Audience(call.gm).shown(call.campaign.history(sent.name))


def log(call: Call, sent: LogQuery) -> Actions:
    """The story's actions."""
    session, name = sent.session, sent.character
    if call.gm:
        found = call.campaign.log(
            session=session, character=name, since=sent.since, everything=sent.all, find=sent.find
        )
        return Actions(found)
    with call.reading() as txn:
        who = resolve(txn.story.world, name).id if name else None
        search = Search(txn.story, sent.find, who, partial(witnessed, txn.story))
        told = (_told(call, scene) for scene in search.scenes(session))
        return Actions([action for action in told if action])


def why(call: Call, sent: WhyQuery) -> Explanation:
    """One action's evidence."""
    with call.reading():
        return explained(call, sent.action, onward=True)


def explained(call: Call, action: int, onward: bool = False) -> Explanation:
    with call.work.transaction() as held:
        check_exists((txn := call.seen(held)).story, action)
        if call.gm:
            return explain(txn.tables, txn.story, action, onward)
        if txn.story.entry(action):
            scene = with_everyone_named(txn.story, next(txn.story.scenes(action)))
            if shown := why_for_players(txn.tables, txn.story, scene, call.caller.name, onward):
                return shown
    raise Rejected(403, f"#{action} is not for the players to see.")


def character(call: Call, sent: CharacterQuery) -> CharacterRecord:
    """Their record, as far back as `reach`; and for the GM, each number traced."""
    with call.reading() as txn:
        story, audience = txn.story, Audience(call.gm)
        found = resolve(story.world, sent.name)
        chapters = Index(story).touching([found.id])
        latest = chapters[-sent.reach :]
        life = audience.shown(lifetime_of(story, found, latest))
        return CharacterRecord(
            record_of(life, story.world.dates),
            trace(story, found, latest).figures if call.gm else [],
            4 * sent.reach if latest != chapters else None,
        )


def holds(call: Call, sent: HoldsQuery) -> Holds:
    """Whether the log still has what a phone saw."""
    receipt = parse_receipt(sent.receipt)
    with call.reading() as txn:
        if receipt.campaign != txn.story.campaign:
            raise Refused("That receipt is from another campaign.", input="receipt")
        return Holds(txn.tables.hash_at(receipt.seq) == receipt.hash)


def disputes(call: Call, sent: Nothing) -> Disputes:
    """Every dispute, open or resolved."""
    return Disputes(call.campaign.disputes())


def recap(call: Call, sent: RecapQuery) -> Recap:
    """A session, for the group chat."""
    with call.reading():
        return call.campaign.recap(sent.session)


def _told(call: Call, scene: Scene) -> Action | None:
    with call.work.transaction() as txn:
        action = action_in(txn.tables, txn.story, scene)
        action.disputed = action.action in txn.story.book.contested
        return action if call.gm else action_for_players(txn.story, scene, action)
