"""Starting a campaign, inviting players, and files in and out. No request names a path."""

import base64
import binascii
from pathlib import Path
from tempfile import TemporaryDirectory

import segno
from starlette.background import BackgroundTask
from starlette.responses import FileResponse

from ledger.actions.transfer import copy_log
from ledger.actions.unit_of_work import Transaction
from ledger.campaign import Campaign
from ledger.errors import Refused
from ledger.notation.text import key, listed, slug
from ledger.rules.loading import built_in
from ledger.server.acting import once
from ledger.server.calls import Answer, Call, Site
from ledger.server.keys import GM, TABLE
from ledger.views.answers import answer_of
from ledger.views.imported import ImportOptions, import_tables
from ledger.views.sheet import in_order_added

_DOWNLOADS = {"report": "html", "export": "jsonl", "backup": "db"}


def init(call: Call) -> object:
    rules = key(call.text("rules"))
    if rules not in built_in():
        raise Refused(f"The game is {listed(built_in(), 'or')}.", input="rules")
    with call.site.writing:
        options = {"dice": call.body.get("dice", "ledger")}
        Campaign.create(
            call.site.db, rules=rules, title=call.text("title") or None, options=options
        )
    with call.writing() as txn:
        party_keys(call.site, txn)
    return {"action": 1, "kind": "init", "text": ["The campaign begins"]}


def party_keys(site: Site, txn: Transaction) -> dict[str, tuple[str, str]]:
    """For each player character on the board, their name and their key."""
    party = [c for c in in_order_added(txn.story, txn.story.world.board.values()) if not c.npc]
    site.keys.provide(txn.tables, (each.id for each in party))
    site.started = True
    return {each.id: (each.name, site.keys.by_name[each.id]) for each in party}


def invitations(call: Call) -> object:
    with call.writing() as txn:
        keys = party_keys(call.site, txn) | {TABLE: ("The table", call.site.keys.by_name[TABLE])}
    found = []
    for who, (name, secret) in keys.items():
        link = f"{call.site.links}/{TABLE if who == TABLE else 'player'}#{secret}"
        code = segno.make(link, micro=False).svg_data_uri(scale=4, light="#fff")
        found.append({"id": who, "name": name, "link": link, "code": code})
    return {"invitations": found}


def revoke(call: Call) -> object:
    who = call.text("id")
    if who == GM or who not in call.site.keys.by_name:
        raise Refused("There is no such invitation.", input="id")
    with call.writing() as txn:
        call.site.keys.revoke(txn.tables, who)
    call.site.changes += 1
    return {"ok": True}


def download(call: Call) -> FileResponse:
    """A backup from here holds no seed and no keys."""
    what = call.path["what"]
    if what not in _DOWNLOADS:
        raise Answer(404, f"What can be downloaded is the {listed(_DOWNLOADS, 'or')}.")
    scratch = TemporaryDirectory()
    path = Path(scratch.name) / what
    if what == "backup":
        with call.work.tables() as tables:
            copy_log(tables, path, {}, None)
    else:
        (call.campaign.report if what == "report" else call.campaign.export)(path)
    name = f"{slug(call.campaign.status().title) or 'campaign'}.{_DOWNLOADS[what]}"
    done = BackgroundTask(scratch.cleanup)
    return FileResponse(path, filename=name, media_type="application/octet-stream", background=done)


def upload(call: Call) -> object:
    """An injury table, added to the rules in force once the GM has seen how it was read."""
    try:
        data = base64.b64decode(call.text("data"), validate=True)
    except (binascii.Error, ValueError) as error:
        raise Refused("The file must be sent as base64.", input="data") from error

    def adopt(txn: Transaction) -> object:
        with TemporaryDirectory() as folder:
            name = slug(call.text("name").rpartition(".")[0])[:40] or "injuries"
            table, base, out = (Path(folder) / each for each in (name, "base.toml", "out.toml"))
            table.write_bytes(data)
            base.write_text(call.campaign.rules_toml(), encoding="utf-8")
            how = ImportOptions(
                call.body.get("table", "all"), None, base, True, tuple(call.body.get("when", ()))
            )
            try:
                read = import_tables(table, how, out, overwrite=False)
            except Refused as refusal:
                raise Refused(
                    refusal.message.replace(f"{folder}/", ""), refusal.hint, input="data"
                ) from refusal
            if call.body.get("yes") is not True:
                rows = [
                    ": ".join(filter(None, [each.name, row.label, row.effects]))
                    for each in read.tables
                    for row in each.rows
                ]
                warnings = [text for each in read.tables for text in each.messages] + read.messages
                raise Answer(409, "This is how the table was read.", text=rows, warnings=warnings)
            return answer_of(call.campaign.adopt_rules(out), correction=False)

    return once(call, adopt)
