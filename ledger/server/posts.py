"""The buttons that post to Discord, and the address that they post to."""

from msgspec import Struct

from ledger.actions.posting import News, save_address
from ledger.actions.unit_of_work import Transaction
from ledger.server.calls import Call
from ledger.server.replies import Done


class ToPost(Struct, forbid_unknown_fields=True):
    what: News
    session: int | None = None


class Sent(Struct):
    text: list[str]


class Webhook(Struct, forbid_unknown_fields=True):
    """With no `address`, the one that was saved is forgotten."""

    address: str | None = None


def post(call: Call, sent: ToPost) -> Sent:
    """Send Discord a recap, the receipt or the commitment."""
    # A request that is sent again waits here for the first, and then has its answer.
    with call.site.posting:
        with call.reading() as txn:
            earlier: Sent | None = call.earlier_answer(txn)
            rules = txn.story.world.rules
        if earlier is not None:
            return earlier
        with call.wording(rules):  # so that what is posted is what is shown
            told = Sent([call.campaign.post(sent.what, sent.session).text])
        return call.once(lambda txn: told)


def webhook(call: Call, sent: Webhook) -> Done:
    """Save the address of a Discord webhook. No route gives it back."""

    def save(txn: Transaction) -> Done:
        save_address(txn.tables, sent.address)
        call.changed_beside_the_log = True
        return Done(ok=True)

    return call.once(save)
