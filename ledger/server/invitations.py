"""Starting a campaign, and the links to it."""

from contextlib import suppress
from typing import TypedDict

import segno
from msgspec import Struct

from ledger.actions.unit_of_work import Transaction
from ledger.campaign import Campaign
from ledger.errors import Refused
from ledger.model.state import Character
from ledger.notation.text import key, listed
from ledger.rules.loading import built_in
from ledger.server.calls import Call, Site
from ledger.server.keys import GM, TABLE, Role
from ledger.server.replies import Done
from ledger.server.requests import Nothing
from ledger.store.failures import NoCampaign
from ledger.views.sheet import in_order_added


class NewCampaign(Struct, forbid_unknown_fields=True):
    rules: str
    title: str = ""
    dice: str = "ledger"


class Begun(TypedDict):
    action: int
    kind: str
    text: list[str]


class Joined(Struct):
    role: Role


class Invitation(Struct):
    """`code` is the link's QR code, as an image's address."""

    id: str
    name: str
    link: str
    code: str


class Invitations(Struct):
    invitations: list[Invitation]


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
        options = {"dice": sent.dice}
        Campaign.create(
            call.site.db, rules=key(sent.rules), title=sent.title or None, options=options
        )
        return call.once(begin)


def join(call: Call, sent: Nothing) -> Joined:
    """Trade a link's key for a cookie that no script can read."""
    return Joined(call.caller.role)


def party_keys(site: Site, txn: Transaction) -> dict[str, str]:
    """The key of each player character on the board, by their name."""
    party = _party(txn)
    site.keys.provide(txn.tables, (each.id for each in party))
    site.started = True
    return {each.name: site.keys.by_name[each.id] for each in party}


def invitations(call: Call, sent: Nothing) -> Invitations:
    """A link for each player character, and one for the table."""
    with call.reading() as txn:
        names = {each.id: each.name for each in _party(txn)} | {TABLE: "The table"}
    if names.keys() - call.site.keys.by_name.keys():
        with call.writing() as txn:
            call.site.keys.provide(txn.tables, names)
    found = []
    for who, name in names.items():
        link = (
            f"{call.site.links}/{TABLE if who == TABLE else 'player'}#{call.site.keys.by_name[who]}"
        )
        code = segno.make(link, micro=False).svg_data_uri(scale=4, light="#fff")
        found.append(Invitation(who, name, link, code))
    return Invitations(found)


def revoke(call: Call, sent: Revoking) -> Done:
    """Replace one link's key."""

    def replace_key(txn: Transaction) -> Done:
        if sent.id == GM or sent.id not in call.site.keys.by_name:
            raise Refused("There is no such invitation.", input="id")
        call.site.keys.revoke(txn.tables, sent.id)
        call.changed_beside_the_log = True
        return Done(ok=True)

    return call.once(replace_key)


def _party(txn: Transaction) -> list[Character]:
    board = in_order_added(txn.story, txn.story.world.board.values())
    return [each for each in board if not each.npc]
