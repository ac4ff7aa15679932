"""A salt is good for one roll, and that roll is one character's."""

from pathlib import Path

import forgery
import pytest
from make_corpus import read

from ledger import Campaign, Refused

ROLLS = {
    "roll": lambda campaign, who, salt: campaign.roll("d20", by=who, salt=salt),
    "save": lambda campaign, who, salt: campaign.save(who, salt=salt),
    "settle": lambda campaign, who, salt: campaign.settle(who, salt=salt),
}


@pytest.fixture
def campaign(mara):
    """Mara and Bo each owe one save."""
    mara.play("add Bo vitality=0 wounds=9", "session start")
    mara.play("hit mara,bo 1 --location left-knee --save later")
    return mara.campaign


def check_refused(campaign, roll, who):
    before = campaign.events
    with pytest.raises(Refused) as refusal:
        roll(campaign, who, "fig")
    assert (refusal.value.cause, refusal.value.input) == ("conflict", "salt")
    assert campaign.events == before


@pytest.mark.parametrize("roll", ROLLS.values(), ids=ROLLS)
def test_maras_salt_gets_her_the_same_answer_again_and_gets_bo_none(campaign, roll):
    first = roll(campaign, "mara", "fig")
    check_refused(campaign, roll, "bo")
    again = roll(campaign, "mara", "fig")
    assert (again.action, again.total) == (None, first.total)
    assert roll(campaign, "bo", "date").action


@pytest.mark.parametrize("roll", ROLLS.values(), ids=ROLLS)
def test_an_undo_does_not_free_maras_salt_for_bo(campaign, roll):
    first = roll(campaign, "mara", "fig")
    campaign.undo()
    check_refused(campaign, roll, "bo")
    assert roll(campaign, "mara", "fig").total == first.total


def test_a_salt_that_an_older_release_let_answer_a_worse_hit_is_listed_and_does_not_fail():
    forgery.write("log.jsonl", read(Path(__file__).parent / "engine-2/salts.json.xz")["moved-salt"])
    verdict = Campaign.verify_export("log.jsonl")
    (changed,) = verdict.sessions[0].changed_after
    assert verdict.ok and changed.by == 8
    assert "against 11" in changed.was and "against 19" in changed.now
