"""With a second process, a long log gets the very verdict that it gets without."""

import json
import os
import sys
from pathlib import Path

import forgery
import pytest
from make_corpus import read

from ledger import Campaign, Refused
from ledger.audit import helper
from ledger.model.terms import ENGINE

CORPUS = Path(__file__).parents[1] / "corpus"


@pytest.fixture(autouse=True)
def every_log_is_long(monkeypatch):
    monkeypatch.setattr(helper, "LEAST_EVENTS", 0)
    monkeypatch.setattr(helper, "LEAST_BYTES", 0)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


def events_of(name="2.0.0/spycraft-table"):
    return forgery.rehash(read(CORPUS / f"{name}.json.xz")["events"])


class Watched:
    """Tells from the progress how many times the log was read."""

    def __init__(self):
        self.readings, self.done = 0, float("inf")

    def __call__(self, label, done, total):
        if label == "Verifying":
            self.readings, self.done = self.readings + (done < self.done), done


def both_ways(events):
    forgery.write("log.jsonl", events)
    verdict = Campaign.verify_export("log.jsonl", progress=(watched := Watched()), parallel=True)
    assert verdict == Campaign.verify_export("log.jsonl")
    return verdict, watched.readings


def saves(events):
    return [event for event in events if event["type"] == "save_resolved"]


def worsen(event):
    return forgery.alter(event, lambda body: body.update(dc=body["dc"] + 1))


@pytest.mark.parametrize("share", [0.4, 0.8])
@pytest.mark.parametrize("name", ["1.0.0/spycraft-ledger", "2.0.0/5e", "2.0.0/house-rules"])
def test_a_sound_log_is_read_once(name, share, monkeypatch):
    monkeypatch.setattr(helper, "SHARE", share)
    verdict, readings = both_ways(events_of(name))
    assert (verdict.ok, readings) == (True, 1)


@pytest.mark.parametrize("share", [0, 1])
def test_a_part_may_be_empty(share, monkeypatch):
    monkeypatch.setattr(helper, "SHARE", share)
    assert both_ways(events_of())[0].ok


def handed_over(db, monkeypatch):
    """The first process takes over at the action that holds event 1,024."""
    campaign = Campaign.open(db, progress=(watched := Watched()))
    monkeypatch.setattr(helper, "SHARE", 1_024.5 / campaign.events)
    verdict = campaign.verify(parallel=True)
    assert (verdict, watched.readings) == (Campaign.open(db).verify(), 1)
    return verdict


def test_the_first_process_takes_over_between_an_undo_and_its_redo(monkeypatch):
    campaign = Campaign.create("redone.db", rules="spycraft")
    with campaign.transaction():
        for _ in range(300):
            campaign.roll("d20")
        for step in [campaign.undo] * 300 + [campaign.redo] * 300:
            step()
    assert handed_over("redone.db", monkeypatch).ok


def test_the_engine_may_not_fall_where_the_first_process_takes_over(monkeypatch):
    events = events_of()
    later = [event for event in events if event["action"] >= events[1_023]["action"]]
    seqs = [
        forgery.alter(event, lambda body: body.pop("engine"))
        for event in later
        if event["type"].endswith("_played") or event["type"] == "corrected"
    ]
    forgery.write("log.jsonl", forgery.rehash(events))
    Campaign.from_export("log.jsonl", "fallen.db", anyway=True)
    assert handed_over("fallen.db", monkeypatch).first_bad_event == seqs[0]


def test_a_forged_die_in_the_first_part_is_found():
    events = events_of("2.0.0/spycraft-ledger")
    play = forgery.first(events, "roll_played")
    seq = forgery.alter(play, lambda body: body["throws"]["roll"].update(drew=1))
    verdict, readings = both_ways(forgery.rehash(events))
    assert (verdict.first_bad_event, readings) == (seq, 2)


@pytest.mark.parametrize("place, readings", [(0, 2), (-1, 1)], ids=["early", "late"])
def test_a_forged_outcome_is_found_in_either_part(place, readings):
    events = events_of()
    seq = worsen(saves(events)[place])
    verdict, read = both_ways(forgery.rehash(events))
    assert (verdict.first_bad_event, read) == (seq, readings)


def under_engine(engine):
    events = events_of()
    for event in events:
        if event["type"].endswith("_played") or event["type"] == "corrected":
            forgery.alter(event, lambda body: body.update(engine=engine))
    return events


def test_a_later_engine_s_differences_are_listed_from_both_parts():
    events = under_engine(99)
    for event in saves(events):
        worsen(event)
    verdict, readings = both_ways(forgery.rehash(events))
    assert {saves(events)[0]["subject"], saves(events)[-1]["subject"]} <= set(verdict.unchecked)
    assert readings == 1


def test_an_older_engine_s_excuses_are_listed_from_both_parts():
    """The first hit with no location and the last are made to drop their bleeding."""
    events = events_of("1.0.0/house-rules")
    corrections = [event for event in events if event["type"] in ("corrected", "rewound")]
    switched = {s["action"] for e in corrections for s in json.loads(e["body"])["switches"]}
    hits = [e for e in events if e["type"] == "hit_played" and e["subject"] not in switched]
    first, *_, last = (event for event in hits if '"locations":{"1":"none"' in event["body"])
    for event in (first, last):
        forgery.alter(event, lambda body: body["command"].update(bleed=2))
    verdict, readings = both_ways(forgery.rehash(events))
    assert [each.actions for each in verdict.excused] == [[first["subject"], last["subject"]]]
    assert (verdict.ok, readings) == (True, 1)


@pytest.mark.parametrize("place, readings", [(0, 2), (-1, 1)], ids=["early", "late"])
def test_a_forgery_under_an_older_engine_is_found_in_either_part(place, readings):
    events = events_of("1.0.0/spycraft-table")
    seq = worsen(saves(events)[place])
    verdict, read = both_ways(forgery.rehash(events))
    assert (verdict.first_bad_event, read) == (seq, readings)


@pytest.mark.parametrize("place", [0, -1], ids=["early", "late"])
def test_a_broken_chain(place):
    events = events_of()
    seq = worsen(saves(events)[place])
    assert both_ways(events)[0].first_bad_event == seq


def test_a_campaign_is_imported_and_verified(empty):
    forgery.write("log.jsonl", events := events_of())
    campaign = Campaign.from_export(
        "log.jsonl", empty.db, progress=(seen := Watched()), parallel=True
    )
    assert campaign.verify(parallel=True) == Campaign.open(empty.db).verify()
    assert seen.readings == 2
    campaign.export("again.jsonl")
    assert forgery.read("again.jsonl") == events


def test_a_forgery_is_imported_only_anyway_and_then_only_once():
    events = under_engine(ENGINE)
    worsen(saves(events)[0])
    forgery.write("log.jsonl", forgery.rehash(events))
    with pytest.raises(Refused):
        Campaign.from_export("log.jsonl", "new.db", parallel=True)
    assert not Path("new.db").exists()
    assert Campaign.from_export("log.jsonl", "new.db", anyway=True, parallel=True).events == len(
        events
    )


@pytest.mark.parametrize("script", [None, "exit 1", "echo Welcome", "kill -9 $$"])
def test_a_second_process_that_fails_changes_nothing(script, monkeypatch):
    if script:
        Path("python").write_text(f"#!/bin/sh\nread task\n{script}\n")
        Path("python").chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(Path("python").resolve()))
    verdict, readings = both_ways(events_of())
    assert (verdict.ok, readings) == (True, 2 if script else 1)


def test_a_file_beside_the_campaign_is_never_run_as_part_of_the_ledger():
    Path("msgspec.py").write_text("open('ran', 'w')")
    assert both_ways(events_of())[1] == 1
    assert not Path("ran").exists()
