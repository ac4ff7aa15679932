"""The command line's views, as each key may see them."""

from ledger.errors import Refused
from ledger.inputs.names import resolve
from ledger.notation.receipts import parse_receipt
from ledger.server.calls import Answer, Call
from ledger.sharing.audience import Audience
from ledger.sharing.cards import record_of
from ledger.sharing.witnessed import action_for_players, explanation_for_players, sheet_for_players
from ledger.story.lookup import check_exists
from ledger.story.story import Scene
from ledger.views.history import lifetime_of
from ledger.views.log import Action, action_in, involved, scenes_before
from ledger.views.trace import trace
from ledger.views.why import Explanation, explain

PAGE = 40
REACH = 1_000  # how many actions a screen reads through at a time


def status(call: Call) -> object:
    board = call.campaign.status(
        everyone=call.gm and "all" in call.query,
        at=call.number("at"),
        session=call.number("session"),
    )
    if not call.gm:
        board.characters = [sheet_for_players(sheet) for sheet in board.characters]
    return board


def sheet(call: Call) -> object:
    found = call.campaign.sheet(
        call.path["name"], at=call.number("at"), session=call.number("session")
    )
    return found if call.gm else sheet_for_players(found)


def history(call: Call) -> object:
    return Audience(call.gm).shown(call.campaign.history(call.path["name"]))


def log(call: Call) -> object:
    session, name = call.number("session"), call.query.get("character")
    if call.gm:
        since, everything = call.query.get("since"), "all" in call.query
        return {
            "actions": call.campaign.log(
                session=session, character=name, since=since, everything=everything
            )
        }
    with call.reading() as txn:
        who = resolve(txn.story.world, name).id if name else None
        scenes = txn.story.scenes() if session is None else txn.story.session_scenes(session)
        told = (_told(call, scene) for scene in scenes if who is None or who in involved(scene))
        return {"actions": [action for action in told if action]}


def story(call: Call) -> object:
    """A page of the timeline. `earlier` is what to ask for next, if there is more."""
    with call.reading() as txn:
        before, ids, actions = call.number("before"), [], []
        if (session := call.number("session")) is not None:
            scenes = (s for s in txn.story.session_scenes(session) if not s.entry.undone)
        else:
            scenes = (s for s in scenes_before(txn.story, before, PAGE))
        for scene in scenes:
            ids.append(scene.entry.action)
            actions.append(_told(call, scene))
        titles = {each.number: each.title for each in txn.story.book.sessions}
        return {
            "actions": [action for action in actions if action],
            "titles": {a.session: titles.get(a.session) for a in actions if a and a.session},
            "earlier": ids[0] if len(ids) == PAGE and session is None else None,
        }


def why(call: Call) -> Explanation:
    with call.reading():
        return explained(call, call.number("action") or 0, REACH if "near" in call.query else None)


def explained(call: Call, action: int, ahead: int | None = 0) -> Explanation:
    with call.work.transaction() as txn:
        check_exists(txn.story, action)
        if call.gm:
            return explain(txn.tables, txn.story, action, ahead)
        entry = txn.story.entry(action)
        if entry and not entry.undone:
            whole = explain(txn.tables, txn.story, action, ahead=0)
            if shown := explanation_for_players(next(txn.story.scenes(action)), whole):
                return shown
    raise Answer(403, f"#{action} is not for the players to see.")


def character(call: Call) -> object:
    """Their record over the latest `reach` actions; and for the GM, each number traced."""
    with call.reading() as txn:
        story, audience = txn.story, Audience(call.gm)
        found, reach = resolve(story.world, call.path["name"]), call.number("reach") or REACH
        since = max(story.tip.action - reach, 0)
        life = audience.shown(lifetime_of(story, found, since))
        return {
            "record": record_of(life, story.world.dates),
            "figures": trace(story, found, since).figures if call.gm else [],
            "further": 4 * reach if since > int(found.id.partition(".")[0]) else None,
        }


def holds(call: Call) -> object:
    """Whether the log still has what a phone saw."""
    receipt = parse_receipt(call.query.get("receipt", ""))
    with call.reading() as txn:
        if receipt.campaign != txn.story.campaign:
            raise Refused("That receipt is from another campaign.", input="receipt")
        return {"holds": txn.tables.hash_at(receipt.seq) == receipt.hash}


def disputes(call: Call) -> object:
    return {"disputes": call.campaign.disputes()}


def recap(call: Call) -> object:
    return call.campaign.recap(call.number("session"))


def _told(call: Call, scene: Scene) -> Action | None:
    with call.work.transaction() as txn:
        action = action_in(txn.tables, txn.story, scene)
        action.disputed = action.action in txn.story.book.contested
        return action if call.gm else action_for_players(scene, action)
