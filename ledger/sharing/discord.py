"""One message to a Discord webhook. Its address is a secret, so no error may repeat any of it."""

import json
import re
import time
from contextlib import suppress
from http.client import HTTPException
from importlib.metadata import version
from math import ceil
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from ledger.errors import Refused
from ledger.notation.text import counted

VARIABLE = "INJURY_LEDGER_WEBHOOK"
_DISCORDS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?"
    r"/webhooks/([0-9]{1,25}/[\w-]{1,200})/?(\?thread_id=[0-9]{1,25})?",
    re.ASCII | re.IGNORECASE,
)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_NO_EMBEDS = 4
_PATIENCE = 10  # seconds: for an answer, and for Discord's limit on how fast to post
_TRIES = 3
_COPY_IT = "in Discord, open the channel's settings, then Integrations, and copy a webhook's URL."


def discord_address(typed: str) -> str:
    """Under version 10 of its API: with none named, `retry_after` may be in milliseconds."""
    if not (found := _DISCORDS.fullmatch(typed.strip())):
        raise Refused("That is not the address of a Discord webhook.", _COPY_IT, input="address")
    return f"https://discord.com/api/v10/webhooks/{found[1]}{found[2] or ''}"


def any_address(typed: str) -> str:
    """The variable may also name something that stands in for Discord."""
    with suppress(Refused):
        return discord_address(typed)
    with suppress(ValueError):
        parts = urlsplit(address := typed.strip())
        is_safe = parts.scheme == "https" or (
            parts.scheme == "http" and parts.hostname in _LOOPBACK
        )
        if is_safe and parts.hostname and parts.port != 0 and re.fullmatch(r"[!-~]+", address):
            return address.partition("#")[0]
    raise Refused(f"{VARIABLE} is not the address of a webhook.", _COPY_IT)


class NotSent(Exception):
    """Where no answer came, it `may_have_arrived`."""

    def __init__(self, why: str, hint: str | None = None, may_have_arrived: bool = False) -> None:
        self.why, self.hint, self.may_have_arrived = why, hint, may_have_arrived


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *args: object, **kwargs: object) -> None:
        return None


def send(address: str, text: str) -> float:
    """Raises NotSent. Gives the seconds to leave before the next message."""
    body = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_EMBEDS}
    agent = f"DiscordBot (injury-ledger, {version('injury-ledger')})"
    # Without `wait`, Discord answers before it knows that the message was saved.
    request = Request(
        f"{address}{'&' if '?' in address else '?'}wait=true",
        json.dumps(body).encode(),
        {"Content-Type": "application/json", "User-Agent": agent},
    )
    for tries_left in reversed(range(_TRIES)):
        try:
            with build_opener(_NoRedirects).open(request, timeout=_PATIENCE) as answer:
                spent = answer.headers.get("X-RateLimit-Remaining") == "0"
                pause = _seconds(answer.headers.get("X-RateLimit-Reset-After"))
                return min(pause, _PATIENCE) if spent else 0
        except HTTPError as error:
            with error:
                if error.code != 429:
                    raise _refusal(error.code) from None
                wait = _retry_after(error)
            if wait > _PATIENCE or not tries_left:
                raise NotSent(
                    f"Discord asks for a wait of {counted(ceil(wait), 'second')}"
                ) from None
            time.sleep(wait)
        except URLError:
            raise NotSent("Discord cannot be reached") from None
        except (OSError, HTTPException):
            raise NotSent("Discord did not answer", may_have_arrived=True) from None
    raise AssertionError("the last try returns or raises")


def _refusal(status: int) -> NotSent:
    if status in (401, 403, 404):
        return NotSent("Discord does not know that webhook, or it has been deleted", _COPY_IT)
    if status >= 500:
        return NotSent(f"Discord is having trouble (error {status})", may_have_arrived=True)
    forum = "a forum's webhook needs ?thread_id= and the thread's number after its address."
    return NotSent(f"Discord refused it (error {status})", forum if status == 400 else None)


def _retry_after(error: HTTPError) -> float:
    with suppress(OSError, HTTPException, ValueError, LookupError, TypeError):
        return _seconds(json.loads(error.read(10_000))["retry_after"])
    return _seconds(error.headers.get("Retry-After"))


def _seconds(given: object) -> float:
    return float(str(given)) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", str(given)) else 1.0
