"""Downloads. No request names a path."""

from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from starlette.background import BackgroundTask
from starlette.responses import FileResponse

from ledger.actions.transfer import copy_log
from ledger.errors import Refused
from ledger.inputs.names import resolve
from ledger.notation.text import listed, slug
from ledger.server.calls import Call
from ledger.server.replies import Rejected
from ledger.sharing.departure import character_text

_DOWNLOADS = {"report": "html", "export": "jsonl", "backup": "db"}


class Download(Struct):
    what: str


def download(call: Call, sent: Download) -> FileResponse:
    """The report, an export or a backup. A backup from here holds no seed and no keys."""
    if sent.what not in _DOWNLOADS:
        raise Rejected(404, f"What can be downloaded is the {listed(_DOWNLOADS, 'or')}.")
    try:
        scratch = TemporaryDirectory()
    except OSError as error:
        raise Refused(f"There is nowhere to prepare the file: {error.strerror}.") from error
    path = Path(scratch.name) / sent.what
    if sent.what == "backup":
        with call.work.tables() as tables:
            copy_log(tables, path, {}, None)
    else:
        (call.campaign.report if sent.what == "report" else call.campaign.export)(path)
    name = f"{slug(call.campaign.status().title) or 'campaign'}.{_DOWNLOADS[sent.what]}"
    done = BackgroundTask(scratch.cleanup)
    return FileResponse(path, filename=name, media_type="application/octet-stream", background=done)


class Leaving(Struct):
    name: str
    gm: bool = False


class CharacterText(Struct):
    file: str
    text: str


def character_file(call: Call, sent: Leaving) -> CharacterText:
    """One character, for another campaign. With `gm`, it has notes and secrets."""
    with call.work.transaction() as txn:  # and not in a screen's words, since it is stored
        character = resolve(txn.story.world, sent.name)
        name = f"{slug(character.name) or 'character'}{'-with-secrets' * sent.gm}.json"
        return CharacterText(name, character_text(txn.story, character, sent.gm))
