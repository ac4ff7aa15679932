"""The one way in to every route: the guards, the request's type, and the answer's status."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route as StarletteRoute

from ledger.errors import LedgerError, Refused
from ledger.notation.text import listed, quoted
from ledger.server.calls import Call, Site
from ledger.server.guard import HEADERS, Guard, body_of
from ledger.server.invitations import Joined
from ledger.server.keys import Caller
from ledger.server.replies import Asking, Problem, Rejected, problem_of
from ledger.server.requests import OF_A_TURN, query_of, read_request
from ledger.server.route import Handler, Route
from ledger.server.routes import ROUTES
from ledger.server.streams import Streams, Subscription

_COOKIE_SECONDS = 400 * 86_400  # the longest that a browser keeps one
_BUG = Problem(
    message="Injury Ledger has a bug, and that did not go through.",
    hint="the window that runs it shows the details.",
)
_IN_THE_MANUAL = "the manual's page on keeping a campaign says what to do."


class Server:
    def __init__(self, site: Site, guard: Guard, stopping: Callable[[], bool]) -> None:
        self.site = site
        self.guard = guard
        self.streams = Streams(site, stopping)
        routes = [StarletteRoute(r.path, self._endpoint(r), methods=[r.method]) for r in ROUTES]
        self.app = Starlette(routes=routes, exception_handlers={HTTPException: _no_route})
        self.app.router.redirect_slashes = False

    def _endpoint(self, route: Route) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            try:
                response = await self._answer(route, request)
            except Exception as error:
                response = self._failure(request, error)
            response.headers.update(HEADERS)
            return response

        return endpoint

    async def _answer(self, route: Route, request: Request) -> Response:
        caller, handler = await self._admit(route, request)
        # A screen always says which of its browser's keys it uses, and a program never does.
        for_a_screen = "as" in request.query_params or not route.promised
        call = Call(self.site, caller, request.headers.get("idempotency-key"), for_a_screen)
        sent: dict[str, Any]
        if route.method == "POST":
            sent = await body_of(request, caller)
            _check_is_theirs_to_give(caller, handler, sent)
            asked_for = {name: value for name, value in sent.items() if name not in OF_A_TURN}
            call.intention = [{"verb": route.path.removeprefix("/api/")}, asked_for]
        else:
            sent = query_of(handler.takes, request.query_params)
        typed = read_request(handler.takes, sent | request.path_params)
        answer = await run_in_threadpool(handler.handle, call, typed)
        response = self._response(request, caller, answer)
        if route.method == "POST":
            await self.streams.look()
            response.headers["Ledger-Version"] = self.streams.version
        return response

    async def _admit(self, route: Route, request: Request) -> tuple[Caller, Handler]:
        self.guard.check_source(request)
        caller = self.guard.caller(request, self.site.keys)
        if "nobody" not in route.handlers:
            self.guard.check_rate(request, caller)
            await run_in_threadpool(self.site.refresh_keys)
            caller = self.guard.caller(request, self.site.keys)
        if caller.peeking and route.method == "POST":
            raise Rejected(403, "You are only looking, so nothing was recorded.")
        if caller.role in route.handlers:
            return caller, route.handlers[caller.role]
        if caller.role == "nobody":
            raise Rejected(401, "That needs a key, and this is none.", "ask the GM for a new link.")
        raise Rejected(403, "This key may not do that.")

    def _response(self, request: Request, caller: Caller, answer: object) -> Response:
        if isinstance(answer, Response):
            return answer
        if isinstance(answer, Subscription):
            self.streams.check_room(caller)
            unbuffered = {"X-Accel-Buffering": "no"}
            messages = self.streams.messages(caller)
            return StreamingResponse(messages, 200, unbuffered, "text/event-stream")
        response = _json(answer)
        if isinstance(answer, Joined):
            response.set_cookie(
                self.guard.cookie_for(caller),
                caller.key,
                max_age=_COOKIE_SECONDS,
                secure=self.guard.is_public(request),
                httponly=True,
                samesite="strict",
            )
        return response

    def _failure(self, request: Request, error: Exception) -> Response:
        """Only a refusal is the caller's fault. Whatever is not expected here is a bug."""
        match error:
            case Asking():
                # To a screen a question is no error, and a browser would log it as one.
                return _json(
                    error.body, 200 if request.headers.get("prefer") == "questions" else 409
                )
            case Rejected():
                return _json(error.body, error.status)
            case Refused():
                return _json(problem_of(error), 422)
            case LedgerError() if self.guard.caller(request, self.site.keys).role == "gm":
                hint = _IN_THE_MANUAL if "as" in request.query_params else error.hint
                return _json(Problem(message=error.message, hint=hint), 503)
            case LedgerError():
                return _json(Problem(message="The campaign cannot be reached.", hint=None), 503)
            case ClientDisconnect():
                return Response(status_code=400)
        logging.getLogger("uvicorn.error").error("A request met a bug.", exc_info=error)
        return _json(_BUG, 500)


def _check_is_theirs_to_give(caller: Caller, handler: Handler, sent: dict[str, Any]) -> None:
    closed = caller.role == "player" and handler.takes.__struct_config__.forbid_unknown_fields
    if closed and (extra := sent.keys() - {*handler.takes.__struct_fields__}):
        raise Rejected(403, f"A player cannot give {listed(map(quoted, sorted(extra)))}.")


def _no_route(request: Request, error: Exception) -> Response:
    response = _json(Problem(message="There is no such route.", hint=None), 404)
    response.headers.update(HEADERS)
    return response


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
