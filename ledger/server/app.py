"""The routes, each with its audience, and the one way in to all of them."""

from collections.abc import Awaitable, Callable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route as StarletteRoute

from ledger.errors import LedgerError, Refused
from ledger.server import acting, forms, keeping, looking, screens
from ledger.server.calls import Answer, Call, Site
from ledger.server.guard import HEADERS, Guard, body_of
from ledger.server.keys import Role
from ledger.server.streams import Streams
from ledger.sharing.report import templates

GM: tuple[Role, ...] = ("gm",)
PLAYING: tuple[Role, ...] = ("gm", "player")
WATCHING: tuple[Role, ...] = ("gm", "player", "table")
ANYONE: tuple[Role, ...] = (*WATCHING, "nobody")
_FOLDERS = {
    "sharing/page": files("ledger.sharing") / "page",
    "server/screen": files("ledger.server") / "screen",
}
_TYPES = {"js": "text/javascript", "css": "text/css"}


class Route(NamedTuple):
    """Without a `handler` of its own, the `Server` has one by that name."""

    method: str
    path: str
    audience: tuple[Role, ...]
    handler: Callable[[Call], object] | str


def page(call: Call) -> Response:
    """It holds nothing of the campaign; its script asks for that, with the key."""
    return Response(_page(), media_type="text/html")


def static(call: Call) -> Response:
    if not (found := _static().get(call.path["name"])):
        raise Answer(404, "There is no such file.")
    return Response(found, media_type=_TYPES[call.path["name"].rpartition(".")[2]])


ROUTES = (
    *(Route("GET", path, ANYONE, page) for path in ("/", "/gm", "/player", "/table")),
    Route("GET", "/static/{name:path}", ANYONE, static),
    Route("GET", "/api/events", WATCHING, "events"),
    Route("GET", "/api/screen", WATCHING, screens.screen),
    Route("GET", "/api/status", WATCHING, looking.status),
    Route("GET", "/api/sheet/{name:path}", WATCHING, looking.sheet),
    Route("GET", "/api/history/{name:path}", WATCHING, looking.history),
    Route("GET", "/api/character/{name:path}", WATCHING, looking.character),
    Route("GET", "/api/log", WATCHING, looking.log),
    Route("GET", "/api/story", WATCHING, looking.story),
    Route("GET", "/api/why/{action}", WATCHING, looking.why),
    Route("GET", "/api/holds", WATCHING, looking.holds),
    Route("GET", "/api/games", GM, forms.games),
    Route("GET", "/api/forms", GM, forms.forms),
    Route("GET", "/api/disputes", GM, looking.disputes),
    Route("GET", "/api/recap", GM, looking.recap),
    Route("GET", "/api/invitations", GM, keeping.invitations),
    Route("GET", "/api/download/{what}", GM, keeping.download),
    Route("POST", "/api/join", WATCHING, "join"),
    Route("POST", "/api/init", GM, keeping.init),
    Route("POST", "/api/revoke", GM, keeping.revoke),
    Route("POST", "/api/upload", GM, keeping.upload),
    Route("POST", "/api/hand", GM, acting.hand),
    Route("POST", "/api/command", GM, acting.command),
    Route("POST", "/api/{verb}", PLAYING, acting.act),
)


class Server:
    def __init__(self, site: Site, guard: Guard, stopping: Callable[[], bool]) -> None:
        self.site = site
        self.guard = guard
        self.streams = Streams(site, stopping)
        routes = [StarletteRoute(r.path, self._endpoint(r), methods=[r.method]) for r in ROUTES]
        self.app = Starlette(routes=routes)

    def events(self, request: Request, call: Call) -> Response:
        self.streams.check_room(call.caller)
        unbuffered = {"X-Accel-Buffering": "no"}
        return StreamingResponse(
            self.streams.messages(call.caller), 200, unbuffered, "text/event-stream"
        )

    def join(self, request: Request, call: Call) -> Response:
        """Trades a link's key for a cookie that no script can read."""
        response = _json({"role": call.caller.role})
        response.set_cookie(
            self.guard.cookie(call.caller.role),
            call.caller.key,
            max_age=400 * 86_400,
            secure=self.guard.is_public(request),
            httponly=True,
            samesite="strict",
        )
        return response

    def _endpoint(self, route: Route) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            try:
                response = await self._answer(route, request)
            except Answer as answer:
                response = _json(answer.body, answer.status)
                if answer.status == 409 and request.headers.get("prefer") == "questions":
                    # To a screen a question is no error, and a browser would log it as one.
                    response = _json(answer.body | {"asked": 409})
            except Refused as refusal:
                told = {"message": refusal.message, "hint": refusal.hint}
                response = _json(told | {"cause": refusal.cause, "input": refusal.input}, 422)
            except LedgerError as error:
                gm = self.guard.caller(request, self.site.keys).role == "gm"
                told = {"message": error.message, "hint": error.hint}
                response = _json(
                    told if gm else {"message": "The campaign cannot be reached.", "hint": None},
                    503,
                )
            except ClientDisconnect:
                response = Response(status_code=400)
            response.headers.update(HEADERS)
            return response

        return endpoint

    async def _answer(self, route: Route, request: Request) -> Response:
        self.guard.check_source(request)
        caller = self.guard.caller(request, self.site.keys)
        if route.audience != ANYONE:
            self.guard.check_rate(request, caller)
        if caller.role not in route.audience:
            if caller.role == "nobody":
                raise Answer(
                    401, "That needs a key, and this is none.", hint="ask the GM for a new link."
                )
            raise Answer(403, "This key may not do that.")
        body = await body_of(request, caller) if route.method == "POST" else {}
        once = request.headers.get("idempotency-key")
        call = Call(self.site, caller, request.path_params, dict(request.query_params), body, once)
        if isinstance(route.handler, str):
            answer = getattr(self, route.handler)(request, call)
        else:
            answer = await run_in_threadpool(route.handler, call)
        if route.method == "POST":
            await self.streams.look()
        return answer if isinstance(answer, Response) else _json(answer)


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


@cache
def _page() -> str:
    source = (_FOLDERS["server/screen"] / "screen.html").read_text("utf-8")
    return templates().from_string(source).render()


@cache
def _static() -> dict[str, bytes]:
    """Only these files are ever served, so no name can lead anywhere else."""
    return {
        f"{place}/{file.name}": file.read_bytes()
        for place, folder in _FOLDERS.items()
        for file in folder.iterdir()
        if file.name.rpartition(".")[2] in _TYPES
    }
