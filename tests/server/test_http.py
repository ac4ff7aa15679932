"""The API, as a macro or a bot would use it."""

import base64
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from serving import Served
from tabletop import Table


@pytest.fixture
def party(tmp_path):
    table = Table(tmp_path / "party.db", "spycraft", "--set", "dice=table")
    table.play(
        "add Mara vitality=0 wounds=13 fort=4",
        "add Bo vitality=0 wounds=12 fort=2",
        "session start",
    )
    return table


def test_it_answers_as_the_command_line_does_on_either_database(store, serve):
    site = serve(store)
    store.play("session start")
    expected = store.play("hit Mara 6 --location 76 --save 20 --dry-run")
    answer = site.post("gm", "hit", target="Mara", damage=6, location=76, save=20)
    assert answer["text"] == expected["text"]
    assert store.points("Mara") == 7
    for path in ("status", "sheet/Mara", "history/Mara", "log", "why/4"):
        assert site.get("gm", path) == store.play(path.replace("/", " "))


def test_a_stream_hears_of_every_write_whoever_made_it(store, serve):
    site = serve(store)
    heard = site.stream("Mara")
    assert next(heard) == store.campaign.events
    site.post("gm", "tick", span="1h")
    assert next(heard) == store.campaign.events
    store.play("tick 1h")
    assert next(heard) == store.campaign.events


def test_a_request_sent_again_lands_once_even_after_the_server_is_killed(store, serve):
    site, blow = serve(store), {"target": "Mara", "damage": 2, "location": 76, "save": 20}
    with ThreadPoolExecutor(6) as taps:
        replies = list(
            taps.map(lambda _: site.ask("gm", "hit", blow, Idempotency_Key="k"), "123456")
        )
    site.process.kill()
    again = serve(store)
    assert again.keys == site.keys
    replies.append(again.ask("gm", "hit", blow, Idempotency_Key="k"))
    assert {(each.status, each.data) for each in replies} == {(200, replies[0].data)}
    assert store.points("Mara") == 11
    other = again.ask("gm", "hit", blow | {"damage": 3}, Idempotency_Key="k")
    assert (other.status, other.json["cause"]) == (422, "conflict")


def test_two_gms_lose_nothing(store, serve):
    sites = [serve(store), serve(store)]
    with ThreadPoolExecutor(4) as gms:
        done = list(gms.map(lambda n: sites[n % 2].post("gm", "tick", span="1m"), range(20)))
    assert len({each["action"] for each in done}) == 20
    assert store.campaign.status().clock == 20 * 60
    assert store.campaign.verify().ok


@pytest.mark.parametrize(
    ("verb", "body", "words", "field"),
    [
        ("hit", {"target": "Marra", "damage": 3}, "Mara", "target"),
        ("hit", {"target": "Mara", "damage": "lots"}, "lots", "damage"),
        ("hit", {"target": "Mara", "damage": 3, "locaton": 4}, "locaton", None),
        ("hit", {"target": ["Mara", {}], "damage": {"a": 1}}, "", None),
        ("tick", {"span": "soon"}, "soon", "span"),
        ("undo", {"steps": "many"}, "", None),
        ("hit", b"[1]", "JSON object", None),
        ("hit", b"\xff{", "JSON object", None),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(party, serve, verb, body, words, field):
    before, reply = party.campaign.events, serve(party).ask("gm", verb, body)
    assert reply.status == 422
    assert words in f"{reply.json['message']} {reply.json['hint']}"
    assert field is None or reply.json["input"] == field
    assert party.campaign.events == before


def test_a_correction_needs_consent_and_a_stale_preview_is_shown_afresh(party, serve):
    site, hit = serve(party), party.act("hit Mara 6 --location 76 --save 2")
    party.play("hit Mara 1 --location 76 --save 20")
    change = {"action": hit, "damage": 30}
    preview = site.ask("gm", "amend", change)
    assert preview.status == 409
    assert party.points("Mara") == 6
    party.play("tick 1m")
    afresh = site.ask("gm", "amend", change | {"yes": True, "position": preview.json["position"]})
    assert afresh.status == 409
    assert party.points("Mara") == 6
    site.post("gm", "amend", **change, yes=True, position=afresh.json["position"])
    assert party.sheet("Mara").status == "dead"


def test_undo_is_refused_if_another_action_has_landed_since(party, serve):
    site, first = serve(party), party.act("tick 1h")
    assert site.get("gm", "screen")["undo"]["action"] == first
    second = party.act("tick 1m")
    assert site.ask("gm", "undo", {"expect": first}).json["cause"] == "stale"
    site.post("gm", "undo", expect=second)
    assert party.campaign.status().clock == 3600


def test_a_player_settles_their_own_save_and_only_a_handed_die_besides(party, serve):
    site = serve(party)
    party.play("hit Mara 4")
    assert site.ask("Mara", "settle", {"total": 76}).status == 403
    [owed] = site.get("gm", "screen")["characters"][0]["owed"][:1]
    site.post("gm", "hand", owed=owed["id"])
    assert site.ask("Bo", "settle", {"target": "Mara", "total": 76}).status == 403
    site.post("Mara", "settle", total=76)
    for extra in ({"before": 2}, {"dry_run": True}, {"note": "x"}):
        assert site.ask("Mara", "settle", {"total": 20} | extra).status == 403
    site.post("Mara", "settle", total=1)
    sheet = party.sheet("Mara")
    assert (sheet.owed, [each.location for each in sheet.injuries]) == ([], ["left-knee"])
    assert party.campaign.verify().ok


@pytest.mark.parametrize("given", [{"total": 20}, {"salt": "pepper"}])
def test_a_die_that_changes_later_actions_is_on_record_and_waits_for_the_gm(tmp_path, serve, given):
    table = Table(tmp_path / "5e.db", "5e", "--set", "dice=table")
    table.play(
        "add Wren hp=10", "session start", "hit Wren 10 --rolls 20,1", "tick 1r", "heal Wren 3"
    )
    table.play("hit Wren 1")
    site, before = serve(table), table.sheet("Wren")
    offered = site.post("Wren", "settle", **given)
    assert offered["kind"] == "offer"
    assert table.sheet("Wren").pools == before.pools
    assert site.ask("Wren", "settle", {"total": 19}).status == 422
    [owed] = site.get("gm", "screen")["characters"][0]["owed"]
    assert owed["offered"] == offered["total"]
    site.post("gm", "settle", target="Wren", owed=owed["id"], yes=True)
    assert [die.total for die in table.campaign.why(owed["action"]).dice] == [offered["total"]]
    table.play("session end")
    assert table.campaign.verify().ok


def test_a_salted_roll_sent_again_gets_its_first_answer(party, serve):
    site = serve(party)
    party.play("hit Mara 4 --location 76 --save later")
    first = site.post("Mara", "settle", salt="pepper")
    before = party.campaign.events
    assert site.post("Mara", "settle", salt="pepper")["total"] == first["total"]
    assert party.campaign.events == before


def test_the_command_box_takes_the_prompts_lines(party, serve):
    site = serve(party)
    told = site.post("gm", "command", line="hit mara 3 --location 76 --save 20")["text"]
    assert "Mara" in told[0]
    assert party.points("Mara") == 10
    assert "--location" in " ".join(site.post("gm", "command", line="help hit")["text"])
    party.play("hit Mara 1 --location 76 --save 20")
    assert site.ask("gm", "command", {"line": "amend 5 --damage 30"}).status == 409
    assert site.ask("gm", "command", {"line": "hti mara"}).status == 422
    assert party.points("Mara") == 9


def test_with_no_campaign_the_first_request_starts_one(empty, serve):
    site = serve(empty)
    assert site.get("gm", "screen")["started"] is False
    assert site.ask("gm", "init", {"title": "", "rules": "./mine.toml"}).status == 422
    site.post("gm", "init", title="The Toll", rules="cairn")
    site.post("gm", "add", name="Moss", stats={"hp": 4, "str": 10, "dex": 10, "wil": 10})
    invited = site.get("gm", "invitations")["invitations"]
    assert [each["name"] for each in invited] == ["Moss", "The table"]
    assert site.get(invited[0]["link"].partition("#")[2], "screen")["title"] == "The Toll"
    assert serve(empty).keys["gm"] == site.keys["gm"]


def test_downloads_open_and_hold_no_key_and_no_sealed_seed(store, serve):
    store.play("session start")
    site = serve(store)
    files = {w: site.ask("gm", f"download/{w}").data for w in ("report", "export", "backup")}
    [(seed,)] = store.sql("SELECT secret FROM seeds")
    for secret in (seed, *site.keys.values()):
        assert not [what for what, data in files.items() if secret.encode() in data]
    assert b"Mara" in files["report"]
    for what in ("export", "backup"):
        Path(what).write_bytes(files[what])
        Table(f"{what}.db").play(f"import {what}")
        assert Table(f"{what}.db").sheet("Mara") == store.sheet("Mara")


def test_an_uploaded_injury_table_is_shown_as_read_before_it_is_adopted(tmp_path, serve):
    table = Table(tmp_path / "hp.db", "hit-points")
    table.play("add Wren hp=10")
    rows = "d4,Injury,Duration\n1-3,Sprained ankle,3 days\n4,Lose an eye,permanent\n"
    file = {"name": "../Bad luck.csv", "data": base64.b64encode(rows.encode()).decode()}
    site, before = serve(table), table.campaign.events
    assert site.post("gm", "read_table", **file)["table"]["rows"][1]["name"] == "Lose an eye"
    assert site.ask("gm", "upload", file).status == 409
    assert table.campaign.events == before
    site.post("gm", "upload", **file, yes=True)
    table.play("injure Wren --roll 4")
    assert table.sheet("Wren").injuries[0].title.startswith("Lose an eye")
    refusal = site.ask("gm", "upload", file | {"data": "AAAA"})
    assert refusal.status == 422
    assert "/" not in refusal.json["message"]


def test_the_demo_serves_a_dozen_sessions_and_a_fight_in_progress(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    site = Served("demo", "--serve")
    try:
        assert len(site.get("gm", "status")["characters"]) == 9
        timeline = site.get("gm", "timeline")
        kinds = {span["kind"] for lane in timeline["lanes"] for span in lane["spans"]}
        assert (len(timeline["sessions"]), kinds) == (12, {"injury", "scar", "death", "affliction"})
        assert site.get("Bo", "sheet/Bo")["owed"]
    finally:
        assert site.stop() == ""
