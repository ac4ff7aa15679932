"""No reader holds a writer up, and a writer that must wait says so."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from tabletop import Table

from ledger import Campaign, StoreError
from ledger.store import waiting

WAITER = """
import signal, sys
from ledger import Campaign
signal.signal(signal.SIGINT, signal.default_int_handler)
Campaign.open(sys.argv[1], progress=lambda label, *_: print(label, flush=True)).miss("Mara")
"""
LONG_READS = {
    "verify": lambda campaign: campaign.verify().events,
    "export": lambda campaign: campaign.export("log.jsonl"),
    "backup": lambda campaign: campaign.backup("copy.db"),
}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(waiting, "PATIENCE", 0.2)


@pytest.mark.parametrize("read", LONG_READS.values(), ids=LONG_READS)
def test_play_goes_on_during_a_long_read_which_ends_where_it_began(store, impatient, read):
    store.say("run -", "miss mara\n" * 1_200)
    size = store.campaign.events

    def play_on(*_):
        store.play("miss mara", "session end")

    assert read(Campaign.open(store.db, progress=play_on)) == size < store.campaign.events


def test_play_during_verify_is_no_failure_even_if_it_changes_the_cache(store, impatient):
    store.say("run -", "hit mara 1 --location none\n" + "miss mara\n" * 600)
    amounts = iter(range(2, 9))

    def correct(*_):
        store.play(f"amend 3 --damage {next(amounts)} --yes")

    verdict = Campaign.open(store.db, progress=correct).verify()
    assert verdict.ok and ("play went on meanwhile" in verdict.checks[-1].detail) == store.is_file
    assert store.campaign.verify().checks[-1].status == "ok"


def test_a_view_is_of_one_moment_though_the_past_is_corrected_as_it_reads(store, impatient):
    store.say("run -", "hit mara 1 --location none\n" + "miss mara\n" * 5_700)
    corrections = ["amend 3 --damage 5 --yes"]

    def correct(*_):
        while corrections:
            store.play(corrections.pop())

    before = store.campaign.log()
    assert Campaign.open(store.db, progress=correct).log() == before != store.campaign.log()


def test_a_writer_says_that_it_is_waiting_and_can_be_interrupted(store):
    with store.campaign.transaction():
        waiter = subprocess.Popen([sys.executable, "-c", WAITER, store.db], stdout=-1, stderr=-1)
        assert b"waiting" in waiter.stdout.readline()
        waiter.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in waiter.communicate()[1]
    assert len(store.campaign.log()) == 1


def test_a_writer_behind_another_programs_long_read_lets_readers_by_and_then_lands(mara):
    with closing(sqlite3.connect(mara.db, isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM events").fetchall()
        waiter = subprocess.Popen([sys.executable, "-c", WAITER, mara.db], stdout=-1)
        assert b"waiting" in waiter.stdout.readline()
        status = [sys.executable, "-c", "import ledger; ledger.Campaign.open('spy.db').status()"]
        subprocess.run(status, check=True)
        assert waiter.poll() is None
    waiter.communicate()
    assert waiter.returncode == 0 and len(Table(mara.db).campaign.log()) == 2


def test_a_writer_gives_up_in_the_end(store, impatient):
    with store.campaign.transaction(), pytest.raises(StoreError, match="is busy"):
        store.campaign.miss("Mara")
