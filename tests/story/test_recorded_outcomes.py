"""A log whose outcomes today's rules would not give, as an older release might have left it."""

import forgery
import pytest


@pytest.fixture
def older(spy):
    """Its release let Al regain 2 vitality in the hour, where today's gives 1."""
    spy.play("add Al vitality=0/9 wounds=9", "add Bo vitality=9 wounds=9", "hit bo 3", "tick")
    spy.say("export log.jsonl")
    events = forgery.read("log.jsonl")
    forgery.alter(forgery.first(events, "healed"), lambda body: body.update(amount=2))
    spy.sql("DROP TRIGGER events_no_update")
    for event in forgery.rehash(events):
        spy.sql(
            "UPDATE events SET body = ?, hash = ? WHERE seq = ?",
            event["body"],
            event["hash"],
            event["seq"],
        )
    return spy


def test_a_rebuild_decides_nothing_and_writes_no_event(older):
    before = older.sql("SELECT * FROM events")
    assert older.play("rebuild") == {"ok": True, "events": len(before)}
    assert older.points("al", "vitality") == 2
    assert older.sql("SELECT * FROM events") == before


def test_a_correction_leaves_unrelated_outcomes_as_they_were_recorded(older):
    assert older.play("amend 4 --damage 0 --yes")["changed"] == [5]
    assert (older.points("al", "vitality"), older.points("bo", "vitality")) == (2, 9)
