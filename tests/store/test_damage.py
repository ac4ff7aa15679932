"""A damaged file is named as damaged, and never spoils a good one."""

import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import forgery
import pytest
from tabletop import Table

from ledger.store import waiting

# Dies in the middle of a write that is too large for SQLite's cache, and so leaves a journal.
CRASH = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM caches")
connection.executemany("INSERT INTO seeds VALUES (?, zeroblob(9000))", zip(map(str, range(99))))
os._exit(1)
"""


def overwrite(table, old, new):
    data = Path(table.db).read_bytes()
    assert old in data
    Path(table.db).write_bytes(data.replace(old, new))


def crash(table):
    subprocess.run([sys.executable, "-c", CRASH, table.db], check=False)
    assert Path(f"{table.db}-journal").stat().st_size


@pytest.fixture
def hurt(spy):
    spy.play("add Mara vitality=0 wounds=20", "hit mara 7 --location none", "session end")
    spy.play("export safe.jsonl", "backup safe.db")
    return spy


@pytest.mark.parametrize("line", ["export safe.jsonl --yes", "backup safe.db --yes", "rebuild"])
def test_one_changed_byte_stops_whatever_would_copy_or_rebuild_the_log(hurt, line):
    good = [Path(name).read_bytes() for name in ("safe.jsonl", "safe.db")]
    overwrite(hurt, b'"losses":{"wounds":7}', b'"losses":{"wounds":3}')
    assert "event 6 does not match its hash" in hurt.refuses(line)
    assert [Path(name).read_bytes() for name in ("safe.jsonl", "safe.db")] == good
    assert hurt.points("mara") == 13


def test_verify_does_not_blame_the_cache_for_a_damaged_log(hurt):
    overwrite(hurt, b'"losses":{"wounds":7}', b'"losses":{"wounds":3}')
    found = {check.name: check.status for check in hurt.campaign.verify().checks}
    assert (found["chain"], found["caches"]) == ("failed", "unverifiable")
    assert "`rebuild`" not in hurt.invoke("verify").output


def test_a_lost_cache_is_not_made_again_from_a_damaged_log(hurt):
    hurt.sql("DELETE FROM caches")
    overwrite(hurt, b'"losses":{"wounds":7}', b'"losses":{"wounds":3}')
    assert "event 6 does not match its hash" in hurt.invoke("status").stderr


@pytest.mark.parametrize("old, new", [(b"shot_landed\x03", b"shot_lander\x03"), (b"0003", b"0007")])
def test_damage_is_not_taken_for_a_newer_release(hurt, old, new):
    data = Path(hurt.db).read_bytes()
    for place in (data.index(old), data.rindex(old)):
        Path(hurt.db).write_bytes(data[:place] + new + data[place + len(new) :])
        assert "upgrade" not in hurt.invoke("log").stderr
        assert hurt.invoke("verify").exit_code == 1


def test_verify_finds_a_damaged_index_and_the_file_can_be_mended_from_itself(hurt):
    with closing(sqlite3.connect(hurt.db)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'events_subject'"
        page = connection.execute(query).fetchone()[0]
    data = bytearray(Path(hurt.db).read_bytes())
    data[data.index(b"hit_played", (page - 1) * 4096)] ^= 1
    Path(hurt.db).write_bytes(data)
    failed = [check.name for check in hurt.campaign.verify().checks if check.status == "failed"]
    assert failed == ["file"]
    hurt.play(f"import {hurt.db} --replace")
    assert hurt.campaign.verify().ok and hurt.points("mara") == 13


def test_no_flipped_bit_gives_a_traceback_or_an_export_that_differs(hurt):
    data, good = Path(hurt.db).read_bytes(), Path("safe.jsonl").read_bytes()
    chance = random.Random(17)
    for place in chance.sample([n for n, byte in enumerate(data) if byte], 120):
        flipped = bytearray(data)
        flipped[place] ^= 1 << chance.randrange(8)
        Path(hurt.db).write_bytes(flipped)
        for line in ("log --all", "verify", "export safe.jsonl --yes", "amend 3 --damage 2 --yes"):
            assert "upgrade" not in hurt.invoke(line).stderr
        assert Path("safe.jsonl").read_bytes() == good


@pytest.mark.parametrize("saved", ["safe.db", "safe.jsonl"])
def test_restoring_after_a_crash_keeps_the_old_file_whole(hurt, saved):
    hurt.play("hit mara 2 --location none")
    Path(hurt.db).chmod(0o640)
    crash(hurt)
    warnings = hurt.play(f"import {saved} --replace")["warnings"]
    assert "The old spy.db is kept as spy.db.replaced.bak." in warnings
    assert hurt.points("mara") == 13 and hurt.campaign.verify().ok
    assert Path(hurt.db).stat().st_mode & 0o777 == 0o640
    old = Table("spy.db.replaced.bak")
    assert old.points("mara") == 11 and old.campaign.verify().ok
    hurt.play(f"import {saved} --replace")
    assert old.points("mara") == 11 and Table("spy.db.replaced.2.bak").points("mara") == 13


def test_a_restore_that_fails_leaves_the_campaign_where_it_was(hurt):
    Path("safe.jsonl").write_text(Path("safe.jsonl").read_text().replace("Mara", "Maya"))
    assert "does not verify" in hurt.refuses("import safe.jsonl --replace")
    assert sorted(path.name for path in Path().iterdir()) == ["safe.db", "safe.jsonl", "spy.db"]


def test_a_backup_that_is_copied_beside_a_stale_journal_is_not_ruined(hurt):
    hurt.play("hit mara 2 --location none")
    crash(hurt)
    shutil.copy("safe.db", hurt.db)
    assert "move spy.db-journal out of that folder" in hurt.invoke("status").stderr
    assert Path(hurt.db).read_bytes() == Path("safe.db").read_bytes()
    Path(f"{hurt.db}-journal").unlink()
    assert hurt.points("mara") == 13


def test_a_backup_that_has_been_played_recovers_from_its_own_journal(hurt):
    played = Table("safe.db")
    played.play("hit mara 2 --location none")
    crash(played)
    assert played.points("mara") == 11 and played.campaign.verify().ok


def test_a_backup_is_not_written_beside_a_stale_journal(hurt):
    Path("new.db-journal").write_bytes(b"stale")
    assert "would ruin" in hurt.refuses("backup new.db")


@pytest.mark.parametrize("line", ["export", "backup", "report --out", "recap --out"])
@pytest.mark.parametrize("ending", ["journal", "wal"])
def test_nothing_is_saved_under_a_name_that_sqlite_would_delete(hurt, line, ending):
    assert "would delete" in hurt.refuses(f"{line} {hurt.db}-{ending}")
    assert hurt.play(f"{line} travel-{ending}")


@pytest.mark.parametrize(
    "change",
    [
        "subject = 'null'",
        "type = type || char(0) || 'x'",
        *(f"{name} = CAST({name} AS BLOB)" for name in ("action", "type", "version", "body")),
    ],
)
def test_a_value_of_another_type_that_reads_the_same_breaks_the_chain(hurt, change):
    hurt.play("amend 3 --damage 2")
    hurt.sql("DROP TRIGGER events_no_update")
    hurt.sql(f"UPDATE events SET {change} WHERE type = 'corrected'")
    assert hurt.campaign.verify().checks[0].status == "failed"
    assert "damaged" in hurt.invoke("rebuild").stderr


def test_a_restore_waits_for_a_writer(hurt, monkeypatch):
    monkeypatch.setattr(waiting, "PATIENCE", 0.2)
    campaign = hurt.campaign
    with campaign.transaction():
        campaign.hit("Mara", 2, location="none")
        assert "is busy" in hurt.invoke("import safe.db --replace").stderr
    assert hurt.points("mara") == 11


@pytest.mark.parametrize("spoilt", [b"", b"junk" * 999])
def test_a_restore_replaces_a_file_that_cannot_be_opened(hurt, spoilt):
    Path(hurt.db).write_bytes(spoilt)
    hurt.play("import safe.db --replace")
    assert hurt.points("mara") == 13


@pytest.mark.parametrize("flag", ["", "--replace"])
def test_no_campaign_is_made_under_a_journals_name(hurt, flag):
    assert "would delete" in Table("spy.db-journal").invoke(f"import safe.db {flag}").stderr


@pytest.mark.parametrize(
    "spoil",
    [
        lambda events: events.remove(forgery.first(events, "hit_played")),
        lambda events: events[-1].update(action=2**31 - 1),
    ],
)
def test_anyway_does_not_take_a_log_that_makes_no_story(hurt, spoil):
    spoil(events := forgery.read("safe.jsonl"))
    for seq, event in enumerate(events, 1):
        event["seq"] = seq
    forgery.write("forged.jsonl", forgery.rehash(events))
    assert "damaged" in hurt.refuses("import forged.jsonl --anyway --replace")


def test_a_hit_that_has_lost_its_outcomes_is_logged_as_it_was_typed(hurt):
    events = forgery.read("safe.jsonl")
    kept = [each for each in events if each["subject"] != 3 or each["type"] == "hit_played"]
    forgery.write("forged.jsonl", forgery.rehash(kept))
    hurt.play("import forged.jsonl --anyway --replace")
    assert "hit Mara 7" in hurt.say("log")


def test_a_log_that_was_let_in_anyway_and_cannot_be_read_is_called_damaged(hurt):
    hurt.play("hit mara 1 --location none", "amend 3 --damage 2", "export later.jsonl")
    events = forgery.read("later.jsonl")
    other_hit = next(each["seq"] for each in events if each["subject"] == 5)
    forgery.alter(
        forgery.first(events, "corrected"),
        lambda body: body["switches"][0].update(now=[other_hit, other_hit]),
    )
    forgery.write("forged.jsonl", forgery.rehash(events))
    hurt.play("import forged.jsonl --anyway --replace")
    assert "does not verify" in hurt.refuses("log")
