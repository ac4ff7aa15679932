"""Starting a campaign, and the links to it."""

from contextlib import suppress
from typing import TypedDict
from urllib.parse import urlsplit

import segno
from msgspec import Struct

from ledger.actions.unit_of_work import Transaction
from ledger.campaign import Campaign
from ledger.errors import Refused, blaming
from ledger.model.state import Character
from ledger.notation.text import key, listed
from ledger.rules.loading import built_in, load
from ledger.server.calls import Call, Site
from ledger.server.keys import GM, TABLE, Caller, Role
from ledger.server.replies import Done
from ledger.server.requests import Nothing, Pairs
from ledger.store.failures import NoCampaign
from ledger.views.sheet import in_order_added

_THIS_COMPUTER = ("127.0.0.1", "::1", "localhost")


class NewCampaign(Struct, forbid_unknown_fields=True):
    rules: str
    title: str = ""
    dice: str = "ledger"
    options: Pairs = {}


class Begun(TypedDict):
    action: int
    kind: str
    text: list[str]


class Joined(Struct):
    role: Role
    me: str


class Invitation(Struct):
    """`code` is the link's QR code, as an image's address.

    It is `stray` if its character is a player's no longer, or has left the story.
    """

    id: str
    name: str
    link: str
    code: str
    stray: bool


class Invitations(Struct):
    """Links that are `local` work on this computer alone."""

    invitations: list[Invitation]
    local: bool


class Revoking(Struct, forbid_unknown_fields=True):
    id: str


def init(call: Call, sent: NewCampaign) -> Begun:
    """Start the campaign, under a built-in ruleset."""
    if key(sent.rules) not in built_in():
        raise Refused(f"The game is {listed(built_in(), 'or')}.", input="rules")

    def begin(txn: Transaction) -> Begun:
        party_keys(call.site, txn)
        return Begun(action=1, kind="init", text=["The campaign begins"])

    # Its answer can be kept only once there is a campaign, so a retry waits for both.
    with call.site.writing:
        with suppress(NoCampaign), call.reading() as txn:
            earlier: Begun | None = call.earlier_answer(txn)
            if earlier is None:
                raise Refused("There is a campaign here already.", cause="conflict")
            return earlier
        options = sent.options | {"dice": sent.dice}
        with call.wording(load(sent.rules)), blaming("title"):
            Campaign.create(
                call.site.db, rules=key(sent.rules), title=sent.title or None, options=options
            )
        return call.once(begin)


def join(call: Call, sent: Nothing) -> Joined:
    """Trade a link's key for a cookie that no script can read."""
    return Joined(call.caller.role, call.caller.name)


def party_keys(site: Site, txn: Transaction) -> dict[str, str]:
    """The key of each player character on the board, by their name."""
    party = _party(txn)
    keys = site.keys.provide(txn.tables, (each.id for each in party))
    site.started = True
    return {each.name: keys[each.id] for each in party}


def invitations(call: Call, sent: Nothing) -> Invitations:
    """Every link that works, but the GM's. Each player character on the board has one."""
    keys = call.site.keys
    with call.reading() as txn:
        wanted = [each.id for each in _party(txn)] + [TABLE]
    if {*wanted} - keys.by_name.keys():
        with call.writing() as txn:
            keys.provide(txn.tables, wanted)
    with call.reading() as txn:
        held = keys.load(txn.tables)
        found = [
            _invitation(txn, who, f"{call.site.links}/{Caller(who).role}#{held[who]}")
            for who in dict.fromkeys([*wanted, *held])
            if who != GM and who in held
        ]
    return Invitations(found, urlsplit(call.site.links).hostname in _THIS_COMPUTER)


def _invitation(txn: Transaction, who: str, link: str) -> Invitation:
    character = None if who == TABLE else txn.story.world.find(who)
    name = (
        character.name if character else "The table" if who == TABLE else "A character who is gone"
    )
    code = segno.make(link, micro=False).svg_data_uri(scale=4, light="#fff")
    return Invitation(who, name, link, code, _is_stray(txn, who))


def _is_stray(txn: Transaction, who: str) -> bool:
    return who != TABLE and ((character := txn.story.world.find(who)) is None or character.npc)


def revoke(call: Call, sent: Revoking) -> Done:
    """Stop one link. A new one takes its place, unless it is stray."""

    def replace_key(txn: Transaction) -> Done:
        if sent.id == GM or sent.id not in call.site.keys.by_name:
            raise Refused("There is no such invitation.", input="id")
        keys = call.site.keys
        (keys.withdraw if _is_stray(txn, sent.id) else keys.revoke)(txn.tables, sent.id)
        call.changed_beside_the_log = True
        return Done(ok=True)

    return call.once(replace_key)


def _party(txn: Transaction) -> list[Character]:
    board = in_order_added(txn.story, txn.story.world.board.values())
    return [each for each in board if not each.npc]
