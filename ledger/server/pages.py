"""The page and its scripts. They hold nothing of the campaign; the script asks for that."""

from functools import cache
from importlib.resources import files

from msgspec import Struct
from starlette.responses import Response

from ledger.server.calls import Call
from ledger.server.replies import Rejected
from ledger.server.requests import Nothing
from ledger.sharing.report import templates

_FOLDERS = {
    "sharing/page": files("ledger.sharing") / "page",
    "server/screen": files("ledger.server") / "screen",
}
_TYPES = {"js": "text/javascript", "css": "text/css"}


class FileName(Struct):
    name: str


def page(call: Call, sent: Nothing) -> Response:
    return Response(_page(), media_type="text/html")


def static(call: Call, sent: FileName) -> Response:
    if not (found := _static().get(sent.name)):
        raise Rejected(404, "There is no such file.")
    return Response(found, media_type=_TYPES[sent.name.rpartition(".")[2]])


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
