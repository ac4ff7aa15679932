"""Hosts, origins, limits, paths, starting and stopping."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
from tabletop import COMMAND, MISHAPS

from ledger import limits


def test_another_host_or_origin_is_refused(mara, serve):
    site, tick = serve(mara, "--public-url", "https://game.example.org"), {"span": "1h"}
    assert site.ask("gm", "status", Host="elsewhere.example").status == 403
    assert site.ask("gm", "tick", tick, Origin="https://elsewhere.example").status == 403
    assert site.ask("gm", "tick", tick, Origin="null").status == 403
    assert mara.campaign.status().clock == 0
    proxied = {"Host": "game.example.org", "Origin": "https://game.example.org"}
    cookie = site.ask("Mara", "join", {}, **proxied).headers["set-cookie"].lower()
    assert all(word in cookie for word in ("httponly", "samesite=strict", "secure"))
    link = site.get("gm", "invitations")["invitations"][0]["link"]
    assert link == f"https://game.example.org/player#{site.keys['Mara']}"
    assert "default-src 'none'" in site.ask(None, "/").headers["content-security-policy"]


def test_no_request_can_name_a_file(mara, serve):
    site = serve(mara)
    Path("party.csv").write_text("name,vitality,wounds\nBo,3,12\n")
    Path("mine.toml").write_text(MISHAPS.read_text())
    adopted, before = mara.act("rules adopt spycraft --yes", "tick 1h"), mara.campaign.events
    lines = [
        "add --from party.csv",
        "rules adopt mine.toml",
        "rules show mine.toml",
        "rules check mine.toml",
        "rules import party.csv",
        "calendar set mine.toml",
        "export out",
        "backup out",
        "report",
        "report --out out",
        "run party.csv",
        "status --db other.db",
        "--db other.db init --rules cairn",
        f"amend {adopted} --rules mine.toml",
    ]
    requests = [
        ("add", {"roster": "party.csv"}),
        ("adopt_rules", {"rules": "mine.toml"}),
        ("set_calendar", {"calendar": "mine.toml"}),
        ("amend", {"action": adopted, "rules": "mine.toml"}),
        *(("command", {"line": line}) for line in lines),
    ]
    files = set(Path().iterdir())
    for verb, body in requests:
        reply = site.ask("gm", verb, body | {"yes": True})
        assert reply.status == 422, body
        assert b"Bo" not in reply.data
    for verb in ("export", "backup", "report", "import_log"):
        assert site.ask("gm", verb, {"path": "out"}).status == 404
    assert site.ask(None, "/static/server/screen/../app.py").status == 404
    assert (set(Path().iterdir()), mara.campaign.events) == (files, before)


def test_bodies_streams_and_rates_have_limits(mara, serve):
    site = serve(mara)
    assert site.ask("Mara", "add_word", {"word": "x" * limits.PLAYER_BODY_BYTES}).status == 413
    streams = [site.stream("table") for _ in range(limits.STREAMS)]
    assert all(next(each) for each in streams)
    assert site.ask("table", "events").status == 429
    assert next(site.stream("gm"))
    assert any(site.ask("wrong", "status").status == 429 for _ in range(2_000))
    assert site.ask("Mara", "status").status == 200


def test_ctrl_c_stops_it_cleanly_with_streams_open(mara, serve):
    site = serve(mara)
    heard = site.stream("gm")
    next(heard)
    os.kill(site.process.pid, signal.SIGINT)
    assert list(heard) == []
    site.process.join(30)
    assert site.process.exitcode == 0


@pytest.mark.parametrize(
    ("flags", "words"),
    [("--port {}", "is in use"), ("--port 0 --public-url game.example.org/x", "https://")],
)
def test_it_says_why_it_cannot_start(mara, serve, flags, words):
    command = [*COMMAND, "--db", mara.db, "serve", *flags.format(serve(mara).port).split()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr


def test_a_link_that_is_revoked_on_one_server_stops_on_another_and_its_successor_works(mara, serve):
    one, other = serve(mara), serve(mara)
    stream = other.stream("Mara")
    next(stream)
    one.post("gm", "revoke", id="2.1")
    assert other.ask("Mara", "status").status == 401 and len([*stream]) <= 1
    link = one.get("gm", "invitations")["invitations"][0]["link"]
    assert other.ask(link.partition("#")[2], "status").status == 200


@pytest.mark.parametrize(
    ("typed", "sent"), [("Bücher", "xn--bcher-kva"), ("straße", "xn--strae-oqa")]
)
def test_a_public_name_outside_ascii_is_known_as_browsers_send_it(mara, serve, typed, sent):
    site, host = serve(mara, "--public-url", f"https://{typed}.example"), f"{sent}.example"
    assert site.ask("gm", "tick", {}, Host=host, Origin=f"https://{host}").status == 200
    assert site.get("gm", "invitations")["invitations"][0]["link"].startswith(f"https://{host}/")


def test_with_no_room_for_temporary_files_an_upload_lands_and_a_download_says_why(mara, serve):
    site = serve(mara, first="import tempfile; tempfile.tempdir = 'no such folder'")
    site.post("gm", "upload", name="a.csv", data="ZDIsSW5qdXJ5CjEsTGltcAoyLFNxdWludAo=", yes=True)
    reply = site.ask("gm", "download/export")
    assert reply.status == 422 and "nowhere to prepare" in reply.json["message"]
