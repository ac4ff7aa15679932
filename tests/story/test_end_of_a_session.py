"""Something forgotten, put last in its session."""

import forgery
import pytest


@pytest.fixture
def two(mara):
    """Session 1 is actions 3 to 5. A day passes, and session 2 is open."""
    mara.play("session start", "hit mara 1 --location none", "session end", "tick 1d")
    mara.play("session start", "hit mara 2 --location none")
    return mara


def test_it_is_last_in_that_session_and_in_its_recap(two):
    first = two.act("hit mara 3 --location 76 --save 2 --end-of 1 --yes")
    last = two.act("ruling mara --name Limp --end-of 1 --yes")
    assert [each.action for each in two.campaign.replay(1)] == [4, first, last]
    assert two.points("mara", session=1) == 9
    assert "took 4 from 2 hits" in two.say("recap --session 1")
    assert "Limp" in two.say("recap --session 1").partition("Corrections")[0]


def test_it_stays_there_through_a_rebuild_an_undo_and_an_export(two):
    added = two.act("hit mara 3 --location none --end-of 1 --yes")
    earlier = two.act(f"miss mara --before {added} --yes")
    two.play("undo --steps 2", "redo --steps 2", "rebuild", "export all.jsonl")
    assert [each.action for each in two.campaign.replay(1)] == [4, earlier, added]
    assert two.points("mara", session=1, as_played=True) == 12
    assert two.campaign.verify().ok and two.campaign.verify_export("all.jsonl").ok


def test_a_session_in_which_nothing_happened_takes_one(mara):
    mara.play("session start", "session end")
    assert mara.play("hit mara 3 --location none --end-of 1")["session"] == 1
    mara.play("rebuild")
    assert [each.kind for each in mara.campaign.replay(1)] == ["hit"]


def test_the_end_of_the_open_session_is_now(two):
    added = two.act("hit mara 3 --location none --end-of 2")
    assert two.campaign.replay(2)[-1].action == added
    assert not two.campaign.replay(2)[-1].corrected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hit mara 1 --end-of 9", "There is no session 9"),
        ("hit mara 1 --end-of 1 --before 4", "--before and --end-of each say where it goes"),
        ("hit mara 1 --before 5", "--end-of 1"),
        ("roll d20 --by mara --salt figs --end-of 1", "made now"),
    ],
)
def test_a_place_that_will_not_do_is_refused(two, line, cause):
    assert cause in " ".join(two.refuses(line).split())


@pytest.mark.parametrize("forged", [{"end_of": 2}, {"end_of": None}, {"before": 7}])
def test_verify_fails_one_that_names_another_place_than_its_sessions_end(two, forged):
    two.play("miss mara --end-of 1 --yes", "export all.jsonl")
    events = forgery.read("all.jsonl")
    forgery.alter(forgery.first(events, "corrected"), lambda body: body.update(forged))
    forgery.write("all.jsonl", forgery.rehash(events))
    assert not two.campaign.verify_export("all.jsonl").ok
