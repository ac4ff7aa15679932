"""Files in and out. No request names a path."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace
from starlette.background import BackgroundTask
from starlette.responses import FileResponse

from ledger.actions.plan import Request
from ledger.actions.transfer import copy_log
from ledger.errors import Refused
from ledger.notation.text import listed, slug
from ledger.server.calls import Call
from ledger.server.replies import Asking, ConsentAsked, Rejected
from ledger.server.requests import Writing
from ledger.server.turns import land
from ledger.views.answers import Answer, answer_of
from ledger.views.imported import Imported, ImportOptions, import_tables

_DOWNLOADS = {"report": "html", "export": "jsonl", "backup": "db"}


class Download(Struct):
    what: str


class Upload(Writing, kw_only=True):
    name: str
    data: bytes
    table: int | str = "all"
    when: list[Literal["critical", "down"]] = []


def download(call: Call, sent: Download) -> FileResponse:
    """The report, an export or a backup. A backup from here holds no seed and no keys."""
    if sent.what not in _DOWNLOADS:
        raise Rejected(404, f"What can be downloaded is the {listed(_DOWNLOADS, 'or')}.")
    scratch = TemporaryDirectory()
    path = Path(scratch.name) / sent.what
    if sent.what == "backup":
        with call.work.tables() as tables:
            copy_log(tables, path, {}, None)
    else:
        (call.campaign.report if sent.what == "report" else call.campaign.export)(path)
    name = f"{slug(call.campaign.status().title) or 'campaign'}.{_DOWNLOADS[sent.what]}"
    done = BackgroundTask(scratch.cleanup)
    return FileResponse(path, filename=name, media_type="application/octet-stream", background=done)


def upload(call: Call, sent: Upload) -> Answer:
    """Add an injury table to the rules in force, once the GM has seen how it was read."""
    with call.reading() as txn:
        earlier: Answer | None = call.earlier_answer(txn)
        if earlier is not None:
            return earlier
        position, rules = txn.story.tip.seq, call.campaign.rules_toml()
    asked = replace(
        sent, review=True, position=position if sent.position is None else sent.position
    )
    with TemporaryDirectory() as folder:
        read = _read(Path(folder), rules, sent)
        request = Request("adopt_rules", {"rules": read.out}, sent.note)
        try:
            return call.once(lambda txn: answer_of(land(call, txn, request, asked), False))
        except Asking as asking:
            if "proposal" in asking.body:
                _tell_how(read, cast("ConsentAsked", asking.body))
            raise


def _read(folder: Path, rules: str, sent: Upload) -> Imported:
    name = slug(sent.name.rpartition(".")[0])[:40] or "injuries"
    table, base, out = (folder / each for each in (name, "base.toml", "out.toml"))
    table.write_bytes(sent.data)
    base.write_text(rules, encoding="utf-8")
    how = ImportOptions(sent.table, None, base, True, tuple(sent.when))
    try:
        return import_tables(table, how, out, overwrite=False)
    except Refused as refusal:
        message = refusal.message.replace(f"{folder}{os.sep}", "")
        raise Refused(message, refusal.hint, input="data") from refusal


def _tell_how(read: Imported, preview: ConsentAsked) -> None:
    rows = [
        ": ".join(filter(None, [each.name, row.label, row.effects]))
        for each in read.tables
        for row in each.rows
    ]
    preview["message"], preview["text"] = "This is how the table was read.", rows + preview["text"]
    preview["warnings"] += [text for each in read.tables for text in each.messages] + read.messages
