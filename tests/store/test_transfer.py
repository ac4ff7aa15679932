from pathlib import Path

import forgery
import pytest
from tabletop import Table


@pytest.fixture
def played(mara):
    """Its second session is still open."""
    mara.play(
        "hit mara 1d4 --note 'zoë\u2028\\'", "session end", "hit mara 1", "undo", "export a.jsonl"
    )
    return mara


def test_a_campaign_moves_either_way_byte_for_byte(played, empty):
    assert empty.play("import a.jsonl")["events"] == played.campaign.events
    empty.play("export b.jsonl", "backup back.db")
    Table("back.db").play("export c.jsonl")
    assert len({Path(f"{name}.jsonl").read_bytes() for name in "abc"}) == 1
    assert empty.play("status") == played.play("status")


def test_an_export_that_an_editor_has_saved_is_the_same_log(played):
    original = Path("a.jsonl").read_bytes()
    Path("saved.jsonl").write_bytes(b"\xef\xbb\xbf" + original.replace(b"\n", b"\r\n") + b"\r\n")
    Table("new.db").play("import saved.jsonl", "export b.jsonl")
    assert Path("b.jsonl").read_bytes() == original


def test_an_imported_open_session_abandons_its_seed_on_record(played, empty):
    empty.play("import a.jsonl")
    assert "has lost its seed" in empty.say("roll d6")
    empty.play("session end")
    verdict = empty.campaign.verify()
    assert verdict.ok and {c.name for c in verdict.checks if c.status == "unverifiable"} == {
        "receipts",
        "seeds",
        "dice",
    }


def test_a_backup_keeps_the_open_sessions_seed(played):
    played.play("backup copy.db")
    assert Table("copy.db").play("roll 9d100")["dice"] == played.play("roll 9d100")["dice"]


def test_an_import_is_verified_first_and_leaves_nothing_if_it_fails(played, empty):
    events = forgery.read("a.jsonl")
    seq = forgery.alter(forgery.first(events, "shot_landed"), lambda body: body.update(losses={}))
    forgery.write("forged.jsonl", forgery.rehash(events))
    assert f"event {seq}" in empty.invoke("import forged.jsonl").stderr
    assert "no campaign" in empty.invoke("status").stderr
    assert empty.play("import a.jsonl")["ok"]


@pytest.mark.parametrize("verb", ["export", "backup"])
def test_nothing_is_overwritten_unasked_and_a_campaign_never(played, living, verb):
    Path("notes.txt").write_text("mine")
    assert "--yes" in played.refuses(f"{verb} notes.txt")
    assert Path("notes.txt").read_text() == "mine"
    played.play(f"{verb} notes.txt --yes", "miss mara", f"{verb} notes.txt --yes")
    for campaign in (played.db, living.db):
        assert "never overwritten" in played.refuses(f"{verb} {campaign} --yes")
    assert "Cannot write" in played.refuses(f"{verb} no/such/folder")
    assert "never overwritten" in played.refuses("import a.jsonl")
    assert list(Path().glob("*.part*")) == []


def test_a_damaged_log_never_replaces_a_good_backup(played):
    played.play("backup good.db")
    Path(played.db).write_bytes(Path(played.db).read_bytes().replace(b'"fort":"4"', b'"fort":"9"'))
    assert "damaged: event 2" in played.refuses("backup good.db --yes")
    assert Table("good.db").campaign.verify().ok


def test_a_damaged_seed_is_abandoned_rather_than_used(played):
    played.sql(
        "UPDATE seeds SET secret = 'x' || substr(secret, 2)"
        " WHERE rowid = (SELECT max(rowid) FROM seeds)"
    )
    assert "has lost its seed" in played.say("roll d6")
    played.play("session end")
    assert played.campaign.verify().ok
