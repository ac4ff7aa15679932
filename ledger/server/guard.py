"""What every request must get past: its host, its origin, its key and the limits."""

import ipaddress
import time
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

import msgspec
from starlette.requests import Request

from ledger import limits
from ledger.errors import Refused
from ledger.server.keys import GM, Caller, Keys
from ledger.server.replies import Rejected

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-src 'self'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
PEEK = "peek"  # the page on which the GM sees what a player does
_BURST = 3  # seconds' worth of requests


class Guard:
    """`names` are the hosts that it answers to, besides bare addresses, which nobody can rebind."""

    def __init__(self, names: Iterable[str], public_url: str | None, port: int) -> None:
        self._public = public_url
        self._names = {
            "localhost",
            *(name.lower() for name in names),
            urlsplit(public_url or "").hostname,
        }
        self._port = port
        self._allowances: dict[str, tuple[float, float]] = {}

    def cookie(self, role: str) -> str:
        """A browser does not keep cookies apart by port, and a GM may try a player's link."""
        return f"ledger-{self._port}-{role}"

    def cookie_for(self, caller: Caller) -> str:
        """One phone may hold several characters, of several campaigns."""
        own = f"-{sha256(caller.key.encode()).hexdigest()[:8]}" if caller.role == "player" else ""
        return self.cookie(caller.role) + own

    def is_public(self, request: Request) -> bool:
        return bool(self._public) and request.headers.get("origin") == self._public

    def check_source(self, request: Request) -> None:
        host, origin, name = request.headers.get("host", ""), request.headers.get("origin"), None
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname
        if not name or not (name in self._names or _is_address(name)):
            raise Rejected(
                403,
                "That name is not this server's public address.",
            )
        if origin not in (None, f"http://{host}", self._public):
            raise Rejected(403, "Requests from other sites are refused.")

    def caller(self, request: Request, keys: Keys) -> Caller:
        """A phone's page says which of its characters it is, as `me`."""
        me, role = (request.query_params.get(name) for name in ("me", "as"))
        if role == PEEK:
            gm = self._holder(request, keys, "gm", GM)
            return Caller(me, gm.key, peeking=True) if gm.name and me and me != GM else Caller()
        return self._holder(request, keys, role, me)

    def _holder(self, request: Request, keys: Keys, role: str | None, me: str | None) -> Caller:
        if (given := request.headers.get("authorization")) is not None:
            scheme, _, key = given.partition(" ")
            offered = [key.strip()] if scheme.lower() == "bearer" else []
        else:
            roles = [role] if role else ["gm", "player", "table"]
            cookies = request.cookies.items()
            offered = [
                key for r in roles for name, key in cookies if name.startswith(self.cookie(r))
            ]
        holders = filter(None, map(keys.holder, offered))
        return next((each for each in holders if me in (None, each.name)), Caller())

    def check_rate(self, request: Request, caller: Caller) -> None:
        """Strangers are counted by their address, so that they cannot use up a key's allowance."""
        who = PEEK * caller.peeking + caller.name or (request.client.host if request.client else "")
        rate, now = limits.REQUESTS[caller.role], time.monotonic()
        if len(self._allowances) > 10_000:
            self._allowances.clear()
        left, then = self._allowances.get(who, (rate * _BURST, now))
        left = min(left + (now - then) * rate, rate * _BURST)
        self._allowances[who] = max(left - 1, 0), now
        if left < 1:
            raise Rejected(
                429, f"That is more than {rate} requests a second.", hint="wait a moment."
            )


async def body_of(request: Request, caller: Caller) -> dict[str, Any]:
    most, data = limits.BODY_BYTES if caller.role == "gm" else limits.PLAYER_BODY_BYTES, b""
    async for chunk in request.stream():
        data += chunk
        if len(data) > most:
            raise Rejected(413, f"A request can be {most:,} bytes long.")
    try:
        return msgspec.json.decode(data or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refused("The body must be a JSON object, in UTF-8.", cause="bad-value") from error


def _is_address(name: str) -> bool:
    with suppress(ValueError):
        ipaddress.ip_address(name)
        return True
    return False
