import random
import sqlite3
import subprocess
import sys
import time

import pytest
from sqlalchemy.exc import DBAPIError
from tabletop import Table

WRITER = """
import sys
from ledger import Campaign
campaign = Campaign.open(sys.argv[1])
for _ in range(int(sys.argv[2])):
    print(campaign.hit("Ox", [1, 1, 1], location="none").action, flush=True)
"""


def writer(store, hits):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, store.db, str(hits)], stdout=subprocess.PIPE, text=True
    )


def check_append_only(store, is_file):
    ninth = "INTO events VALUES ({}, 9, NULL, 'x', 1, '', '{{}}', '')"
    own = f"INSERT OR REPLACE {ninth.format(1)}" if is_file else "TRUNCATE events"
    changes = "UPDATE events SET body = '{}'", "DELETE FROM events", f"INSERT {ninth.format(999)}"
    for statement in (*changes, own):
        with pytest.raises((DBAPIError, sqlite3.Error), match="append-only"):
            store.sql(statement)


def test_the_database_itself_keeps_the_log_append_only(store):
    check_append_only(store, store.is_file)


def test_a_backup_and_an_import_are_append_only_too(store):
    store.play("backup copy.db")
    Table("imported.db").play("import copy.db")
    for copy in map(Table, ("copy.db", "imported.db")):
        check_append_only(copy, is_file=True)


def test_eight_writers_lose_nothing_and_none_decides_on_stale_state(store):
    """A stale writer would spend vitality that is already gone, and `verify` would say so."""
    store.play("add Ox vitality=100 wounds=900")
    writers = [writer(store, 10) for _ in range(8)]
    actions = [int(line) for each in writers for line in each.communicate()[0].split()]
    assert sorted(actions) == list(range(4, 84))
    assert (store.points("ox", "vitality"), store.points("ox")) == (0, 760)
    assert store.campaign.verify().ok


def test_a_killed_writer_leaves_whole_actions_only(store):
    store.play("add Ox vitality=900000 wounds=9")
    delays = random.Random(6)
    for _ in range(5):
        with writer(store, 5_000) as victim:
            acknowledged = int(victim.stdout.readline())
            time.sleep(delays.random() / 20)
            victim.kill()
        log = store.campaign.log()
        assert log[-1].action >= acknowledged
        assert 900_000 - store.points("ox", "vitality") == 3 * (len(log) - 2)
    assert store.campaign.verify().ok


def test_a_transaction_lands_whole_or_not_at_all(store):
    campaign = store.campaign
    with pytest.raises(KeyboardInterrupt), campaign.transaction():
        campaign.hit("Mara", "1d4")
        assert campaign.sheet("Mara").pools["wounds"].current < 13 == store.points("mara")
        raise KeyboardInterrupt
    assert (campaign.sheet("Mara").pools["wounds"].current, store.sql("SELECT * FROM seeds")) == (
        13,
        [],
    )


def test_no_lock_is_held_while_a_die_is_asked_for(store):
    store.play("rules set dice=table")
    answers = iter(["101", "35", "12"])

    def ask(question):
        store.play("miss mara")
        return next(answers)

    shot = store.campaign.hit("Mara", 6, ask=ask).hits[0]
    assert (shot.location, shot.save.total) == ("chest", 14)


def test_a_reader_writes_nothing(store):
    store.play("hit mara 1")
    store.sql("DELETE FROM caches")
    for line in ("status", "log", "why 3", "verify", "export log.jsonl", "void 3 --dry-run"):
        store.say(line)
    assert store.sql("SELECT key FROM caches") == []
