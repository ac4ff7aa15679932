"""Requests and answers keep to their types, and a request lands once."""

import base64
import importlib.util
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import product

import browser_types
import pytest
from serving import Served
from tabletop import MISHAPS, Table

from ledger import limits
from ledger.server.routes import ROUTES, document

pytestmark = pytest.mark.usefixtures("discord")
WRONG = [True, -1.5, 10**30, "", ["x", None], {"a": 1}]
PYTHON = re.compile(r"object of type|NoneType|has no attribute|positional|keyword|\$\.|[\[{]'|`")
FLAG = re.compile(r"(?<![\w-])--[a-z]")
# One request that lands for each route that writes, in an order in which they all can. A route
# that is needed twice has a ? the second time.
WRITES = {
    "start_session": {},
    "add_word": {"word": "heron"},
    "add": {"name": "Bo", "stats": {"vitality": 0, "wounds": 30}},
    "edit": {"target": "Bo", "stats": {"level": 2}},
    "aim": {"target": "Bo", "threat": 1},
    "miss": {"target": "Bo"},
    "attack": {"by": "Bo", "target": "Mara", "roll": 1},
    "hit": {"target": "Bo", "damage": [1, 1], "location": [76, "later"], "save": "later"},
    "save": {"target": "Bo", "face": 2},
    "hand": {"owed": "10:location.2"},
    "settle": {"target": "Bo", "total": 76, "yes": True},
    "heal": {"target": "Bo", "pools": {"wounds": 1}},
    "aid": {"target": "Bo", "injury": "10.1", "text": "a splint"},
    "recover": {"target": "Bo", "injury": "10.1"},
    "ruling": {"target": "Bo", "name": "Gash", "bleed": 1},
    "treat": {"target": "Bo"},
    "roll": {"dice": "d6"},
    "tick": {"span": "1m"},
    "dismiss": {"target": "Bo"},
    "recall": {"target": "Bo"},
    "amend": {"action": 19, "span": "2m", "yes": True},
    "void": {"actions": [19], "yes": True},
    "restore": {"actions": [19], "yes": True},
    "undo": {},
    "redo": {},
    "dispute": {"action": 10, "note": "no"},
    "resolve": {"action": 10, "note": "yes"},
    "command": {"line": "tick 1m"},
    "set_calendar": {"calendar": "gregorian", "today": "1984-02-28"},
    "set_rules": {"options": {"fatigue": False}},
    "upload": {
        "name": "luck.csv",
        "data": base64.b64encode(b"d2,Injury\n1,Limp\n2,Squint\n").decode(),
        "yes": True,
    },
    "injure": {"target": "Bo", "roll": 1},
    "adopt_rules": {"rules": "5e"},
    "rest": {"kind": "short"},
    "condition": {"target": "Bo", "word": "prone"},
    "turn": {"target": "Bo"},
    "design": {"design": {"name": "pox", "stages": [{}]}, "yes": True},
    "afflict": {"target": "Bo", "affliction": "pox", "secret": True},
    "reveal": {"target": "39"},
    "adopt_rules?": {"rules": "wound-track"},
    "edit?": {"target": "Bo", "stats": {"health": 9}},
    "call": {"target": "Bo", "rule": "panic"},
    "arrive": {
        "kind": "characters",
        "name": "party.csv",
        "data": base64.b64encode(b"Name,Health\nCy,9\n").decode(),
    },
    "webhook": {"address": "https://discord.com/api/webhooks/1/abc"},
    "post": {"what": "receipt"},
    "end_session": {},
    "revoke": {"id": "table"},
}


def test_every_write_is_listed_here():
    posts = {route.path for route in ROUTES if route.method == "POST"}
    others = ("join", "init", "reckon", "read_table", "read_arrival", "foresee", "{verb}")
    assert posts == {f"/api/{name.rstrip('?')}" for name in (*WRITES, *others)}


def test_every_write_sent_again_under_its_key_lands_once(mara, serve):
    site = serve(mara)
    for verb, body in WRITES.items():
        first = site.ask("gm", verb, body, Idempotency_Key=verb)
        assert first.status == 200, (verb, first.data)
        kept = mara.campaign.events, mara.sql("SELECT * FROM serving ORDER BY kind, name")
        assert site.ask("gm", verb, body, Idempotency_Key=verb).json == first.json, verb
        assert (mara.campaign.events, mara.sql("SELECT * FROM serving ORDER BY kind, name")) == kept


def test_starting_a_campaign_again_under_its_key_gets_its_first_answer(serve):
    site, start = serve(Table("new.db")), {"title": "The Toll", "rules": "cairn"}
    replies = [site.ask("gm", "init", start, Idempotency_Key=key) for key in "aab"]
    assert [each.status for each in replies] == [200, 200, 422]


def test_a_key_is_kept_through_the_questions_and_a_late_first_turn_gets_the_answer(mara, serve):
    mara.play("rules set dice=table")
    site, blow = serve(mara), {"target": "Mara", "damage": 2, "answers": {}}
    assert site.ask("gm", "hit", blow, Idempotency_Key="k").status == 409
    answered = blow | {"answers": {"location.1": 76, "save.1": 20}}
    landed = site.ask("gm", "hit", answered, Idempotency_Key="k").json
    assert site.ask("gm", "hit", blow, Idempotency_Key="k").json == landed
    assert mara.points("Mara") == 11


def test_a_key_is_forgotten_after_the_stated_number_of_events(mara, serve):
    site = serve(mara)
    site.ask("gm", "tick", {}, Idempotency_Key="old")
    for age, clock in ((limits.REMEMBERED - 100, 1), (limits.REMEMBERED + 100, 2)):
        mara.sql("UPDATE serving SET seq = ? WHERE kind = 'answer'", mara.campaign.events - age)
        site.ask("gm", "roll", {"dice": "d6"}, Idempotency_Key=str(age))
        site.ask("gm", "tick", {}, Idempotency_Key="old")
        assert mara.campaign.status().clock == clock * 3_600


@pytest.mark.parametrize("no", [False, "false", "False", "no", 0, "0"])
def test_no_way_of_writing_false_is_true(mara, serve, no):
    mara.play("session start", "tick 1h", "tick 1h", "add Bo vitality=0 wounds=9", "dismiss bo")
    site = serve(mara)
    assert len(site.get("gm", f"status?all={no}")["characters"]) == 1
    assert site.post("gm", "undo", last_session=no)["undone"] == [7]
    assert site.post("gm", "tick", dry_run=no, no_rest=no)["action"] == 9
    assert (
        site.ask("gm", "amend", {"action": 4, "span": "2h", "yes": no, "review": True}).status
        == 409
    )


@pytest.mark.parametrize(
    ("verb", "body", "input"),
    [
        ("void", {"session": True}, "session"),
        ("void", {"actions": [True]}, "actions"),
        ("undo", {"steps": True}, "steps"),
        ("tick", {"before": True}, "before"),
        ("ruling", {"target": "Mara", "name": {"a": 1}}, "name"),
        ("ruling", {"target": "Mara", "name": True}, "name"),
        ("ruling", {"target": "Mara", "name": "x", "story": ["a"]}, "story"),
        ("amend", {"action": 4, "location": ["left-arm"]}, "location"),
        ("amend", {"action": 4.1, "name": "x"}, "action"),
        ("amend", {"name": "x"}, "action"),
    ],
)
def test_a_value_of_the_wrong_type_is_refused_by_its_name(mara, serve, verb, body, input):
    mara.play("session start", "ruling mara --name Scar")
    before, reply = mara.campaign.events, serve(mara).ask("gm", verb, body)
    assert (reply.status, reply.json["input"], mara.campaign.events) == (422, input, before)


def test_what_release_2_accepted_and_meant_still_lands(mara, serve):
    site = serve(mara)
    for verb, body in [
        ("start_session", {"number": "3", "expect": None}),
        ("hit", {"target": ["Mara"], "damage": "2", "location": "76", "--save": 2, "note": None}),
        ("ruling", {"target": "Mara", "name": 7, "for": "2d", "penalty": {"wits": "-1"}}),
        ("ruling", {"target": ["Mara"], "conditions": "deaf", "movement": 0.5}),
        ("aid", {"target": "Mara", "injury": 4.1, "text": "a splint"}),
        ("heal", {"target": "Mara", "stats": {"wounds": "1"}}),
        ("heal", {"target": "Mara", "pools": 1}),
        ("amend", {"action": "4.1", "unset": "save", "yes": True}),
        ("undo", {"steps": "2", "yes": True}),
    ]:
        assert site.post("gm", verb, **body)["action"]
    assert site.post("gm", "tick", dry_run="true")["action"] is None
    assert site.get("gm", "status?all=&at=") == site.get("gm", "status?all=1")


def test_no_wrong_value_anywhere_is_a_bug_or_quotes_python_or_a_flag(mara, serve):
    site, schemas, refusals = serve(mara), document()["components"]["schemas"], 0
    shared = schemas["HitRequest"]["properties"].keys() & schemas["Choosing"]["properties"].keys()
    for verb, body in WRITES.items():
        content = document()["paths"][f"/api/{verb.rstrip('?')}"]["post"]["requestBody"]["content"]
        shape = content["application/json"]["schema"]
        fields = schemas[shape.get("anyOf", [shape])[0]["$ref"].rpartition("/")[2]]["properties"]
        own = fields.keys() - (set() if verb == "hit" else shared)
        trial = {"dry_run": True} if "dry_run" in fields else {}
        for name, value in product(sorted(own - {"dry_run"}), WRONG):
            reply = site.ask("gm", verb, body | trial | {name: value})
            assert reply.status in (200, 409, 422), (verb, name, value)
            if reply.status == 422:
                refusals += 1
                said = f"{reply.json['message']} {reply.json['hint']}"
                assert not PYTHON.search(said) and not FLAG.search(said), (verb, name, value)
        site.ask("gm", verb, body)
    assert refusals > 700


def test_whatever_only_reads_is_answered_while_a_writer_holds_the_lock(mara, serve):
    site = serve(mara)
    lines = ["odds hit mara 2d6", "status", "rules show", "help", "hit mara 3 --dry-run", "hti"]
    with closing(sqlite3.connect(mara.db)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        statuses = [site.ask("gm", "command", {"line": line}).status for line in lines]
        assert statuses == [200] * 5 + [422]
        assert site.post("gm", "hit", target="Mara", damage=3, dry_run=True)["action"] is None
        assert site.get("gm", "invitations")["invitations"]
        assert site.ask("gm", "upload", {"name": "x.csv", "data": "AAAA"}).status == 422


def test_a_note_that_looks_like_a_flag_does_not_make_a_line_a_dry_run(mara, serve):
    site = serve(mara)
    for _ in range(2):
        site.ask("gm", "command", {"line": "tick 1h --note --dry-run"}, Idempotency_Key="k")
    assert mara.campaign.status().clock == 3_600


def test_a_bug_is_a_500_with_its_traceback_in_the_log(mara):
    unnamed = "from ledger.store import codec; del codec.NAMES[codec.o.TimePassed]; "
    site = Served("--db", mara.db, "serve", "--port", "0", first=unnamed)
    reply, log = site.ask("gm", "tick", {}), site.stop()
    assert (reply.status, mara.campaign.status().clock) == (500, 0)
    assert "bug" in reply.json["message"] and "TimePassed" not in reply.json["message"]
    assert "Traceback" in log and "TimePassed" in log


def test_the_browsers_types_are_current():
    written = browser_types.FILE.read_text(encoding="utf-8")
    assert written == browser_types.browser_types(), "run: python tests/browser_types.py"


@pytest.mark.skipif(not importlib.util.find_spec("schemathesis"), reason="no schemathesis")
@pytest.mark.parametrize(
    ("who", "only"), [("gm", []), ("Wren", ["--include-by", "/x-keys/1 == player"])]
)
def test_schemathesis_finds_no_bug_and_no_answer_outside_the_document(who, only):
    table = Table("wren.db", MISHAPS)
    table.play(
        "add Wren hp=10",
        "add Ogre hp=9 --npc",
        "hit wren,ogre 3 --critical --location left-leg,left-leg --rolls 5,5",
        "tick 1m --yes",
    )
    table.play("injure ogre --table mishaps --row 'leg off'", "ruling ogre --dead")
    site = Served("--db", table.db, "serve", "--port", "0")
    checks = "not_a_server_error,status_code_conformance,"
    checks += "content_type_conformance,response_schema_conformance"
    flags = f"--checks {checks} --phases fuzzing --seed 1 --max-examples 10 --no-color"
    flags += " --exclude-path /api/events --suppress-health-check all --generation-database none"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/openapi.json"]
    key = ["--header", f"Authorization: Bearer {site.keys[who]}"]
    run = subprocess.run([*command, *flags.split(), *only, *key], capture_output=True, text=True)
    log = site.stop()
    assert run.returncode == 0, run.stdout + run.stderr + log
    assert int(re.search(r"(\d+) generated", run.stdout)[1]) > 80
