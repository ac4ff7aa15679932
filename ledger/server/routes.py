"""Every route, with who may use it. A handler's annotations are the types of what it takes and
gives, and the OpenAPI document is made from them."""

from functools import cache
from typing import Any, Literal, get_type_hints

from msgspec import Struct

from ledger.notation.text import nearest, quoted
from ledger.server import (
    acting,
    arrivals,
    correction_forms,
    designs,
    entries,
    files,
    foreseeing,
    forms,
    invitations,
    keeping,
    notices,
    pages,
    players,
    posts,
    queries,
    reckoning,
    screens,
    story_list,
    story_step,
    streams,
    uploads,
)
from ledger.server.calls import Call
from ledger.server.keys import Role
from ledger.server.openapi import document_of
from ledger.server.replies import Rejected
from ledger.server.requests import Nothing
from ledger.server.route import Handle, Handler, Route
from ledger.verbs.declaring import Verb
from ledger.verbs.playing import VERBS

GM: tuple[Role, ...] = ("gm",)
WATCHING: tuple[Role, ...] = ("gm", "player", "table")
ANYONE: tuple[Role, ...] = (*WATCHING, "nobody")


class UnknownVerb(Struct):
    verb: str


def _handler(handle: Handle, takes: type[Struct] | None = None) -> Handler:
    hints = get_type_hints(handle)
    return Handler(handle, takes or hints["sent"], hints["return"])


def _route(
    method: Literal["GET", "POST"],
    path: str,
    audience: tuple[Role, ...],
    handle: Handle,
    promised: bool = False,
) -> Route:
    handlers = dict.fromkeys(audience, _handler(handle))
    return Route(method, path, handle.__doc__ or "", handlers, promised)


def _action(name: str, about: str, gm: Handler, player: Handler | None) -> Route:
    handlers: dict[Role, Handler] = {"gm": gm}
    if player:
        handlers["player"] = player
    return Route("POST", f"/api/{name}", about, handlers, promised=True)


def _declared(verb: Verb) -> Route:
    player = None
    if verb.for_players and verb.salted:
        player = _handler(players.roll)
    elif verb.for_players:
        player = _handler(entries.entering(verb), entries.request_shape(verb))
    return _playing(verb.method, verb.help, player)


def _playing(name: str, about: str, player: Handler | None = None) -> Route:
    return _action(name, about, _handler(acting.playing(name), acting.REQUESTS[name]), player)


def _bookkeeping(handle: Handle, player: Handle | None = None) -> Route:
    return _action(
        handle.__name__, handle.__doc__ or "", _handler(handle), player and _handler(player)
    )


def openapi(call: Call, sent: Nothing) -> dict[str, Any]:
    """This document."""
    return document()


def no_such_action(call: Call, sent: UnknownVerb) -> None:
    known = [route.path.removeprefix("/api/") for route in ROUTES if route.method == "POST"]
    raise Rejected(404, f"There is no action {quoted(sent.verb)}.", nearest(sent.verb, known))


@cache
def document() -> dict[str, Any]:
    return document_of(route for route in ROUTES if route.about)


ROUTES = (
    *(
        _route("GET", path, ANYONE, pages.page)
        for path in ("/", "/gm", "/player", "/table", "/peek")
    ),
    _route("GET", "/static/{name:path}", ANYONE, pages.static),
    _route("GET", "/api/openapi.json", ANYONE, openapi, promised=True),
    _route("GET", "/api/events", WATCHING, streams.subscribe, promised=True),
    _route("GET", "/api/status", WATCHING, queries.status, promised=True),
    _route("GET", "/api/sheet/{name:path}", WATCHING, queries.sheet, promised=True),
    _route("GET", "/api/history/{name:path}", WATCHING, queries.history, promised=True),
    _route("GET", "/api/log", WATCHING, queries.log, promised=True),
    _route("GET", "/api/why/{action}", WATCHING, queries.why, promised=True),
    *map(_declared, VERBS.values()),
    _playing("amend", "Change an earlier action, and recompute all that followed."),
    _playing("void", "Strike earlier actions, and keep later play."),
    _playing("restore", "Put void actions back."),
    _playing("settle", "Give an owed roll, as if it was typed then.", _handler(players.roll)),
    _bookkeeping(acting.undo, entries.undo),
    _bookkeeping(acting.redo),
    _bookkeeping(acting.start_session),
    _bookkeeping(acting.add_word, players.add_word),
    _bookkeeping(acting.end_session),
    _bookkeeping(acting.dispute, players.dispute),
    _bookkeeping(acting.resolve),
    _route("GET", "/api/screen", WATCHING, screens.screen),
    _route("GET", "/api/version", WATCHING, streams.version),
    _route("GET", "/api/step", WATCHING, story_step.step),
    _route("GET", "/api/character/{name:path}", WATCHING, queries.character),
    _route("GET", "/api/story", WATCHING, story_list.story),
    _route("GET", "/api/timeline", WATCHING, story_list.timeline),
    _route("GET", "/api/correction_form", GM, correction_forms.correction_form),
    _route("GET", "/api/holds", WATCHING, queries.holds),
    _route("GET", "/api/games", GM, forms.games),
    _route("GET", "/api/forms", ("gm", "player"), forms.forms),
    _route("GET", "/api/notices", ("player",), notices.notices),
    _route("GET", "/api/party", GM, keeping.party),
    _route("GET", "/api/campaign", GM, keeping.campaign),
    _route("GET", "/api/designs", GM, designs.designs),
    _route("GET", "/api/disputes", GM, queries.disputes),
    _route("GET", "/api/recap", GM, queries.recap),
    _route("GET", "/api/invitations", GM, invitations.invitations),
    _route("GET", "/api/download/{what}", GM, files.download),
    _route("GET", "/api/character_file", GM, files.character_file),
    _route("POST", "/api/join", WATCHING, invitations.join),
    _route("POST", "/api/init", GM, invitations.init),
    _route("POST", "/api/revoke", GM, invitations.revoke),
    _route("POST", "/api/upload", GM, uploads.upload),
    _route("POST", "/api/design", GM, designs.design),
    _route("POST", "/api/read_table", GM, uploads.read_table),
    _route("POST", "/api/read_arrival", GM, arrivals.read_arrival),
    _route("POST", "/api/arrive", GM, arrivals.arrive),
    _route("POST", "/api/post", GM, posts.post),
    _route("POST", "/api/webhook", GM, posts.webhook),
    _route("POST", "/api/reckon", GM, reckoning.reckon),
    _route("POST", "/api/foresee", GM, foreseeing.foresee),
    _route("POST", "/api/hand", GM, acting.hand),
    _route("POST", "/api/command", GM, acting.command),
    _route("POST", "/api/{verb}", GM, no_such_action),
)
