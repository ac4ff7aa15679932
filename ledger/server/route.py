"""What a route is made of."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from ledger.server.calls import Call
from ledger.server.keys import Role

Handle = Callable[[Call, Any], object]


class Handler(NamedTuple):
    handle: Handle
    takes: type[Struct]
    gives: Any


class Route(NamedTuple):
    """One that is `promised` keeps working in later releases. The rest serve the screens.

    One with nothing to say `about` it is no part of the API.
    """

    method: Literal["GET", "POST"]
    path: str
    about: str
    handlers: Mapping[Role, Handler]
    promised: bool = False
